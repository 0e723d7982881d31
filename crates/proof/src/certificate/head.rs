//! The keys with which every certificate begins: its label, its statement and its formula.

use std::io::{self, Write};

use moore_formula::Formula;
use moore_rules::{Family, GameSpec, Heap, HeapsTouched, Measure, Play};
use serde::{Deserialize, Serialize};

use crate::{Claim, Games};

pub(super) const FORMAT: &str = "moore-nim certificate";

#[derive(Serialize)]
pub(super) struct Head<'a> {
    format: &'static str,
    version: u64,
    n: Option<usize>,
    #[serde(flatten)]
    games: GameKeys,
    value: Value,
    /// Left out where the outer `Option` is `None`.
    #[serde(rename = "where", skip_serializing_if = "Option::is_none")]
    region: Option<Option<&'a str>>,
    rule: Option<&'a str>,
    method: &'a str,
    made_by: &'a str,
}

#[derive(Serialize)]
#[serde(untagged)]
enum GameKeys {
    One(GameSpec),
    Family { n_from: usize, k: Count, touch: (), m: Heap, misere: bool },
}

/// The `k` of a family.
#[derive(Serialize, Deserialize)]
#[serde(untagged, expecting = "`k` must be a number, or a text such as \"n-2\"")]
pub(super) enum Count {
    Number(u64),
    Text(String),
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum Value {
    Outcome,
    Grundy,
}

impl From<Value> for Measure {
    fn from(value: Value) -> Self {
        match value {
            Value::Outcome => Self::Outcome,
            Value::Grundy => Self::Grundy,
        }
    }
}

impl<'a> Head<'a> {
    pub(super) fn new(version: u64, claim: &'a Claim, method: &'a str, made_by: &'a str) -> Self {
        let statement = claim.statement();
        let (n, games) = match &statement.games {
            Games::One { game, heaps } => (Some(*heaps), GameKeys::One(game.into())),
            Games::Family(family) => (None, GameKeys::of_family(family)),
        };
        let rule = claim.formula().map(Formula::text);
        let condition = statement.domain.condition();
        Self {
            format: FORMAT,
            version,
            n,
            games,
            value: if claim.measure() == Measure::Outcome { Value::Outcome } else { Value::Grundy },
            // Beside a formula, `where` is never null.
            region: (condition.is_some() || rule.is_none()).then_some(condition),
            rule,
            method,
            made_by,
        }
    }

    /// Writes the object up to its last value, so that more keys may follow.
    pub(super) fn write(&self, out: &mut impl Write) -> io::Result<()> {
        let object = serde_json::to_string_pretty(self)?;
        out.write_all(object.trim_end_matches(['\n', '}']).as_bytes())
    }
}

impl GameKeys {
    fn of_family(family: &Family) -> Self {
        Self::Family {
            n_from: family.least_heaps(),
            k: match family.heaps_per_move() {
                HeapsTouched::Fixed(count) => Count::Number(count),
                relative => Count::Text(relative.to_string()),
            },
            touch: (),
            m: family.cap(),
            misere: family.play() == Play::Misere,
        }
    }
}
