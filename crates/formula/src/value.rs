//! The values of the interpreter, and Python's operations on them.

use std::{cmp::Ordering, fmt};

use crate::{
    Op,
    error::Result,
    sequence::{self, Extent, Kind, Sequence},
    syntax::Span,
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
                let items: Vec<String> =
                    items.iter().map(|item| Self(item.clone()).to_string()).collect();
                match (kind, &items[..]) {
                    (Kind::Tuple, [only]) => write!(f, "({only},)"),
                    (Kind::Tuple, _) => write!(f, "({})", items.join(", ")),
                    _ => write!(f, "[{}]", items.join(", ")),
                }
            }
        }
    }
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Datum {
    Number(i128),
    Truth(bool),
    Sequence(Sequence<Datum>),
}

impl Datum {
    pub(crate) fn sequence(kind: Kind, items: Vec<Self>, span: Span) -> Result<Self> {
        Sequence::new(kind, items, Self::extent, span).map(Self::Sequence)
    }

    pub(crate) fn extent(&self) -> Extent {
        match self {
            Self::Sequence(sequence) => sequence.extent,
            _ => Extent::default(),
        }
    }

    pub(crate) fn as_number(&self) -> Option<i128> {
        match *self {
            Self::Number(number) => Some(number),
            Self::Truth(truth) => Some(truth.into()),
            Self::Sequence(_) => None,
        }
    }

    pub(crate) fn number(&self, span: Span) -> Result<i128> {
        self.as_number().ok_or_else(|| sequence::not_a_number(span))
    }

    pub(crate) fn into_sequence(self, span: Span) -> Result<Sequence<Self>> {
        match self {
            Self::Sequence(sequence) => Ok(sequence),
            _ => Err(sequence::not_a_list(span)),
        }
    }

    pub(crate) fn is_true(&self) -> bool {
        match self {
            Self::Sequence(sequence) => !sequence.items.is_empty(),
            _ => self.as_number() != Some(0),
        }
    }

    pub(crate) fn equals(&self, other: &Self, span: Span) -> Result<bool> {
        let (Self::Sequence(left), Self::Sequence(right)) = (self, other) else {
            return Ok(self.as_number() == other.as_number());
        };
        if !sequence::can_be_equal(left.kind, right.kind, span)?
            || left.items.len() != right.items.len()
        {
            return Ok(false);
        }
        Ok(first_difference(left, right, span)?.is_none())
    }

    pub(crate) fn order(&self, other: &Self, span: Span) -> Result<Ordering> {
        let (Self::Sequence(left), Self::Sequence(right)) = (self, other) else {
            let numbers = self.as_number().zip(other.as_number());
            return numbers
                .map(|(left, right)| left.cmp(&right))
                .ok_or_else(|| sequence::unordered(span));
        };
        sequence::check_ordered(left.kind, right.kind, span)?;
        match first_difference(left, right, span)? {
            Some(at) => left.items[at].order(&right.items[at], span),
            None => Ok(left.items.len().cmp(&right.items.len())),
        }
    }

    pub(crate) fn apply(&self, op: Op, other: &Self, span: Span) -> Result<Self> {
        match (op, self, other) {
            (Op::Add, Self::Sequence(left), Self::Sequence(right))
                if left.kind == right.kind && left.kind != Kind::Range =>
            {
                Self::sequence(left.kind, [&left.items[..], &right.items[..]].concat(), span)
            }
            (Op::Multiply, Self::Sequence(list), times)
            | (Op::Multiply, times, Self::Sequence(list))
                if list.kind != Kind::Range =>
            {
                Self::sequence(list.kind, list.repeated(times.number(span)?, span)?, span)
            }
            (Op::And | Op::Or | Op::Xor, &Self::Truth(left), &Self::Truth(right)) => {
                Ok(Self::Truth(op.apply(left.into(), right.into()) == Some(1)))
            }
            _ => {
                let numbers = self.as_number().zip(other.as_number());
                let (left, right) = numbers.ok_or_else(|| sequence::bad_operands(op, span))?;
                arithmetic(op, left, right, span).map(Self::Number)
            }
        }
    }

    /// Appends numbers that tell this value from any that it does not equal.
    pub(crate) fn flatten(&self, numbers: &mut Vec<i128>) {
        let Self::Sequence(Sequence { kind, items, .. }) = self else {
            numbers.push(-1);
            return numbers.extend(self.as_number());
        };
        numbers.push(3 * items.len() as i128 + *kind as i128);
        items.iter().for_each(|item| item.flatten(numbers));
    }
}

fn first_difference(
    left: &Sequence<Datum>,
    right: &Sequence<Datum>,
    span: Span,
) -> Result<Option<usize>> {
    for (at, (left, right)) in left.items.iter().zip(&*right.items).enumerate() {
        if !left.equals(right, span)? {
            return Ok(Some(at));
        }
    }
    Ok(None)
}

pub(crate) fn arithmetic(op: Op, left: i128, right: i128, span: Span) -> Result<i128> {
    let problem = match (op, right) {
        (Op::FloorDivide | Op::Modulo, 0) => "division by zero",
        (Op::Power, ..0) => "a negative exponent",
        (Op::ShiftLeft | Op::ShiftRight, ..0) => "a negative shift",
        _ => {
            return op
                .apply(left, right)
                .ok_or_else(|| sequence::value_error(span, "overflow past 127 bits"));
        }
    };
    Err(sequence::value_error(span, problem))
}
