//! Where `loss`, `grundy` and `remoteness` get their values. This crate solves nothing itself.

use std::{fmt, panic::RefUnwindSafe};

use moore_rules::{Limits, Measure, Position, Stop};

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
