//! The terms of a problem, and their text.

use std::collections::BTreeMap;

use crate::{ProofError, SmtObstacle::Overflow};

pub(super) type Written<T> = Result<T, ProofError>;

/// How far a move lowers each of the sorted heaps.
pub(super) type Fall = Vec<u16>;

/// What the text of a name takes in memory, at most.
const NAME_BYTES: usize = 32;

/// What a node of a sum's `BTreeMap` takes, and how many parts it holds at least.
const TREE_NODE_BYTES: usize = 560;
const LEAST_PARTS_PER_NODE: usize = 5;

/// `constant` plus multiples of named integers.
#[derive(Clone, Default)]
pub(super) struct Sum {
    pub parts: BTreeMap<String, i128>,
    pub constant: i128,
}

impl Sum {
    pub(super) fn number(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }

    pub(super) fn of(name: String) -> Self {
        Self { parts: [(name, 1)].into(), constant: 0 }
    }

    /// `self + factor * other`.
    pub(super) fn plus(mut self, factor: i128, other: &Self) -> Written<Self> {
        let add = |to: i128, more: i128| to.checked_add(more.checked_mul(factor)?);
        for (name, &more) in &other.parts {
            let own = self.parts.entry(name.clone()).or_default();
            *own = add(*own, more).ok_or(Overflow)?;
        }
        self.parts.retain(|_, coefficient| *coefficient != 0);
        self.constant = add(self.constant, other.constant).ok_or(Overflow)?;
        Ok(self)
    }

    pub(super) fn times(&self, factor: i128) -> Written<Self> {
        Self::default().plus(factor, self)
    }

    pub(super) fn text(&self) -> String {
        let part = |(name, &coefficient): (&String, &i128)| match coefficient {
            1 => name.clone(),
            _ => format!("(* {} {name})", numeral(coefficient)),
        };
        let constant = (self.constant != 0).then(|| numeral(self.constant));
        joined("+", "0", &self.parts.iter().map(part).chain(constant).collect::<Vec<_>>())
    }
}

/// The value of a node. As a number, a truth value is 0 or 1.
#[derive(Clone)]
pub(super) enum Term {
    Truth(String),
    Sum(Sum),
}

impl Term {
    /// About how many names it holds, as a measure of the work of handling it.
    pub(super) fn size(&self) -> usize {
        match self {
            Self::Truth(_) => 1,
            Self::Sum(sum) => sum.parts.len(),
        }
    }

    /// The most memory that it takes.
    pub(super) fn bytes(&self) -> usize {
        let owned = match self {
            Self::Truth(_) => NAME_BYTES,
            Self::Sum(sum) => {
                let names = sum.parts.len();
                names.div_ceil(LEAST_PARTS_PER_NODE) * TREE_NODE_BYTES + names * NAME_BYTES
            }
        };
        size_of::<Self>() + owned
    }

    pub(super) fn truth(&self) -> String {
        match self {
            Self::Truth(name) => name.clone(),
            Self::Sum(sum) if sum.parts.is_empty() => (sum.constant != 0).to_string(),
            Self::Sum(sum) => format!("(distinct {} 0)", sum.text()),
        }
    }

    pub(super) fn sum(&self) -> Sum {
        match self {
            Self::Truth(name) => Sum::of(format!("(ite {name} 1 0)")),
            Self::Sum(sum) => sum.clone(),
        }
    }
}

/// `x[i]`, once the heaps have fallen.
pub(super) fn heap(i: usize, fall: &Fall) -> Sum {
    let parts = (0..=i).map(|gap| (format!("g{gap}"), 1)).collect();
    Sum { parts, constant: -i128::from(fall[i]) }
}

/// `g[i]`, once the heaps have fallen.
pub(super) fn gap(i: usize, fall: &Fall) -> Sum {
    let below = i.checked_sub(1).map_or(0, |below| fall[below]);
    Sum { constant: i128::from(below) - i128::from(fall[i]), ..Sum::of(format!("g{i}")) }
}

fn numeral(number: i128) -> String {
    if number < 0 { format!("(- {})", number.unsigned_abs()) } else { number.to_string() }
}

pub(super) fn any(terms: &[String]) -> String {
    joined("or", "false", terms)
}

/// SMT-LIB's operators take two operands or more.
fn joined(operator: &str, if_none: &str, terms: &[String]) -> String {
    match terms {
        [] => if_none.to_owned(),
        [term] => term.clone(),
        _ => format!("({operator} {})", terms.join(" ")),
    }
}
