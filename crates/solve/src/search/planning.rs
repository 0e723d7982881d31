//! Decides how a search will run, or refuses it, before anything is solved.

use std::time::Duration;

use moore_rules::{Board, Heap, Measure, Observer, RulesError, Ruleset};

use super::{GivenValues, Search};
use crate::{
    SolveError,
    memo::BYTES_PER_WORD,
    plan::{Engine, Plan, Reason},
    saved::SavedTable,
    sweep::{self, Choice, GENERAL_KERNEL, KERNELS},
};

/// The caller's board, the one without its empty heaps, and the smaller one of a stretch.
const BOARD_COPIES: u64 = 3;

/// The bytes of small things that no estimate counts, and of the buffers of a checkpoint's file.
const BUFFERS: u64 = 32 << 10;
const CHECKPOINT_BUFFERS: u64 = 160 << 10;

/// Beside its map, a memo lists the options of one position: at most one for each position.
const BYTES_PER_OPTION: u64 = 16;

/// What a memo takes to list an option and look it up. Of outcomes it looks at few: those up to a loss.
const fn nanoseconds_per_option(measure: Measure) -> u64 {
    if matches!(measure, Measure::Outcome) { 5 } else { 20 }
}

/// Where the values come from.
#[derive(Clone, Copy)]
pub(super) enum Method<'a> {
    Memo,
    Given(&'a GivenValues),
    Saved(&'a SavedTable),
    Sweep(Choice),
    /// The sweep of labelled heaps.
    Tuples,
}

impl Method<'_> {
    pub(super) fn keeps_rank_order(self) -> bool {
        match self {
            Self::Memo | Self::Given(_) | Self::Saved(_) | Self::Tuples => true,
            Self::Sweep(choice) => choice.kernel.keeps_rank_order(),
        }
    }
}

/// A method, and the account of it that users see.
pub(super) struct Admitted<'a> {
    pub method: Method<'a>,
    pub plan: Plan,
}

impl Search<'_> {
    /// How the board would be streamed, or the error that would refuse it. Solves nothing.
    ///
    /// A job that keeps more, or goes on from a checkpoint, may follow another plan. The observer is
    /// told of the one that runs.
    pub fn plan(&self) -> Result<Plan, SolveError> {
        Ok(self.admit(|_| 0)?.plan)
    }

    /// The bytes that streaming the board needs, or the error that would refuse it. Solves nothing.
    pub fn memory_needed(&self) -> Result<u64, SolveError> {
        Ok(self.plan()?.memory)
    }

    /// The best method for `board` when `kept` bytes are spoken for. It may not fit the limit.
    pub(super) fn plan_on(&self, board: &Board, kept: u64) -> Admitted<'_> {
        let kept = kept.saturating_add(self.overhead(board));
        let mut plan = Plan {
            engine: Some(self.engine()),
            kernel: None,
            reason: Reason::Requested,
            candidates: Vec::new(),
            inapplicable: Vec::new(),
            threads: self.threads(),
            memory: kept,
            time_on_one_thread: Duration::ZERO,
        };
        if let Some(table) = &self.table {
            plan.engine = None;
            plan.memory = kept.saturating_add(SavedTable::STREAMING_BYTES);
            return Admitted { method: Method::Saved(table), plan };
        }
        if let Some(values) = &self.given {
            plan.engine = None;
            return Admitted { method: Method::Given(&**values), plan };
        }
        let kernels = match self.engine() {
            Engine::Memo => {
                if self.engine != Engine::Memo {
                    plan.reason = Reason::OnlyEngine;
                }
                let bytes = board.positions() * (BYTES_PER_WORD + BYTES_PER_OPTION);
                plan.memory = kept.saturating_add(bytes);
                // A typical position has about half of each heap's ceiling.
                let halves = board.ceiling().heaps().iter().map(|heap| heap.div_ceil(2));
                let options = self.game.most_options(&halves.collect::<Vec<_>>());
                let lookups = options.saturating_add(1).saturating_mul(board.positions());
                plan.time_on_one_thread = Duration::from_nanos(
                    lookups.saturating_mul(nanoseconds_per_option(self.measure)),
                );
                return Admitted { method: Method::Memo, plan };
            }
            Engine::ScalarSweep => &[GENERAL_KERNEL],
            Engine::Sweep => KERNELS,
        };
        if let Some(tuples) = self.tuples(board) {
            plan.memory = kept.saturating_add(tuples.memory());
            plan.time_on_one_thread =
                Duration::try_from_secs_f64(tuples.nanoseconds() / 1e9).unwrap_or(Duration::MAX);
            return Admitted { method: Method::Tuples, plan };
        }
        let room = self.memory_limit().saturating_sub(kept);
        let problem = self.problem(board);
        if let Some(choice) =
            self.kernel.as_ref().and_then(|id| Choice::with_id(id, &problem, room))
        {
            let kernel = choice.candidate(&problem, room);
            plan.memory = kept.saturating_add(kernel.memory);
            plan.time_on_one_thread = Duration::from_nanos(kernel.nanoseconds);
            plan.kernel = Some(kernel);
            return Admitted { method: Method::Sweep(choice), plan };
        }
        let comparison = sweep::fastest_that_fits(kernels, &problem, room);
        if self.engine == Engine::Sweep {
            plan.reason = match comparison.candidates.len() {
                1 => Reason::OnlyKernel,
                _ => Reason::FastestThatFits,
            };
        }
        plan.memory = kept.saturating_add(comparison.chosen.memory);
        plan.time_on_one_thread = Duration::from_nanos(comparison.chosen.nanoseconds);
        plan.kernel = Some(comparison.chosen);
        plan.candidates = comparison.candidates;
        plan.inapplicable = comparison.inapplicable;
        Admitted { method: Method::Sweep(comparison.choice), plan }
    }

    /// Tells the observer of the plan that is about to run.
    pub(super) fn announce(&self, plan: &Plan) {
        self.limits.planned(plan);
        self.limits.expects(plan.time());
    }

    /// What every method needs: the board, in the copies that are made of it, and buffers.
    pub(super) fn overhead(&self, board: &Board) -> u64 {
        let buffers =
            if self.checkpoint.is_some() { BUFFERS + CHECKPOINT_BUFFERS } else { BUFFERS };
        BOARD_COPIES * Board::bytes_below(board.ceiling()) + buffers
    }

    /// Picks a method, or refuses. `kept` says what the caller will hold besides, on a given board.
    pub(super) fn admit(&self, kept: impl Fn(&Board) -> u64) -> Result<Admitted<'_>, SolveError> {
        if self.board.order() != self.game.order() {
            return Err(RulesError::OtherOrder.into());
        }
        self.game.check_heap_count(self.board.heaps())?;
        if let Some(table) = &self.table {
            table.check_serves(&self.game, &self.board, self.measure)?;
        }
        let bound = self.value_bound_on(&self.board);
        if bound > sweep::MAX_VALUE {
            return Err(SolveError::ValueOverflow { bound, limit: sweep::MAX_VALUE });
        }
        let admitted = self.plan_on(&self.board, kept(&self.board));
        let needed = admitted.plan.memory;
        if needed <= self.memory_limit() {
            return Ok(admitted);
        }
        let mut fitting = 0;
        let mut too_large = self.board.max();
        while fitting < too_large {
            let middle = fitting + (too_large - fitting) / 2;
            let board = self.board.up_to(middle);
            if self.plan_on(&board, kept(&board)).plan.memory <= self.memory_limit() {
                fitting = middle + 1;
            } else {
                too_large = middle;
            }
        }
        let largest_max = fitting.checked_sub(1);
        Err(self.too_large(needed, largest_max))
    }

    /// The refusal of work that needs `bytes`, in terms of the whole limit that the user set.
    pub(super) fn too_large(&self, bytes: u64, largest_max: Option<Heap>) -> SolveError {
        let held = self.limits.held();
        SolveError::Memory {
            needed: bytes.saturating_add(held),
            limit: self.memory_limit() + held,
            largest_max,
        }
    }
}
