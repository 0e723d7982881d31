//! What the automata of one proof share.

use std::{cell::Cell, hash::Hash};

use moore_rules::{Meter, Order};

use super::linear::Gates;
use crate::{
    HeapAutomaton, ProofError, Reason,
    automata::{Excess, ListNumbering, Numbering},
};

/// The most states of one automaton before it is minimised, and of all of them together.
const MAX_STATES: usize = 8_000_000;
const MAX_STATES_IN_ALL: usize = 100_000_000;

/// What an output takes at most, apart from the slopes of its linear forms, and for each heap.
const BYTES_PER_OUTPUT: usize = 1_024;
const OUTPUT_BYTES_PER_HEAP: usize = 3 * size_of::<i128>();

/// Which numbers the digits of a word spell.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Reading {
    /// The lowest digit of each gap in turn, then the next digit of each, and so on.
    Gaps,
    /// The columns of the heaps from the top, and in each the heaps from the last to the first.
    Heaps,
}

pub(super) struct Context<'a> {
    pub heaps: usize,
    pub reading: Reading,
    /// Labelled heaps are read only as heaps.
    pub order: Order,
    pub meter: Meter<'a>,
    pub gates: Gates,
    /// Where a circuit's lookups get their values: whole games, on at least as many heaps.
    pub games: &'a [HeapAutomaton],
    states_found: Cell<usize>,
}

impl<'a> Context<'a> {
    pub(super) fn new(order: Order, heaps: usize, reading: Reading, meter: Meter<'a>) -> Self {
        Self {
            heaps,
            order,
            reading,
            meter,
            gates: Gates::default(),
            games: &[],
            states_found: Cell::new(0),
        }
    }

    pub(super) fn knowing(self, games: &'a [HeapAutomaton]) -> Self {
        Self { games, ..self }
    }

    /// As many states as one more automaton may have.
    fn most_states(&self) -> usize {
        MAX_STATES_IN_ALL.saturating_sub(self.states_found.get()).min(MAX_STATES)
    }

    pub(super) fn numbering<S: Eq + Hash>(&self) -> Numbering<'_, S> {
        Numbering::new(self.most_states(), &self.meter)
    }

    pub(super) fn list_numbering(&self) -> ListNumbering<'_> {
        ListNumbering::new(self.most_states(), &self.meter)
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
