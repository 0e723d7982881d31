//! What the automata of one proof share.

use std::{cell::Cell, hash::Hash};

use moore_rules::{Limits, Meter};

use crate::{
    ProofError, Reason,
    automata::{Excess, Numbering},
};

/// The most states of one automaton before it is minimised, and of all of them together.
const MAX_STATES: usize = 8_000_000;
const MAX_STATES_IN_ALL: usize = 100_000_000;

/// What an output takes at most, apart from the slopes of its linear forms, and for each heap.
const BYTES_PER_OUTPUT: usize = 1_024;
const OUTPUT_BYTES_PER_HEAP: usize = 3 * size_of::<i128>();

pub(super) struct Context<'a> {
    pub heaps: usize,
    pub meter: Meter<'a>,
    states_found: Cell<usize>,
}

impl<'a> Context<'a> {
    pub(super) fn new(heaps: usize, limits: Limits<'a>) -> Self {
        Self { heaps, meter: Meter::new(limits), states_found: Cell::new(0) }
    }

    /// A numbering for as many states as one more automaton may have.
    pub(super) fn numbering<S: Eq + Hash>(&self) -> Numbering<'_, S> {
        let left = MAX_STATES_IN_ALL.saturating_sub(self.states_found.get());
        Numbering::new(left.min(MAX_STATES), &self.meter)
    }

    pub(super) fn count_states(&self, found: usize) {
        self.states_found.set(self.states_found.get() + found);
    }

    pub(super) fn bytes_per_output(&self) -> usize {
        BYTES_PER_OUTPUT + self.heaps * OUTPUT_BYTES_PER_HEAP
    }
}

/// Why a proof on digits ends when a numbering is full.
pub(super) fn undecided(excess: Excess) -> ProofError {
    excess.or(Reason::TooManyDigitStates.into())
}
