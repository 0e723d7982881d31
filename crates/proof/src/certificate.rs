//! A proved claim as a file. It holds no evidence: verifying it is proving it again.

use moore_formula::{Formula, FormulaError};
use moore_rules::{Board, Game, GameSpec, Limits, Measure, RulesError};
use serde::{Deserialize, Deserializer, Serialize};

use crate::{Claim, Theorem, refuse_unread_keys};

pub(crate) const FORMAT: &str = "moore-nim certificate";

/// A claim for a whole game has the first version. One for a region, or for a game that is not
/// plain, has the second, so that a reader that knows of neither refuses it.
const WHOLE_GAME_VERSION: u64 = 1;
const REGION_VERSION: u64 = 2;

/// The keys that make up the claim.
const KEYS: [&str; 9] = ["n", "k", "touch", "m", "take", "misere", "value", "where", "rule"];

fn version_for(game: &Game, has_region: bool) -> u64 {
    if has_region || !game.is_plain() { REGION_VERSION } else { WHOLE_GAME_VERSION }
}

/// The version of a claim for every number of heaps.
pub(crate) const FAMILY_VERSION: u64 = 2;

/// The latest version: the diagram of a sum, which has one level however many heaps there are.
pub(crate) const SUM_VERSION: u64 = 3;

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
        "the certificate has version {0}, and this release reads up to version {SUM_VERSION}; upgrade to read it"
    )]
    NewerVersion(u64),
    /// It holds a diagram, and was read as the certificate of a rule.
    #[error("the certificate holds a diagram, and a rule is needed here")]
    HoldsADiagram,
    /// It is for every number of heaps, and was read as the certificate of one game.
    #[error(
        "the certificate is for every number of heaps, and one for a single game is needed here"
    )]
    HoldsAFamily,
    /// Its game is not valid.
    #[error(transparent)]
    Game(#[from] RulesError),
    /// Its rule or its region is not valid.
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
    #[serde(flatten)]
    heaps: Heaps,
    #[serde(flatten)]
    game: GameSpec,
    value: Value,
    #[serde(rename = "where", default, deserialize_with = "some_text")]
    #[serde(skip_serializing_if = "Option::is_none")]
    region: Option<String>,
    rule: String,
    #[serde(default)]
    method: String,
    #[serde(default)]
    made_by: String,
}

/// Whether a certificate's text has a `diagram`. It may still be damaged.
pub(crate) fn text_holds_a_diagram(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Kind {
        diagram: Option<serde::de::IgnoredAny>,
    }
    match serde_json::from_str::<Kind>(text.trim_start_matches('\u{feff}')) {
        Ok(kind) => kind.diagram.is_some(),
        Err(_) => text.contains("\"diagram\":"),
    }
}

/// Whether a certificate's text has an `n_from`. It may still be damaged.
pub(crate) fn text_holds_a_family(text: &str) -> bool {
    #[derive(Deserialize)]
    struct Kind {
        n_from: Option<serde::de::IgnoredAny>,
    }
    let kind = serde_json::from_str::<Kind>(text.trim_start_matches('\u{feff}'));
    kind.is_ok_and(|kind| kind.n_from.is_some())
}

/// Refuses null, which serde would take for an absent key.
fn some_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    String::deserialize(deserializer).map(Some)
}

#[derive(Serialize, Deserialize)]
struct Heaps {
    n: usize,
}

impl File {
    /// serde places a fault in a flattened field at the end of the text. So after a failure those
    /// fields are read alone, and the first fault in the text is named, with its line and column.
    fn parse(text: &str) -> serde_json::Result<Self> {
        serde_json::from_str(text).map_err(|in_whole| {
            let in_heaps = serde_json::from_str::<Heaps>(text).err();
            let in_game = serde_json::from_str::<GameSpec>(text).err();
            let faults = in_heaps.into_iter().chain(in_game).chain([in_whole]);
            faults.min_by_key(|fault| (fault.line(), fault.column())).expect("the whole has one")
        })
    }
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
        let region = claim.region().map(|region| region.formula().text().to_owned());
        let version = version_for(claim.game(), region.is_some());
        let file = File {
            label: Label { format: FORMAT.to_owned(), version },
            heaps: Heaps { n: claim.heaps() },
            game: claim.game().into(),
            value: if claim.measure() == Measure::Outcome { Value::Outcome } else { Value::Grundy },
            region,
            rule: claim.rule().formula().text().to_owned(),
            method: self.method.clone(),
            made_by: self.made_by.clone(),
        };
        serde_json::to_string_pretty(&file).expect("plain data") + "\n"
    }

    /// Reads the text of a file. This checks its form, and not that its claim is true.
    pub fn from_json(text: &str, limits: &Limits<'_>) -> Result<Self, CertificateError> {
        let malformed = |error: serde_json::Error| CertificateError::Malformed(error.to_string());
        let text = text.trim_start_matches('\u{feff}');
        match serde_json::from_str(text).map_err(malformed)? {
            Label { format, version: WHOLE_GAME_VERSION | REGION_VERSION } if format == FORMAT => {}
            Label { format, version } if format == FORMAT && version > SUM_VERSION => {
                return Err(CertificateError::NewerVersion(version));
            }
            _ => {
                return Err(CertificateError::Malformed(format!(
                    "it is not labelled `{FORMAT}`, version {WHOLE_GAME_VERSION} or {REGION_VERSION}"
                )));
            }
        }
        if text_holds_a_diagram(text) {
            return Err(CertificateError::HoldsADiagram);
        }
        if text_holds_a_family(text) {
            return Err(CertificateError::HoldsAFamily);
        }
        refuse_unread_keys(text, &KEYS).map_err(malformed)?;
        let file = File::parse(text).map_err(malformed)?;
        let game = file.game.game().map_err(|error| match error {
            RulesError::UnclearCounts => CertificateError::Malformed(error.to_string()),
            _ => error.into(),
        })?;
        if file.label.version != version_for(&game, file.region.is_some()) {
            return Err(CertificateError::Malformed(format!(
                "a rule has version {REGION_VERSION} with a `where`, a `take` or a touch of `all`, \
                 and version {WHOLE_GAME_VERSION} without one"
            )));
        }
        // The smallest board checks the number of heaps.
        Board::new(file.heaps.n, 0)?;
        let measure = if file.value == Value::Outcome { Measure::Outcome } else { Measure::Grundy };
        let mut claim = Claim::new_within(
            game,
            file.heaps.n,
            measure,
            &Formula::parse_saved(&file.rule)?,
            limits,
        )?;
        if let Some(region) = &file.region {
            claim = claim.with_region(&Formula::parse(region)?, limits)?;
        }
        Ok(Self { claim, method: file.method, made_by: file.made_by })
    }
}
