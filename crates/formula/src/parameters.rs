//! The numbers of the game that a formula may name.

use moore_rules::{Heap, Order};

/// The values of `n`, `k` and `m`.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Parameters {
    pub heaps: usize,
    pub order: Order,
    pub heaps_per_move: Option<u64>,
    pub cap: Option<Heap>,
}

impl Parameters {
    pub(crate) fn with_heaps(self, heaps: usize) -> Self {
        Self { heaps, ..self }
    }

    pub(crate) fn numbers(self) -> [Option<i128>; 3] {
        [Some(self.heaps as i128), self.heaps_per_move.map(i128::from), self.cap.map(i128::from)]
    }
}
