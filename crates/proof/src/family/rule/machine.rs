//! A function of a marked word that has finitely many values.
//!
//! Besides the letters of a position, a word may hold *marks*, each once, at its start or right
//! after a heap. A mark says which turn of a loop is meant.

use std::hash::Hash;

use super::setting::{Context, Found, Halt};
use crate::automata::{Excess, Letter, Numbering, Table, narrow, numbered, product};

/// The mark that stands a fixed number of heaps before the end.
pub(super) const END_MARK: Letter = 2;

/// The marks of loops follow, the outermost first.
pub(super) const FIRST_LOOP_MARK: Letter = 3;

/// The number of letters and marks.
pub(super) const ALPHABET: usize = 6;

const MAX_STATES: usize = 200_000;

/// A value, or `None` where the formula may raise an error.
pub(super) type Output = Option<i128>;

/// A deterministic automaton with an output in each state, and as few states as can be.
#[derive(Debug, Clone)]
pub(super) struct Machine {
    /// The first state for each case of the setting.
    pub starts: Vec<usize>,
    pub next: Table,
    pub outputs: Vec<Output>,
}

impl Machine {
    /// The machine whose states are all that `step` reaches from the `start` of some case.
    pub(super) fn explore<S: Eq + Hash>(
        start: impl Fn(usize) -> S,
        step: impl Fn(&S, Letter) -> Found<S>,
        output: impl Fn(&S) -> Found<Output>,
        context: &Context<'_>,
    ) -> Found<Self> {
        let mut states = Numbering::new(MAX_STATES, context.meter);
        let starts = (0..context.setting.cases()).map(|case| states.number(start(case)));
        let starts: Vec<usize> = starts.collect::<Result<_, _>>()?;
        let next = states.explore(ALPHABET, step)?;
        let outputs = states.items().iter().map(output).collect::<Found<Vec<_>>>()?;
        drop(states);
        Self { starts, next, outputs }.minimised(context)
    }

    /// The machine that reads nothing, and gives a value for each case.
    pub(super) fn by_case(value: impl Fn(usize) -> Output, context: &Context<'_>) -> Found<Self> {
        Self::explore(value, |&value, _| Ok(value), |&value| Ok(value), context)
    }

    /// Runs `machines` side by side, and combines their outputs.
    pub(super) fn product<const N: usize>(
        machines: [&Self; N],
        combine: impl Fn([Output; N]) -> Found<Output>,
        context: &Context<'_>,
    ) -> Found<Self> {
        Self::side_by_side(machines, &combine, context)
    }

    /// [`Machine::product`], compiled once for all ways to combine.
    fn side_by_side<const N: usize>(
        machines: [&Self; N],
        combine: &dyn Fn([Output; N]) -> Found<Output>,
        context: &Context<'_>,
    ) -> Found<Self> {
        let mut tuples = Numbering::new(MAX_STATES, context.meter);
        let mut starts = Vec::new();
        for case in 0..context.setting.cases() {
            starts.push(tuples.number(machines.map(|machine| narrow(machine.starts[case])))?);
        }
        let next = product(machines.map(|machine| &machine.next), &mut tuples, &|_| false)?;
        let output = |tuple: &[u32; N]| {
            combine(std::array::from_fn(|at| machines[at].outputs[tuple[at] as usize]))
        };
        let outputs = tuples.items().iter().map(output).collect::<Found<Vec<_>>>()?;
        drop(tuples);
        Self { starts, next, outputs }.minimised(context)
    }

    /// Changes every value, and keeps the errors.
    pub(super) fn map(&self, change: impl Fn(i128) -> i128, context: &Context<'_>) -> Found<Self> {
        Self::product([self], |[value]| Ok(value.map(&change)), context)
    }

    /// Combines two values, and keeps the errors of both.
    pub(super) fn join(
        &self,
        other: &Self,
        combine: impl Fn(i128, i128) -> Found<i128>,
        context: &Context<'_>,
    ) -> Found<Self> {
        let both = |[a, b]: [Output; 2]| a.zip(b).map(|(a, b)| combine(a, b)).transpose();
        Self::product([self, other], both, context)
    }

    /// `if_true if self else if_false`, which has no errors from the branch that is skipped.
    pub(super) fn select(
        &self,
        if_true: &Self,
        if_false: &Self,
        context: &Context<'_>,
    ) -> Found<Self> {
        let choose = |[condition, if_true, if_false]: [Output; 3]| {
            Ok(condition.and_then(|condition| if condition == 0 { if_false } else { if_true }))
        };
        Self::product([self, if_true, if_false], choose, context)
    }

    /// Its value, if it has just one and no errors.
    pub(super) fn as_constant(&self) -> Option<i128> {
        if let [only] = self.outputs[..] { only } else { None }
    }

    /// Its least and its greatest value. They are 0 if it has only errors.
    pub(super) fn range(&self) -> (i128, i128) {
        let values = || self.outputs.iter().flatten().copied();
        (values().min().unwrap_or(0), values().max().unwrap_or(0))
    }

    /// Whether no letter leads out of `state`.
    pub(super) fn is_settled(&self, state: usize) -> bool {
        (0..ALPHABET).all(|letter| self.next.after(state, letter) == state)
    }

    fn minimised(self, context: &Context<'_>) -> Found<Self> {
        let meter = context.meter;
        let _lease = meter.lease(self.bytes())?;
        let (labels, _) = numbered(self.outputs.iter(), Numbering::new(MAX_STATES, meter))?;
        let (next, classes) = self.next.minimised(&labels, meter)?;
        let smallest = Self {
            starts: self.starts.iter().map(|&start| classes.of(start)).collect(),
            next,
            outputs: classes.firsts().map(|state| self.outputs[state]).collect(),
        };
        meter.keep(smallest.bytes())?;
        Ok(smallest)
    }

    fn bytes(&self) -> usize {
        let lists = size_of_val(&self.starts[..]) + size_of_val(&self.outputs[..]);
        size_of::<Self>() + self.next.bytes() + lists
    }
}

impl From<Excess> for Halt {
    fn from(excess: Excess) -> Self {
        Self::Failed(excess.into())
    }
}
