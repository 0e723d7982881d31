//! Boolean combinations of linear conditions on the heaps, built step for step as in `Rules.lean`.

use std::fmt;

use super::boolean::Boolean;
use crate::export::lean::{
    error::{LeanError, Result},
    text::{integer, list},
};

/// No constant or coefficient is larger, so that nothing overflows.
const LARGEST: i128 = 1 << 40;

/// A linear form in the heaps. Trailing zeros are left out.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Form {
    pub constant: i128,
    pub heaps: Vec<i128>,
}

#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Atom {
    /// The form is at least 0.
    Natural(Form),
    Multiple(u32, Form),
    Balanced(u32),
}

pub(super) type Rule = Boolean<Atom>;

impl Form {
    pub(super) fn number(constant: i128) -> Self {
        Self { constant, heaps: Vec::new() }
    }

    pub(super) fn heap(index: usize) -> Self {
        Self { constant: 0, heaps: (0..=index).map(|heap| (heap == index).into()).collect() }
    }

    pub(super) fn coefficient(&self, heap: usize) -> i128 {
        self.heaps.get(heap).copied().unwrap_or(0)
    }

    pub(super) fn as_constant(&self) -> Option<i128> {
        self.heaps.is_empty().then_some(self.constant)
    }

    /// Itself, unless its numbers are too large to go on with.
    pub(super) fn small(self) -> Result<Self> {
        let is_small = self.heaps.iter().chain([&self.constant]).all(|n| n.abs() <= LARGEST);
        if is_small { Ok(self) } else { Err(LeanError::Unreadable("numbers this large")) }
    }

    /// Itself, and `factor` times the other.
    pub(super) fn plus(&self, factor: i128, other: &Self) -> Self {
        let sum = |heap| self.coefficient(heap) + factor * other.coefficient(heap);
        let mut heaps: Vec<i128> = (0..self.heaps.len().max(other.heaps.len())).map(sum).collect();
        while heaps.pop_if(|last| *last == 0).is_some() {}
        Self { constant: self.constant + factor * other.constant, heaps }
    }

    pub(super) fn times(&self, factor: i128) -> Self {
        Self::number(0).plus(factor, self)
    }

    pub(super) fn at_most(&self, other: &Self) -> Rule {
        let slack = other.plus(-1, self);
        slack
            .as_constant()
            .map_or(Rule::Atom(Atom::Natural(slack)), |slack| Rule::Const(slack >= 0))
    }
}

impl Rule {
    /// Heap `heap + 1` is no larger than the one before it.
    pub(super) fn tie(heap: usize) -> Self {
        Form::heap(heap + 1).at_most(&Form::heap(heap))
    }

    pub(super) fn ascending(heaps: usize) -> Self {
        let step = |heap| Form::heap(heap - 1).at_most(&Form::heap(heap));
        (1..heaps).map(step).fold(Self::Const(true), Self::both)
    }

    /// For each number from 0 on, that just so many heaps are not empty.
    pub(super) fn occupied(heaps: usize) -> Vec<Self> {
        let mut rules: Vec<Self> = (0..=heaps).map(|many| Self::Const(many == 0)).collect();
        for heap in 0..heaps {
            let empty = Form::heap(heap).at_most(&Form::number(0));
            let mut fewer = Self::Const(false);
            for rule in &mut rules {
                let counted = empty.clone().not().both(std::mem::replace(&mut fewer, rule.clone()));
                *rule = empty.clone().both(rule.clone()).either(counted);
            }
        }
        rules
    }
}

impl fmt::Display for Atom {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let form = |form: &Form| format!("⟨{}, {}⟩", integer(form.constant), list(&form.heaps));
        match self {
            Self::Natural(linear) => write!(f, "(.natural {})", form(linear)),
            Self::Multiple(modulus, linear) => write!(f, "(.multiple {modulus} {})", form(linear)),
            Self::Balanced(modulus) => write!(f, "(.balanced {modulus})"),
        }
    }
}
