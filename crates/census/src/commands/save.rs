//! `save`: a solved board as a file.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{Result, settings::refuse_overwrites};

use crate::{
    citation::cite,
    context::Context,
    flags::{CheckpointFlag, ScopeFlags},
    status::Status,
};

/// Solve a board and save it, for other commands to read with --table
///
/// An outcome takes one bit. The file appears only when it is whole.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim save -n 5 --max 60 -k 2 -m 2 -o board.table
  moore-nim solve --table board.table 7 19 23 40 58")]
pub(crate) struct Save {
    /// The file to write
    #[arg(short, long, value_name = "FILE")]
    output: PathBuf,
    #[command(flatten)]
    scope: ScopeFlags,
    #[command(flatten)]
    checkpoint: CheckpointFlag,
}

impl Save {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let boards = self.scope.boards(None)?;
        refuse_overwrites([&*self.output], boards.files())?;
        let scope = boards.scope(&mut context.limits)?;
        let mut save = moore_nim::Save::new(&scope, &self.output);
        // Without its own name the file is the same wherever it is written.
        save.made_by = cite(context.arguments, &["-o", "--output", "--format"]).to_string();
        save.checkpoints.clone_from(&self.checkpoint.checkpoint);
        context.watch.wait_for_saving();
        let saved = save.run(context.limits)?;
        context.report(|report| report.saved(&saved))?;
        Ok(Status::Done)
    }
}
