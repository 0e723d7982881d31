//! What the model means, by the usage of mathematics and not of Python. It panics where a term has no value.

use moore_nim::{Game, Heap};

use crate::math::{
    cases::Cases,
    model::{Condition, Fold, Last, Operator, Range, Relation, Sequence, Sign, Term},
};

/// An endless index counts binary places, and the tests' numbers have no more than these.
const PLACES: i128 = 100;

/// A position, and the value of each letter. A later letter hides an earlier one.
#[derive(Clone)]
pub(super) struct Point<'a> {
    heaps: &'a [Heap],
    letters: Vec<(&'a str, i128)>,
}

impl<'a> Point<'a> {
    pub(super) fn new(game: &Game, heaps: &'a [Heap], definitions: &'a [(String, Term)]) -> Self {
        let given =
            [("n", Some(heaps.len() as u64)), ("k", game.heaps_per_move()), ("m", game.cap())];
        let letters = given.into_iter().filter_map(|(name, value)| Some((name, value?.into())));
        let mut point = Self { heaps, letters: letters.collect() };
        for (name, value) in definitions {
            let value = point.value(value);
            point.letters.push((name, value));
        }
        point
    }

    pub(super) fn value(&self, term: &'a Term) -> i128 {
        match term {
            Term::Number(number) => *number,
            Term::Letter(name) => self.letters.iter().rfind(|letter| letter.0 == name).unwrap().1,
            Term::Entry(sequence, index) => {
                let index = usize::try_from(self.value(index)).unwrap();
                let is_gap = *sequence == Sequence::Gaps && index > 0;
                (self.heaps[index] - if is_gap { self.heaps[index - 1] } else { 0 }).into()
            }
            Term::Sum(parts) => parts
                .iter()
                .map(|(sign, part)| self.value(part) * if *sign == Sign::Plus { 1 } else { -1 })
                .sum(),
            Term::Binary(operator, left, right) => {
                let (left, right) = (self.value(left), self.value(right));
                match operator {
                    Operator::Times => left * right,
                    Operator::Quotient => left.div_euclid(positive(right)),
                    Operator::Remainder => left.rem_euclid(positive(right)),
                    Operator::Power => left.pow(right.try_into().unwrap()),
                }
            }
            Term::Absolute(operand) => self.value(operand).abs(),
            Term::Listed(fold, terms) => folded(*fold, terms.iter().map(|term| self.value(term))),
            Term::Over(fold, range, body) => {
                assert!(range.filter == Condition::TRUE && range.last != Last::Endless);
                folded(*fold, self.points(range).iter().map(|point| point.value(body)))
            }
            Term::Indicator(condition) => self.holds(condition).into(),
            Term::Choice(condition, if_true, if_false) => {
                [self.value(if_false), self.value(if_true)][usize::from(self.holds(condition))]
            }
        }
    }

    pub(super) fn holds(&self, condition: &'a Condition) -> bool {
        match condition {
            Condition::Chain(first, links) => {
                let mut left = self.value(first);
                links.iter().all(|(relation, term)| {
                    let right = self.value(term);
                    relates(std::mem::replace(&mut left, right), *relation, right)
                })
            }
            Condition::Congruence(congruence) => {
                let is_single = congruence.holds && congruence.residues.len() == 1;
                assert!(is_single || congruence.terms.len() == 1);
                let modulus = positive(self.value(&congruence.modulus));
                congruence.terms.iter().all(|term| {
                    let divides = |residue| (self.value(term) - self.value(residue)) % modulus == 0;
                    congruence.residues.iter().any(divides) == congruence.holds
                })
            }
            Condition::All(parts) => !self.each(parts).contains(&false),
            Condition::Any(parts) => self.each(parts).contains(&true),
            Condition::ForEvery(range, body) => self.points(range).iter().all(|at| at.holds(body)),
            Condition::ForSome(range, body) => self.points(range).iter().any(|at| at.holds(body)),
        }
    }

    pub(super) fn is_in(&self, cases: &'a Cases) -> bool {
        let is_in_a_row =
            cases.rows.iter().any(|row| self.holds(&row.region) && self.holds(&row.residues));
        !self.each(&cases.common).contains(&false) && (cases.rows.is_empty() || is_in_a_row)
    }

    /// Every part is evaluated, since none may lean on another to have a value.
    fn each(&self, parts: &'a [Condition]) -> Vec<bool> {
        parts.iter().map(|part| self.holds(part)).collect()
    }

    fn points(&self, range: &'a Range) -> Vec<Self> {
        let last = match &range.last {
            Last::At(last) => self.value(last),
            Last::Heap => self.heaps.len() as i128 - 1,
            Last::Endless => PLACES,
        };
        let at = |index| {
            let mut point = self.clone();
            point.letters.push((&range.index, index));
            point
        };
        (self.value(&range.first)..=last).map(at).filter(|at| at.holds(&range.filter)).collect()
    }
}

fn positive(number: i128) -> i128 {
    assert!(number > 0, "{number} is no divisor");
    number
}

fn folded(fold: Fold, values: impl Iterator<Item = i128>) -> i128 {
    match fold {
        Fold::Sum => values.sum(),
        Fold::NimSum => values.inspect(|value| assert!(*value >= 0)).fold(0, |a, b| a ^ b),
        Fold::Min => values.min().unwrap(),
        Fold::Max => values.max().unwrap(),
    }
}

fn relates(left: i128, relation: Relation, right: i128) -> bool {
    match relation {
        Relation::Equal => left == right,
        Relation::NotEqual => left != right,
        Relation::Less => left < right,
        Relation::AtMost => left <= right,
        Relation::Greater => left > right,
        Relation::AtLeast => left >= right,
    }
}
