//! One rank's share of a board: *strips* of sizes of the largest heap.
//!
//! A move lowers the largest heap by at most the cap, and reads only values when it does. So beside its own
//! strips a rank needs only a *halo*: the values of that many sizes below each.

use moore_rules::{Board, Heap};

use crate::index;

/// More strips balance the work better, and need more halos.
const STRIPS_PER_RANK: usize = 20;

#[derive(Debug, Clone)]
pub(crate) struct Share {
    pub rank: usize,
    pub ranks: usize,
    /// The sizes in a strip. It is at least `reach`, so a halo lies within one strip.
    pub width: usize,
    max: usize,
    reach: usize,
}

impl Share {
    pub(crate) fn new(board: &Board, reach: Heap, rank: usize, ranks: usize) -> Self {
        let max = index(board.max());
        let reach = index(reach);
        let width = ((max + 1) / (STRIPS_PER_RANK * ranks)).max(reach);
        Self { rank, ranks, width, max, reach }
    }

    pub(crate) fn strips(&self) -> usize {
        self.max / self.width + 1
    }

    /// The rank that solves the positions with this largest heap. Strips are dealt from the top, along the
    /// ranks and back again, which evens out each wave and not only the whole. Checkpoints depend on this deal.
    #[inline(always)]
    pub(crate) fn owner(&self, largest: usize) -> usize {
        let turn = (self.max - largest) / self.width % (2 * self.ranks);
        turn.min(2 * self.ranks - 1 - turn)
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
