//! The few positions at a time on which functions are evaluated.

use moore_formula::Flags;
use moore_rules::{Cursor, Heap, Limits};

/// What a reader's chunk takes for each position: its value, its number, and flags.
pub(crate) const BYTES_PER_POSITION: u64 = 48;

/// The most positions in a chunk. A long one spreads the cost of finding its heaps.
pub(crate) fn longest(limits: &Limits<'_>) -> usize {
    if limits.memory() >= 1 << 20 { 4096 } else { 512 }
}

/// Consecutive positions with their true values.
pub(crate) struct Chunk<'a> {
    pub start: &'a Cursor<'a>,
    pub first_rank: u64,
    pub values: Values<'a>,
    /// Which positions meet the survey's condition. The others may have any value.
    pub included: &'a Flags,
}

#[derive(Clone, Copy)]
pub(crate) enum Values<'a> {
    /// Outcomes, with a set bit for a loss.
    Losses(&'a [u64]),
    Numbers(&'a [u64]),
}

impl Chunk<'_> {
    #[inline]
    pub(crate) fn value(&self, at: usize) -> u64 {
        match self.values {
            Values::Losses(words) => !words[at / 64] >> (at % 64) & 1,
            Values::Numbers(numbers) => numbers[at],
        }
    }

    /// The largest heap never falls within a chunk, so no position has fewer counters than this.
    pub(crate) fn least_total(&self) -> Heap {
        self.start.heaps().last().copied().unwrap_or(0)
    }
}

/// Calls `visit` with the place and the heaps of each wanted position from `start` onwards.
#[inline]
pub(crate) fn for_each_wanted(
    start: &Cursor<'_>,
    wanted: &Flags,
    mut visit: impl FnMut(usize, &[Heap]),
) {
    let mut cursor = start.clone();
    let mut reached = 0;
    for at in wanted.ones() {
        cursor.advance((at - reached) as u64);
        reached = at;
        visit(at, cursor.heaps());
    }
}
