//! The value of a formula, as callers see it.

use std::fmt;

use crate::{
    datum::Datum,
    sequence::{Kind, Sequence},
};

/// What a formula gives: a number, a truth value, or a list or tuple of values. It prints as in Python.
#[derive(Debug, Clone, PartialEq, Eq)]
pub struct Value(pub(crate) Datum);

impl Value {
    /// The value as a number, in which `True` is 1, or `None` for a list.
    pub fn as_number(&self) -> Option<i128> {
        self.0.as_number()
    }

    /// The value, if it is `True` or `False`.
    pub fn as_truth(&self) -> Option<bool> {
        match self.0 {
            Datum::Truth(truth) => Some(truth),
            _ => None,
        }
    }

    /// The items, if it is a list or a tuple.
    pub fn items(&self) -> Option<Vec<Self>> {
        match &self.0 {
            Datum::Sequence(sequence) => Some(sequence.items.iter().cloned().map(Self).collect()),
            _ => None,
        }
    }
}

impl fmt::Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.0 {
            Datum::Number(number) => write!(f, "{number}"),
            Datum::Truth(truth) => f.write_str(if *truth { "True" } else { "False" }),
            Datum::Sequence(Sequence { kind, items, .. }) => {
                let is_tuple = *kind == Kind::Tuple;
                f.write_str(if is_tuple { "(" } else { "[" })?;
                for (at, item) in items.iter().enumerate() {
                    let separator = if at == 0 { "" } else { ", " };
                    write!(f, "{separator}{}", Self(item.clone()))?;
                }
                f.write_str(match (is_tuple, items.len()) {
                    (true, 1) => ",)",
                    (true, _) => ")",
                    (false, _) => "]",
                })
            }
        }
    }
}
