//! Rechecks a certificate or a saved table. Nothing in either is taken on trust.

use std::{
    path::{Path, PathBuf},
    time::Duration,
};

use moore_conjecture::Verdict;
use moore_files::Input;
use moore_proof::{Certificate, CertificateError, Theorem};
use moore_rules::{Limits, Measure};
use moore_solve::{SavedTable, Search, SolveError};

use crate::{
    engine::Engine,
    error::{Doing, Error, ErrorKind, Result},
    machine::Machine,
    message,
    message::Setting,
    place::Place,
    rule::PARSED_BYTES,
    stand_in::StandIn,
    theorems::{Budget, at_most, prove},
};

/// The check of a saved file. A certificate's claim is proved again. A table's checksums are
/// checked, and each of its values is worked out again.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Verify {
    /// The file.
    pub path: PathBuf,
    /// What works a table out again.
    pub engine: Engine,
    /// How long the proof of a certificate may take.
    pub proof_time: Duration,
}

/// What [`Verify`] found.
#[derive(Debug, Clone)]
pub enum Verification {
    /// The file is a certificate, and this became of its claim.
    Certificate(Verdict),
    /// The file is a table, and every value in it is right.
    #[non_exhaustive]
    Table {
        /// Its board and its game.
        place: Place,
        /// What its values are.
        measure: Measure,
        /// How many they are.
        positions: u64,
    },
    /// The file is damaged, or wrong; holds how.
    Invalid(String),
}

impl Verification {
    /// Whether the file is valid, or `None` if that could not be decided.
    pub fn is_valid(&self) -> Option<bool> {
        match self {
            Self::Certificate(verdict) => verdict.holds(),
            Self::Table { .. } => Some(true),
            Self::Invalid(_) => Some(false),
        }
    }

    /// The verdict on its claim, if the file is a certificate that could be read.
    pub fn verdict(&self) -> Option<&Verdict> {
        if let Self::Certificate(verdict) = self { Some(verdict) } else { None }
    }
}

impl Verify {
    /// The check of the file at `path`, by the scalar sweep or within the default time for a proof.
    pub fn new(path: &Path) -> Self {
        Self {
            path: path.to_owned(),
            engine: Engine::ScalarSweep,
            proof_time: Budget::DEFAULT.time,
        }
    }

    /// Checks the file. One that is damaged or wrong is no error.
    pub fn run(&self, limits: Limits<'_>) -> Result<Verification> {
        self.run_on(Input::open(&self.path)?, limits)
    }

    /// [`Verify::run`], for a caller that has opened the file to look at its start. It may be a pipe.
    pub fn run_on(&self, file: Input, limits: Limits<'_>) -> Result<Verification> {
        let checked = if SavedTable::is_labelled(file.start()) {
            verify_table(&self.path, self.engine, limits)
        } else {
            match judge(certificate_text(file, limits)?, at_most(limits, self.proof_time)) {
                Err(fault) if fault.kind() == ErrorKind::Input && !is_newer(&fault) => {
                    Ok(Verification::Invalid(fault.to_string()))
                }
                judged => judged.map(Verification::Certificate),
            }
        };
        checked.doing(|| format!("cannot check {}", self.path.display()))
    }
}

/// The theorem of the certificate at `path`, once it has been proved again.
pub fn verified(path: &Path, limits: Limits<'_>) -> Result<Theorem> {
    let check = || match judge(certificate_text(Input::open(path)?, limits)?, limits)? {
        Verdict::Proved(theorem) => Ok(theorem),
        Verdict::Undecided { reasons, .. } => {
            Err(Error::limit(format!("it could not be checked: {reasons}")))
        }
        Verdict::Refuted { claim, counterexample } => {
            let (form, position) = (claim.form().name(), counterexample.position);
            Err(Error::input(format!("its {form} is wrong at {position}")))
        }
        Verdict::Inconsistent { claim, position } => {
            let form = claim.form().name();
            Err(Error::input(format!("its {form} contradicts itself at {position}")))
        }
    };
    check().doing(|| format!("cannot use {}", path.display()))
}

/// The text of a certificate. A diagram may be as long as the memory allows, but what is plainly no
/// JSON object is not read that far.
fn certificate_text(file: Input, limits: Limits<'_>) -> Result<String> {
    if !file.start().contains(&b'{') {
        return Ok(file.text(Certificate::MAX_RULE_BYTES)?);
    }
    let room = limits.memory() / Certificate::BYTES_PER_CHARACTER;
    file.text(room).map_err(|error| {
        // A pipe has no length, and is at least as long as what was read.
        let length = error.path().metadata().map_or(0, |file| file.len()).max(room + 1);
        let needed = length.saturating_mul(Certificate::BYTES_PER_CHARACTER);
        if error.is_limit() && Machine::detect().could_give(needed) {
            Error::limit(message!("{}; {} allows more", error.to_string(), Setting::MemoryLimit))
        } else {
            error.into()
        }
    })
}

fn judge(text: String, limits: Limits<'_>) -> Result<Verdict> {
    let claim = match Certificate::from_json(&text, &limits) {
        Ok(certificate) => certificate.claim().clone(),
        Err(CertificateError::Stopped(stop)) => return Err(stop.into()),
        Err(fault) => return Err(fault.into()),
    };
    // A claim counts its own diagram, but not the trees of its formulas.
    let trees = claim.formula().map_or(0, |_| PARSED_BYTES * text.len() as u64);
    drop(text);
    prove(claim, limits.holding(trees)?)
}

fn is_newer(error: &Error) -> bool {
    matches!(error.downcast_ref(), Some(CertificateError::NewerVersion(_)))
}

fn verify_table(path: &Path, engine: Engine, limits: Limits<'_>) -> Result<Verification> {
    let check = || -> Result<Verification> {
        let table = SavedTable::open(path)?;
        let board = table.board();
        let search = Search::new(table.game().clone(), board.clone())
            .with_measure(table.measure())
            .with_limits(limits);
        let search = match StandIn::new(engine, table.game(), board.heaps(), table.measure(), None)?
        {
            Some(stand_in) => stand_in.serve(search)?,
            None => search.with_engine(engine.of_search()?),
        };
        if let Some(position) = table.first_error(|_| search)? {
            return Ok(Verification::Invalid(format!(
                "its value for {position} breaks the game's recurrence"
            )));
        }
        let place = Place { heaps: board.heaps(), max: board.max(), game: table.game().clone() };
        Ok(Verification::Table { place, measure: table.measure(), positions: board.positions() })
    };
    match check() {
        Err(fault) if matches!(fault.downcast_ref(), Some(SolveError::Damaged(_))) => {
            Ok(Verification::Invalid(fault.to_string()))
        }
        checked => checked,
    }
}
