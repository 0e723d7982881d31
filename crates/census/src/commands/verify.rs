//! `verify`: rechecks a file.

use std::path::PathBuf;

use clap::Args;
use moore_nim::Result;

use crate::{context::Context, flags::EngineFlag, status::Status};

/// Recheck a certificate or a saved table
///
/// A certificate's rule or diagram is proved again; nothing else in the file is trusted. A table's
/// checksums are checked, and each value is worked out again from the game's recurrence.
/// Exits with 0 if the file is valid, 1 if it is not, and 3 if that cannot be decided.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim verify rule.json
  moore-nim verify board.table")]
pub(crate) struct Verify {
    /// The file to check
    file: PathBuf,
    /// The engine that works a table out again
    #[arg(long, value_enum, default_value = "scalar")]
    engine: EngineFlag,
}

impl Verify {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let verification = moore_nim::verify(
            &self.file,
            self.engine.engine(),
            context.proof_time(),
            context.limits,
        )?;
        context.report(|report| report.verification(&verification, &self.file))?;
        Ok(verification.is_valid().map_or(Status::Undecided, Status::of_claim))
    }
}
