//! The breaks of a period, kept in one block of memory.

use moore_rules::{Limits, Stop};
use rayon::prelude::*;

use super::solved::SolvedBoard;

/// What the search of one block along one gap keeps: its count and its slots, in lists that grow.
const BYTES_PER_TASK: usize = 64;

/// Two positions that differ only in one gap, by a period, and have different outcomes.
#[derive(Debug, Clone, Copy)]
pub(super) struct Break<'a> {
    /// The gaps of the smaller.
    pub gaps: &'a [i64],
    pub gap: usize,
}

/// Breaks, by gap and then by rank.
pub(super) struct Breaks {
    heaps: usize,
    /// The `gaps` of one break after another.
    gaps: Vec<i64>,
    /// The `gap` of each.
    along: Vec<usize>,
}

impl Breaks {
    /// All breaks of `period` along any of `along`. They are counted first, to see that they fit.
    pub(super) fn find(
        solved: &SolvedBoard,
        along: &[usize],
        period: i64,
        limits: &Limits<'_>,
    ) -> Result<Self, Stop> {
        let heaps = solved.board().heaps();
        let task_count = along.len() * solved.block_count();
        let limits = limits.holding((task_count * BYTES_PER_TASK) as u64)?;
        let task = |task: usize| (along[task / solved.block_count()], task % solved.block_count());
        let count = |(gap, block)| limits.check().map(|()| solved.count_breaks(block, gap, period));
        let counts: Vec<usize> =
            (0..task_count).into_par_iter().map(task).map(count).collect::<Result<_, _>>()?;
        let total: usize = counts.iter().sum();
        limits.holding((total * (heaps + 1) * size_of::<i64>()) as u64)?;

        let mut breaks =
            Self { heaps, gaps: vec![0; total * heaps], along: Vec::with_capacity(total) };
        let mut rest = &mut breaks.gaps[..];
        let mut parts = Vec::with_capacity(task_count);
        for (at, &count) in counts.iter().enumerate() {
            breaks.along.extend(std::iter::repeat_n(task(at).0, count));
            parts.push(rest.split_off_mut(..count * heaps).expect("there is room for all"));
        }
        parts.into_par_iter().enumerate().try_for_each(|(at, part)| {
            limits.check()?;
            let (gap, block) = task(at);
            let mut slots = part.chunks_exact_mut(heaps);
            solved.for_each_break(block, gap, period, |gaps| {
                slots.next().expect("they were counted").copy_from_slice(gaps);
            });
            Ok::<(), Stop>(())
        })?;
        Ok(breaks)
    }

    pub(super) fn bytes(&self) -> u64 {
        (self.along.capacity() * (self.heaps + 1) * size_of::<i64>()) as u64
    }

    pub(super) fn len(&self) -> usize {
        self.along.len()
    }

    pub(super) fn is_empty(&self) -> bool {
        self.along.is_empty()
    }

    pub(super) fn iter(&self) -> impl ExactSizeIterator<Item = Break<'_>> {
        (0..self.len()).map(|at| self.get(at))
    }

    pub(super) fn retain(&mut self, keep: impl Fn(Break<'_>) -> bool) {
        let mut kept = 0;
        for at in 0..self.len() {
            if keep(self.get(at)) {
                self.gaps.copy_within(at * self.heaps..(at + 1) * self.heaps, kept * self.heaps);
                self.along[kept] = self.along[at];
                kept += 1;
            }
        }
        self.gaps.truncate(kept * self.heaps);
        self.along.truncate(kept);
    }

    fn get(&self, at: usize) -> Break<'_> {
        Break { gaps: &self.gaps[at * self.heaps..][..self.heaps], gap: self.along[at] }
    }
}
