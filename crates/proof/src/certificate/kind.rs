//! What the reader must know of a kind of certificate.

use moore_formula::Formula;
use moore_rules::{Game, GameSpec, Limits, Region, RulesError};
use serde::de::DeserializeOwned;

use super::error::{CertificateError, MAX_RULE_BYTES, malformed};
use crate::Claim;

/// The most memory that reading takes for each byte of the text, the text included: where that is
/// mostly lists of numbers, and where it is mostly a formula.
pub(super) const DATA_BYTES_PER_CHARACTER: u64 = 16;
const FORMULA_BYTES_PER_CHARACTER: u64 = 160;

/// The most characters of a `where` of bounds: twice what a bound on each heap takes.
const WHERE_BYTES_PER_HEAP: usize = 80;

pub(super) struct Kind {
    /// Begins the sentence that ends "not labelled ...".
    pub described: &'static str,
    pub versions: &'static [u64],
    /// The keys that make up the claim.
    pub keys: &'static [&'static str],
    /// Whether it holds a formula, and not data of any length.
    pub holds_a_formula: bool,
    /// Reads a text that has one of `versions`.
    pub read: fn(&str, u64, &Limits<'_>) -> Result<Claim, CertificateError>,
}

impl Kind {
    /// The limits that are left while `text` is read, if it may be.
    pub(super) fn admit<'a>(
        &self,
        text: &str,
        limits: &Limits<'a>,
    ) -> Result<Limits<'a>, CertificateError> {
        let length = text.len() as u64;
        if !self.holds_a_formula {
            return Ok(limits.holding(DATA_BYTES_PER_CHARACTER * length)?);
        }
        if length > MAX_RULE_BYTES {
            return Err(CertificateError::TooLong);
        }
        Ok(limits.holding(FORMULA_BYTES_PER_CHARACTER * length)?)
    }
}

/// The game of a file, and its other keys. They are read apart: to flatten one into the other, serde
/// would keep every unknown key in memory, and place a fault at the end of the text.
pub(super) fn game_and<Body: DeserializeOwned>(
    text: &str,
) -> Result<(Game, Body), CertificateError> {
    let (spec, body) = match (serde_json::from_str::<GameSpec>(text), serde_json::from_str(text)) {
        (Ok(spec), Ok(body)) => (spec, body),
        (Err(fault), Ok(_)) | (Ok(_), Err(fault)) => return Err(malformed(fault)),
        (Err(in_game), Err(in_body)) => {
            let place = |fault: &serde_json::Error| (fault.line(), fault.column());
            return Err(malformed(std::cmp::min_by_key(in_body, in_game, place)));
        }
    };
    match spec.game() {
        Ok(game) => Ok((game, body)),
        Err(fault @ RulesError::UnclearCounts) => Err(malformed(fault)),
        Err(fault) => Err(fault.into()),
    }
}

/// The region of a diagram or an automaton, from its `where`.
pub(super) fn read_region(
    text: Option<&str>,
    game: &Game,
    heaps: usize,
) -> Result<Region, CertificateError> {
    let Some(text) = text else { return Ok(Region::all()) };
    let not_bounds = || malformed("its `where` must be bounds `x[j] <= c`, joined by `and`");
    if text.len() > WHERE_BYTES_PER_HEAP * heaps {
        return Err(not_bounds());
    }
    let bounds = Formula::parse_saved(text)?.region(game, heaps)?;
    if bounds.is_exact { Ok(bounds.region) } else { Err(not_bounds()) }
}
