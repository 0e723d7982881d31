//! Combines the values of a machine over every place of one mark.
//!
//! At the start and after each heap, a copy of the machine branches off that has seen the mark. The
//! state is how many copies are in each state, which need be known only as far as it can matter.

use std::collections::BTreeMap;

use super::{
    machine::{Machine, Output},
    setting::{Context, Found},
};
use crate::family::word::{HEAP, Lasso, Letter};

/// An operation that is associative and commutative.
pub(super) struct Gathering<'a> {
    pub combine: &'a dyn Fn(i128, i128) -> Found<i128>,
    /// The result for no values.
    pub neutral: i128,
    /// Numbers of copies of a value that this does not tell apart have the same effect. Its
    /// threshold is positive.
    pub copies: Lasso,
}

#[derive(Clone, PartialEq, Eq, Hash)]
struct Crowd {
    /// The state of the copy that has not seen the mark.
    unmarked: usize,
    /// The result for the copies whose value can no longer change.
    settled: Output,
    /// The states of the others, and how many are in each.
    running: Vec<(usize, usize)>,
}

impl Gathering<'_> {
    /// The result for the values of `body` at all places of `mark`: an error if any of them is.
    pub(super) fn over(
        &self,
        body: &Machine,
        mark: Letter,
        context: &Context<'_>,
    ) -> Found<Machine> {
        let start = |case: usize| {
            let unmarked = body.starts[case];
            let running = vec![(body.next.after(unmarked, mark), 1)];
            Crowd { unmarked, settled: Some(self.neutral), running }
        };
        let step = |crowd: &Crowd, letter: Letter| {
            if letter == mark {
                return Ok(crowd.clone());
            }
            context.meter.spend(crowd.running.len())?;
            context.meter.keep(size_of_val(&crowd.running[..]))?;
            let unmarked = body.next.after(crowd.unmarked, letter);
            let moved = crowd
                .running
                .iter()
                .map(|&(state, copies)| (body.next.after(state, letter), copies));
            let branch = (letter == HEAP).then(|| (body.next.after(unmarked, mark), 1));
            let mut settled = crowd.settled;
            let mut running = BTreeMap::new();
            for (state, copies) in moved.chain(branch) {
                if body.is_settled(state) {
                    settled = self.include(settled, body.outputs[state], copies)?;
                } else {
                    let total = running.entry(state).or_insert(0);
                    *total = self.copies.fold(*total + copies);
                }
            }
            Ok(Crowd { unmarked, settled, running: running.into_iter().collect() })
        };
        let output = |crowd: &Crowd| {
            crowd.running.iter().try_fold(crowd.settled, |result, &(state, copies)| {
                self.include(result, body.outputs[state], copies)
            })
        };
        Machine::explore(start, step, output, context)
    }

    fn include(&self, result: Output, value: Output, copies: usize) -> Found<Output> {
        let repeat = |(result, value)| {
            (0..copies).try_fold(result, |result, _| (self.combine)(result, value))
        };
        result.zip(value).map(repeat).transpose()
    }
}
