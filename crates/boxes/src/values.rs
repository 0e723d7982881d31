//! Values that are read off the binary digits of the heaps.

use foldhash::HashMap;
use moore_rules::{Heap, Meter, Ruleset, Stop};

use crate::{
    boxes::{Boxes, Id, cell},
    error::BoxesError,
    pairs::next_number,
    problem::Problem,
};

/// What a box takes while the states of its level are numbered.
const BYTES_PER_NUMBER: usize = 32;

/// A state of an automaton that reads the binary columns of the heaps from the top, and in each column
/// the heaps from the last to the first. State 0 is the start.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct State {
    /// The states that follow the digits 0 and 1.
    pub next: [u32; 2],
    /// The value of the position that has been read, if a column has just ended. A loss is 0.
    pub value: u32,
}

/// The values of a [`Problem`] on a board, or for heaps of every size.
#[derive(Debug, Clone)]
pub struct Values {
    problem: Problem,
    states: Vec<State>,
    /// The number of columns that it reads. With none, leading zeros change nothing.
    columns: Option<u32>,
}

impl Values {
    /// Those of the board `root`, whose heaps have so many digits. Each box becomes a state.
    pub(crate) fn of_board(
        problem: &Problem,
        boxes: &Boxes,
        root: Id,
        columns: u32,
        meter: &Meter<'_>,
    ) -> Result<Self, Stop> {
        let mut states = Vec::new();
        let mut ids = vec![root];
        for level in (1..=columns as usize * problem.heaps).rev() {
            let _numbers = meter.lease(2 * ids.len() * BYTES_PER_NUMBER)?;
            meter.spend(ids.len())?;
            meter.reserve(&mut states, ids.len())?;
            let first_below = states.len() + ids.len();
            next_number(first_below + 2 * ids.len(), meter)?;
            let mut numbers = HashMap::default();
            for id in std::mem::take(&mut ids) {
                let next = boxes.halves(level)[id as usize].map(|half| {
                    *numbers.entry(half).or_insert_with(|| {
                        ids.push(half);
                        u32::try_from(first_below + ids.len() - 1).expect("there is room")
                    })
                });
                states.push(State { next, value: 1 });
            }
        }
        states.extend(ids.iter().map(|&id| State { next: [0; 2], value: cell(id) }));
        Ok(Self { problem: problem.clone(), states, columns: Some(columns) })
    }

    /// Those that an automaton gives for heaps of every size. They are right if it has been proved.
    pub fn of_automaton(problem: Problem, states: Vec<State>) -> Result<Self, BoxesError> {
        problem.vet()?;
        let last = states.iter().flat_map(|state| state.next).max().unwrap_or(0);
        if last as usize >= states.len() {
            return Err(BoxesError::NoSuchState(last));
        }
        Ok(Self { problem, states, columns: None })
    }

    /// What they are the values of.
    pub fn problem(&self) -> &Problem {
        &self.problem
    }

    /// For a board, the most binary digits of a heap.
    pub fn columns(&self) -> Option<u32> {
        self.columns
    }

    /// The memory that they take.
    pub fn bytes(&self) -> u64 {
        (self.states.capacity() * size_of::<State>()) as u64
    }

    /// Whether these heaps are in order, on the board and in the region. Then so are their options.
    pub fn covers(&self, heaps: &[Heap]) -> bool {
        heaps.len() == self.problem.heaps
            && self.problem.game.order().admits(heaps)
            && self.columns.is_none_or(|columns| most_digits(heaps) <= columns)
            && self.problem.region.contains(heaps)
    }

    /// The value of these heaps, if it covers them.
    pub fn value(&self, heaps: &[Heap]) -> Option<u32> {
        self.covers(heaps).then(|| {
            let columns = self.columns.unwrap_or(most_digits(heaps));
            let column = |column| heaps.iter().rev().map(move |&heap| digit(heap, column));
            let word = (0..columns).rev().flat_map(column);
            self.value_at(word.fold(0, |state, digit| self.next(state, digit)))
        })
    }

    pub(crate) fn next(&self, state: u32, digit: bool) -> u32 {
        self.states[state as usize].next[usize::from(digit)]
    }

    pub(crate) fn value_at(&self, state: u32) -> u32 {
        self.states[state as usize].value
    }
}

/// The number of binary digits of a heap. An empty one has none.
pub fn digits(heap: Heap) -> u32 {
    Heap::BITS - heap.leading_zeros()
}

/// The number of binary digits of the largest heap.
pub(crate) fn most_digits(heaps: &[Heap]) -> u32 {
    heaps.iter().copied().map(digits).max().unwrap_or(0)
}

/// Whether a heap has a 1 in this column.
pub(crate) fn digit(heap: Heap, column: u32) -> bool {
    heap >> column & 1 == 1
}
