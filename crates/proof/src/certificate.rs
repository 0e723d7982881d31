//! A proved claim as a file. It holds no evidence: verifying it is proving it again.

use moore_formula::{Formula, FormulaError};
use moore_rules::{Board, Game, Heap, Limits, Measure, Play, RulesError};
use serde::{Deserialize, Serialize};

use crate::{Claim, Theorem};

const FORMAT: &str = "moore-nim certificate";
const VERSION: u64 = 1;

/// A claim that is said to have been proved. Until it is decided again, that is hearsay.
#[derive(Debug, Clone)]
pub struct Certificate {
    claim: Claim,
    method: String,
    made_by: String,
}

/// Why a file is not a certificate that can be read.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum CertificateError {
    /// It is not JSON of the right shape.
    #[error("not a certificate: {0}")]
    Malformed(String),
    /// It has a version that this release does not know; holds that version.
    #[error(
        "the certificate has version {0}, and this release reads version {VERSION}; upgrade to read it"
    )]
    NewerVersion(u64),
    /// Its game is not valid.
    #[error(transparent)]
    Game(#[from] RulesError),
    /// Its rule is not valid.
    #[error(transparent)]
    Rule(#[from] FormulaError),
}

#[derive(Serialize, Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    #[serde(flatten)]
    label: Label,
    n: usize,
    k: Option<u64>,
    touch: Option<Vec<u64>>,
    m: Option<Heap>,
    misere: bool,
    value: Value,
    rule: String,
    #[serde(default)]
    method: String,
    #[serde(default)]
    made_by: String,
}

#[derive(Serialize, Deserialize, PartialEq)]
#[serde(rename_all = "lowercase")]
enum Value {
    Outcome,
    Grundy,
}

impl Certificate {
    /// The certificate of a theorem. `made_by` names the program and the command, for citing.
    pub fn new(theorem: &Theorem, made_by: impl Into<String>) -> Self {
        Self {
            claim: theorem.claim.clone(),
            method: theorem.argument.name().to_owned(),
            made_by: made_by.into(),
        }
    }

    /// The claim.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// The method that the file names. Nothing is decided by it.
    pub fn method(&self) -> &str {
        &self.method
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let claim = &self.claim;
        let game = claim.game();
        let file = File {
            label: Label { format: FORMAT.to_owned(), version: VERSION },
            n: claim.heaps(),
            k: game.heaps_per_move(),
            touch: game.touch().map(<[u64]>::to_vec),
            m: game.cap(),
            misere: game.play() == Play::Misere,
            value: if claim.measure() == Measure::Outcome { Value::Outcome } else { Value::Grundy },
            rule: claim.rule().formula().text().to_owned(),
            method: self.method.clone(),
            made_by: self.made_by.clone(),
        };
        serde_json::to_string_pretty(&file).expect("plain data") + "\n"
    }

    /// Reads the text of a file. This checks its form, and not that its claim is true.
    pub fn from_json(text: &str) -> Result<Self, CertificateError> {
        Self::from_json_within(text, &Limits::default())
    }

    /// [`Certificate::from_json`], compiling the rule within `limits`.
    pub fn from_json_within(text: &str, limits: &Limits<'_>) -> Result<Self, CertificateError> {
        let malformed = |error: serde_json::Error| CertificateError::Malformed(error.to_string());
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text).map_err(malformed)? {
            Label { format, version: VERSION } if format == FORMAT => {}
            Label { format, version } if format == FORMAT && version > VERSION => {
                return Err(CertificateError::NewerVersion(version));
            }
            _ => {
                return Err(CertificateError::Malformed(format!(
                    "it is not labelled `{FORMAT}`, version {VERSION}"
                )));
            }
        }
        let file: File = serde_json::from_str(text).map_err(malformed)?;
        let game = match (file.k, file.touch) {
            (Some(k), None) => Game::new(k, file.m)?,
            (None, Some(counts)) => Game::touching(counts, file.m)?,
            _ => {
                return Err(CertificateError::Malformed(
                    "it must have one of `k` and `touch`".to_owned(),
                ));
            }
        };
        // The smallest board checks the number of heaps.
        Board::new(file.n, 0)?;
        let game = game.with_play(if file.misere { Play::Misere } else { Play::Normal });
        let measure = if file.value == Value::Outcome { Measure::Outcome } else { Measure::Grundy };
        let claim =
            Claim::new_within(game, file.n, measure, &Formula::parse_saved(&file.rule)?, limits)?;
        Ok(Self { claim, method: file.method, made_by: file.made_by })
    }
}
