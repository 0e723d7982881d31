//! What an export may spend, and the numbering of states within that.

use std::{hash::Hash, rc::Rc};

use foldhash::HashMap;
use moore_rules::{Limits, Pace};

use super::error::{LeanError, Result};

/// An allowance for a state's entries in the lists and maps that hold it, and for its line of text.
const BYTES_PER_STATE: usize = 256;

/// Counts what is allocated. Nothing is given back, so the count errs on the high side.
pub(super) struct Budget<'a> {
    limits: Limits<'a>,
    pace: Pace<'a>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: &Limits<'a>) -> Result<Self> {
        limits.check()?;
        Ok(Self { limits: *limits, pace: limits.pace() })
    }

    /// Counts steps of about a microsecond.
    pub(super) fn work(&mut self, steps: usize) -> Result<()> {
        Ok(self.pace.advance(steps as u64)?)
    }

    /// Counts memory that is about to be kept.
    pub(super) fn hold(&mut self, bytes: usize) -> Result<()> {
        self.limits = self.limits.holding(bytes as u64)?;
        Ok(())
    }
}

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
    pub(super) fn number(
        &mut self,
        state: T,
        bytes: usize,
        budget: &mut Budget<'_>,
    ) -> Result<usize> {
        budget.work(1 + bytes / size_of::<usize>())?;
        if let Some(&number) = self.numbers.get(&state) {
            return Ok(number);
        }
        let number = self.states.len();
        if number == self.most {
            return Err(self.too_many.clone());
        }
        budget.hold(BYTES_PER_STATE + bytes)?;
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
