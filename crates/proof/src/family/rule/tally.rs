//! Linear forms in the heaps, as counts of letters.

use std::collections::BTreeMap;

use super::{
    machine::{ALPHABET, Machine},
    setting::{Context, Found, Halt, checked},
    view::View,
};
use crate::{
    Reason,
    family::word::{HEAP, Lasso, Letter, RISE},
};

/// These keep all arithmetic on guards far from overflow.
const MAX_COEFFICIENT: i128 = 1 << 16;
const MAX_CUT: i128 = 1 << 100;

/// A comparison of the first gaps with a number beyond this is a guard, even if it could be counted.
const MOST_COUNTED: i128 = 32;

/// The most values of a guard that one view tells apart.
const MAX_CUTS: i128 = 64;

/// The start of the word, in place of a mark.
pub(super) const START: Letter = 0;

/// A number of letters.
#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(super) enum Count {
    /// All heaps: `n`.
    Heaps,
    /// The heaps before this mark.
    HeapsBefore(Letter),
    /// The level once so many heaps have followed this mark, or [`START`].
    Level(Letter, usize),
}

/// A sum of multiples of counts, none of them 0.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub(super) struct Tally(BTreeMap<Count, i128>);

/// For each mark, the number of heaps since it, as far as that matters.
type Place = [Option<usize>; ALPHABET];

impl Tally {
    pub(super) fn of(count: Count) -> Self {
        Self((count != Count::Level(START, 0)).then_some((count, 1)).into_iter().collect())
    }

    pub(super) fn is_zero(&self) -> bool {
        self.0.is_empty()
    }

    /// Its count and the factor of that, if it has just one.
    pub(super) fn as_single(&self) -> Option<(Count, i128)> {
        self.0.first_key_value().filter(|_| self.0.len() == 1).map(|(&count, &by)| (count, by))
    }

    /// `self + factor * other`
    pub(super) fn plus(&self, factor: i128, other: &Self) -> Found<Self> {
        let mut terms = self.0.clone();
        for (&count, &coefficient) in &other.0 {
            let sum = terms.entry(count).or_insert(0);
            *sum =
                checked(coefficient.checked_mul(factor).and_then(|term| term.checked_add(*sum)))?;
        }
        terms.retain(|_, coefficient| *coefficient != 0);
        Ok(Self(terms))
    }

    /// The machine that gives `view` of it.
    pub(super) fn seen(&self, view: View, context: &Context<'_>) -> Found<Machine> {
        if self.0.values().any(|coefficient| coefficient.abs() > MAX_COEFFICIENT) {
            return Err(Reason::CoefficientsTooLarge.into());
        }
        if let Some((Count::Heaps, factor)) = self.as_single() {
            return number_of_heaps(factor, view, context);
        }
        let (View::Clamp(low, high), Some(coefficients)) = (view, self.over_first_gaps(context))
        else {
            return self.counted(view, context);
        };
        if -MOST_COUNTED <= low && high <= MOST_COUNTED {
            match self.counted(view, context) {
                Err(Halt::OppositeSigns) => {}
                counted => return counted,
            }
        }
        guard(coefficients, low, high, context)
    }

    /// Its coefficients over the gaps, if it reads only gaps that every position has.
    fn over_first_gaps(&self, context: &Context<'_>) -> Option<Vec<i128>> {
        let mut coefficients = Vec::new();
        for (&count, &coefficient) in &self.0 {
            let Count::Level(START, gaps) = count else { return None };
            if gaps > context.family.least_heaps() {
                return None;
            }
            coefficients.resize(gaps, 0);
            coefficients.iter_mut().for_each(|sum| *sum += coefficient);
        }
        (!coefficients.is_empty()).then_some(coefficients)
    }

    /// Adds up the letters as they come.
    fn counted(&self, view: View, context: &Context<'_>) -> Found<Machine> {
        let adding = view.for_adding()?;
        adding.width()?;
        let mut reach: Place = [None; ALPHABET];
        for &count in self.0.keys() {
            match count {
                Count::Heaps => {}
                Count::HeapsBefore(mark) => reach[mark] = reach[mark].max(Some(0)),
                Count::Level(mark, heaps) => reach[mark] = reach[mark].max(Some(heaps)),
            }
        }
        let mut first: Place = [None; ALPHABET];
        first[START] = reach[START].map(|_| 0);
        let step = |&(mut place, total): &(Place, i128), letter: Letter| {
            context.meter.spend(self.0.len())?;
            let total = adding.add(total, 1, self.weight(&place, letter))?;
            match letter {
                RISE => {}
                HEAP => {
                    for (since, reach) in place.iter_mut().zip(reach) {
                        *since = since.map(|since| since + 1).min(reach);
                    }
                }
                mark => place[mark] = place[mark].or(reach[mark].map(|_| 0)),
            }
            Ok((place, total))
        };
        Machine::explore(|_| (first, 0), step, |&(_, total)| Ok(Some(view.of(total))), context)
    }

    /// What `letter` adds at `place`.
    fn weight(&self, place: &Place, letter: Letter) -> i128 {
        let is_counted = |count: Count| match count {
            Count::Heaps => letter == HEAP,
            Count::HeapsBefore(mark) => letter == HEAP && place[mark].is_none(),
            Count::Level(mark, heaps) => letter == RISE && place[mark] < Some(heaps),
        };
        self.0.iter().filter(|&(&count, _)| is_counted(count)).map(|(_, weight)| weight).sum()
    }
}

/// `view` of `factor * n`, which the case tells.
fn number_of_heaps(factor: i128, view: View, context: &Context<'_>) -> Found<Machine> {
    let setting = context.setting;
    let more_heaps = match view {
        View::Modulo(_) => Lasso { threshold: 0, period: view.width()? },
        View::Clamp(low, high) => {
            let end = if factor > 0 { high } else { low };
            let settled_from = View::Clamp(0, (end / factor).saturating_add(1).max(0)).width()?;
            Lasso {
                threshold: settled_from.saturating_sub(context.family.least_heaps()),
                period: 1,
            }
        }
    };
    setting.expect_counting(more_heaps)?;
    Machine::by_case(|case| Some(view.of(factor * setting.heaps_in(case) as i128)), context)
}

/// A form in the first gaps, clamped between `low` and `high`, which the case tells.
fn guard(form: Vec<i128>, low: i128, high: i128, context: &Context<'_>) -> Found<Machine> {
    if low < -MAX_CUT || high > MAX_CUT || high - low > MAX_CUTS {
        return Err(Reason::CoefficientsTooLarge.into());
    }
    // A form and its negative share a guard.
    let sign = form.iter().find(|&&coefficient| coefficient != 0).map_or(1, |first| first.signum());
    let cuts = if sign > 0 { low + 1..=high } else { 1 - high..=-low };
    let form = form.iter().map(|coefficient| sign * coefficient).collect();
    let setting = context.setting;
    let index = setting.expect_guard(form, cuts)?;
    Machine::by_case(|case| Some((sign * setting.value_in(case, index)).clamp(low, high)), context)
}
