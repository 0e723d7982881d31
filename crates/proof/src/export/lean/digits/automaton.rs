//! Automata as `Digits.lean` has them: the states are numbered afresh at each point of a column.

use moore_rules::Meter;

use super::network::{LANE, table};
use crate::{
    automata::{Excess, Letter, Numbering, State, Table, narrow},
    export::lean::{
        error::{LeanError, Result},
        text::list,
    },
    heap_automaton::{LOSS, Reader, WIN},
};

/// The most states at one point of a column. Each must fit a lane.
pub(super) const MAX_STATES: usize = 1 << LANE;

/// For a numbering that has reached its limit.
pub(super) fn too_many_states(excess: Excess) -> LeanError {
    excess.or(LeanError::TooLarge { what: "states in one automaton", most: MAX_STATES })
}

/// The heap that is read after `heap`, of so many.
pub(super) fn later(heap: usize, heaps: usize) -> usize {
    heap.checked_sub(1).unwrap_or(heaps - 1)
}

/// At each point of a column the state 0 is dead.
#[derive(PartialEq, Eq, Hash)]
pub(super) struct Automaton {
    pub start: u32,
    /// For each heap, the successors of each state that reads it.
    pub next: Vec<Vec<[u32; 2]>>,
    /// For each state between columns.
    pub accepting: Vec<bool>,
}

impl Automaton {
    pub(super) fn nothing(heaps: usize) -> Self {
        Self { start: 0, next: vec![vec![[0, 0]]; heaps], accepting: vec![false] }
    }

    /// The smallest one that does as `table` does, whose states are numbered as a search finds them.
    /// `accepts` is asked only between columns.
    pub(super) fn smallest(
        heaps: usize,
        table: &Table,
        accepts: impl Fn(State) -> bool,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        Self::of_reader(heaps, &smallest_reader(heaps, table, accepts, meter)?)
    }

    /// The smallest one for the states that `step` reaches from `start`. It is given the heap that
    /// is read.
    pub(super) fn explore<T: Eq + std::hash::Hash>(
        heaps: usize,
        start: T,
        step: impl Fn(usize, &T, Letter) -> T,
        accepts: impl Fn(&T) -> bool,
        meter: &Meter<'_>,
    ) -> Result<Self> {
        let (table, states) = reachable(heaps, start, step, meter)?;
        Self::smallest(heaps, &table, |state| accepts(&states[state].1), meter)
    }

    /// It accepts the losses of `reader`.
    pub(super) fn of_reader(heaps: usize, reader: &Reader) -> Result<Self> {
        let is_live = reader.can_reach_a_loss();
        let live = || (0..narrow(is_live.len())).filter(|&state| is_live[state as usize]);
        let mut automaton = Self::nothing(heaps);
        let mut numbers = vec![0; is_live.len()];
        let mut sizes = vec![1; heaps];
        for state in live() {
            numbers[state as usize] = narrow(sizes[reader.heap_at(state)]);
            sizes[reader.heap_at(state)] += 1;
        }
        if sizes.iter().any(|&size| size > MAX_STATES) {
            return Err(too_many_states(Excess::States));
        }
        for state in live() {
            let next = [0, 1].map(|digit| numbers[reader.after(state, digit) as usize]);
            automaton.next[reader.heap_at(state)].push(next);
            if reader.is_between_columns(state) {
                automaton.accepting.push(reader.value_at(state) == LOSS);
            }
        }
        Ok(Self { start: numbers[0], ..automaton })
    }

    pub(super) fn heaps(&self) -> usize {
        self.next.len()
    }

    #[inline]
    pub(super) fn after(&self, heap: usize, state: u32, digit: Letter) -> u32 {
        self.next[heap][state as usize][digit]
    }

    /// Its state beside each state of `table`, which tells apart all the words that it does.
    pub(super) fn beside(&self, table: &Table, heap_at: impl Fn(State) -> usize) -> Vec<u32> {
        let mut states = vec![self.start; table.len()];
        for state in 0..table.len() {
            for digit in 0..2 {
                states[table.after(state, digit)] =
                    self.after(heap_at(state), states[state], digit);
            }
        }
        states
    }

    /// The same, as the checker of claims has automata.
    pub(super) fn reader(&self, meter: &Meter<'_>) -> Result<Reader> {
        let step = |heap, &state: &u32, digit| self.after(heap, state, digit);
        let (table, states) = reachable(self.heaps(), self.start, step, meter)?;
        let accepts = |state: State| self.accepting[states[state].1 as usize];
        smallest_reader(self.heaps(), &table, accepts, meter)
    }

    pub(super) fn bytes(&self) -> usize {
        self.next.iter().map(|layer| size_of_val(&layer[..])).sum::<usize>() + self.accepting.len()
    }

    /// As a term.
    pub(super) fn text(&self) -> String {
        let tables = |layer: &Vec<[u32; 2]>| {
            list([0, 1].map(|digit| table(layer.iter().map(|next| next[digit]))))
        };
        let accepting = table(self.accepting.iter().map(|&accepts| accepts.into()));
        format!(
            "⟨nat_lit {},\n  {},\n  {accepting}⟩",
            self.start,
            list(self.next.iter().map(tables))
        )
    }
}

fn smallest_reader(
    heaps: usize,
    table: &Table,
    accepts: impl Fn(State) -> bool,
    meter: &Meter<'_>,
) -> Result<Reader> {
    let value = |state| if accepts(state) { LOSS } else { WIN };
    Reader::smallest(heaps, table, value, meter).map_err(too_many_states)
}

/// The states that `step` reaches from `start`, each with the heap that it reads, and their table.
pub(super) fn reachable<T: Eq + std::hash::Hash>(
    heaps: usize,
    start: T,
    step: impl Fn(usize, &T, Letter) -> T,
    meter: &Meter<'_>,
) -> Result<(Table, Vec<(usize, T)>)> {
    let mut states = Numbering::new(heaps * MAX_STATES, meter);
    states.number((heaps - 1, start)).map_err(too_many_states)?;
    let table = states.explore(2, |(heap, state), digit| {
        Ok::<_, Excess>((later(*heap, heaps), step(*heap, state, digit)))
    });
    Ok((table.map_err(too_many_states)?, states.into_items()))
}
