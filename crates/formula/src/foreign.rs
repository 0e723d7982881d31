//! Functions of the caller's that stand in for formulas, such as those of another language.

use std::{fmt, panic::RefUnwindSafe};

use moore_rules::{Heap, Meter};

use crate::{datum::Datum, error::Result, faults, meter::Buffers, sequence::Kind, span::Span};

/// A function of a position. It may be called in any order, on any thread, and more than once at a position.
pub trait Foreign: fmt::Debug + Send + Sync + RefUnwindSafe {
    /// Its value at these heaps, which are those of `x`, or why it has none.
    fn call(&self, heaps: &[Heap]) -> Result<Returned, String>;
}

/// What a [`Foreign`] function gives.
#[derive(Debug, Clone, PartialEq, Eq)]
pub enum Returned {
    /// A number.
    Number(i128),
    /// `True` or `False`.
    Truth(bool),
    /// A list.
    List(Vec<Returned>),
    /// A tuple.
    Tuple(Vec<Returned>),
}

pub(crate) fn evaluate(
    function: &dyn Foreign,
    heaps: &[Heap],
    meter: &Meter<'_>,
    span: Span,
) -> Result<Datum> {
    // No count of steps bounds the time of a call.
    meter.left()?.check()?;
    function.call(heaps).map_err(|fault| faults::value_error(span, fault))?.datum(meter, span)
}

impl Returned {
    fn datum(&self, meter: &Meter<'_>, span: Span) -> Result<Datum> {
        let (kind, items) = match self {
            &Self::Number(number) => return Ok(Datum::Number(number)),
            &Self::Truth(truth) => return Ok(Datum::Truth(truth)),
            Self::List(items) => (Kind::List, items),
            Self::Tuple(items) => (Kind::Tuple, items),
        };
        let items = meter.try_collect(items.iter().map(|item| item.datum(meter, span)))?;
        Datum::sequence(kind, items, span)
    }
}
