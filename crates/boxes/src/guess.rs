//! Reads an automaton off the boards that have been solved.
//!
//! A word of leading digits begins one box on each board that is large enough, and the list of those
//! is its *signature*. Words are taken shortest first. One gets the state of an earlier word if their
//! signatures agree as far as its own goes, and else a new state. This is the method of Trakhtenbrot
//! and Barzdin. If there is an automaton at all, then on a large enough board it gives the smallest.

use std::collections::VecDeque;

use moore_rules::{Meter, Stop};

use crate::{
    boxes::{Boxes, Id, cell},
    pairs::{Pairs, next_number},
    values::State,
};

/// An automaton that gives the right values on a board. Beyond that it is not proved.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Guess {
    states: Vec<State>,
    between_columns: usize,
}

impl Guess {
    /// Its states. A column of zeros leads from the first back to it.
    pub fn states(&self) -> &[State] {
        &self.states
    }

    /// How many of them lie between columns.
    pub fn states_between_columns(&self) -> usize {
        self.between_columns
    }

    /// `boards[c]` is the board whose heaps have `c` digits. There is no guess if they leave a doubt.
    pub(crate) fn read(
        boxes: &Boxes,
        heaps: usize,
        boards: &[Id],
        meter: &Meter<'_>,
    ) -> Result<Option<Self>, Stop> {
        let mut guess = Self { states: Vec::new(), between_columns: 0 };
        let mut signatures = Signatures::new(heaps);
        // The signature of each state that has no steps yet, and the digits that its column lacks.
        let mut open = VecDeque::from([(boards.to_vec(), 0)]);
        signatures.state_of(boards, 0, 0, meter)?;
        while let Some((signature, lacking)) = open.pop_front() {
            let (value, unfinished, lacking) = if lacking == 0 {
                guess.between_columns += 1;
                (cell(signature[0]), &signature[1..], heaps)
            } else {
                (1, &signature[..], lacking)
            };
            if unfinished.is_empty() {
                return Ok(None);
            }
            let mut next = [0; 2];
            for (digit, next) in next.iter_mut().enumerate() {
                let half = |(size, &id)| boxes.halves(size * heaps + lacking)[id as usize][digit];
                let longer: Vec<Id> = unfinished.iter().enumerate().map(half).collect();
                let unused = next_number(guess.states.len() + 1 + open.len(), meter)?;
                let Some(state) = signatures.state_of(&longer, lacking - 1, unused, meter)? else {
                    return Ok(None);
                };
                if state == unused {
                    meter.keep(2 * size_of::<(Vec<Id>, usize)>() + size_of_val(&longer[..]))?;
                    open.push_back((longer, lacking - 1));
                }
                *next = state;
            }
            meter.reserve(&mut guess.states, 1)?;
            guess.states.push(State { next, value });
        }
        Ok(Some(guess))
    }
}

/// A tree of the states' signatures, with a root for each place in the column.
struct Signatures {
    children: Pairs,
    /// For each node, the state whose signature begins so, unless there are several.
    owners: Vec<Option<u32>>,
}

impl Signatures {
    fn new(heaps: usize) -> Self {
        Self { children: Pairs::default(), owners: vec![None; heaps] }
    }

    /// The one state whose signature begins with this one. If there is none, it becomes that of
    /// `unused`. `None` means that there are several.
    fn state_of(
        &mut self,
        signature: &[Id],
        lacking: usize,
        unused: u32,
        meter: &Meter<'_>,
    ) -> Result<Option<u32>, Stop> {
        meter.spend(1)?;
        let root = next_number(lacking, meter)?;
        let found = signature.iter().try_fold(root, |node, &id| self.children.get([node, id]));
        if let Some(node) = found {
            return Ok(self.owners[node as usize]);
        }
        let mut node = root;
        for &id in signature {
            node = match self.children.get([node, id]) {
                Some(shared) => {
                    self.owners[shared as usize] = None;
                    shared
                }
                None => {
                    let child = next_number(self.owners.len(), meter)?;
                    meter.reserve(&mut self.owners, 1)?;
                    self.owners.push(Some(unused));
                    self.children.add([node, id], child, meter)?;
                    child
                }
            };
        }
        Ok(Some(unused))
    }
}
