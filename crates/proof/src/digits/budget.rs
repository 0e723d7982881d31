//! What the automata of one proof may spend.

use std::cell::Cell;

use moore_rules::{Lease, Limits, Meter};

use crate::{ProofError, Reason};

/// The most states of one automaton before it is minimised, and of all of them together.
const MAX_STATES: usize = 8_000_000;
const MAX_STATES_IN_ALL: u64 = 100_000_000;

/// What a state takes while it is found and minimised, in tables that are about to double.
const BYTES_PER_NEW_STATE: usize = 64;

/// A state's name is in a list and in a hash table, which may both be growing.
const COPIES_OF_A_NAME: usize = 6;

/// What an output takes at most, apart from the slopes of its linear forms, and for each heap.
const BYTES_PER_OUTPUT: usize = 1_024;
const OUTPUT_BYTES_PER_HEAP: usize = 3 * size_of::<i128>();

pub(super) struct Budget<'a> {
    pub heaps: usize,
    pub meter: Meter<'a>,
    states: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(heaps: usize, limits: Limits<'a>) -> Self {
        Self { heaps, meter: Meter::new(limits), states: Cell::new(0) }
    }

    /// The limits that are left beside the automata that exist.
    pub(super) fn left(&self) -> Result<Limits<'a>, ProofError> {
        Ok(self.meter.left()?)
    }

    /// Fails unless an automaton in the making may have so many outputs, and states of type `S`.
    pub(super) fn allow<S>(&self, states: usize, outputs: usize) -> Result<(), ProofError> {
        if states > MAX_STATES || self.states.get() + states as u64 > MAX_STATES_IN_ALL {
            return Err(Reason::TooManyDigitStates.into());
        }
        let state_bytes = BYTES_PER_NEW_STATE + COPIES_OF_A_NAME * size_of::<S>();
        let bytes = states * state_bytes + self.output_bytes(outputs);
        self.meter.room_for(bytes)?;
        Ok(self.meter.check()?)
    }

    /// Pays for an automaton that keeps `bytes` and `outputs`, and was made from `found` states.
    pub(super) fn lease(
        &self,
        found: usize,
        bytes: usize,
        outputs: usize,
    ) -> Result<Lease, ProofError> {
        self.states.set(self.states.get() + found as u64);
        Ok(self.meter.lease(bytes + self.output_bytes(outputs))?)
    }

    fn output_bytes(&self, outputs: usize) -> usize {
        outputs * (BYTES_PER_OUTPUT + self.heaps * OUTPUT_BYTES_PER_HEAP)
    }
}
