//! What is certain of a term, whatever the position. It decides whether `%` makes a congruence, and
//! whether an index is in range.

use std::collections::BTreeMap;

use moore_rules::HeapsTouched;

use crate::math::{
    games::Games,
    model::{Fold, Last, Operator, Range, Sign, Term},
};

/// A constant plus multiples of `n` and of indices.
#[derive(Debug, Clone, Default)]
struct Linear {
    constant: i128,
    multiples: BTreeMap<String, i128>,
}

impl Linear {
    fn constant(constant: impl Into<i128>) -> Self {
        Self { constant: constant.into(), ..Self::default() }
    }

    fn letter(name: &str) -> Self {
        Self { constant: 0, multiples: [(name.to_owned(), 1)].into() }
    }

    /// `self + factor * other`, unless that overflows.
    fn plus(mut self, factor: i128, other: &Self) -> Option<Self> {
        self.constant = self.constant.checked_add(factor.checked_mul(other.constant)?)?;
        for (name, multiple) in &other.multiples {
            let sum = self.multiples.entry(name.clone()).or_default();
            *sum = sum.checked_add(factor.checked_mul(*multiple)?)?;
        }
        self.multiples.retain(|_, multiple| *multiple != 0);
        Some(self)
    }

    fn as_constant(&self) -> Option<i128> {
        self.multiples.is_empty().then_some(self.constant)
    }
}

/// The games, and the indices and names that are in scope.
pub(super) struct Facts<'a> {
    pub games: &'a Games,
    /// From the outermost.
    pub ranges: Vec<Range>,
    pub definitions: Vec<(String, Term)>,
    /// The defined names that are never negative.
    pub natural_names: Vec<String>,
}

impl Facts<'_> {
    /// Whether `low <= high` is certain.
    pub(super) fn is_ordered(&self, low: &Term, high: &Term) -> bool {
        self.least(&high.clone().minus(low.clone())).is_some_and(|least| least >= 0)
    }

    pub(super) fn is_positive(&self, term: &Term) -> bool {
        self.least(term).is_some_and(|least| least > 0)
    }

    /// Whether `0 <= term < bound` is certain.
    pub(super) fn is_below(&self, term: &Term, bound: &Term) -> bool {
        self.is_ordered(&Term::Number(0), term)
            && self.is_positive(&bound.clone().minus(term.clone()))
    }

    /// Whether it is certainly not negative.
    pub(super) fn is_natural(&self, term: &Term) -> bool {
        let by_its_shape = match term {
            Term::Number(_) | Term::Entry(..) | Term::Absolute(_) | Term::Indicator(_) => true,
            Term::Letter(name) => self.natural_names.contains(name),
            Term::Sum(parts) => {
                parts.iter().all(|(sign, part)| *sign == Sign::Plus && self.is_natural(part))
            }
            Term::Binary(Operator::Remainder, ..) | Term::Over(Fold::NimSum, ..) => true,
            Term::Binary(Operator::Quotient | Operator::Power, left, _) => self.is_natural(left),
            Term::Binary(Operator::Times, left, right) | Term::Choice(_, left, right) => {
                self.is_natural(left) && self.is_natural(right)
            }
            Term::Listed(Fold::Max, terms) => terms.iter().any(|term| self.is_natural(term)),
            Term::Listed(_, terms) => terms.iter().all(|term| self.is_natural(term)),
            // An index in scope may have the letter of this one, so the body is judged without them.
            Term::Over(_, _, body) => self.outside_ranges().is_natural(body),
        };
        by_its_shape || self.least(term).is_some_and(|least| least >= 0)
    }

    fn outside_ranges(&self) -> Self {
        let natural_names = self.natural_names.clone();
        Self { games: self.games, ranges: Vec::new(), definitions: Vec::new(), natural_names }
    }

    /// A lower bound. Each index goes to the end of its range that lowers the term, innermost first.
    fn least(&self, term: &Term) -> Option<i128> {
        let mut linear = self.linear(term)?;
        for range in self.ranges.iter().rev() {
            let Some(multiple) = linear.multiples.remove(&range.index) else { continue };
            let end = match &range.last {
                _ if multiple > 0 => self.linear(&range.first)?,
                Last::At(last) => self.linear(last)?,
                Last::Heap => self.linear(&Term::last_index())?,
                Last::Endless => return None,
            };
            linear = linear.plus(multiple, &end)?;
        }
        if let (Games::Family(family), Some(1..)) = (self.games, linear.multiples.get("n")) {
            let multiple = linear.multiples.remove("n")?;
            linear = linear.plus(multiple, &Linear::constant(family.least_heaps() as u64))?;
        }
        linear.as_constant()
    }

    fn linear(&self, term: &Term) -> Option<Linear> {
        match term {
            Term::Number(number) => Some(Linear::constant(*number)),
            Term::Letter(name) => self.letter(name),
            Term::Sum(parts) => parts.iter().try_fold(Linear::default(), |sum, (sign, part)| {
                sum.plus(if *sign == Sign::Plus { 1 } else { -1 }, &self.linear(part)?)
            }),
            Term::Binary(Operator::Times, left, right) => {
                let (left, right) = (self.linear(left)?, self.linear(right)?);
                match left.as_constant() {
                    Some(factor) => Linear::default().plus(factor, &right),
                    None => Linear::default().plus(right.as_constant()?, &left),
                }
            }
            _ => None,
        }
    }

    fn letter(&self, name: &str) -> Option<Linear> {
        match (name, self.games) {
            ("n", Games::One { heaps, .. }) => Some(Linear::constant(*heaps as u64)),
            ("k", Games::One { game, .. }) => game.heaps_per_move().map(Linear::constant),
            ("m", Games::One { game, .. }) => game.cap().map(Linear::constant),
            ("k", Games::Family(family)) => match family.heaps_per_move() {
                HeapsTouched::Fixed(count) => Some(Linear::constant(count)),
                HeapsTouched::AllBut(spared) => {
                    Linear::letter("n").plus(-1, &Linear::constant(spared))
                }
                _ => None,
            },
            ("m", Games::Family(family)) => Some(Linear::constant(family.cap())),
            _ => Some(Linear::letter(name)),
        }
    }
}
