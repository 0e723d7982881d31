//! All that the sweep knows of its task: the board, the allowed counts, the cap, and the machine.

use moore_rules::{Board, Game, Heap, Measure, Play, Position};

use super::{share::Share, take::Take, tuning::Tuning};
use crate::isa::Isa;

const LIKELY_SHARE_OF_BOUND: f64 = 0.3;

#[derive(Debug, Clone)]
pub(crate) struct Problem {
    /// The board without the heaps that are always empty, which leaves every rank as it was.
    pub board: Board,
    /// Bit `a` is set if a move may touch `a` heaps.
    pub counts: u128,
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
        // No kernel plays a move of all heaps. Bounds on values allow for it as one of any count.
        let is_allowed = |&count: &usize| game.allows(count) || game.may_touch_all();
        let has_amount = game.least_amount() <= board.max().max(1);
        let counts = (1..=board.heaps()).filter(|count| has_amount && is_allowed(count));
        Self {
            counts: counts.map(|count| 1 << count).sum(),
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

    /// The most heaps that a move touches, or 0 if there is no move on the board.
    pub(crate) fn most_touched(&self) -> usize {
        self.counts.checked_ilog2().unwrap_or(0) as usize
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

    /// The heap that is empty exactly when there is no move, unless there never is one.
    pub(crate) fn terminal_heap(&self) -> Option<usize> {
        self.board.heaps().checked_sub(self.counts.trailing_zeros() as usize)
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
            (Measure::Grundy, Some(cap)) => {
                let amounts = self.take.as_ref().map_or(cap, Take::count);
                total.min(self.most_options(amounts)) + 1
            }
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
        let allowed = moves.iter().enumerate().filter(|&(count, _)| self.allows(count));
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
