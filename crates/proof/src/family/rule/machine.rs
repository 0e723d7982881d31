//! A function of a marked word that has finitely many values.
//!
//! Besides the letters of a position, a word may hold *marks*, each once, at its start or right
//! after a heap. A mark says which turn of a loop is meant.

use std::hash::Hash;

use super::setting::{Context, Found};
use crate::{
    Reason,
    family::{
        graph::{self, Numbering},
        word::Letter,
    },
};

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
    pub next: Vec<[usize; ALPHABET]>,
    pub outputs: Vec<Output>,
}

impl Machine {
    /// The machine whose states are all that `step` reaches from the `start` of some case.
    pub(super) fn explore<S: Clone + Eq + Hash>(
        start: impl Fn(usize) -> S,
        step: impl Fn(&S, Letter) -> Found<S>,
        output: impl Fn(&S) -> Found<Output>,
        context: &Context<'_>,
    ) -> Found<Self> {
        let meter = context.meter;
        let cases = context.setting.cases();
        meter.spend(cases)?;
        let mut states = Numbering::new();
        let starts = (0..cases).map(|case| states.number(start(case))).collect();
        let mut machine = Self { starts, next: Vec::new(), outputs: Vec::new() };
        while let Some(state) = states.items().get(machine.next.len()).cloned() {
            if states.items().len() > MAX_STATES {
                return Err(Reason::AutomatonTooLarge.into());
            }
            meter.spend(4 * ALPHABET)?;
            meter.room_for(2 * states.items().len() * Numbering::<S>::BYTES_PER_ITEM)?;
            let mut row = [0; ALPHABET];
            for (letter, next) in row.iter_mut().enumerate() {
                *next = states.number(step(&state, letter)?);
            }
            machine.next.push(row);
            machine.outputs.push(output(&state)?);
        }
        drop(states);
        machine.minimised(context)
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
        Self::explore(
            |case| machines.map(|machine| machine.starts[case]),
            |states, letter| Ok(std::array::from_fn(|at| machines[at].next[states[at]][letter])),
            |states| combine(std::array::from_fn(|at| machines[at].outputs[states[at]])),
            context,
        )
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
        self.next[state] == [state; ALPHABET]
    }

    fn minimised(self, context: &Context<'_>) -> Found<Self> {
        let signature = |state: usize, classes: &[usize]| {
            (self.outputs[state], self.next[state].map(|next| classes[next]))
        };
        let classes = graph::classes(self.next.len(), signature, context.meter)?;
        let (outputs, next): (Vec<_>, Vec<_>) = graph::representatives(&classes)
            .into_iter()
            .map(|state| signature(state, &classes))
            .unzip();
        let starts: Vec<usize> = self.starts.iter().map(|&start| classes[start]).collect();
        let bytes = size_of_val(&starts[..]) + size_of_val(&next[..]) + size_of_val(&outputs[..]);
        context.meter.keep(size_of::<Self>() + bytes)?;
        Ok(Self { starts, next, outputs })
    }
}
