//! `save`: a solved board as a file.

use std::path::PathBuf;

use clap::Args;
use moore_nim::Result;

use super::Files;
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
    pub(super) fn files(&self) -> Files<'_> {
        Files {
            written: vec![&self.output],
            others: self.scope.table.table.as_deref().into_iter().collect(),
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let scope = self.scope.read(None, &mut context.limits)?;
        // Without its own name the file is the same wherever it is written.
        let made_by = cite(context.arguments, &["-o", "--output", "--format"]).to_string();
        context.watch.wait_for_saving();
        let checkpoints = self.checkpoint.checkpoint.as_deref();
        let saved = moore_nim::save(&scope, &self.output, &made_by, checkpoints, context.limits)?;
        context.report(|report| report.saved(&saved))?;
        Ok(Status::Done)
    }
}
