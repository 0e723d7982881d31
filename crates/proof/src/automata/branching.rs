//! The transitions of an automaton that may have any number of steps on a letter.

use moore_rules::{Meter, Stop};

use super::{
    classes::Classes,
    lists::{Letter, Lists, State, make_set, narrow},
    numbering::{Excess, ListNumbering},
    predecessors::Predecessors,
};

/// What a round of merging takes for each state, besides the signatures.
const BYTES_PER_STATE: usize = 24;

pub(crate) struct Branching {
    letters: usize,
    /// For each state in turn, a list for each letter.
    successors: Lists,
}

impl Branching {
    pub(crate) fn new(letters: usize) -> Self {
        Self { letters, successors: Lists::new() }
    }

    /// Adds the steps on the next letter of the last state, or on the first letter of a new one.
    pub(crate) fn push(&mut self, successors: impl Iterator<Item = State>) {
        let Lists { starts, members } = &mut self.successors;
        members.extend(successors.map(narrow));
        starts.push(narrow(members.len()));
    }

    /// The number of states.
    pub(crate) fn len(&self) -> usize {
        self.successors.len() / self.letters
    }

    pub(crate) fn after(&self, state: State, letter: Letter) -> &[u32] {
        &self.successors[state * self.letters + letter]
    }

    /// Appends to `list` the set of all states that follow `letter` in one of `states`, ascending.
    pub(crate) fn after_any(
        &self,
        states: &[u32],
        letter: Letter,
        list: &mut Vec<u32>,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let start = list.len();
        for &state in states {
            list.extend_from_slice(self.after(state as usize, letter));
        }
        meter.spend(list.len() - start)?;
        make_set(list, start);
        Ok(())
    }

    /// Without the steps to states from which no goal can be reached.
    pub(crate) fn trimmed(&self, is_goal: impl Fn(State) -> bool) -> Self {
        let lists = 0..self.successors.len();
        let steps = |list: usize| self.successors[list].iter().map(|&next| next as usize);
        let transitions =
            lists.clone().flat_map(|list| steps(list).map(move |next| (list / self.letters, next)));
        let is_live = Predecessors::new(self.len(), transitions).reaching(is_goal);
        let mut trimmed = Self::new(self.letters);
        for list in lists {
            trimmed.push(steps(list).filter(|&next| is_live[next]));
        }
        trimmed
    }

    /// Merges states that have one label and whose steps lead to the same classes, as far as can be.
    /// The lists of the result ascend. Labels are small numbers, one for each state.
    pub(crate) fn merged(
        &self,
        labels: Vec<u32>,
        meter: &Meter<'_>,
    ) -> Result<(Self, Classes), Excess> {
        let _lease = meter.lease(labels.len() * BYTES_PER_STATE)?;
        let bound = labels.iter().max().map_or(0, |&largest| largest as usize + 1);
        let mut classes = Classes::of_names(labels, bound);
        loop {
            let finer = self.refined(&classes, meter)?;
            if finer.firsts().len() == classes.firsts().len() {
                break;
            }
            classes = finer;
        }
        let mut merged = Self::new(self.letters);
        let mut list = Vec::new();
        for first in classes.firsts() {
            for letter in 0..self.letters {
                list.clear();
                self.classes_after(first, letter, &classes, &mut list);
                merged.successors.push(&list);
            }
        }
        Ok((merged, classes))
    }

    /// Splits each class by the classes to which its members step.
    fn refined(&self, classes: &Classes, meter: &Meter<'_>) -> Result<Classes, Excess> {
        let mut signatures = ListNumbering::new(usize::MAX, meter);
        let mut signature = Vec::new();
        let mut names = Vec::with_capacity(self.len());
        for state in 0..self.len() {
            signature.clear();
            signature.push(narrow(classes.of(state)));
            for letter in 0..self.letters {
                self.classes_after(state, letter, classes, &mut signature);
                // No class has this number, so it ends the letter's set.
                signature.push(u32::MAX);
            }
            names.push(narrow(signatures.number(&signature)?));
        }
        Ok(Classes::of_names(names, signatures.lists().len()))
    }

    /// Appends to `list` the set of classes that follow `letter` in `state`.
    fn classes_after(&self, state: State, letter: Letter, classes: &Classes, list: &mut Vec<u32>) {
        let start = list.len();
        list.extend(
            self.after(state, letter).iter().map(|&next| narrow(classes.of(next as usize))),
        );
        make_set(list, start);
    }
}
