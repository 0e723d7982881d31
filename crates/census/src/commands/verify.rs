//! `verify`: rechecks a file.

use std::path::PathBuf;

use clap::Args;
use moore_nim::{Result, settings::Exports};

use crate::{
    context::Context,
    flags::{EngineFlag, LeanFlag},
    status::Status,
};

/// Recheck a certificate or a saved table
///
/// A certificate's rule, diagram or automaton is proved again; nothing else in it is trusted. A table's
/// checksums are checked, and each value is worked out again from the game's recurrence.
/// Exits with 0 if the file is valid, 1 if it is not, and 3 if that cannot be decided.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim verify rule.json
  moore-nim verify rule.json --smt claim.smt2
  moore-nim verify rule.json --lean proof
  moore-nim verify board.table")]
pub(crate) struct Verify {
    /// The file to check
    file: PathBuf,
    /// Also write a rule's claim as an SMT-LIB problem, which is unsatisfiable if it is true
    #[arg(long, value_name = "FILE")]
    smt: Option<PathBuf>,
    #[command(flatten)]
    lean: LeanFlag,
    /// The engine that works a table out again
    #[arg(long, value_enum, default_value = "scalar")]
    engine: EngineFlag,
}

impl Verify {
    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let mut verify = moore_nim::Verify::new(&self.file);
        verify.engine = self.engine.engine();
        verify.proof_time = context.resources.budget().time;
        let mut exports = Exports::default();
        exports.smt.clone_from(&self.smt);
        exports.lean.clone_from(&self.lean.lean);
        context.report(|report| report.verify(&verify, &exports)).map(Status::of_verdict)
    }
}
