//! Where `loss`, `grundy` and `remoteness` get their values. This crate solves nothing itself.

use std::{fmt, panic::RefUnwindSafe};

use moore_rules::{Heap, Limits, Measure, Position, Stop};

/// Knows the true values of one game.
pub trait Lookup: fmt::Debug + Send + Sync + RefUnwindSafe {
    /// The value of `position`, which may have any number of heaps. An outcome is 0 for a loss.
    /// `limits` are those of the evaluation, and say when to stop.
    fn value(
        &self,
        measure: Measure,
        position: &Position,
        limits: &Limits<'_>,
    ) -> Result<u64, Unsolved>;

    /// Fills in those of `values` that are at hand, with no search. `lists` has the ascending heaps of
    /// each position in turn, as many for each. The others are then asked of [`Lookup::value`] one by
    /// one, if the formula needs them.
    fn fill_known(&self, measure: Measure, lists: &[Heap], values: &mut [Option<u64>]) {
        let _ = (measure, lists, values);
    }
}

/// Why a [`Lookup`] has no value.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub enum Unsolved {
    /// The work was cancelled, or its time ran out.
    Stopped(Stop),
    /// The position is past a limit; holds which.
    Refused(String),
}

/// Gives 0 for everything, where only the type of a formula is wanted.
#[derive(Debug)]
pub(crate) struct Zeros;

impl Lookup for Zeros {
    fn value(&self, _: Measure, _: &Position, _: &Limits<'_>) -> Result<u64, Unsolved> {
        Ok(0)
    }
}
