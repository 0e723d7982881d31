//! Positions as words, and counting with finitely many states.

use moore_rules::Heap;

/// A letter of a word, which indexes the transitions of a state.
pub(super) type Letter = usize;

/// Raises the level by one.
pub(super) const RISE: Letter = 0;

/// Puts a heap at the current level.
pub(super) const HEAP: Letter = 1;

/// The letters of a position.
pub(super) const LETTERS: [Letter; 2] = [RISE, HEAP];

/// A way to count: exactly below `threshold`, and modulo `period` from there on.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Lasso {
    pub threshold: usize,
    pub period: usize,
}

impl Lasso {
    /// How many counts it tells apart.
    pub(super) fn len(self) -> usize {
        self.threshold + self.period
    }

    /// The least count that it does not tell from `count`.
    pub(super) fn fold(self, count: usize) -> usize {
        self.fold_gap(count as Heap)
    }

    /// [`Lasso::fold`] for a number of counters.
    pub(super) fn fold_gap(self, gap: Heap) -> usize {
        let threshold = self.threshold as Heap;
        let folded = gap.min(threshold) + gap.saturating_sub(threshold) % self.period as Heap;
        usize::try_from(folded).expect("it is below the lasso's length")
    }
}
