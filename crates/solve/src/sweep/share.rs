//! One rank's share of a board: *strips* of sizes of the largest heap.
//!
//! A move lowers the largest heap by at most the cap, and reads only values when it does. So beside its own
//! strips a rank needs only a *halo*: the values of that many sizes below each.

use moore_rules::{Board, Heap};

use crate::index;

/// More strips balance the work better, and need more halos.
const STRIPS_PER_RANK: usize = 16;

#[derive(Debug, Clone)]
pub(crate) struct Share {
    pub rank: usize,
    pub ranks: usize,
    /// The sizes in a strip. It is at least `reach`, so a halo lies within one strip.
    pub width: usize,
    max: usize,
    reach: usize,
    /// The rank that solves each strip, from the top.
    owners: Vec<usize>,
}

impl Share {
    /// Deals out the strips, largest first, each to the rank that has the fewest positions so far.
    /// Checkpoints depend on this deal.
    pub(crate) fn new(board: &Board, reach: Heap, rank: usize, ranks: usize) -> Self {
        let max = index(board.max());
        let reach = index(reach);
        let width = ((max + 1) / (STRIPS_PER_RANK * ranks)).max(reach);
        let below = |size: usize| board.offset(board.heaps() - 1, size as Heap);
        let mut loads = vec![0; ranks];
        let deal = |top: usize| {
            let idlest = (0..ranks).min_by_key(|&rank| loads[rank]).expect("there is a rank");
            loads[idlest] += below(top + 1) - below((top + 1).saturating_sub(width));
            idlest
        };
        let owners = (0..=max).rev().step_by(width).map(deal).collect();
        Self { rank, ranks, width, max, reach, owners }
    }

    pub(crate) fn strips(&self) -> usize {
        self.owners.len()
    }

    /// The rank that solves the positions with this largest heap.
    #[inline(always)]
    pub(crate) fn owner(&self, largest: usize) -> usize {
        self.owners[(self.max - largest) / self.width]
    }

    /// The rank in whose halo they lie, if any.
    #[inline(always)]
    pub(crate) fn reader(&self, largest: usize) -> Option<usize> {
        let reader = self.owner(self.max.min(largest + self.reach));
        (reader != self.owner(largest)).then_some(reader)
    }

    #[inline(always)]
    pub(crate) fn owns(&self, largest: usize) -> bool {
        self.owner(largest) == self.rank
    }

    #[inline(always)]
    pub(crate) fn borrows(&self, largest: usize) -> bool {
        self.reader(largest) == Some(self.rank)
    }

    #[inline(always)]
    pub(crate) fn lends(&self, largest: usize) -> bool {
        self.owns(largest) && self.reader(largest).is_some()
    }
}
