//! What is fixed for a whole sweep.

use super::moves::{self, HighMoves};
use crate::{
    index,
    sweep::{Problem, low, split::Split},
};

/// Each block starts at a multiple of this, so that no stride is split between cache lines.
pub(super) const ALIGNMENT: usize = 64;

pub(super) struct Layout {
    pub split: Split,
    pub cap: usize,
    /// The most counters that a move takes from the high heaps, and so the waves that are kept.
    pub depth: usize,
    pub moves: HighMoves,
}

impl Layout {
    pub(super) fn new(problem: &Problem, low_heaps: usize) -> Self {
        let cap = index(problem.reach());
        Self {
            split: Split::new(problem, low_heaps),
            cap,
            depth: moves::depth(problem, low_heaps),
            moves: HighMoves::new(problem, low_heaps, low::planes(problem, low_heaps)),
        }
    }

    /// The places of a block with this floor: its positions, and then its [margin](super::margins).
    #[inline(always)]
    pub(super) fn room(&self, floor: usize) -> usize {
        self.split.positions(floor + self.cap).next_multiple_of(ALIGNMENT)
    }
}
