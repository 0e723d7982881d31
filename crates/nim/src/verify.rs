//! Rechecks a certificate or a saved table. Nothing in either is taken on trust.

use std::{path::Path, time::Duration};

use moore_conjecture::Judgement;
use moore_files::Input;
use moore_proof::{Certificate, CertificateError, Theorem};
use moore_rules::{Limits, Measure};
use moore_solve::{SavedTable, SolveError};

use crate::{
    engine::Engine,
    error::{Doing, Error, ErrorKind, Result, under},
    rule::PARSED_BYTES,
    scope::Place,
    theorems::{Judged, at_most, prove},
};

/// Room for the longest formula with every character escaped.
const MAX_CERTIFICATE_BYTES: u64 = 8 << 20;

/// What [`verify`] found.
#[derive(Debug, Clone)]
pub enum Verification {
    /// The file is a certificate, and this became of its claim.
    Certificate(Judged),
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
            Self::Certificate(Judged { judgement: Judgement::Undecided(_), .. }) => None,
            Self::Certificate(judged) => Some(judged.theorem().is_some()),
            Self::Table { .. } => Some(true),
            Self::Invalid(_) => Some(false),
        }
    }
}

/// Rechecks the file at `path`. A certificate's rule is proved again, within `proof_time`. A table's
/// checksums are checked, and `engine` works each value out again.
pub fn verify(
    path: &Path,
    engine: Engine,
    proof_time: Duration,
    limits: Limits<'_>,
) -> Result<Verification> {
    let file = Input::open(path)?;
    let checked = if SavedTable::is_labelled(file.start()) {
        under(&limits, || verify_table(path, engine, limits))
    } else {
        let text = file.text(MAX_CERTIFICATE_BYTES)?;
        match judge(&text, at_most(limits, proof_time)) {
            Err(fault) if fault.kind() == ErrorKind::Input && !is_newer(&fault) => {
                Ok(Verification::Invalid(fault.to_string()))
            }
            judged => judged.map(Verification::Certificate),
        }
    };
    checked.doing(|| format!("cannot check {}", path.display()))
}

/// The theorem of the certificate at `path`, once it has been proved again.
pub fn verified(path: &Path, limits: Limits<'_>) -> Result<Theorem> {
    let check =
        || match judge(&moore_files::read_text(path, MAX_CERTIFICATE_BYTES)?, limits)?.judgement {
            Judgement::Proved(theorem) => Ok(*theorem),
            Judgement::Undecided(reason) => {
                Err(Error::limit(format!("it could not be checked: {reason}")))
            }
            Judgement::Refuted(found) => {
                Err(Error::input(format!("its rule is wrong at {}", found.position)))
            }
            Judgement::Inconsistent(position) => {
                Err(Error::input(format!("its rule contradicts itself at {position}")))
            }
        };
    check().doing(|| format!("cannot use {}", path.display()))
}

fn judge(certificate: &str, limits: Limits<'_>) -> Result<Judged> {
    let limits = limits.holding(PARSED_BYTES * certificate.len() as u64)?;
    prove(Certificate::from_json_within(certificate, &limits)?.claim().clone(), limits)
}

fn is_newer(error: &Error) -> bool {
    matches!(error.downcast_ref(), Some(CertificateError::NewerVersion(_)))
}

fn verify_table(path: &Path, engine: Engine, limits: Limits<'_>) -> Result<Verification> {
    let engine = engine.of_search()?;
    let check = || {
        let table = SavedTable::open(path)?;
        if let Some(position) =
            table.first_error(|search| search.with_engine(engine).with_limits(limits))?
        {
            return Ok(Verification::Invalid(format!(
                "its value for {position} breaks the game's recurrence"
            )));
        }
        let board = table.board();
        let place = Place { heaps: board.heaps(), max: board.max(), game: table.game().clone() };
        Ok(Verification::Table { place, measure: table.measure(), positions: board.positions() })
    };
    match check() {
        Err(fault @ SolveError::Damaged(_)) => Ok(Verification::Invalid(fault.to_string())),
        checked => Ok(checked?),
    }
}
