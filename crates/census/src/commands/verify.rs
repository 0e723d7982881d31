//! `verify`: rechecks a file.

use std::path::PathBuf;

use anyhow::{Context as _, Result};
use clap::Args;
use moore_conjecture::{ConjectureError, Judgement, prove};
use moore_proof::CertificateError;

use crate::{
    context::Context,
    output::{Document, Record},
    status::Status,
    theorems::{self, TimeFlag},
};

/// Recheck a certificate
///
/// A certificate's rule is proved again from its text; nothing else in the file is trusted. Exits
/// with 0 if the file is valid, 1 if it is not, and 3 if that cannot be decided.
#[derive(Args)]
#[command(after_help = "Examples:
  moore-nim verify rule.json")]
pub(crate) struct Verify {
    /// The file to check
    file: PathBuf,
    #[command(flatten)]
    time: TimeFlag,
}

impl Verify {
    pub(crate) fn run(&self, context: &mut Context<'_>) -> Result<Status> {
        let certificate = match theorems::read_certificate(&self.file)? {
            Ok(certificate) => certificate,
            Err(newer @ CertificateError::NewerVersion(_)) => {
                return Err(newer).with_context(|| format!("cannot check {}", self.file.display()));
            }
            Err(fault) => return self.invalid(context, &fault),
        };
        let claim = certificate.claim();
        let judgement =
            match prove(claim, &context.resources.limits().with_time(self.time.time_limit)) {
                Err(ConjectureError::Formula(fault)) => return self.invalid(context, &fault),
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

    fn verdict(&self, is_valid: bool) -> Record {
        vec![("valid", is_valid.into()), ("file", self.file.display().to_string().into())]
    }

    fn invalid(&self, context: &mut Context<'_>, fault: &dyn std::error::Error) -> Result<Status> {
        let mut document = Document::new(format!("Not valid: {}", self.file.display()));
        document.code(fault.to_string());
        context.report(
            &document,
            [self.verdict(false), vec![("reason", fault.to_string().into())]].concat(),
        )?;
        Ok(Status::ClaimIsFalse)
    }
}
