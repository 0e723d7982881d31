//! What a claim is about, apart from the form that gives its values.

use std::fmt;

use moore_rules::{Family, Game, Measure};

/// The values that a [`Claim`](crate::Claim) or a [`Theorem`](crate::Theorem) says it gives.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The game and its number of heaps, or a game for each number.
    pub games: Games,
    /// What the values are.
    pub measure: Measure,
    /// The positions of those games that it covers.
    pub domain: Domain,
}

/// The games that a [`Statement`] covers. It reads as `n = 5, k = 3, m = 2`.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Games {
    /// One game on one number of heaps.
    One {
        /// The game.
        game: Game,
        /// The number of heaps.
        heaps: usize,
    },
    /// A game for every number of heaps from some least one.
    Family(Family),
}

impl Games {
    /// The game and its number of heaps, unless they are a family.
    pub fn one(&self) -> Option<(&Game, usize)> {
        match self {
            Self::One { game, heaps } => Some((game, *heaps)),
            Self::Family(_) => None,
        }
    }
}

impl fmt::Display for Games {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::One { game, heaps } => write!(f, "n = {heaps}, {game}"),
            Self::Family(family) => family.fmt(f),
        }
    }
}

/// The positions that a [`Statement`] covers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Domain {
    /// All of them, with heaps of every size.
    All,
    /// Those at which the formula with this text is true. It is part of the statement that there
    /// is one, and that no move leads from one to a position at which the formula is false.
    Where(String),
}

impl Domain {
    /// The text of its formula, unless it holds every position.
    pub fn condition(&self) -> Option<&str> {
        match self {
            Self::All => None,
            Self::Where(condition) => Some(condition),
        }
    }
}
