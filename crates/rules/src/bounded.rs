use std::ops::ControlFlow;

use crate::{
    Heap, RulesError, Ruleset,
    lowering::{self, Counts},
    ruleset::{Visit, visit_all},
};

/// Moore's Nim with a cap: take 1 to `m` counters from each of 1 to `k` heaps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Bounded {
    heaps_per_move: u64,
    cap: Heap,
}

impl Bounded {
    /// The game with `k = heaps_per_move` and `m = cap`, which must both be positive.
    pub fn new(heaps_per_move: u64, cap: Heap) -> Result<Self, RulesError> {
        match (heaps_per_move, cap) {
            (0, _) => Err(RulesError::ZeroHeapsPerMove),
            (_, 0) => Err(RulesError::ZeroCap),
            _ => Ok(Self { heaps_per_move, cap }),
        }
    }

    /// The most heaps that a move touches.
    pub fn heaps_per_move(&self) -> u64 {
        self.heaps_per_move
    }

    /// The most counters that a move takes from one heap.
    pub fn cap(&self) -> Heap {
        self.cap
    }
}

impl Ruleset for Bounded {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        visit_all(self, heaps, visit);
    }

    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        lowering::try_for_each_option(heaps, self.cap, Counts::UpTo(self.heaps_per_move), visit)
    }
}
