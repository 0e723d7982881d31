//! A family's theorem as a file. It holds no evidence: verifying it is proving it again.

use std::fmt;

use moore_formula::Formula;
use moore_rules::{Family, Heap, HeapsTouched, Limits, Play};
use serde::{Deserialize, Serialize};

use super::{claim::FamilyClaim, theorem::FamilyTheorem};
use crate::{
    certificate::{CertificateError, FAMILY_VERSION, FORMAT, text_holds_a_family},
    refuse_unread_keys,
};

/// The keys that make up the claim.
const KEYS: [&str; 6] = ["n_from", "k", "m", "misere", "value", "rule"];

/// A claim for a family that is said to have been proved. Until it is decided again, that is hearsay.
#[derive(Debug, Clone)]
pub struct FamilyCertificate {
    claim: FamilyClaim,
    made_by: String,
}

#[derive(Deserialize)]
struct Label {
    format: String,
    version: u64,
}

#[derive(Serialize, Deserialize)]
struct File {
    format: String,
    version: u64,
    n: Option<usize>,
    n_from: usize,
    k: Count,
    touch: Option<Vec<u64>>,
    m: Heap,
    misere: bool,
    value: Value,
    rule: String,
    #[serde(default)]
    method: String,
    #[serde(default)]
    made_by: String,
}

#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "`k` must be a number, or a text such as \"n-2\"")]
enum Count {
    Number(u64),
    Text(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Outcome,
}

impl FamilyCertificate {
    /// The certificate of a theorem. `made_by` names the program and the command, for citing.
    pub fn new(theorem: &FamilyTheorem, made_by: impl Into<String>) -> Self {
        Self { claim: theorem.claim().clone(), made_by: made_by.into() }
    }

    /// The claim.
    pub fn claim(&self) -> &FamilyClaim {
        &self.claim
    }

    /// Whether a certificate's text is of this kind. It may still be damaged.
    pub fn is_kind_of(text: &str) -> bool {
        text_holds_a_family(text)
    }

    /// The text of the file.
    pub fn to_json(&self) -> String {
        let family = self.claim.family();
        let file = File {
            format: FORMAT.to_owned(),
            version: FAMILY_VERSION,
            n: None,
            n_from: family.least_heaps(),
            k: match family.heaps_per_move() {
                HeapsTouched::Fixed(count) => Count::Number(count),
                relative => Count::Text(relative.to_string()),
            },
            touch: None,
            m: family.cap(),
            misere: family.play() == Play::Misere,
            value: Value::Outcome,
            rule: self.claim.rule().text().to_owned(),
            method: FamilyTheorem::METHOD.to_owned(),
            made_by: self.made_by.clone(),
        };
        serde_json::to_string_pretty(&file).expect("plain data") + "\n"
    }

    /// Reads the text of a file. This checks its form, and not that its claim is true.
    pub fn from_json(text: &str, limits: &Limits<'_>) -> Result<Self, CertificateError> {
        let text = text.trim_start_matches('\u{feff}');
        let Label { format, version } = serde_json::from_str(text).map_err(malformed)?;
        if format == FORMAT && version > FAMILY_VERSION {
            return Err(CertificateError::NewerVersion(version));
        }
        if format != FORMAT || version != FAMILY_VERSION {
            return Err(malformed(format!(
                "it is for a family, and is not labelled `{FORMAT}`, version {FAMILY_VERSION}"
            )));
        }
        refuse_unread_keys(text, &KEYS).map_err(malformed)?;
        let file: File = serde_json::from_str(text).map_err(malformed)?;
        let heaps_per_move = match file.k {
            Count::Number(count) => HeapsTouched::Fixed(count),
            Count::Text(text) => text.parse().map_err(malformed)?,
        };
        let play = if file.misere { Play::Misere } else { Play::Normal };
        let family = Family::new(file.n_from, heaps_per_move, file.m)?.with_play(play);
        let claim = FamilyClaim::new(family, &Formula::parse(&file.rule)?, limits)?;
        Ok(Self { claim, made_by: file.made_by })
    }
}

fn malformed(fault: impl fmt::Display) -> CertificateError {
    CertificateError::Malformed(fault.to_string())
}
