//! `save`: a solved board as a file.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use moore_files::NewFile;

use super::Files;
use crate::{
    checkpoint::CheckpointFlag,
    context::Context,
    output::Printer,
    scope::{self, Scope},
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
    scope: Scope,
    #[command(flatten)]
    checkpoint: CheckpointFlag,
}

impl Save {
    pub(super) fn files(&self) -> Files<'_> {
        Files { written: vec![&self.output], others: self.scope.table_path().into_iter().collect() }
    }

    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let search = self.checkpoint.apply(self.scope.one_search(context)?, "");
        let bytes = search.saved_bytes()?;
        context.watch.signals.wait_for_saving();
        let file = NewFile::create(&self.output)?;
        file.check_room(bytes)?;
        // Without its own name the file is the same wherever it is written.
        let made_by = context.provenance.without_output().to_string();
        let tally = file.finish(|out| anyhow::Ok(search.save(out, &made_by)?))?;
        let figures = vec![("positions", tally.positions.into()), ("losses", tally.losses.into())];
        Printer::print(context, |context, printer| {
            printer.push(context, [scope::describe(&search), figures].concat())
        })?;
        Ok(Status::Done)
    }
}
