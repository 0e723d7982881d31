//! All that the sweep knows of its task: the board, the allowed counts, the cap, and the machine.

use std::sync::Arc;

use moore_rules::{Board, Game, Heap, Measure, Play, Position};

use super::{share::Share, take::Take, tuning::Tuning};
use crate::{index, isa::Isa};

const LIKELY_SHARE_OF_BOUND: f64 = 0.3;

#[derive(Debug, Clone)]
pub(crate) struct Problem {
    /// The board without the heaps that are always empty, which leaves every rank as it was.
    pub board: Board,
    /// Bit `a` is set if a move may touch `a` heaps.
    pub counts: u128,
    /// Whether a move may also lower every heap that is not empty, where `counts` does not say so.
    pub touches_all: bool,
    /// The cap, if it can bind on this board. With `take`, the largest of those amounts.
    pub cap: Option<Heap>,
    /// The subtraction set, unless those of its amounts that fit this board are as a cap's.
    pub take: Option<Take>,
    pub play: Play,
    pub measure: Measure,
    pub isa: Isa,
    pub threads: usize,
    pub tuning: Tuning,
    /// The part of the board that is to be solved here, if other ranks solve the rest.
    pub share: Option<Share>,
}

impl Problem {
    pub(crate) fn new(game: &Game, board: &Board, measure: Measure, threads: usize) -> Self {
        let ceiling = board.ceiling().heaps();
        let board = match ceiling[..ceiling.len() - 1].partition_point(|&heap| heap == 0) {
            0 => board.clone(),
            empty => Board::below(&Position::sorting(&ceiling[empty..]))
                .expect("it has as many positions as a board that exists"),
        };
        let (cap, take) = amounts(game, board.max());
        let has_amount = game.least_amount() <= board.max().max(1);
        let counts = (1..=board.heaps()).filter(|&count| has_amount && game.allows(count));
        let counts: u128 = counts.map(|count| 1 << count).sum();
        let lacks_a_count = (counts.count_ones() as usize) < board.heaps();
        Self {
            counts,
            touches_all: game.may_touch_all() && has_amount && lacks_a_count,
            cap,
            take,
            play: game.play(),
            board,
            measure,
            isa: Isa::detect(),
            threads,
            tuning: Tuning::default(),
            share: None,
        }
    }

    /// The problem of one of several ranks.
    pub(crate) fn for_rank(self, rank: usize, ranks: usize) -> Self {
        Self { share: Some(Share::new(&self.board, self.reach(), rank, ranks)), ..self }
    }

    pub(crate) fn allows(&self, count: usize) -> bool {
        count < 128 && self.counts >> count & 1 == 1
    }

    pub(crate) fn has_moves(&self) -> bool {
        self.counts != 0 || self.touches_all
    }

    /// The largest of the counts, or 0 if there is none.
    pub(crate) fn most_touched(&self) -> usize {
        self.counts.checked_ilog2().unwrap_or(0) as usize
    }

    /// The most that a move touches of so many `heaps`.
    pub(crate) fn most_touched_of(&self, heaps: usize) -> usize {
        if self.touches_all { heaps } else { self.most_touched().min(heaps) }
    }

    /// The number of amounts that a move can take from a heap.
    pub(crate) fn amount_count(&self) -> u64 {
        self.take.as_ref().map_or(self.reach(), Take::count)
    }

    /// Those amounts, ascending.
    pub(crate) fn amounts(&self) -> Arc<[usize]> {
        self.take.as_ref().map_or_else(|| (1..=index(self.reach())).collect(), Take::listed)
    }

    /// The most counters that a move can take from one heap of this board, and at least 1.
    pub(crate) fn reach(&self) -> Heap {
        self.cap.unwrap_or(self.board.max()).max(1)
    }

    /// The number of ways to choose the `heaps` smallest heaps.
    pub(crate) fn tuples(&self, heaps: usize) -> f64 {
        heaps.checked_sub(1).map_or(1, |top| self.board.offset(top, self.board.max() + 1)) as f64
    }

    /// About the number of ways to choose `heap` and the larger ones. It is exact on a full board.
    pub(crate) fn tuples_from(&self, heap: usize) -> f64 {
        // Each heap ranges up to its ceiling, and shares that range with the larger ones within it.
        let ceiling = &self.board.ceiling().heaps()[heap..];
        let mut count = 1.0;
        let mut sharing = 0.0;
        let mut last = 0.0;
        for size in ceiling.iter().rev().map(|&size| size as f64) {
            sharing = 1.0 + sharing * (size + 1.0) / (last + 1.0_f64).max(size + 1.0);
            count *= 1.0 + size / sharing;
            last = size;
        }
        count
    }

    /// The heap that is empty exactly when there is no move, unless there never is one. A move must be
    /// able to take one counter.
    pub(crate) fn terminal_heap(&self) -> Option<usize> {
        let fewest = if self.touches_all { 1 } else { self.counts.trailing_zeros() as usize };
        self.board.heaps().checked_sub(fewest)
    }

    /// About how far most values go. Under a cap, Grundy values stay far below their bound.
    pub(crate) fn likely_value(&self) -> f64 {
        let is_far_below = self.measure == Measure::Grundy && self.cap.is_some();
        self.value_bound() as f64 * if is_far_below { LIKELY_SHARE_OF_BOUND } else { 1.0 }
    }

    /// A number that no value on the board exceeds.
    pub(crate) fn value_bound(&self) -> u64 {
        let total = u64::try_from(self.board.ceiling().total()).unwrap_or(u64::MAX);
        match (self.measure, self.cap) {
            (Measure::Outcome, _) => 1,
            (Measure::Grundy, Some(_)) => total.min(self.most_options(self.amount_count())) + 1,
            _ => total + 1,
        }
    }

    fn most_options(&self, amounts: u64) -> u64 {
        // moves[a] counts the ways to touch exactly `a` of the heaps seen so far.
        let mut moves = vec![0u64; self.board.heaps() + 1];
        moves[0] = 1;
        for _ in 0..self.board.heaps() {
            for count in (1..moves.len()).rev() {
                moves[count] =
                    moves[count].saturating_add(moves[count - 1].saturating_mul(amounts));
            }
        }
        let is_allowed = |count: usize| self.allows(count) || self.touches_all && count > 0;
        let allowed = moves.iter().enumerate().filter(|&(count, _)| is_allowed(count));
        allowed.fold(0, |sum, (_, &moves)| moves.saturating_add(sum))
    }
}

/// [`Problem::cap`] and [`Problem::take`], where no heap is above `max`.
fn amounts(game: &Game, max: Heap) -> (Option<Heap>, Option<Take>) {
    let binding = |cap: Option<Heap>| cap.filter(|&cap| cap < max);
    let Some(take) = game.take() else { return (binding(game.cap()), None) };
    let largest = game.runs_from(max).last().map(|run| max.min(*run.end()));
    match largest {
        Some(largest) if largest > take.count_up_to(max) => {
            (Some(largest), Some(Take::new(take, largest)))
        }
        _ => (binding(largest), None),
    }
}
