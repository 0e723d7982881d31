//! What the automata of one proof may cost together.

use std::cell::Cell;

use moore_rules::Limits;

use crate::{ProofError, Reason};

/// The most steps, whatever the limits. A step makes or visits one transition.
const MAX_STEPS: u64 = 500_000_000;

/// The limits are checked once in so many steps.
const STEPS_PER_CHECK: u64 = 1 << 14;

/// Counts steps and bytes against [`Limits`].
pub(super) struct Budget<'a> {
    limits: Limits<'a>,
    steps: Cell<u64>,
    bytes: Cell<u64>,
}

impl<'a> Budget<'a> {
    pub(super) fn new(limits: &Limits<'a>) -> Self {
        Self { limits: *limits, steps: Cell::new(0), bytes: Cell::new(0) }
    }

    /// Counts `steps` of work.
    pub(super) fn spend(&self, steps: usize) -> Result<(), ProofError> {
        let before = self.steps.replace(self.steps.get().saturating_add(steps as u64));
        if self.steps.get() > MAX_STEPS {
            return Err(Reason::AutomatonTooLarge.into());
        }
        if self.steps.get() / STEPS_PER_CHECK > before / STEPS_PER_CHECK {
            self.limits.check()?;
        }
        Ok(())
    }

    /// Counts `bytes` as kept until the budget is dropped.
    pub(super) fn keep(&self, bytes: usize) -> Result<(), ProofError> {
        self.bytes.set(self.bytes.get().saturating_add(bytes as u64));
        self.left().map(drop)
    }

    /// The bytes that are counted as kept.
    pub(super) fn kept(&self) -> u64 {
        self.bytes.get()
    }

    /// Fails unless `bytes` more fit for now.
    pub(super) fn room_for(&self, bytes: usize) -> Result<(), ProofError> {
        Ok(self.left()?.holding(bytes as u64).map(drop)?)
    }

    /// The limits beside what is kept.
    pub(super) fn left(&self) -> Result<Limits<'a>, ProofError> {
        Ok(self.limits.holding(self.bytes.get())?)
    }
}
