//! Terms as linear forms, and whether inequalities and congruences among those can all hold.
//!
//! Each test may answer "yes" wrongly, where it would take long, and never "no".

use std::collections::BTreeMap;

use num_integer::Integer;

use super::model::{Operator, Sequence, Sign, Term};

/// The most inequalities at any stage of an elimination.
const MOST_INEQUALITIES: usize = 200;

/// The most choices of residues that are tried.
const MOST_CHOICES: i128 = 2_000;

/// A larger weight is not worked with, so that no product of two overflows.
const LARGEST: i128 = 1 << 40;

/// A sum of unknown integers with weights, none of them 0, and a constant.
#[derive(Debug, Clone, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Linear {
    weights: BTreeMap<usize, i128>,
    constant: i128,
}

impl Linear {
    pub(super) fn number(constant: i128) -> Self {
        Self { constant, ..Self::default() }
    }

    /// With `other` added so many `times`, unless a number grows too large.
    pub(super) fn plus(mut self, times: i128, other: &Self) -> Option<Self> {
        let added = |own: i128, others: i128| {
            own.checked_add(times.checked_mul(others)?)
                .filter(|sum| (-LARGEST..=LARGEST).contains(sum))
        };
        for (&unknown, &weight) in &other.weights {
            let own = self.weights.entry(unknown).or_default();
            *own = added(*own, weight)?;
        }
        self.weights.retain(|_, weight| *weight != 0);
        self.constant = added(self.constant, other.constant)?;
        Some(self)
    }

    fn weight(&self, unknown: usize) -> i128 {
        self.weights.get(&unknown).copied().unwrap_or(0)
    }

    /// The form with the least weights that is negative at just the same integers.
    fn tightened(mut self) -> Self {
        let divisor = self.weights.values().fold(0, |divisor, weight| weight.gcd(&divisor)).max(1);
        self.weights.values_mut().for_each(|weight| *weight /= divisor);
        Self { constant: self.constant.div_euclid(divisor), ..self }
    }
}

/// Numbers the gaps, and whatever else is not linear, as they are met.
pub(super) struct Unknowns<'a> {
    definitions: &'a [(String, Term)],
    /// The form of each definition that has been needed.
    known: BTreeMap<&'a str, Option<Linear>>,
    terms: Vec<Term>,
}

impl<'a> Unknowns<'a> {
    pub(super) fn new(definitions: &'a [(String, Term)]) -> Self {
        Self { definitions, known: BTreeMap::new(), terms: Vec::new() }
    }

    pub(super) fn linear(&mut self, term: &Term) -> Option<Linear> {
        match term {
            Term::Number(number) => Linear::default().plus(1, &Linear::number(*number)),
            Term::Letter(letter)
                if let Some((name, value)) =
                    self.definitions.iter().find(|named| named.0 == *letter) =>
            {
                if !self.known.contains_key(&**name) {
                    let form = self.linear(value);
                    self.known.insert(name, form);
                }
                self.known[&**name].clone()
            }
            Term::Entry(Sequence::Heaps, index) if let Term::Number(index @ 0..64) = **index => {
                let gap = |index| Term::Entry(Sequence::Gaps, Term::Number(index).into());
                self.linear(&Term::Sum((0..=index).map(|index| (Sign::Plus, gap(index))).collect()))
            }
            Term::Sum(parts) => parts.iter().try_fold(Linear::default(), |sum, (sign, part)| {
                sum.plus(if *sign == Sign::Plus { 1 } else { -1 }, &self.linear(part)?)
            }),
            Term::Binary(Operator::Times, left, right) => {
                match [self.linear(left)?, self.linear(right)?] {
                    [factor, form] | [form, factor] if factor.weights.is_empty() => {
                        Linear::default().plus(factor.constant, &form)
                    }
                    _ => Some(self.unknown(term)),
                }
            }
            _ => Some(self.unknown(term)),
        }
    }

    fn unknown(&mut self, term: &Term) -> Linear {
        let number = self.terms.iter().position(|known| known == term).unwrap_or_else(|| {
            self.terms.push(term.clone());
            self.terms.len() - 1
        });
        Linear { weights: [(number, 1)].into(), constant: 0 }
    }

    /// Forms that are never negative, by the nature of the unknowns.
    pub(super) fn bounds(&self) -> Vec<Linear> {
        let mut bounds = Vec::new();
        for (unknown, term) in self.terms.iter().enumerate() {
            let form = |weight, constant| Linear { weights: [(unknown, weight)].into(), constant };
            match term {
                Term::Binary(Operator::Remainder, _, by)
                    if let Term::Number(by @ ..LARGEST) = **by =>
                {
                    bounds.extend([form(1, 0), form(-1, by - 1)]);
                }
                Term::Entry(..) | Term::Absolute(_) => bounds.push(form(1, 0)),
                _ => {}
            }
        }
        bounds
    }
}

/// Whether all these forms may be at least 0 at once, by Fourier–Motzkin elimination.
pub(super) fn may_be_natural(mut forms: Vec<Linear>) -> bool {
    loop {
        forms = forms.into_iter().map(Linear::tightened).collect();
        if forms.iter().any(|form| form.weights.is_empty() && form.constant < 0) {
            return false;
        }
        // Of the forms with the same weights, the one with the least constant says it all.
        forms.sort();
        forms.dedup_by(|later, earlier| later.weights == earlier.weights);
        let pairs = |unknown: &usize| {
            let count =
                |sign| forms.iter().filter(|form| form.weight(*unknown).signum() == sign).count();
            count(1) * count(-1)
        };
        let unknowns = forms.iter().flat_map(|form| form.weights.keys().copied());
        let Some(unknown) = unknowns
            .min_by_key(pairs)
            .filter(|unknown| pairs(unknown) + forms.len() <= MOST_INEQUALITIES)
        else {
            return true;
        };
        let (others, bounds): (Vec<_>, Vec<_>) =
            forms.into_iter().partition(|form| form.weight(unknown) == 0);
        forms = others;
        for lower in bounds.iter().filter(|form| form.weight(unknown) > 0) {
            for upper in bounds.iter().filter(|form| form.weight(unknown) < 0) {
                let scaled = Linear::default().plus(-upper.weight(unknown), lower);
                forms.extend(scaled.and_then(|scaled| scaled.plus(lower.weight(unknown), upper)));
            }
        }
    }
}

/// That a form is a multiple of a number, or that it is not.
#[derive(Debug, Clone)]
pub(super) struct Multiple {
    pub form: Linear,
    pub modulus: i128,
    pub holds: bool,
}

/// Whether all these may hold while each form of `zeros` is 0.
pub(super) fn may_be_multiples(multiples: &[Multiple], zeros: &[Linear]) -> bool {
    let moduli = multiples.iter().map(|multiple| multiple.modulus);
    let period = moduli.filter(|&modulus| modulus <= MOST_CHOICES).fold(1, |period, modulus| {
        Some(modulus.lcm(&period)).filter(|&period| period <= MOST_CHOICES).unwrap_or(period)
    });
    let zeros =
        zeros.iter().map(|form| Multiple { form: form.clone(), modulus: period, holds: true });
    let periodic = multiples.iter().filter(|multiple| period % multiple.modulus == 0).cloned();
    let all: Vec<Multiple> = periodic.chain(zeros).collect();
    let hold = |among: &[&Multiple], value: &dyn Fn(&Linear) -> i128| {
        among
            .iter()
            .all(|one| ((value(&one.form) + one.form.constant) % one.modulus == 0) == one.holds)
    };
    // Those on one sum, however many unknowns it has; and then all, if their unknowns are few.
    let agree = |one: &Multiple| {
        let alike: Vec<_> =
            all.iter().filter(|other| other.form.weights == one.form.weights).collect();
        (0..period).any(|sum| hold(&alike, &|_| sum))
    };
    let mut unknowns: Vec<usize> =
        all.iter().flat_map(|one| one.form.weights.keys().copied()).collect();
    unknowns.sort_unstable();
    unknowns.dedup();
    let choices = unknowns
        .iter()
        .try_fold(1, |choices, _| Some(choices * period).filter(|&all| all <= MOST_CHOICES));
    let everything: Vec<&Multiple> = all.iter().collect();
    let is_solution = |choice: i128| {
        hold(&everything, &|form| {
            let digits = std::iter::successors(Some(choice), |rest| Some(rest / period));
            unknowns
                .iter()
                .zip(digits)
                .map(|(&unknown, digit)| form.weight(unknown) * (digit % period))
                .sum()
        })
    };
    all.iter().all(agree) && choices.is_none_or(|choices| (0..choices).any(is_solution))
}
