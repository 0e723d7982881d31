//! The outcomes of one heap, by a sieve: each loss marks as wins the sizes that can move to it.

use std::ops::{Range, RangeInclusive};

use bitvec::prelude::*;
use moore_rules::{Heap, Play};

use crate::index;

#[derive(Debug, Clone)]
pub(super) struct Outcomes {
    /// It reaches one move past the sizes that are solved.
    wins: BitVec<u64, Lsb0>,
    /// The amounts that have no neighbour, which are quicker to mark apart from the others.
    lone_amounts: Vec<usize>,
    runs: Vec<Run>,
    least: Option<Heap>,
    reach: Heap,
    play: Play,
}

#[derive(Debug, Clone)]
struct Run {
    first: Heap,
    last: Heap,
    /// What this run has marked ends here. So it marks no size twice, however long it is.
    marked: usize,
}

impl Outcomes {
    pub(super) fn new(runs: &[RangeInclusive<Heap>], play: Play) -> Self {
        let run =
            |run: &RangeInclusive<Heap>| Run { first: *run.start(), last: *run.end(), marked: 0 };
        let (lone, long): (Vec<_>, Vec<_>) = runs.iter().partition(|run| run.start() == run.end());
        Self {
            wins: BitVec::new(),
            lone_amounts: lone.into_iter().map(|run| index(*run.start())).collect(),
            runs: long.into_iter().map(run).collect(),
            least: runs.first().map(|run| *run.start()),
            reach: runs.last().map_or(0, |run| *run.end()),
            play,
        }
    }

    pub(super) fn bytes_for(&self, sizes: u64) -> u64 {
        let lists = size_of_val(&self.lone_amounts[..]) + size_of_val(&self.runs[..]);
        sizes.saturating_add(self.reach) / 8 + lists as u64
    }

    #[inline]
    pub(super) fn is_win(&self, size: usize) -> bool {
        self.wins[size]
    }

    /// Solves the next `sizes`, in room for `room` of them. Returns the steps spent on runs.
    pub(super) fn solve(&mut self, sizes: Range<usize>, room: usize) -> u64 {
        let len = room + index(self.reach);
        self.wins.reserve_exact(len - self.wins.len());
        self.wins.resize(len, false);
        if self.play == Play::Misere {
            let least = self.least.map_or(sizes.end, index);
            self.wins[sizes.start..least.clamp(sizes.start, sizes.end)].fill(true);
        }
        let mut steps = 0;
        let mut next = sizes.start;
        while let Some(offset) = self.wins[next..sizes.end].first_zero() {
            let loss = next + offset;
            self.mark_above(loss);
            steps += (self.lone_amounts.len() + self.runs.len()) as u64;
            next = loss + 1;
        }
        steps
    }

    fn mark_above(&mut self, loss: usize) {
        let words = self.wins.as_raw_mut_slice();
        for win in self.lone_amounts.iter().map(|amount| loss + amount) {
            words[win / 64] |= 1 << (win % 64);
        }
        for run in &mut self.runs {
            let start = run.marked.max(loss + index(run.first));
            run.marked = loss + index(run.last) + 1;
            if run.marked == start + 1 {
                self.wins.as_raw_mut_slice()[start / 64] |= 1 << (start % 64);
            } else {
                self.wins[start..run.marked].fill(true);
            }
        }
    }
}
