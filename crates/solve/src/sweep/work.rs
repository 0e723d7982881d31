//! A kernel's running time, as so many units of each kind of work.

use std::borrow::Cow;

use super::estimates::saturating_count;

/// A kind of work. They are listed in [`terms`](super::terms).
#[derive(Debug, Clone, Copy)]
pub(crate) struct Term {
    pub name: &'static str,
    /// For one unit, on one thread.
    pub nanoseconds: f64,
}

#[derive(Debug, Clone)]
pub(crate) struct Work(Vec<(Term, f64)>);

impl Work {
    pub(super) fn new(units: impl Into<Vec<(Term, f64)>>) -> Self {
        Self(units.into())
    }

    pub(crate) fn nanoseconds(&self) -> f64 {
        self.0.iter().map(|(term, units)| term.nanoseconds * units).sum()
    }

    /// The name of each term, with its units.
    pub(crate) fn named(&self) -> Vec<(Cow<'static, str>, u64)> {
        self.0.iter().map(|&(term, units)| (term.name.into(), saturating_count(units))).collect()
    }
}
