//! Holds a count to its limits.

use moore_rules::{Limits, Observer, Pace, Stop};

use super::number::Number;

/// The memory that a count keeps, and its steps.
pub(super) struct Meter<'a> {
    limits: Limits<'a>,
    pace: Pace<'a>,
    kept: usize,
}

impl<'a> Meter<'a> {
    pub(super) fn new(limits: Limits<'a>) -> Self {
        Self { limits, pace: limits.pace(), kept: 0 }
    }

    /// The bytes that are kept.
    pub(super) fn kept(&self) -> usize {
        self.kept
    }

    /// Keeps `bytes` more, if they fit.
    pub(super) fn keep(&mut self, bytes: usize) -> Result<(), Stop> {
        self.admit(bytes)?;
        self.kept += bytes;
        Ok(())
    }

    pub(super) fn release(&mut self, bytes: usize) {
        self.kept -= bytes;
    }

    /// Fails unless `bytes` fit beside what is kept.
    fn admit(&self, bytes: usize) -> Result<(), Stop> {
        self.limits.holding(self.kept.saturating_add(bytes) as u64).map(drop)
    }

    pub(super) fn advance(&mut self, steps: usize) -> Result<(), Stop> {
        self.pace.advance(steps as u64)
    }

    pub(super) fn progress(&self, done: usize, total: usize) {
        self.limits.progress(done as u64, total as u64);
    }

    /// Accounts for one pass over a working list, and for a copy of it.
    pub(super) fn pass(&mut self, numbers: &[Number]) -> Result<(), Stop> {
        self.advance(numbers.len())?;
        let digits: usize = numbers.iter().map(Number::heap_bytes).sum();
        self.admit(2 * (size_of_val(numbers) + digits))
    }

    /// Cuts a working list to `len`, or fills it up with zeros, if that fits.
    pub(super) fn resize(&self, numbers: &mut Vec<Number>, len: usize) -> Result<(), Stop> {
        self.admit(len.saturating_mul(2 * size_of::<Number>()))?;
        numbers.resize(len, Number::ZERO);
        Ok(())
    }
}
