//! The linear comparisons that a pattern reads.

use std::ops::RangeInclusive;

use moore_rules::Heap;
use serde::Serialize;

/// A guard's margin must be below this.
const MAX_MARGIN: i128 = 1 << 16;

/// A linear form in the gaps, and the values at which it is compared.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Guard {
    /// One for each gap.
    pub coefficients: Vec<i128>,
    /// Ascending. A cut `c` tells values below `c` from the others.
    pub cuts: Vec<i128>,
}

impl Guard {
    /// How much the form grows when heap `heap` does by one.
    pub(crate) fn heap_coefficient(&self, heap: usize) -> i128 {
        self.coefficients[heap] - self.coefficients.get(heap + 1).unwrap_or(&0)
    }

    /// The most that a move changes the form, given that it lowers each sorted heap by 0 to `cap`.
    pub fn margin(&self, cap: Heap) -> i128 {
        let over_heaps = || (0..self.coefficients.len()).map(|heap| self.heap_coefficient(heap));
        let up: i128 = over_heaps().map(|c| c.max(0)).sum();
        let down: i128 = over_heaps().map(|c| (-c).max(0)).sum();
        up.max(down).saturating_mul(cap.into())
    }

    /// The cuts within the margin of one of this guard's, as ascending ranges that do not overlap.
    pub(crate) fn widened_cuts(&self, cap: Heap) -> impl Iterator<Item = RangeInclusive<i128>> {
        let margin = self.margin(cap);
        self.cuts.iter().scan(i128::MIN, move |unused, cut| {
            let first = (cut - margin).max(*unused);
            *unused = cut + margin + 1;
            Some(first..=cut + margin)
        })
    }

    /// How many cuts those are, or `None` if the margin is too large.
    pub(crate) fn widened_cut_count(&self, cap: Heap) -> Option<usize> {
        (self.margin(cap) < MAX_MARGIN).then(|| self.widened_cuts(cap).map(Iterator::count).sum())
    }

    #[inline]
    pub(crate) fn class_of(&self, value: i128) -> usize {
        self.cuts.partition_point(|&cut| cut <= value)
    }

    /// Some value in a class.
    #[inline]
    pub(crate) fn member_of(&self, class: usize) -> i128 {
        if class == 0 { self.cuts[0] - 1 } else { self.cuts[class - 1] }
    }
}
