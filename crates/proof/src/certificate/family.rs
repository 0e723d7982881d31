//! The certificate of a rule on every number of heaps.

use moore_formula::Formula;
use moore_rules::{Family, Heap, HeapsTouched, Limits, Play};
use serde::Deserialize;

use super::{
    error::{CertificateError, malformed},
    head::Count,
    kind::Kind,
};
use crate::{Claim, FamilyRule};

pub(super) const VERSION: u64 = 2;

pub(super) const KIND: Kind = Kind {
    described: "it is for a family, and is",
    versions: &[VERSION],
    keys: &["n_from", "k", "m", "misere", "value", "rule"],
    holds_a_formula: true,
    read,
};

#[derive(Deserialize)]
struct Body {
    n_from: usize,
    k: Count,
    m: Heap,
    misere: bool,
    value: Value,
    rule: String,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Value {
    Outcome,
}

fn read(text: &str, _version: u64, limits: &Limits<'_>) -> Result<Claim, CertificateError> {
    let Body { n_from, k, m, misere, value: Value::Outcome, rule } =
        serde_json::from_str(text).map_err(malformed)?;
    let heaps_per_move = match k {
        Count::Number(count) => HeapsTouched::Fixed(count),
        Count::Text(text) => text.parse().map_err(malformed)?,
    };
    let play = if misere { Play::Misere } else { Play::Normal };
    let family = Family::new(n_from, heaps_per_move, m)?.with_play(play);
    Ok(FamilyRule::new(family, &Formula::parse(&rule)?, limits)?.into())
}
