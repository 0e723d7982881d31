//! What is fixed for a whole sweep: the room of a block, and the moves of the high heaps.

use super::MAX_HIGH_HEAPS;
use crate::{
    index,
    sweep::{Problem, low, split::Split},
};

/// The high heaps of a block, or what a move takes from each, followed by zeros.
pub(super) type High = [usize; MAX_HIGH_HEAPS];

/// Each block starts at a multiple of this, whatever the lanes, so that no stride is split between cache lines.
pub(super) const ALIGNMENT: usize = 64;

/// A move of the high heaps.
pub(super) struct Take {
    amounts: High,
    pub total: usize,
}

impl Take {
    /// For high heaps that it leaves in order.
    #[inline(always)]
    pub(super) fn floor_after(&self, high: &[usize]) -> usize {
        high[0] - self.amounts[0]
    }
}

pub(super) struct Layout {
    pub split: Split,
    pub cap: usize,
    /// The most counters that a move takes from the high heaps, and so the waves that are kept.
    pub depth: usize,
    /// The moves of the high heaps, in a group for each number of them touched that some move needs.
    pub moves: Vec<Vec<Take>>,
    /// For each number of low heaps touched, the groups that complete a move.
    pub completions: Vec<Vec<usize>>,
}

/// The numbers of high heaps that some move touches, but for 0.
pub(super) fn high_touches(problem: &Problem, low_heaps: usize) -> impl Iterator<Item = usize> {
    (1..=problem.board.heaps() - low_heaps)
        .filter(move |high| (0..=low_heaps).any(|low| problem.allows(low + high)))
}

impl Layout {
    pub(super) fn new(problem: &Problem, low_heaps: usize) -> Self {
        let split = Split::new(problem, low_heaps);
        let cap = index(problem.reach());
        let touches: Vec<usize> = high_touches(problem, low_heaps).collect();
        let completions = (0..low::planes(problem, low_heaps))
            .map(|low| {
                (0..touches.len()).filter(|&group| problem.allows(low + touches[group])).collect()
            })
            .collect();
        let take = |amounts: High| Take { amounts, total: amounts.iter().sum() };
        Self {
            cap,
            depth: cap * touches.last().expect("a move may touch the largest heap"),
            moves: touches
                .iter()
                .map(|&touched| {
                    takes(split.high_heaps, touched, cap).into_iter().map(take).collect()
                })
                .collect(),
            completions,
            split,
        }
    }

    /// The places of a block with this floor: its positions, and then its [margin](super::margins).
    #[inline(always)]
    pub(super) fn room(&self, floor: usize) -> usize {
        self.split.positions(floor + self.cap).next_multiple_of(ALIGNMENT)
    }

    /// Whether every move can be made on these high heaps, and leaves them in order.
    #[inline(always)]
    pub(super) fn is_spread(&self, high: &[usize]) -> bool {
        high[0] >= self.cap && high.array_windows().all(|[low, high]| high - low >= self.cap)
    }

    /// The key of the block to which `take` leads, unless the move is impossible or a repeat.
    #[inline(always)]
    pub(super) fn key_after(&self, high: &[usize], take: &Take) -> Option<usize> {
        self.after(high, &take.amounts).map(|after| self.split.key(|heap| after[heap]))
    }

    /// The high heaps, ascending, after `take`. Of the moves that differ only in which of some equal
    /// heaps they lower, one is kept.
    #[inline(always)]
    fn after(&self, high: &[usize], take: &High) -> Option<High> {
        let mut after = High::default();
        for (heap, (&size, &amount)) in high.iter().zip(take).enumerate() {
            let lowered = size.checked_sub(amount)?;
            let mut slot = heap;
            if heap > 0 && lowered < after[heap - 1] {
                if high[heap - 1] == size && take[heap - 1] < amount {
                    return None;
                }
                while slot > 0 && after[slot - 1] > lowered {
                    after[slot] = after[slot - 1];
                    slot -= 1;
                }
            }
            after[slot] = lowered;
        }
        Some(after)
    }
}

/// Every way to take 1 to `cap` counters from each of `touched` of the first `heaps` heaps.
fn takes(heaps: usize, touched: usize, cap: usize) -> Vec<High> {
    if touched == 0 {
        return vec![High::default()];
    }
    let mut all = Vec::new();
    for last in touched - 1..heaps {
        for mut take in takes(last, touched - 1, cap) {
            for amount in 1..=cap {
                take[last] = amount;
                all.push(take);
            }
        }
    }
    all
}
