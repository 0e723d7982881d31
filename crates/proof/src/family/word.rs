//! Positions as words, and counting with finitely many states.

use moore_rules::Heap;

pub(super) use crate::automata::{HEAP, LETTERS, Letter, RISE};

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
