//! The values of the interpreter, and Python's operations on them.

use std::cmp::Ordering;

use moore_rules::Meter;

use crate::{
    Op,
    error::Result,
    faults,
    meter::Buffer,
    sequence::{self, Extent, Kind, Sequence},
    span::Span,
};

#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) enum Datum {
    Number(i128),
    Truth(bool),
    Sequence(Sequence<Datum>),
}

impl Datum {
    pub(crate) fn sequence(kind: Kind, items: Buffer<Self>, span: Span) -> Result<Self> {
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
        self.as_number().ok_or_else(|| faults::not_a_number(span))
    }

    pub(crate) fn into_sequence(self, span: Span) -> Result<Sequence<Self>> {
        match self {
            Self::Sequence(sequence) => Ok(sequence),
            _ => Err(faults::not_a_list(span)),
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
                .ok_or_else(|| faults::unordered(span));
        };
        sequence::check_ordered(left.kind, right.kind, span)?;
        match first_difference(left, right, span)? {
            Some(at) => left.items[at].order(&right.items[at], span),
            None => Ok(left.items.len().cmp(&right.items.len())),
        }
    }

    pub(crate) fn apply(
        &self,
        op: Op,
        other: &Self,
        meter: &Meter<'_>,
        span: Span,
    ) -> Result<Self> {
        match (op, self, other) {
            (Op::Add, Self::Sequence(left), Self::Sequence(right))
                if left.kind == right.kind && left.kind != Kind::Range =>
            {
                Self::sequence(left.kind, left.joined(right, meter)?, span)
            }
            (Op::Multiply, Self::Sequence(list), times)
            | (Op::Multiply, times, Self::Sequence(list))
                if list.kind != Kind::Range =>
            {
                Self::sequence(list.kind, list.repeated(times.number(span)?, meter, span)?, span)
            }
            (Op::And | Op::Or | Op::Xor, &Self::Truth(left), &Self::Truth(right)) => {
                Ok(Self::Truth(op.apply(left.into(), right.into()) == Some(1)))
            }
            _ => {
                let numbers = self.as_number().zip(other.as_number());
                let (left, right) = numbers.ok_or_else(|| faults::bad_operands(op, span))?;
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

    /// Appends its numbers alone, as the outputs of a circuit have them.
    pub(crate) fn extend_outputs(&self, outputs: &mut Vec<i128>) {
        match self {
            Self::Sequence(list) => list.items.iter().for_each(|item| item.extend_outputs(outputs)),
            _ => outputs.extend(self.as_number()),
        }
    }
}

fn first_difference(
    left: &Sequence<Datum>,
    right: &Sequence<Datum>,
    span: Span,
) -> Result<Option<usize>> {
    for (at, (left, right)) in left.items.iter().zip(right.items.iter()).enumerate() {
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
                .ok_or_else(|| faults::value_error(span, "overflow past 127 bits"));
        }
    };
    Err(faults::value_error(span, problem))
}
