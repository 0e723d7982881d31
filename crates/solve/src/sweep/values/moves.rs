//! The moves of the high heaps, listed once for each way in which a block's heaps can be close.
//!
//! Sorted again, a move leaves each heap lower by 0 to `m`. By how much depends only on the floor and on
//! the gaps, and on each only up to `m`. Those numbers are a block's *pattern*.

use crate::{
    index,
    sweep::{
        Problem,
        estimates::{binomial, saturating_count},
    },
};

/// Past these, listing the moves of the high heaps costs more than the scalar kernel does. The amounts
/// that a heap may lose include 0.
pub(super) const MAX_AMOUNTS: usize = 16;
pub(super) const MAX_HIGH_HEAPS: usize = 8;
pub(super) const MAX_LISTED_MOVES: f64 = 1e6;

pub(super) const MAX_GROUPS: usize = MAX_HIGH_HEAPS + 1;

/// A number for each high heap, followed by zeros.
pub(super) type High = [usize; MAX_HIGH_HEAPS];

/// What a move does to the sorted high heaps.
#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Descent {
    pub total: u8,
    pub amounts: [u8; MAX_HIGH_HEAPS],
}

pub(super) struct HighMoves {
    cap: usize,
    /// The moves are in a *group* for each number of high heaps touched, and a last one for any
    /// move of all heaps.
    pub groups: usize,
    /// The most moves of one block.
    pub most: usize,
    /// For each of the [`inputs`](crate::sweep::low::inputs) of the low heaps, the groups that complete a move.
    pub completions: Vec<Vec<usize>>,
    /// For each pattern, each group.
    descents: Vec<Vec<Descent>>,
}

/// The numbers of high heaps that some move by the counts touches, but for 0.
fn touches(problem: &Problem, low_heaps: usize) -> impl Iterator<Item = usize> {
    (1..=problem.board.heaps() - low_heaps)
        .filter(move |high| (0..=low_heaps).any(|low| problem.allows(low + high)))
}

/// The most counters that a move takes from the high heaps, and so the waves that are kept.
pub(super) fn depth(problem: &Problem, low_heaps: usize) -> usize {
    let of_all = problem.touches_all.then_some(problem.board.heaps() - low_heaps);
    index(problem.reach()) * touches(problem, low_heaps).chain(of_all).last().unwrap_or(0)
}

/// The most moves of one block.
pub(super) fn count(problem: &Problem, low_heaps: usize) -> f64 {
    let high_heaps = problem.board.heaps() - low_heaps;
    let amounts = problem.amount_count() as f64;
    let ways = |touched| binomial(high_heaps as f64, touched) * amounts.powf(touched as f64);
    touches(problem, low_heaps).chain(problem.touches_all.then_some(high_heaps)).map(ways).sum()
}

/// The number of patterns.
pub(super) fn patterns(problem: &Problem, low_heaps: usize) -> f64 {
    (problem.reach() as f64 + 1.0).powf((problem.board.heaps() - low_heaps) as f64)
}

impl HighMoves {
    pub(super) fn new(problem: &Problem, low_heaps: usize, planes: usize) -> Self {
        let heaps = problem.board.heaps() - low_heaps;
        let cap = index(problem.reach());
        let touches: Vec<usize> = touches(problem, low_heaps).collect();
        let completes = |low: usize, group: usize| problem.allows(low + touches[group]);
        let groups = || 0..touches.len();
        let amounts = problem.amounts();
        let by_touched = |touched| takes(heaps, touched, &amounts);
        let by_group: Vec<Vec<High>> = touches.iter().copied().map(by_touched).collect();
        let mut descents: Vec<Vec<Descent>> = Vec::new();
        for pattern in 0..(0..heaps).map(|_| cap + 1).product() {
            let high = &least_with_pattern(pattern, heaps, cap)[..heaps];
            let first = descents.len();
            for group in groups() {
                let mut own = descents_of(high, &by_group[group]);
                // A move adds nothing if one that touches fewer heaps does the same, and serves as well.
                for other in (0..group).filter(|&other| {
                    (0..planes).all(|low| completes(low, other) || !completes(low, group))
                }) {
                    own.retain(|descent| descents[first + other].binary_search(descent).is_err());
                }
                own.shrink_to_fit();
                descents.push(own);
            }
            if problem.touches_all {
                let non_empty = &high[high.partition_point(|&size| size == 0)..];
                let mut all = takes(non_empty.len(), non_empty.len(), &amounts);
                all.retain(|_| !non_empty.is_empty());
                all.iter_mut().for_each(|take| take.rotate_right(heaps - non_empty.len()));
                descents.push(descents_of(high, &all));
            }
        }
        let completions =
            (0..planes).map(|low| groups().filter(|&group| completes(low, group)).collect());
        let of_all = problem.touches_all.then(|| vec![touches.len()]);
        Self {
            cap,
            groups: touches.len() + usize::from(problem.touches_all),
            most: index(saturating_count(count(problem, low_heaps))),
            completions: completions.chain(of_all).collect(),
            descents,
        }
    }

    /// The moves of the block with these high heaps, group by group.
    #[inline(always)]
    pub(super) fn of(&self, high: &[usize]) -> &[Vec<Descent>] {
        let gap = |heap: usize| high[heap] - heap.checked_sub(1).map_or(0, |below| high[below]);
        let pattern = (0..high.len())
            .rev()
            .fold(0, |digits, heap| digits * (self.cap + 1) + gap(heap).min(self.cap));
        &self.descents[pattern * self.groups..][..self.groups]
    }
}

/// The digits of a pattern are its gaps, the floor lowest.
fn least_with_pattern(mut pattern: usize, heaps: usize, cap: usize) -> High {
    let mut high = High::default();
    let mut size = 0;
    for heap in &mut high[..heaps] {
        size += pattern % (cap + 1);
        pattern /= cap + 1;
        *heap = size;
    }
    high
}

/// Every way to take one of `amounts` from each of `touched` of the first `heaps` heaps.
fn takes(heaps: usize, touched: usize, amounts: &[usize]) -> Vec<High> {
    if touched == 0 {
        return vec![High::default()];
    }
    let mut all = Vec::new();
    for last in touched - 1..heaps {
        for mut take in takes(last, touched - 1, amounts) {
            for &amount in amounts {
                take[last] = amount;
                all.push(take);
            }
        }
    }
    all
}

/// Ascending, and each once.
fn descents_of(high: &[usize], takes: &[High]) -> Vec<Descent> {
    let mut descents = Vec::with_capacity(takes.len());
    descents.extend(takes.iter().filter_map(|take| descent_of(high, take)));
    descents.sort_unstable();
    descents.dedup();
    descents
}

/// `None` if a heap is too small for `take`.
fn descent_of(high: &[usize], take: &High) -> Option<Descent> {
    let mut after = High::default();
    for ((after, size), &amount) in after.iter_mut().zip(high).zip(take) {
        *after = size.checked_sub(amount)?;
    }
    after[..high.len()].sort_unstable();
    let mut amounts = [0; MAX_HIGH_HEAPS];
    for ((amount, size), after) in amounts.iter_mut().zip(high).zip(after) {
        *amount = u8::try_from(size - after).expect("the cap is small");
    }
    Some(Descent { total: amounts.iter().sum(), amounts })
}
