//! What an automaton is told before it reads a position.
//!
//! No automaton can compare two gaps, so it is told between which cuts each guard lies. It is told
//! the number of heaps too, as far as the rule reads it, since no move changes that. Each
//! combination is a *case*, with a first state of its own.

use moore_rules::{Family, Meter, Stop};
use num_integer::Integer;

use crate::{Guard, ProofError, Reason, family::word::Lasso};

const MAX_CASES: usize = 100_000;

/// The cases of a rule, and how far from the end it reads.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(in crate::family) struct Setting {
    least_heaps: usize,
    /// How the heaps beyond the least number are counted.
    pub(in crate::family) more_heaps: Lasso,
    /// Each has a coefficient for each of the first [`Setting::guarded_gaps`] gaps.
    pub(in crate::family) guards: Vec<Guard>,
    /// The number of heaps after the end mark.
    pub(super) last_heaps: usize,
}

impl Setting {
    /// The setting with a single case.
    pub(super) fn blind(family: &Family) -> Self {
        Self {
            least_heaps: family.least_heaps(),
            more_heaps: Lasso { threshold: 0, period: 1 },
            guards: Vec::new(),
            last_heaps: 0,
        }
    }

    /// How many of the first gaps the guards read. Every position of the family has so many.
    pub(in crate::family) fn guarded_gaps(&self) -> usize {
        self.guards.first().map_or(0, |guard| guard.coefficients.len())
    }

    /// The case of a position with so many heaps, at which the guards have these values.
    pub(in crate::family) fn case(&self, heaps: usize, values: &[i128]) -> usize {
        let classes = self.guards.iter().zip(values).rev().fold(0, |number, (guard, &value)| {
            number * (guard.cuts.len() + 1) + guard.class_of(value)
        });
        classes * self.more_heaps.len() + self.more_heaps.fold(heaps - self.least_heaps)
    }

    pub(super) fn cases(&self) -> usize {
        let classes = self.guards.iter().map(|guard| guard.cuts.len() + 1);
        classes.fold(self.more_heaps.len(), usize::saturating_mul)
    }

    /// The least number of heaps in `case`.
    pub(super) fn heaps_in(&self, case: usize) -> usize {
        self.least_heaps + case % self.more_heaps.len()
    }

    /// A value that the guard with this index has in `case`.
    pub(super) fn value_in(&self, case: usize, index: usize) -> i128 {
        let classes = |guard: &Guard| guard.cuts.len() + 1;
        let stride: usize = self.guards[..index].iter().map(classes).product();
        let guard = &self.guards[index];
        guard.member_of(case / self.more_heaps.len() / stride % classes(guard))
    }

    /// Fails with a wider setting unless this one tells apart all that `more_heaps` does.
    pub(super) fn expect_counting(&self, more_heaps: Lasso) -> Found<()> {
        let mut wider = self.clone();
        wider.more_heaps.threshold = self.more_heaps.threshold.max(more_heaps.threshold);
        wider.more_heaps.period = self.more_heaps.period.lcm(&more_heaps.period);
        self.expect(wider)
    }

    /// The index of the guard with these coefficients, or a wider setting unless it has these cuts.
    pub(super) fn expect_guard(
        &self,
        mut coefficients: Vec<i128>,
        cuts: impl Iterator<Item = i128>,
    ) -> Found<usize> {
        let mut wider = self.clone();
        let gaps = self.guarded_gaps().max(coefficients.len());
        coefficients.resize(gaps, 0);
        wider.guards.iter_mut().for_each(|guard| guard.coefficients.resize(gaps, 0));
        let known = wider.guards.iter().position(|guard| guard.coefficients == coefficients);
        let index = known.unwrap_or_else(|| {
            wider.guards.push(Guard { coefficients, cuts: Vec::new() });
            wider.guards.len() - 1
        });
        let guard = &mut wider.guards[index];
        guard.cuts.extend(cuts);
        guard.cuts.sort_unstable();
        guard.cuts.dedup();
        self.expect(wider).map(|()| index)
    }

    /// Fails with a wider setting unless at least `heaps` heaps follow the end mark.
    pub(super) fn expect_last_heaps(&self, heaps: usize) -> Found<()> {
        self.expect(Self { last_heaps: self.last_heaps.max(heaps), ..self.clone() })
    }

    fn expect(&self, wider: Self) -> Found<()> {
        if wider == *self {
            Ok(())
        } else if wider.cases() > MAX_CASES {
            Err(Reason::AutomatonTooLarge.into())
        } else {
            Err(Halt::Needs(Box::new(wider)))
        }
    }
}

/// What every step of a translation is given.
pub(super) struct Context<'a> {
    pub family: &'a Family,
    pub setting: &'a Setting,
    pub meter: &'a Meter<'a>,
}

/// Why a translation stops.
#[derive(Debug)]
pub(super) enum Halt {
    /// It must start again, with this setting.
    Needs(Box<Setting>),
    /// A number is compared that is a difference of two which have no bound.
    OppositeSigns,
    Failed(ProofError),
}

pub(super) type Found<T> = Result<T, Halt>;

/// The end of a translation that meets `what`.
pub(super) fn unsupported<T>(what: &'static str) -> Found<T> {
    Err(Reason::NoAutomaton(what).into())
}

/// A result of checked arithmetic, with room to spare for its negative.
pub(super) fn checked(result: Option<i128>) -> Found<i128> {
    result.filter(|&number| number != i128::MIN).ok_or_else(|| Reason::MayOverflow.into())
}

impl From<ProofError> for Halt {
    fn from(error: ProofError) -> Self {
        Self::Failed(error)
    }
}

impl From<Reason> for Halt {
    fn from(reason: Reason) -> Self {
        Self::Failed(reason.into())
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Failed(stop.into())
    }
}
