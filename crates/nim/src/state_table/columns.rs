//! An automaton that reads a whole column at each step.

use std::collections::HashMap;

use moore_proof::HeapAutomaton;

/// The most pairs of a state and a column that are listed.
const MOST_ENTRIES: usize = 1 << 18;

/// A column is a number, with a bit for each heap.
pub(super) type Column = usize;

/// The states between columns, numbered as a search from the start finds them.
pub(super) struct Columns {
    pub heaps: usize,
    /// By state, and then by column.
    pub next: Vec<Vec<usize>>,
    pub is_loss: Vec<bool>,
    /// For each state but the start, an earlier state and the column that leads on from it.
    pub ways_in: Vec<(usize, Column)>,
}

impl Columns {
    /// There is none past the limit.
    pub(super) fn of(automaton: &HeapAutomaton) -> Option<Self> {
        let (heaps, digits) = (automaton.heaps(), automaton.states());
        let columns = 1_usize.checked_shl(heaps.try_into().ok()?)?;
        columns
            .checked_mul(automaton.states_between_columns())
            .filter(|&all| all <= MOST_ENTRIES)?;
        let mut found = vec![0];
        let mut numbers = HashMap::from([(0, 0)]);
        let (mut next, mut ways_in) = (Vec::new(), Vec::new());
        while let Some(&state) = found.get(next.len()) {
            let step = |column: Column| {
                let read = |state: u32, heap| digits[state as usize].next[column >> heap & 1];
                let reached = (0..heaps).rev().fold(state, read);
                *numbers.entry(reached).or_insert_with(|| {
                    ways_in.push((next.len(), column));
                    found.push(reached);
                    found.len() - 1
                })
            };
            let row: Vec<usize> = (0..columns).map(step).collect();
            next.push(row);
        }
        let is_loss = found.iter().map(|&state| digits[state as usize].value == 0).collect();
        Some(Self { heaps, next, is_loss, ways_in })
    }

    /// Whether every position that comes to this state is a win, as no column leaves it.
    pub(super) fn is_dead(&self, state: usize) -> bool {
        !self.is_loss[state] && self.next[state].iter().all(|&next| next == state)
    }
}
