//! A solved board, and the places at which it fails to repeat.

use moore_proof::Limits;
use moore_rules::{Board, Heap, MAX_HEAPS, Observer, Outcome};
use moore_solve::{Search, SolveError, Table};
use rayon::prelude::*;

use super::model::Axis;

/// The longest period that is looked for, unless the cap suggests a longer one.
const LONGEST_PERIOD: i64 = 12;

/// Ranks are shared among threads in runs of this many.
const RUN: usize = 1 << 14;

pub(super) struct Data<'a> {
    table: Table,
    limits: &'a Limits<'a>,
}

/// Two positions that differ only in one gap, by a period, and have different outcomes.
#[derive(Debug, Clone)]
pub(super) struct Break {
    /// The gaps of the smaller.
    pub gaps: Vec<i64>,
    pub gap: usize,
}

fn signed(heap: Heap) -> i64 {
    heap.cast_signed()
}

pub(super) fn gaps_of(heaps: &[Heap]) -> impl Iterator<Item = i64> + '_ {
    heaps.iter().scan(0, |below, &heap| Some(signed(heap - std::mem::replace(below, heap))))
}

impl<'a> Data<'a> {
    pub(super) fn solve(search: &Search<'_>, limits: &'a Limits<'a>) -> Result<Self, SolveError> {
        Ok(Self { table: search.table()?, limits })
    }

    pub(super) fn board(&self) -> &Board {
        self.table.board()
    }

    pub(super) fn max(&self) -> i64 {
        signed(self.board().max())
    }

    pub(super) fn losses(&self) -> u64 {
        self.table.loss_bits().map_or(0, |bits| bits.count_ones() as u64)
    }

    pub(super) fn is_loss(&self, rank: usize) -> bool {
        self.table.loss_bits().is_some_and(|bits| bits[rank])
    }

    pub(super) fn is_out_of_time(&self) -> bool {
        self.limits.cancelled()
    }

    /// The periods worth trying: a board must hold one twice over to be evidence for it.
    pub(super) fn periods(&self) -> impl Iterator<Item = i64> {
        let from_cap = self.table.game().cap().map_or(0, |cap| 2 * signed(cap.min(1_000)) + 2);
        (1..=LONGEST_PERIOD.max(from_cap).min(self.max() / 2))
            .take_while(|_| !self.is_out_of_time())
    }

    /// The breaks of `period` along `gap`, among every `stride`-th run of ranks. Each run gives
    /// them in one list.
    pub(super) fn breaks(
        &self,
        gap: usize,
        period: i64,
        stride: usize,
    ) -> impl IndexedParallelIterator<Item = Vec<Break>> {
        let bits = self.table.loss_bits().expect("outcomes were searched for");
        (0..bits.len().div_ceil(RUN)).into_par_iter().step_by(stride).map(move |run| {
            let mut cursor = self.board().cursor((run * RUN) as u64).expect("a rank of the board");
            let (mut breaks, mut reached, mut shifted) = (Vec::new(), 0, [0; MAX_HEAPS]);
            for at in bits[run * RUN..bits.len().min((run + 1) * RUN)].iter_ones() {
                cursor.advance((at - reached) as u64);
                reached = at;
                let loss = cursor.heaps();
                let shifted = &mut shifted[..loss.len()];
                for shift in [-period, period] {
                    shifted.copy_from_slice(loss);
                    // A gap that goes negative leaves heaps that are not on the board.
                    shifted[gap..]
                        .iter_mut()
                        .for_each(|heap| *heap = heap.wrapping_add_signed(shift));
                    if self.table.outcome(shifted) == Some(Outcome::Win) {
                        breaks.push(Break {
                            gaps: gaps_of(if shift < 0 { shifted } else { loss }).collect(),
                            gap,
                        });
                    }
                }
            }
            breaks
        })
    }

    /// For each gap, the smallest threshold and period from which the whole board repeats along it.
    pub(super) fn periodic_gaps(&self) -> Vec<Option<Axis>> {
        let axis = |gap: usize| {
            let mut best: Option<Axis> = None;
            for period in self.periods() {
                // A threshold near the edge of the board would fit anything.
                let most = best.map_or((self.max() - period) / 3, |best| best.size() - period - 1);
                if most < 0 {
                    break;
                }
                let threshold = |breaks: Vec<Break>| {
                    Some(breaks.iter().map(|found| found.gaps[gap] + 1).max().unwrap_or(0))
                        .filter(|&least| least <= most)
                };
                let threshold = self
                    .breaks(gap, period, 1)
                    .map(threshold)
                    .try_reduce(|| 0, |a, b| Some(a.max(b)));
                best = threshold.map(|threshold| Axis { threshold, period }).or(best);
            }
            best
        };
        (0..self.board().heaps()).map(axis).collect()
    }
}
