//! What several kinds of row are made of.

use moore_nim::{
    Amounts, Game, Heap, Measure, Outcome, Patterns, Place, Play, Positions, TouchEntry, Value,
};
use serde::{Serialize, Serializer};

use crate::{cells::Numeral, format::Format};

/// Which game and board a row is about.
#[derive(Serialize)]
pub(super) struct Parameters<'a> {
    n: usize,
    max: Option<Heap>,
    k: Option<u64>,
    m: Option<Heap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take: Option<Take<'a>>,
    touch: Option<Vec<TouchEntry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    circle: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_allowed: Option<Vec<String>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    ruleset: Option<&'a str>,
    misere: bool,
}

impl<'a> Parameters<'a> {
    /// The names of the fields.
    pub(super) const NAMES: [&'static str; 10] =
        ["n", "max", "k", "m", "take", "touch", "circle", "moves_allowed", "ruleset", "misere"];

    pub(super) fn new(heaps: usize, max: Option<Heap>, game: &'a Game) -> Self {
        let misere = game.play() == Play::Misere;
        Self {
            n: heaps,
            max,
            k: game.heaps_per_move(),
            m: game.cap(),
            take: game.take().map(Take),
            touch: TouchEntry::list(game),
            circle: game.patterns().and_then(Patterns::as_circle).map(|(neighbours, _)| neighbours),
            moves_allowed: game.patterns().and_then(Patterns::words),
            ruleset: game.ruleset_name(),
            misere,
        }
    }

    pub(super) fn of(place: &'a Place) -> Self {
        Self::new(place.heaps, Some(place.max), &place.game)
    }
}

/// A subtraction set. A cell of a table gives a long range by its ends.
struct Take<'a>(&'a Amounts);

impl Serialize for Take<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let wants_compact_form = !serializer.is_human_readable();
        if wants_compact_form && self.0.has_long_run() {
            serializer.collect_str(&self.0.words("..").join(" "))
        } else {
            self.0.serialize(serializer)
        }
    }
}

pub(super) fn word(outcome: Outcome) -> &'static str {
    if outcome == Outcome::Loss { "loss" } else { "win" }
}

/// A searched value: a word for an outcome, and otherwise the number.
#[derive(Serialize)]
#[serde(untagged)]
pub(super) enum Searched {
    Word(&'static str),
    Number(u64),
}

impl Searched {
    pub(super) fn new(measure: Measure, value: u64) -> Self {
        match measure {
            Measure::Outcome => Self::Word(word(measure.outcome(value, Play::Normal))),
            _ => Self::Number(value),
        }
    }
}

/// A list of positions, each a list of heaps.
pub(super) struct PositionList<'a>(pub &'a Positions);

impl Serialize for PositionList<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.0.iter().map(|position| position.heaps().to_vec()))
    }
}

/// What a formula gave: JSON's own kind of value, or else as Python prints it.
pub(super) struct Computed<'a>(pub &'a Value, pub Format);

impl Serialize for Computed<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let &Self(value, format) = self;
        match (value.as_truth(), value.as_number()) {
            (Some(truth), _) if format.is_data() => serializer.serialize_bool(truth),
            (Some(truth), _) => Numeral(if truth { "True" } else { "False" }).serialize(serializer),
            (_, Some(number)) => serializer.serialize_i128(number),
            _ if format == Format::Json => {
                let items = value.items().unwrap_or_default();
                serializer.collect_seq(items.iter().map(|item| Computed(item, format)))
            }
            _ => serializer.collect_str(value),
        }
    }
}
