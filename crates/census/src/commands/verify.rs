//! `verify`: rechecks a file.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use moore_conjecture::{ConjectureError, Judgement, prove};
use moore_formula::ErrorKind;
use moore_proof::CertificateError;
use moore_solve::{SavedTable, SolveError};

use crate::{
    cli::EngineFlag,
    context::Context,
    output::{Document, Record, grouped, parameters},
    status::Status,
    theorems::{self, DEFAULT_TIME},
};

/// Recheck a certificate or a saved table
///
/// A certificate's rule is proved again from its text; nothing else in the file is trusted. A table's
/// checksums are checked, and each value is worked out again from the game's recurrence. Exits with 0 if the file is valid, 1 if it is not, and 3 if that cannot be decided.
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
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let file = moore_files::Input::open(&self.file)?;
        if SavedTable::is_labelled(file.start()) {
            return self.table(context);
        }
        let limits = context.limits_or(DEFAULT_TIME);
        let certificate = match theorems::read_certificate(file, &limits)? {
            Ok(certificate) => certificate,
            Err(newer @ CertificateError::NewerVersion(_)) => {
                return Err(newer).with_context(|| format!("cannot check {}", self.file.display()));
            }
            Err(fault) => return self.invalid(context, &fault),
        };
        let claim = certificate.claim();
        let judgement = match prove(claim, &limits) {
            Err(ConjectureError::Formula(fault)) if fault.kind() != ErrorKind::Internal => {
                return self.invalid(context, &fault);
            }
            judgement => judgement?,
        };
        let mut document = theorems::document(claim, &judgement);
        let is_valid = matches!(judgement, Judgement::Proved(_));
        document.paragraph(match judgement {
            Judgement::Proved(_) => "The certificate is valid.",
            Judgement::Undecided(_) => "The certificate could not be checked.",
            _ => "The certificate is not valid.",
        });
        context.report(
            &document,
            [self.verdict(is_valid), theorems::record(claim, &judgement)].concat(),
        )?;
        Ok(Status::of_judgement(&judgement))
    }

    fn table(&self, context: &mut Context<'_>) -> Result<Status> {
        let checked = SavedTable::open(&self.file).and_then(|table| {
            let error = table.first_error(|search| {
                search.with_engine(self.engine.engine()).with_limits(context.limits)
            })?;
            Ok((table, error))
        });
        let table = match checked {
            Ok((table, None)) => table,
            Ok((_, Some(position))) => {
                return self.invalid(
                    context,
                    &format!("its value for {position} breaks the game's recurrence"),
                );
            }
            Err(fault @ SolveError::Damaged(_)) => return self.invalid(context, &fault),
            Err(error) => {
                return Err(error).with_context(|| format!("cannot check {}", self.file.display()));
            }
        };
        let (board, game) = (table.board(), table.game());
        let mut document =
            Document::new(format!("Valid: n = {}, max = {}, {game}", board.heaps(), board.max()));
        document.paragraph(format!(
            "The checksums match, and the {} of all {} positions is right.",
            table.measure(),
            grouped(board.positions())
        ));
        let about = parameters(board.heaps(), Some(board.max()), game);
        context.report(
            &document,
            [self.verdict(true), about, vec![("positions", board.positions().into())]].concat(),
        )?;
        Ok(Status::Done)
    }

    fn verdict(&self, is_valid: bool) -> Record {
        vec![("valid", is_valid.into()), ("file", self.file.display().to_string().into())]
    }

    fn invalid(&self, context: &mut Context<'_>, fault: &dyn std::fmt::Display) -> Result<Status> {
        let mut document = Document::new(format!("Not valid: {}", self.file.display()));
        document.code(fault.to_string());
        context.report(
            &document,
            [self.verdict(false), vec![("reason", fault.to_string().into())]].concat(),
        )?;
        Ok(Status::ClaimIsFalse)
    }
}
