//! Rechecks a certificate or a saved table. Nothing in either is taken on trust.

use std::{path::Path, time::Duration};

use moore_conjecture::{Counterexample, FamilyJudgement, Judgement};
use moore_files::Input;
use moore_proof::{
    Certificate, CertificateError, DiagramCertificate, DiagramClaim, DiagramProofError,
    DiagramTheorem, FamilyCertificate,
};
use moore_rules::{Limits, Measure, Position, Stop};
use moore_solve::{SavedTable, Search, SolveError};

use crate::{
    engine::Engine,
    error::{Doing, Error, ErrorKind, Result, under},
    family::{FamilyJudged, prove_family},
    machine::Machine,
    on_diagram::OnDiagram,
    place::Place,
    proved::Proved,
    rule::PARSED_BYTES,
    theorems::{Judged, at_most, prove},
};

/// Room for the longest formula with every character escaped.
const MAX_RULE_BYTES: u64 = 8 << 20;

/// What [`verify`] found.
#[derive(Debug, Clone)]
pub enum Verification {
    /// The file is the certificate of a rule, and this became of its claim.
    Certificate(Judged),
    /// The file is the certificate of a family, and this became of its claim.
    Family(FamilyJudged),
    /// The file is the certificate of a diagram.
    #[non_exhaustive]
    Diagram {
        /// What it claims.
        claim: DiagramClaim,
        /// Why that is not proved, unless it is.
        fault: Option<DiagramProofError>,
    },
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
            Self::Family(judged) => judged.holds(),
            Self::Diagram { fault: Some(DiagramProofError::Stopped(_)), .. } => None,
            Self::Diagram { fault, .. } => Some(fault.is_none()),
            Self::Table { .. } => Some(true),
            Self::Invalid(_) => Some(false),
        }
    }
}

/// Rechecks the file at `path`. A certificate's rule or diagram is proved again, within `proof_time`.
/// A table's checksums are checked, and `engine` works each value out again.
pub fn verify(
    path: &Path,
    engine: Engine,
    proof_time: Duration,
    limits: Limits<'_>,
) -> Result<Verification> {
    verify_input(Input::open(path)?, engine, proof_time, limits)
}

/// [`verify`], for a caller that has looked at the start of the file, which may be a pipe.
pub fn verify_input(
    file: Input,
    engine: Engine,
    proof_time: Duration,
    limits: Limits<'_>,
) -> Result<Verification> {
    let path = &file.path().to_owned();
    let checked = if SavedTable::is_labelled(file.start()) {
        under(&limits, || verify_table(path, engine, limits))
    } else {
        let text = certificate_text(file, limits)?;
        match judge(text, at_most(limits, proof_time)) {
            Err(fault) if fault.kind() == ErrorKind::Input && !is_newer(&fault) => {
                Ok(Verification::Invalid(fault.to_string()))
            }
            Err(error) => Err(error),
            Ok(Rechecked::Rule(judged)) => Ok(Verification::Certificate(judged)),
            Ok(Rechecked::Family(judged)) => Ok(Verification::Family(judged)),
            Ok(Rechecked::Diagram(claim, proof)) => {
                Ok(Verification::Diagram { claim, fault: proof.err() })
            }
        }
    };
    checked.doing(|| format!("cannot check {}", path.display()))
}

/// The theorem of the certificate at `path`, once it has been proved again.
pub fn verified(path: &Path, limits: Limits<'_>) -> Result<Proved> {
    let unchecked = |reason| Error::limit(format!("it could not be checked: {reason}"));
    let wrong =
        |found: Counterexample| Error::input(format!("its rule is wrong at {}", found.position));
    let inconsistent =
        |position: Position| Error::input(format!("its rule contradicts itself at {position}"));
    let check = || match judge(certificate_text(Input::open(path)?, limits)?, limits)? {
        Rechecked::Rule(judged) => match judged.judgement {
            Judgement::Proved(theorem) => Ok(Proved::Rule(theorem)),
            Judgement::Undecided(reasons) => Err(unchecked(reasons.to_string())),
            Judgement::Refuted(found) => Err(wrong(found)),
            Judgement::Inconsistent(position) => Err(inconsistent(position)),
        },
        Rechecked::Family(judged) => match judged.judgement {
            FamilyJudgement::Proved(theorem) => Ok(Proved::Family(theorem)),
            FamilyJudgement::Undecided(reason) => Err(unchecked(reason)),
            FamilyJudgement::Refuted(found) => Err(wrong(found)),
            FamilyJudgement::Inconsistent(position) => Err(inconsistent(position)),
        },
        Rechecked::Diagram(_, proof) => match proof {
            Ok(theorem) => Ok(Proved::Diagram(Box::new(theorem))),
            Err(DiagramProofError::Stopped(stop)) => Err(unchecked(stop.to_string())),
            Err(fault) => Err(Error::new(ErrorKind::Input, fault)),
        },
    };
    check().doing(|| format!("cannot use {}", path.display()))
}

/// What became of a certificate.
enum Rechecked {
    Rule(Judged),
    Family(FamilyJudged),
    Diagram(DiagramClaim, Result<DiagramTheorem, DiagramProofError>),
}

/// The text of a certificate. A diagram may be as long as the memory allows, but what is plainly no
/// JSON object is not read that far.
fn certificate_text(file: Input, limits: Limits<'_>) -> Result<String> {
    if !file.start().contains(&b'{') {
        return Ok(file.text(MAX_RULE_BYTES)?);
    }
    let room = limits.memory() / DiagramCertificate::BYTES_PER_CHARACTER;
    file.text(room).map_err(|error| {
        // A pipe has no length, and is at least as long as what was read.
        let length = error.path().metadata().map_or(0, |file| file.len()).max(room + 1);
        let needed = length.saturating_mul(DiagramCertificate::BYTES_PER_CHARACTER);
        if error.is_limit() && Machine::detect().could_give(needed) {
            Error::limit(format!("{error}; --memory-limit allows more"))
        } else {
            error.into()
        }
    })
}

fn judge(text: String, limits: Limits<'_>) -> Result<Rechecked> {
    let length = text.len() as u64;
    if !DiagramCertificate::is_kind_of(&text) {
        if length > MAX_RULE_BYTES {
            let most = MAX_RULE_BYTES >> 20;
            return Err(Error::limit(format!(
                "it holds no diagram, and is longer than {most} MiB"
            )));
        }
        let limits = limits.holding(PARSED_BYTES * length)?;
        if FamilyCertificate::is_kind_of(&text) {
            let claim = FamilyCertificate::from_json(&text, &limits)?.claim().clone();
            return prove_family(claim, limits).map(Rechecked::Family);
        }
        let claim = Certificate::from_json(&text, &limits)?.claim().clone();
        return prove(claim, limits).map(Rechecked::Rule);
    }
    limits.holding(DiagramCertificate::BYTES_PER_CHARACTER * length)?;
    let claim = DiagramCertificate::from_json(&text)?.claim().clone();
    drop(text);
    match claim.prove(&limits) {
        Err(DiagramProofError::Stopped(Stop::Cancelled)) => Err(Stop::Cancelled.into()),
        Err(fault @ DiagramProofError::Malformed(_)) => Err(Error::new(ErrorKind::Input, fault)),
        Err(fault @ DiagramProofError::Internal(_)) => Err(Error::new(ErrorKind::Internal, fault)),
        proof => Ok(Rechecked::Diagram(claim, proof)),
    }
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
        let search = match engine {
            Engine::Diagram => {
                OnDiagram::new(table.game(), board.heaps(), table.measure(), None)?.serve(search)?
            }
            _ => search.with_engine(engine.of_search()?),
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
