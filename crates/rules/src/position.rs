use std::{cmp::Ordering, fmt};

use crate::{Heap, MAX_HEAPS, RulesError};

/// Heap sizes, empty heaps included. They ascend, unless they are [labelled](Position::labelled).
///
/// Positions are ordered smallest first: by their total, then lexicographically.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Position(Vec<Heap>);

impl Position {
    /// The position with these heaps, given in any order. There must be 1 to [`MAX_HEAPS`].
    pub fn new(heaps: impl Into<Vec<Heap>>) -> Result<Self, RulesError> {
        let heaps = heaps.into();
        check_heap_count(heaps.len())?;
        Ok(Self::sorting(heaps))
    }

    /// The position with these heaps, for a caller that took them from a board or a move generator
    /// and so knows that their number is within the limits.
    pub fn sorting(heaps: impl Into<Vec<Heap>>) -> Self {
        let mut heaps = heaps.into();
        heaps.sort_unstable();
        Self(heaps)
    }

    /// The position with these heaps in this order, for a game whose heaps are labelled. It has no
    /// gaps, and its empty heaps keep their places.
    pub fn labelled(heaps: impl Into<Vec<Heap>>) -> Self {
        Self(heaps.into())
    }

    /// The heaps.
    pub fn heaps(&self) -> &[Heap] {
        &self.0
    }

    /// The heaps with empty ones added or dropped, to make `heaps` of them if that can be done.
    /// Empty heaps change no value.
    pub fn padded_to(&self, heaps: usize) -> Vec<Heap> {
        if heaps == self.0.len() {
            return self.0.clone();
        }
        let non_empty = self.non_empty();
        [&vec![0; heaps.saturating_sub(non_empty.len())], non_empty].concat()
    }

    /// The position of [`Position::padded_to`].
    #[must_use]
    pub fn padded(&self, heaps: usize) -> Self {
        Self(self.padded_to(heaps))
    }

    /// The heaps that have a counter, ascending.
    pub fn non_empty(&self) -> &[Heap] {
        &self.0[self.0.partition_point(|&heap| heap == 0)..]
    }

    /// The gaps: `g[0] = x[0]` and `g[i] = x[i] - x[i-1]`.
    pub fn gaps(&self) -> Vec<Heap> {
        let below = std::iter::once(&0).chain(&self.0);
        self.0.iter().zip(below).map(|(heap, below)| heap - below).collect()
    }

    /// The number of counters.
    pub fn total(&self) -> u128 {
        total(&self.0)
    }

    /// Compares two lists of heaps as positions, without building either.
    pub fn compare(left: &[Heap], right: &[Heap]) -> Ordering {
        total(left).cmp(&total(right)).then_with(|| left.cmp(right))
    }
}

fn total(heaps: &[Heap]) -> u128 {
    heaps.iter().map(|&heap| u128::from(heap)).sum()
}

/// Fails unless a position may have this many heaps: 1 to [`MAX_HEAPS`].
pub fn check_heap_count(heaps: usize) -> Result<(), RulesError> {
    match heaps {
        0 => Err(RulesError::NoHeaps),
        1..=MAX_HEAPS => Ok(()),
        _ => Err(RulesError::TooManyHeaps(heaps)),
    }
}

impl Ord for Position {
    fn cmp(&self, other: &Self) -> Ordering {
        Self::compare(&self.0, &other.0)
    }
}

impl PartialOrd for Position {
    fn partial_cmp(&self, other: &Self) -> Option<Ordering> {
        Some(self.cmp(other))
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let heaps: Vec<String> = self.0.iter().map(Heap::to_string).collect();
        f.pad(&heaps.join(" "))
    }
}
