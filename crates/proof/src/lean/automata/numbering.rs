//! The numbering of states.

use std::{hash::Hash, rc::Rc};

use foldhash::HashMap;
use moore_rules::Meter;

use crate::lean::error::{LeanError, Result};

/// An allowance for a state's entries in the lists and maps that hold it, and for its line of text.
const BYTES_PER_STATE: usize = 256;

/// Numbers states in the order in which they are met.
pub(super) struct Numbering<T> {
    states: Vec<Rc<T>>,
    numbers: HashMap<Rc<T>, usize>,
    most: usize,
    too_many: LeanError,
}

impl<T: Eq + Hash> Numbering<T> {
    /// It fails with `too_many` at the first state past `most`.
    pub(super) fn new(most: usize, too_many: LeanError) -> Self {
        Self { states: Vec::new(), numbers: HashMap::default(), most, too_many }
    }

    /// The number of a state, which takes `bytes` if it is new.
    pub(super) fn number(&mut self, state: T, bytes: usize, meter: &Meter<'_>) -> Result<usize> {
        meter.spend(1 + bytes / size_of::<usize>())?;
        if let Some(&number) = self.numbers.get(&state) {
            return Ok(number);
        }
        let number = self.states.len();
        if number == self.most {
            return Err(self.too_many.clone());
        }
        meter.keep(BYTES_PER_STATE + bytes)?;
        let state = Rc::new(state);
        self.numbers.insert(Rc::clone(&state), number);
        self.states.push(state);
        Ok(number)
    }

    pub(super) fn get(&self, number: usize) -> Option<Rc<T>> {
        self.states.get(number).cloned()
    }

    pub(super) fn into_states(self) -> Vec<Rc<T>> {
        self.states
    }
}
