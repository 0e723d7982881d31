//! The one description of a game that every file format uses.

use std::fmt;

use serde::{Deserialize, Deserializer, Serialize, Serializer, de};

use crate::{Amounts, Game, Heap, Patterns, Play, RulesError};

/// A [`Game`] as a file has it: the keys `k`, `touch`, `m` and `misere`, and `take` if it has a
/// subtraction set. Needs the feature `serde`.
///
/// The JSON of these fields, in this order, is hashed into the names of checkpoints and the
/// checksums of tables. A new field must be left out wherever an old game is described.
///
/// ```
/// use moore_rules::{Game, GameSpec};
///
/// let game = Game::new(2, Some(3))?;
/// assert_eq!(GameSpec::from(&game).game()?, game);
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Serialize, Deserialize)]
pub struct GameSpec {
    k: Option<u64>,
    touch: Option<Vec<TouchEntry>>,
    m: Option<Heap>,
    #[serde(skip_serializing_if = "Option::is_none")]
    take: Option<Vec<TakeEntry>>,
    #[serde(skip_serializing_if = "Option::is_none")]
    circle: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    moves_allowed: Option<Vec<String>>,
    misere: bool,
}

impl From<&Game> for GameSpec {
    fn from(game: &Game) -> Self {
        Self {
            k: game.heaps_per_move(),
            touch: TouchEntry::list(game),
            m: game.cap(),
            take: game.take().map(|amounts| TakeEntry::list(amounts).collect()),
            circle: game.patterns().and_then(Patterns::as_circle).map(|(neighbours, _)| neighbours),
            moves_allowed: game.patterns().and_then(Patterns::words),
            misere: game.play() == Play::Misere,
        }
    }
}

impl GameSpec {
    /// The game that is described, if it is one.
    pub fn game(&self) -> Result<Game, RulesError> {
        let game = match (self.k, &self.touch, self.circle, &self.moves_allowed) {
            (Some(k), None, None, None) => Game::new(k, self.m)?,
            (None, Some(entries), None, None) => TouchEntry::game(entries, self.m)?,
            (None, None, Some(neighbours), None) => {
                Game::by_patterns(Patterns::circle(neighbours, self.m)?)
            }
            (None, None, None, Some(_)) if self.m.is_some() => {
                return Err(RulesError::AmountsBesides);
            }
            (None, None, None, Some(words)) => Game::by_patterns(words.join(" ").parse()?),
            _ => return Err(RulesError::UnclearCounts),
        };
        let game = match &self.take {
            Some(entries) => game.with_amounts(TakeEntry::amounts(entries)?)?,
            None => game,
        };
        Ok(game.with_play(if self.misere { Play::Misere } else { Play::Normal }))
    }
}

/// One item of the key `take`: an amount, or the ends of a range.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(untagged, expecting = "an amount, or a list of the two ends of a range")]
enum TakeEntry {
    One(Heap),
    Range([Heap; 2]),
}

impl TakeEntry {
    /// Up to this many amounts are written one by one, and more as ranges.
    const MOST_LISTED: u64 = 100_000;

    fn list(amounts: &Amounts) -> Box<dyn Iterator<Item = Self> + '_> {
        if amounts.count() <= Self::MOST_LISTED {
            Box::new(amounts.iter().map(Self::One))
        } else {
            Box::new(amounts.runs().map(|run| Self::Range([*run.start(), *run.end()])))
        }
    }

    fn amounts(entries: &[Self]) -> Result<Amounts, RulesError> {
        if entries.iter().any(|entry| matches!(entry, Self::Range([first, last]) if first > last)) {
            return Err(RulesError::FallingRange);
        }
        Amounts::new(entries.iter().map(|&entry| match entry {
            Self::One(amount) => amount..=amount,
            Self::Range([first, last]) => first..=last,
        }))
    }
}

/// As the key `take`: a list of up to 100,000 amounts, or else a list of ranges `[first, last]`.
impl Serialize for Amounts {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(TakeEntry::list(self))
    }
}

/// One item of the key `touch`: a number, or the text `all`. Needs the feature `serde`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
#[non_exhaustive]
pub enum TouchEntry {
    /// Exactly so many heaps.
    Count(u64),
    /// Every heap that is not empty.
    All,
}

const ALL: &str = "all";

impl TouchEntry {
    /// Those of a game, unless it is given by `k`.
    pub fn list(game: &Game) -> Option<Vec<Self>> {
        let counts = game.touch()?.iter().copied().map(Self::Count);
        Some(counts.chain(game.may_touch_all().then_some(Self::All)).collect())
    }

    fn game(entries: &[Self], cap: Option<Heap>) -> Result<Game, RulesError> {
        let counts = entries.iter().filter_map(|entry| match entry {
            Self::Count(count) => Some(*count),
            Self::All => None,
        });
        if entries.contains(&Self::All) {
            Game::touching_or_all(counts, cap)
        } else {
            Game::touching(counts, cap)
        }
    }
}

impl fmt::Display for TouchEntry {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Count(count) => count.fmt(f),
            Self::All => f.pad(ALL),
        }
    }
}

impl Serialize for TouchEntry {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Count(count) => serializer.serialize_u64(*count),
            Self::All => serializer.serialize_str(ALL),
        }
    }
}

impl<'de> Deserialize<'de> for TouchEntry {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(EntryVisitor)
    }
}

struct EntryVisitor;

impl de::Visitor<'_> for EntryVisitor {
    type Value = TouchEntry;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a number of heaps, or \"{ALL}\"")
    }

    fn visit_u64<E>(self, count: u64) -> Result<TouchEntry, E> {
        Ok(TouchEntry::Count(count))
    }

    fn visit_str<E: de::Error>(self, text: &str) -> Result<TouchEntry, E> {
        let other = || E::invalid_value(de::Unexpected::Str(text), &self);
        (text == ALL).then_some(TouchEntry::All).ok_or_else(other)
    }
}
