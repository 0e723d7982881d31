//! The certificate of a rule on one number of heaps.

use moore_formula::Formula;
use moore_rules::{Game, Limits};
use serde::{Deserialize, Deserializer};

use super::{
    error::{CertificateError, malformed},
    head::Value,
    kind::{Kind, game_and},
};
use crate::{Claim, GameRule};

/// A claim for a whole game has the first version. One for a region, or for a game that is not
/// plain, has the second, so that a reader that knows of neither refuses it.
const WHOLE_GAME_VERSION: u64 = 1;
const REGION_VERSION: u64 = 2;

/// With no cap, a claim has the first version whose readers can prove it.
const UNCAPPED_VERSION: u64 = 4;

pub(super) const KIND: Kind = Kind {
    described: "it is",
    versions: &[WHOLE_GAME_VERSION, REGION_VERSION, UNCAPPED_VERSION],
    keys: &[
        "n",
        "k",
        "touch",
        "m",
        "take",
        "circle",
        "moves_allowed",
        "misere",
        "value",
        "where",
        "rule",
    ],
    holds_a_formula: true,
    read,
};

pub(super) fn version_for(game: &Game, has_region: bool) -> u64 {
    if game.reach().is_none() {
        UNCAPPED_VERSION
    } else if has_region || !game.is_plain() {
        REGION_VERSION
    } else {
        WHOLE_GAME_VERSION
    }
}

#[derive(Deserialize)]
struct Body {
    n: usize,
    value: Value,
    #[serde(rename = "where", default, deserialize_with = "some_text")]
    region: Option<String>,
    rule: String,
}

/// Refuses null, which serde would take for an absent key.
fn some_text<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<String>, D::Error> {
    String::deserialize(deserializer).map(Some)
}

fn read(text: &str, version: u64, limits: &Limits<'_>) -> Result<Claim, CertificateError> {
    let (game, body) = game_and::<Body>(text)?;
    if version != version_for(&game, body.region.is_some()) {
        return Err(malformed(format!(
            "a rule has version {UNCAPPED_VERSION} with no cap, or else version {REGION_VERSION} with \
             a `where`, a `take` or a touch of `all`, and version {WHOLE_GAME_VERSION} without one"
        )));
    }
    // The smallest board checks the number of heaps.
    game.board(body.n, 0)?;
    let formula = Formula::parse_saved(&body.rule)?;
    let mut rule = GameRule::new(game, body.n, body.value.into(), &formula, limits)?;
    if let Some(region) = &body.region {
        rule = rule.with_region(&Formula::parse(region)?, limits)?;
    }
    Ok(rule.into())
}
