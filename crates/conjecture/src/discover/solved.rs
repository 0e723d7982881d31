//! A solved board, and the places at which it fails to repeat.

use moore_rules::{Board, Game, Heap, Limits, Observer, Outcome, Position, Stop};
use moore_solve::{Search, Table};
use rayon::prelude::*;

use super::axis::Axis;
use crate::{ConjectureError, boards};

/// The longest period that is looked for, unless the cap suggests a longer one.
const LONGEST_PERIOD: i64 = 12;

/// A cap `m` suggests periods up to `2 * (m + 1)`. A larger cap than this suggests no more.
const LARGEST_CAP_HEEDED: Heap = 1_000;

/// A threshold near the edge of the board would fit anything, so the board must be this many times
/// as long, besides one period.
const BOARD_PER_THRESHOLD: i64 = 3;

/// Ranks are shared among threads in blocks of this many.
const BLOCK: usize = 1 << 14;

/// The outcomes of a full board.
pub(super) struct SolvedBoard {
    table: Table,
}

fn signed(heap: Heap) -> i64 {
    heap.cast_signed()
}

pub(super) fn gaps_of(heaps: &[Heap]) -> impl Iterator<Item = i64> + '_ {
    heaps.iter().scan(0, |below, &heap| Some(signed(heap - std::mem::replace(below, heap))))
}

impl SolvedBoard {
    /// Solves the board below `ceiling`, and gives the limits that are left beside it.
    pub(super) fn solve<'a>(
        game: &Game,
        ceiling: &Position,
        limits: &Limits<'a>,
    ) -> Result<(Self, Limits<'a>), ConjectureError> {
        limits.check()?;
        let (board, limits) = boards::below(ceiling, limits)?;
        let left = limits.holding(board.positions().div_ceil(8))?;
        let table = Search::new(game.clone(), board).with_limits(limits).table();
        let table = table.map_err(|error| ConjectureError::from(error).under(&limits))?;
        Ok((Self { table }, left))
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

    /// The periods worth trying: a board must hold one twice over to be evidence for it.
    pub(super) fn periods(&self) -> impl Iterator<Item = i64> {
        let from_cap = self
            .table
            .game()
            .reach()
            .map_or(0, |cap| 2 * (signed(cap.min(LARGEST_CAP_HEEDED)) + 1));
        1..=LONGEST_PERIOD.max(from_cap).min(self.max() / 2)
    }

    /// The number of blocks of ranks.
    pub(super) fn block_count(&self) -> usize {
        self.table.loss_bits().map_or(0, |bits| bits.len().div_ceil(BLOCK))
    }

    /// Visits the breaks of `period` along `gap` whose loss is in this block, each by the gaps of its
    /// smaller position.
    pub(super) fn for_each_break(
        &self,
        block: usize,
        gap: usize,
        period: i64,
        mut visit: impl FnMut(&[i64]),
    ) {
        let bits = self.table.loss_bits().expect("outcomes were searched for");
        let mut cursor = self.board().cursor((block * BLOCK) as u64).expect("a rank of the board");
        let mut reached = 0;
        let mut shifted = [0; Board::MAX_HEAPS];
        let mut gaps = Vec::new();
        for at in bits[block * BLOCK..bits.len().min((block + 1) * BLOCK)].iter_ones() {
            cursor.advance((at - reached) as u64);
            reached = at;
            let loss = cursor.heaps();
            let shifted = &mut shifted[..loss.len()];
            for shift in [-period, period] {
                shifted.copy_from_slice(loss);
                // A gap that goes negative leaves heaps that are not on the board.
                shifted[gap..].iter_mut().for_each(|heap| *heap = heap.wrapping_add_signed(shift));
                if self.table.outcome(shifted) == Some(Outcome::Win) {
                    gaps.clear();
                    gaps.extend(gaps_of(if shift < 0 { shifted } else { loss }));
                    visit(&gaps);
                }
            }
        }
    }

    pub(super) fn count_breaks(&self, block: usize, gap: usize, period: i64) -> usize {
        let mut count = 0;
        self.for_each_break(block, gap, period, |_| count += 1);
        count
    }

    /// For each gap, the smallest threshold and period from which the whole board repeats along it.
    pub(super) fn periodic_gaps(&self, limits: &Limits<'_>) -> Result<Vec<Option<Axis>>, Stop> {
        let heaps = self.board().heaps();
        let axis = |gap: usize| {
            limits.progress(gap as u64, heaps as u64);
            let mut best: Option<Axis> = None;
            for period in self.periods() {
                let highest = (self.max() - period) / BOARD_PER_THRESHOLD;
                let most = best.map_or(highest, |best| best.size() - period - 1);
                if most < 0 {
                    break;
                }
                let threshold = self.threshold(gap, period, most, limits)?;
                best = threshold.map(|threshold| Axis { threshold, period }).or(best);
            }
            Ok(best)
        };
        (0..heaps).map(axis).collect()
    }

    /// The least size of `gap` from which `period` has no break, if that is at most `most`.
    fn threshold(
        &self,
        gap: usize,
        period: i64,
        most: i64,
        limits: &Limits<'_>,
    ) -> Result<Option<i64>, Stop> {
        // A block ends the search either with a stop or, with none, by a break that is too high.
        let in_block = |block: usize| {
            limits.check().map_err(Some)?;
            let mut least = 0;
            self.for_each_break(block, gap, period, |gaps| least = least.max(gaps[gap] + 1));
            if least <= most { Ok(least) } else { Err(None) }
        };
        match (0..self.block_count())
            .into_par_iter()
            .map(in_block)
            .try_reduce(|| 0, |a, b| Ok(a.max(b)))
        {
            Ok(threshold) => Ok(Some(threshold)),
            Err(None) => limits.check().map(|()| None),
            Err(Some(stop)) => Err(stop),
        }
    }
}
