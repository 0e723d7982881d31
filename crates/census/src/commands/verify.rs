//! `verify`: rechecks a file.

use std::path::PathBuf;

use clap::Args;
use moore_files::{Input, NewFile};
use moore_nim::{Error, Result, SavedTable, Verdict};

use super::{
    Files,
    lean::{self, LeanFlag},
    prove::{clear_smt, require_smt_problem},
};
use crate::{context::Context, flags::EngineFlag, status::Status};

/// Recheck a certificate or a saved table
///
/// A certificate's rule or diagram is proved again; nothing else in the file is trusted. A table's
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
    pub(super) fn files(&self) -> Files<'_> {
        Files {
            written: self.smt.as_deref().into_iter().chain(self.lean.path()).collect(),
            others: vec![&self.file],
        }
    }

    pub(crate) fn run(&self, context: &mut Context<'_, '_>) -> Result<Status> {
        let smt = self.smt.as_deref().map(NewFile::create).transpose()?;
        let folder = self.lean.folder()?;
        let file = Input::open(&self.file)?;
        if SavedTable::is_labelled(file.start()) {
            self.refuse_exports_of_a_table()?;
        }
        lean::clear(folder.as_ref())?;
        clear_smt(self.smt.as_deref())?;
        let mut verify = moore_nim::Verify::new(&self.file);
        verify.engine = self.engine.engine();
        verify.proof_time = context.proof_time();
        let verification = verify.run_on(file, context.limits)?;
        // A damaged file has no claim, and is reported as it would be anyway.
        let verdict = verification.verdict();
        if let Some((verdict, smt)) = verdict.zip(smt) {
            require_smt_problem(verdict.claim())?;
            // The problem is wanted most when the proof has used up its time.
            let limits = context.limits.with_time(context.proof_time());
            smt.write(moore_nim::smt(verdict.claim(), limits)?)?;
        }
        context.report(|report| report.verification(&verification, &self.file))?;
        lean::export(folder, verdict.and_then(Verdict::theorem), context)?;
        Ok(Status::of_verdict(verification.is_valid()))
    }

    fn refuse_exports_of_a_table(&self) -> Result<()> {
        if self.smt.is_some() {
            Err(Error::input("--smt is for the certificate of a rule, and this is a table"))
        } else if self.lean.path().is_some() {
            Err(Error::input("--lean is for a certificate, and this is a table"))
        } else {
            Ok(())
        }
    }
}
