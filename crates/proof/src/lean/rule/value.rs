//! The values of a formula's parts, with constants folded so that Lean sees integers everywhere.

use super::{
    expr::{Items, Op},
    formula::{Condition, Loop, Relation, Term},
};
use crate::lean::error::{LeanError, Result};

/// No constant may be larger, so that folding two cannot overflow.
const LARGEST_CONSTANT: u128 = 1 << 62;

#[derive(Debug, Clone)]
pub enum Value {
    Number(Term),
    Truth(Condition),
    /// Members, each of which is there only under its condition.
    List(Vec<(Condition, Value)>),
    /// In a family, the heaps or gaps from some index on.
    Tail(Items, usize),
    /// In a family, `range(first, n)`.
    Indices(usize),
    /// The variable of a loop over [`Value::Indices`].
    Index,
    /// A comprehension over a tail: a member for each item that meets the condition.
    Mapped(Loop, Condition, Box<Value>),
}

pub fn unreadable<T>(what: &'static str) -> Result<T> {
    Err(LeanError::Unreadable(what))
}

impl Value {
    pub fn list(members: impl IntoIterator<Item = Self>) -> Self {
        Self::List(members.into_iter().map(|member| (Condition::Constant(true), member)).collect())
    }

    /// A truth value counts as 1 or 0.
    pub fn term(self) -> Result<Term> {
        match self {
            Self::Number(term) => Ok(term),
            Self::Truth(condition) => Ok(Term::choice(condition, Term::Number(1), Term::Number(0))),
            Self::Index => unreadable("an index that runs to `n`, other than in `g[i]` or `x[i]`"),
            _ => unreadable("a list in place of a number"),
        }
    }

    /// A number is true unless it is 0.
    pub fn truth(self) -> Result<Condition> {
        match self {
            Self::Truth(condition) => Ok(condition),
            other => Ok(Condition::compare(Relation::Ne, other.term()?, Term::Number(0))),
        }
    }

    pub fn constant(self) -> Result<i128> {
        match self.term()? {
            Term::Number(value) => Ok(value),
            _ => unreadable("an index, a range or an exponent that depends on the position"),
        }
    }

    /// The members of a list whose length is known.
    pub fn members(self) -> Result<Vec<Self>> {
        match self {
            Self::List(members) if members.iter().all(|(when, _)| when.is_true()) => {
                Ok(members.into_iter().map(|(_, member)| member).collect())
            }
            _ => unreadable("a list of varying length, other than in `all`, `any`, `sum` or `len`"),
        }
    }

    /// The number of its parts, or about that.
    pub fn size(&self) -> usize {
        match self {
            Self::Number(term) => term.compile().size(),
            Self::Truth(condition) => condition.compile().size(),
            Self::List(members) => {
                members.iter().map(|(when, member)| when.compile().size() + member.size()).sum()
            }
            Self::Mapped(_, when, member) => when.compile().size() + member.size(),
            Self::Tail(..) | Self::Indices(_) | Self::Index => 1,
        }
    }
}

impl Term {
    pub fn number(value: i128) -> Result<Self> {
        if value.unsigned_abs() > LARGEST_CONSTANT {
            return unreadable("numbers this large");
        }
        Ok(Self::Number(value))
    }

    pub fn binary(op: Op, a: Self, b: Self) -> Result<Self> {
        match (a, b) {
            (Self::Number(a), Self::Number(b)) => Self::number(op.apply(a, b)),
            (a, b) => Ok(Self::Binary(op, Box::new([a, b]))),
        }
    }

    pub fn minus(self, other: Self) -> Result<Self> {
        match (self, other) {
            (Self::Number(a), Self::Number(b)) => Self::number(a - b),
            (a, b) => Ok(Self::Sub(Box::new([a, b]))),
        }
    }

    pub fn negated(self) -> Self {
        if let Self::Number(value) = self {
            Self::Number(-value)
        } else {
            Self::Neg(Box::new(self))
        }
    }

    pub fn choice(condition: Condition, a: Self, b: Self) -> Self {
        match condition {
            Condition::Constant(true) => a,
            Condition::Constant(false) => b,
            _ => Self::Choice(Box::new(condition), Box::new([a, b])),
        }
    }

    /// Whether its form shows that it is never negative.
    pub fn is_natural(&self) -> bool {
        match self {
            Self::Number(value) => *value >= 0,
            Self::Count | Self::Heap(_) | Self::Gap(_) | Self::Item | Self::Binary(Op::Mod, _) => {
                true
            }
            Self::Neg(_) | Self::Sub(_) => false,
            Self::Binary(_, terms) | Self::Choice(_, terms) => terms.iter().all(Self::is_natural),
            Self::Sum(_, body) => body.is_natural(),
        }
    }
}

impl Condition {
    pub fn is_true(&self) -> bool {
        *self == Self::Constant(true)
    }

    pub fn compare(relation: Relation, a: Term, b: Term) -> Self {
        let is_constant = matches!((&a, &b), (Term::Number(_), Term::Number(_)));
        let comparison = Self::Compare(relation, Box::new([a, b]));
        if is_constant { Self::Constant(comparison.compile().at_end() == 1) } else { comparison }
    }

    pub fn negated(self) -> Self {
        if let Self::Constant(truth) = self {
            Self::Constant(!truth)
        } else {
            Self::Not(Box::new(self))
        }
    }

    pub fn and(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(false, parts)
    }

    pub fn or(parts: impl IntoIterator<Item = Self>) -> Self {
        Self::joined(true, parts)
    }

    /// An `or` if one true part decides it, and an `and` if one false part does.
    pub fn joined(decisive: bool, parts: impl IntoIterator<Item = Self>) -> Self {
        let mut kept = Vec::new();
        for part in parts {
            match part {
                Self::Constant(truth) if truth == decisive => return part,
                Self::Constant(_) => {}
                Self::Or(inner) if decisive => kept.extend(inner),
                Self::And(inner) if !decisive => kept.extend(inner),
                _ => kept.push(part),
            }
        }
        match kept.len() {
            0 | 1 => kept.pop().unwrap_or(Self::Constant(!decisive)),
            _ if decisive => Self::Or(kept),
            _ => Self::And(kept),
        }
    }
}
