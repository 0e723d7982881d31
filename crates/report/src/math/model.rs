//! A rule as mathematics, in no particular notation.
//!
//! Every term has a value at every position, so conditions may be put in any order.

pub(super) use moore_formula::typed::{Fold, Relation, Sequence};

/// An integer.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Term {
    /// Never negative.
    Number(i128),
    /// `n`, `k`, `m`, a bound index or a defined name.
    Letter(String),
    /// A heap or a gap, by an index from 0 to `n - 1`.
    Entry(Sequence, Box<Term>),
    Sum(Vec<(Sign, Term)>),
    Binary(Operator, Box<Term>, Box<Term>),
    Absolute(Box<Term>),
    /// Of at least one term. Those of a nim-sum, here and below, are not negative.
    Listed(Fold, Vec<Term>),
    /// Over a range that has an end and no filter. It is not empty for a minimum or a maximum.
    Over(Fold, Box<Range>, Box<Term>),
    /// 1 where it holds, and 0 elsewhere.
    Indicator(Box<Condition>),
    /// The first term where the condition holds, and the second elsewhere.
    Choice(Box<Condition>, Box<Term>, Box<Term>),
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
}

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Operator {
    Times,
    /// Rounded down. The divisor is positive.
    Quotient,
    /// Never negative. The divisor is positive.
    Remainder,
    /// The exponent is not negative.
    Power,
}

/// The values that an index takes.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Range {
    pub index: String,
    pub first: Term,
    pub last: Last,
    pub filter: Condition,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Last {
    At(Term),
    /// `n - 1`, for an index of the heaps or the gaps.
    Heap,
    Endless,
}

#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) enum Condition {
    /// Each relation holds between its neighbours.
    Chain(Term, Vec<(Relation, Term)>),
    Congruence(Congruence),
    /// True if there is none.
    All(Vec<Condition>),
    /// False if there is none.
    Any(Vec<Condition>),
    ForEvery(Box<Range>, Box<Condition>),
    ForSome(Box<Range>, Box<Condition>),
}

/// That each term is congruent to one of the residues, or that it is to none. There are several terms
/// only if they are all congruent to one residue.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Congruence {
    pub terms: Vec<Term>,
    pub holds: bool,
    pub residues: Vec<Term>,
    /// Positive.
    pub modulus: Term,
}

/// A term or a condition, with the names that it uses. Each is defined by those before it.
#[derive(Debug, Clone)]
pub(super) struct Defined<T> {
    pub body: T,
    pub definitions: Vec<(String, Term)>,
}

impl Term {
    pub(super) fn letter(name: &str) -> Self {
        Self::Letter(name.to_owned())
    }

    pub(super) fn binary(operator: Operator, left: Self, right: Self) -> Self {
        Self::Binary(operator, left.into(), right.into())
    }

    /// `n - 1`
    pub(super) fn last_index() -> Self {
        Self::letter("n").less_one()
    }

    /// One less, taken from a number at its end if there is one.
    pub(super) fn less_one(self) -> Self {
        let mut parts = match self {
            Self::Number(number @ 1..) => return Self::Number(number - 1),
            Self::Sum(parts) => parts,
            other => vec![(Sign::Plus, other)],
        };
        match &mut parts[..] {
            [_, .., (Sign::Plus, Self::Number(1))] => drop(parts.pop()),
            [.., (Sign::Plus, Self::Number(number @ 1..))] => *number -= 1,
            [.., (Sign::Minus, Self::Number(number))] if *number < i128::MAX => *number += 1,
            _ => parts.push((Sign::Minus, Self::Number(1))),
        }
        match &parts[..] {
            [(Sign::Plus, only)] => only.clone(),
            _ => Self::Sum(parts),
        }
    }
}
