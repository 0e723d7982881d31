//! What a claim is about, apart from its rule.

use moore_rules::{Game, Measure};

/// The values that a [`Claim`](crate::Claim) or a [`Theorem`](crate::Theorem) says its rule gives.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Statement {
    /// The game.
    pub game: Game,
    /// The numbers of heaps that it covers.
    pub heaps: HeapCount,
    /// What the rule gives.
    pub measure: Measure,
    /// The positions with so many heaps that it covers.
    pub domain: Domain,
}

/// The numbers of heaps that a [`Statement`] covers.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum HeapCount {
    /// This one alone.
    Exactly(usize),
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
