//! The amounts of a subtraction set that fit a board.

use std::sync::{Arc, OnceLock};

use moore_rules::{Amounts, Heap};

/// They are listed only for a kernel that runs, since a plan may be asked about a range that no memory holds.
#[derive(Debug, Clone)]
pub(crate) struct Take {
    amounts: Amounts,
    largest: Heap,
    listed: OnceLock<Arc<[usize]>>,
}

impl Take {
    pub(super) fn new(amounts: &Amounts, largest: Heap) -> Self {
        Self { amounts: amounts.clone(), largest, listed: OnceLock::new() }
    }

    pub(super) fn count(&self) -> u64 {
        self.amounts.count_up_to(self.largest)
    }

    pub(super) fn least(&self) -> Heap {
        self.amounts.least()
    }

    /// Ascending.
    pub(super) fn listed(&self) -> Arc<[usize]> {
        let list = || self.amounts.up_to(self.largest).map(crate::index).collect();
        self.listed.get_or_init(list).clone()
    }
}
