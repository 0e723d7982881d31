//! Values that are read off the binary digits of the heaps.

use foldhash::HashMap;
use moore_rules::{Heap, Meter, Stop};

use crate::{
    boxes::{Boxes, Id, cell},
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

    /// The value of these ascending heaps, if they are on the board and in the region.
    pub fn value(&self, heaps: &[Heap]) -> Option<u32> {
        let needed = Heap::BITS - heaps.last()?.leading_zeros();
        let columns = self.columns.unwrap_or(needed);
        let is_covered =
            heaps.len() == self.problem.heaps && heaps.is_sorted() && needed <= columns;
        (is_covered && self.problem.region.contains(heaps)).then(|| {
            let column = |column| heaps.iter().rev().map(move |heap| heap >> column & 1 == 1);
            let word = (0..columns).rev().flat_map(column);
            let step = |state: State, digit| self.states[state.next[usize::from(digit)] as usize];
            word.fold(self.states[0], step).value
        })
    }
}
