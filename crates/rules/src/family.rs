//! A game for each number of heaps.

use std::{fmt, str::FromStr};

use crate::{Game, Heap, Play, RulesError};

/// A number of heaps that a move touches, which may depend on the number `n` that there are.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum HeapsTouched {
    /// This many.
    Fixed(u64),
    /// `n` less this many.
    AllBut(u64),
}

impl HeapsTouched {
    /// The number where there are `heaps` heaps, or 0 if it would be negative.
    pub fn among(self, heaps: usize) -> u64 {
        match self {
            Self::Fixed(count) => count,
            Self::AllBut(spared) => (heaps as u64).saturating_sub(spared),
        }
    }
}

/// Reads as `2`, `n` or `n-2`.
impl fmt::Display for HeapsTouched {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Fixed(count) => write!(f, "{count}"),
            Self::AllBut(0) => write!(f, "n"),
            Self::AllBut(spared) => write!(f, "n-{spared}"),
        }
    }
}

/// Takes `2`, `n` or `n-2`, with any spaces around the sign.
impl FromStr for HeapsTouched {
    type Err = RulesError;

    fn from_str(text: &str) -> Result<Self, RulesError> {
        let number = |digits: &str| digits.trim().parse().map_err(|_| RulesError::UnreadableCount);
        match text.trim().strip_prefix('n').map(str::trim_start) {
            None => number(text).map(Self::Fixed),
            Some("") => Ok(Self::AllBut(0)),
            Some(rest) => {
                number(rest.strip_prefix('-').ok_or(RulesError::UnreadableCount)?).map(Self::AllBut)
            }
        }
    }
}

/// The capped games on every number of heaps from some least one, with `k` fixed or tied to `n`.
///
/// ```
/// use moore_rules::{Family, Game, HeapsTouched};
///
/// let family = Family::new(5, HeapsTouched::AllBut(2), 2)?;
/// assert_eq!(family.game(50), Some(Game::new(48, Some(2))?));
/// assert_eq!(family.game(4), None);
/// # Ok::<(), moore_rules::RulesError>(())
/// ```
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Family {
    least_heaps: usize,
    heaps_per_move: HeapsTouched,
    cap: Heap,
    play: Play,
}

impl Family {
    /// Normal play. It fails unless there is a game on `least_heaps` heaps.
    pub fn new(
        least_heaps: usize,
        heaps_per_move: HeapsTouched,
        cap: Heap,
    ) -> Result<Self, RulesError> {
        crate::check_heap_count(least_heaps)?;
        Game::new(heaps_per_move.among(least_heaps), Some(cap))?;
        Ok(Self { least_heaps, heaps_per_move, cap, play: Play::Normal })
    }

    /// The same moves under the given convention.
    #[must_use]
    pub fn with_play(self, play: Play) -> Self {
        Self { play, ..self }
    }

    /// The number of heaps of its first game.
    pub fn least_heaps(&self) -> usize {
        self.least_heaps
    }

    /// `k`: a move touches from one heap up to this many.
    pub fn heaps_per_move(&self) -> HeapsTouched {
        self.heaps_per_move
    }

    /// The cap `m`.
    pub fn cap(&self) -> Heap {
        self.cap
    }

    /// The convention of play.
    pub fn play(&self) -> Play {
        self.play
    }

    /// Its game on `heaps` heaps, unless those are too few.
    pub fn game(&self, heaps: usize) -> Option<Game> {
        let game = Game::new(self.heaps_per_move.among(heaps), Some(self.cap)).ok()?;
        (heaps >= self.least_heaps).then(|| game.with_play(self.play))
    }
}

/// Reads as `n >= 5, k = n-2, m = 2`.
impl fmt::Display for Family {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n >= {}, k = {}, m = {}", self.least_heaps, self.heaps_per_move, self.cap)?;
        match self.play {
            Play::Normal => Ok(()),
            Play::Misere => write!(f, ", {}", self.play),
        }
    }
}
