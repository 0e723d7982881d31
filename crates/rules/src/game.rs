use std::{fmt, ops::ControlFlow};

use crate::{
    Bounded, Heap, Moore, Play, RulesError, Ruleset, Set,
    ruleset::{Visit, visit_all},
};

/// One of this crate's rulesets, with a convention of play. The number of heaps is left open.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Game {
    moves: Moves,
    play: Play,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
enum Moves {
    Moore(Moore),
    Bounded(Bounded),
    Set(Set),
}

impl Game {
    /// Normal play of [`Bounded`] if there is a cap, and of [`Moore`] if there is none.
    pub fn new(heaps_per_move: u64, cap: Option<Heap>) -> Result<Self, RulesError> {
        let moves = match cap {
            Some(cap) => Moves::Bounded(Bounded::new(heaps_per_move, cap)?),
            None => Moves::Moore(Moore::new(heaps_per_move)?),
        };
        Ok(Self { moves, play: Play::Normal })
    }

    /// Normal play of [`Set`].
    pub fn touching(
        counts: impl IntoIterator<Item = u64>,
        cap: Option<Heap>,
    ) -> Result<Self, RulesError> {
        Ok(Self { moves: Moves::Set(Set::new(counts, cap)?), play: Play::Normal })
    }

    /// The same moves under the given convention.
    #[must_use]
    pub fn with_play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// The convention of play.
    pub fn play(&self) -> Play {
        self.play
    }

    /// `k` as it was given, or `None` for a [`Set`] game.
    pub fn heaps_per_move(&self) -> Option<u64> {
        match &self.moves {
            Moves::Moore(moore) => Some(moore.heaps_per_move()),
            Moves::Bounded(bounded) => Some(bounded.heaps_per_move()),
            Moves::Set(_) => None,
        }
    }

    /// The allowed counts of a [`Set`] game, ascending.
    pub fn touch(&self) -> Option<&[u64]> {
        match &self.moves {
            Moves::Set(set) => Some(set.counts()),
            _ => None,
        }
    }

    /// The cap `m`, if there is one.
    pub fn cap(&self) -> Option<Heap> {
        match &self.moves {
            Moves::Moore(_) => None,
            Moves::Bounded(bounded) => Some(bounded.cap()),
            Moves::Set(set) => set.cap(),
        }
    }

    /// Whether a move may touch exactly `count` heaps.
    pub fn allows(&self, count: usize) -> bool {
        let count = count as u64;
        self.heaps_per_move().is_some_and(|k| (1..=k).contains(&count))
            || self.touch().is_some_and(|counts| counts.binary_search(&count).is_ok())
    }

    /// The numbers of heaps that a move can touch when there are `heaps` of them, ascending.
    pub fn counts(&self, heaps: usize) -> Vec<usize> {
        (1..=heaps).filter(|&count| self.allows(count)).collect()
    }

    /// Whether there is no move from these heaps.
    pub fn is_terminal(&self, heaps: &[Heap]) -> bool {
        let non_empty = heaps.iter().filter(|&&heap| heap > 0).count();
        !(1..=non_empty).any(|count| self.allows(count))
    }

    /// Whether the two are one game on `heaps` heaps, however their counts were written.
    pub fn plays_like(&self, other: &Self, heaps: usize) -> bool {
        (self.play, self.cap(), self.counts(heaps))
            == (other.play, other.cap(), other.counts(heaps))
    }
}

impl Ruleset for Game {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        visit_all(self, heaps, visit);
    }

    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        match &self.moves {
            Moves::Moore(moore) => moore.try_for_each_option(heaps, visit),
            Moves::Bounded(bounded) => bounded.try_for_each_option(heaps, visit),
            Moves::Set(set) => set.try_for_each_option(heaps, visit),
        }
    }
}

/// Reads as `k = 2, m = 3` or `touch 2,3, no cap, misère`.
impl fmt::Display for Game {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if let Some(k) = self.heaps_per_move() {
            write!(f, "k = {k}")?;
        }
        if let Some(counts) = self.touch() {
            let counts: Vec<String> = counts.iter().map(u64::to_string).collect();
            write!(f, "touch {}", counts.join(","))?;
        }
        match self.cap() {
            Some(cap) => write!(f, ", m = {cap}")?,
            None => write!(f, ", no cap")?,
        }
        match self.play {
            Play::Normal => Ok(()),
            Play::Misere => write!(f, ", {}", self.play),
        }
    }
}
