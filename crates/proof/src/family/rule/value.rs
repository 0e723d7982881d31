//! What a part of a formula gives: a number, a list of known length, or a run of heaps or gaps.

use moore_formula::Comparison;

use super::{
    machine::{END_MARK, Machine},
    number::Number,
    operators,
    setting::{Context, Found, unsupported},
    tally::{Count, START},
    view::View,
};
use crate::family::word::Letter;

/// The largest index, and the most members of a list of known length.
const MAX_INDEX: usize = 1_000;

#[derive(Debug, Clone)]
pub(super) enum Value {
    Number(Number),
    /// Whoever uses it must raise the [errors](Value::errors) of all members.
    List(Kind, Vec<Value>),
    Run(Run),
}

/// Only lists of one kind can be compared.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Kind {
    List,
    Tuple,
    Range,
}

/// What a [`Run`] has at each index.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Source {
    Heaps,
    Gaps,
    Indices,
}

/// The members of `source` at `range(start, n - short_by, step)`.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Run {
    pub source: Source,
    pub start: usize,
    pub short_by: usize,
    pub step: usize,
}

impl Value {
    pub(super) fn into_number(self) -> Found<Number> {
        match self {
            Self::Number(number) => Ok(number),
            _ => unsupported("it uses a list as a number or a truth value"),
        }
    }

    /// 0, with the errors of all its numbers.
    pub(super) fn errors(&self, context: &Context<'_>) -> Found<Machine> {
        let none = || Machine::by_case(|_| Some(0), context);
        match self {
            Self::Number(number) => number.errors(context),
            Self::List(_, members) => members.iter().try_fold(none()?, |errors, member| {
                errors.join(&member.errors(context)?, |_, _| Ok(0), context)
            }),
            Self::Run(_) => none(),
        }
    }

    /// 1 where they are equal, and else 0, with the errors of both.
    pub(super) fn equals(&self, other: &Self, context: &Context<'_>) -> Found<Machine> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => {
                operators::compare(Comparison::Equal, a, b, context)
            }
            (Self::List(kind, a), Self::List(other_kind, b))
                if kind == other_kind && a.len() == b.len() =>
            {
                a.iter().zip(b).try_fold(Machine::by_case(|_| Some(1), context)?, |all, (a, b)| {
                    all.join(&a.equals(b, context)?, |a, b| Ok(a & b), context)
                })
            }
            _ => unsupported("it compares lists that may differ in length or kind"),
        }
    }
}

impl Source {
    /// The member that follows the mark, or [`START`], by `offset` heaps.
    fn after(self, mark: Letter, offset: usize, context: &Context<'_>) -> Found<Number> {
        let level = |heaps| Number::count(Count::Level(mark, heaps), context);
        match self {
            Self::Heaps => level(offset + 1),
            Self::Gaps => level(offset + 1)?.plus(-1, &level(offset)?, context),
            Self::Indices => {
                Number::count(Count::HeapsBefore(mark), context)?.shifted(offset as i128, context)
            }
        }
    }

    /// `x[index]` or `g[index]`.
    pub(super) fn at(self, index: &Number, context: &Context<'_>) -> Found<Number> {
        let (mark, offset) = match (index.as_constant(), index.as_offset()) {
            (Some(back @ ..0), _) | (_, Some((Count::Heaps, back @ ..0))) => {
                return self.counted_from_end(small(-back)?, context);
            }
            (Some(offset), _) => (START, offset),
            (_, Some((Count::HeapsBefore(mark), offset @ 0..))) => (mark, offset),
            _ => {
                return unsupported(
                    "an index is not a constant, `n` less a constant, or a loop's index plus a \
                     constant that keeps it from being negative",
                );
            }
        };
        let is_inside = index.is_below(&Number::count(Count::Heaps, context)?, context)?;
        let errors = Machine::product(
            [&is_inside],
            |[is_inside]| Ok((is_inside == Some(1)).then_some(0)),
            context,
        )?;
        self.after(mark, small(offset)?, context)?.plus(1, &errors.into(), context)
    }

    fn counted_from_end(self, back: usize, context: &Context<'_>) -> Found<Number> {
        if back > context.family.least_heaps() {
            return unsupported("it counts back by more heaps than the first game has");
        }
        context.setting.expect_last_heaps(back)?;
        self.after(END_MARK, context.setting.last_heaps - back, context)
    }
}

impl Run {
    /// All of `x` or `g`.
    pub(super) fn whole(source: Source) -> Self {
        Self { source, start: 0, short_by: 0, step: 1 }
    }

    /// Its source, if it is all of `x` or `g`.
    pub(super) fn as_whole(self) -> Found<Source> {
        if self == Self::whole(self.source) && self.source != Source::Indices {
            return Ok(self.source);
        }
        unsupported("it indexes or slices a list of unknown length other than `x` and `g`")
    }

    /// Whether it has a member for the place of `mark`, and that member. The mark of the first
    /// member is at the start of the word.
    pub(super) fn member(self, mark: Letter, context: &Context<'_>) -> Found<(Machine, Number)> {
        let turn = Number::count(Count::HeapsBefore(mark), context)?;
        let index = turn.shifted((self.start + self.short_by) as i128, context)?;
        let is_inside = index.is_below(&Number::count(Count::Heaps, context)?, context)?;
        let phase = turn.seen(View::Modulo(self.step as i128), context)?;
        let is_there = is_inside.join(
            &phase,
            |is_inside, phase| Ok(is_inside & i128::from(phase == 0)),
            context,
        )?;
        Ok((is_there, self.source.after(mark, self.start, context)?))
    }
}

/// A number that can be an index, an offset or a step.
pub(super) fn small(number: i128) -> Found<usize> {
    match usize::try_from(number) {
        Ok(small @ ..=MAX_INDEX) => Ok(small),
        _ => unsupported("an index or a step is negative where it may not be, or is above 1,000"),
    }
}
