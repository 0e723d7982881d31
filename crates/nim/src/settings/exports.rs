//! The files that are written of a claim, and the order that leaves none stale.

use std::path::{Path, PathBuf};

use moore_files::{NewFile, remove_own};
use moore_proof::{Certificate, Claim, Form, LeanError, Theorem};
use moore_rules::Limits;

use super::resources::Resources;
use crate::{
    error::{Error, Result},
    lean::{LeanFolder, lean_project, project_of_its_automaton},
    message,
    message::Setting,
    theorems::smt,
};

/// Where a claim and its theorem are to be written.
#[derive(Debug, Clone, Default)]
#[non_exhaustive]
pub struct Exports {
    /// The file for the theorem's certificate. An earlier one stays if nothing is proved: it may have
    /// taken hours, and whatever reads it proves and states its own claim.
    pub certificate: Option<PathBuf>,
    /// The file for the claim as an SMT problem.
    pub smt: Option<PathBuf>,
    /// The folder for the theorem as a Lean project.
    pub lean: Option<PathBuf>,
}

/// The files of [`Exports`], once begun. Each method does nothing if its file was not asked for.
#[derive(Debug)]
pub struct Drafts {
    certificate: Option<NewFile>,
    smt: Option<NewFile>,
    lean: Option<LeanFolder>,
}

impl Exports {
    /// Those that are asked for.
    pub fn paths(&self) -> impl Iterator<Item = &Path> {
        [&self.certificate, &self.smt, &self.lean].into_iter().filter_map(Option::as_deref)
    }

    /// Fails if an SMT problem is asked for, and `claim` is of a form that has none.
    pub fn vet(&self, claim: &Claim) -> Result<()> {
        let subject = match claim.form() {
            Form::Family(_) if self.smt.is_some() => "every number of heaps",
            Form::Diagram(_) if self.smt.is_some() => "a diagram",
            Form::Automaton(_) if self.smt.is_some() => "an automaton",
            _ => return Ok(()),
        };
        Err(Error::limit(message!(
            "there is no SMT problem to write: {} is for a rule on one number of heaps, and this is about {}",
            Setting::Smt,
            subject
        )))
    }

    /// Fails if a file cannot be written, and else removes any earlier SMT problem and Lean project.
    ///
    /// Call it after the checks of what was typed, so that a slip loses nothing, and before the proof, so
    /// that no way of failing leaves z3 or Lean an earlier claim to confirm.
    pub fn begin(&self) -> Result<Drafts> {
        let lean = self.lean.as_deref().map(LeanFolder::new).transpose()?;
        let certificate = self.certificate.as_deref().map(NewFile::create).transpose()?;
        let smt = self.smt.as_deref().map(NewFile::create).transpose()?;
        if let Some(folder) = &lean {
            folder.clear()?;
        }
        if let Some(path) = &self.smt {
            remove_own(path, Claim::is_smt_problem)?;
        }
        Ok(Drafts { certificate, smt, lean })
    }
}

impl Drafts {
    /// Writes the SMT problem.
    pub fn write_smt(&mut self, claim: &Claim, limits: Limits<'_>) -> Result<()> {
        let Some(file) = self.smt.take() else { return Ok(()) };
        Ok(file.write(smt(claim, limits)?)?)
    }

    /// Writes the certificate. `made_by` names the program and the command, for citing.
    pub fn write_certificate(&mut self, theorem: &Theorem, made_by: &str) -> Result<()> {
        let Some(file) = self.certificate.take() else { return Ok(()) };
        file.finish(|out| Certificate::new(theorem, made_by).write_json(out).map_err(Error::from))
    }

    /// Writes the Lean project, which has the time of one proof.
    pub fn write_lean(&self, theorem: &Theorem, made_by: &str, limits: Limits<'_>) -> Result<()> {
        let Some(folder) = &self.lean else { return Ok(()) };
        folder.write(&lean_project(theorem, made_by, Resources::for_one_proof(limits))?)
    }

    /// [`Drafts::write_lean`], for a user who asked for a game's theorem and not for this very rule.
    /// If Lean cannot state the rule, the project has its automaton, and this gives a warning to that effect.
    pub fn write_lean_in_any_form(
        &self,
        theorem: &Theorem,
        made_by: &str,
        limits: Limits<'_>,
    ) -> Result<Option<String>> {
        let Some(folder) = &self.lean else { return Ok(None) };
        let Err(refusal) = self.write_lean(theorem, made_by, limits) else { return Ok(None) };
        let warning = match refusal.downcast_ref() {
            None | Some(LeanError::Stopped(_)) => return Err(refusal),
            Some(reason) => {
                format!(
                    "the Lean project states the rule's automaton, and not its formula: {reason}"
                )
            }
        };
        let project = project_of_its_automaton(theorem, made_by, Resources::for_one_proof(limits));
        folder.write(&project?.ok_or(refusal)?)?;
        Ok(Some(warning))
    }
}
