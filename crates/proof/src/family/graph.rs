//! What every automaton here needs: numbering its states, and merging those that act alike.

use std::hash::Hash;

use foldhash::HashMap;
use moore_rules::Meter;

use crate::ProofError;

/// Numbers things in the order in which they are first seen.
pub(super) struct Numbering<T> {
    numbers: HashMap<T, usize>,
    items: Vec<T>,
}

impl<T: Clone + Eq + Hash> Numbering<T> {
    /// What one item takes, apart from what it points to: two copies, in tables that grow.
    pub(super) const BYTES_PER_ITEM: usize = 6 * (size_of::<T>() + size_of::<usize>());

    pub(super) fn new() -> Self {
        Self { numbers: HashMap::default(), items: Vec::new() }
    }

    pub(super) fn number(&mut self, item: T) -> usize {
        *self.numbers.entry(item).or_insert_with_key(|item| {
            self.items.push(item.clone());
            self.items.len() - 1
        })
    }

    pub(super) fn items(&self) -> &[T] {
        &self.items
    }
}

/// The class of each state, numbered in order of their first members. Two states share a class only
/// if they have one `signature`, which is given the classes.
pub(super) fn classes<S: Clone + Eq + Hash>(
    states: usize,
    signature: impl Fn(usize, &[usize]) -> S,
    meter: &Meter<'_>,
) -> Result<Vec<usize>, ProofError> {
    meter.room_for(states * Numbering::<(usize, S)>::BYTES_PER_ITEM)?;
    let mut classes = vec![0; states];
    let mut count = 1;
    loop {
        let mut numbering = Numbering::new();
        let mut finer = Vec::with_capacity(states);
        for state in 0..states {
            meter.spend(4)?;
            finer.push(numbering.number((classes[state], signature(state, &classes))));
        }
        classes = finer;
        if numbering.items().len() <= count {
            return Ok(classes);
        }
        count = numbering.items().len();
    }
}

/// The first member of each of these [`classes`].
pub(super) fn representatives(classes: &[usize]) -> Vec<usize> {
    let mut firsts = Vec::new();
    for (state, &class) in classes.iter().enumerate() {
        if class == firsts.len() {
            firsts.push(state);
        }
    }
    firsts
}

/// The transitions of an automaton, backwards.
pub(super) struct Predecessors(Vec<Vec<usize>>);

impl Predecessors {
    /// `transitions` are pairs of a state and its successor.
    pub(super) fn new(states: usize, transitions: impl Iterator<Item = (usize, usize)>) -> Self {
        let mut lists = vec![Vec::new(); states];
        transitions.for_each(|(from, to)| lists[to].push(from));
        Self(lists)
    }

    /// Whether each state has a path, which may be empty, to a goal.
    pub(super) fn reaching(&self, is_goal: impl Fn(usize) -> bool) -> Vec<bool> {
        let mut reaches: Vec<bool> = (0..self.0.len()).map(is_goal).collect();
        let mut unvisited: Vec<usize> = (0..self.0.len()).filter(|&state| reaches[state]).collect();
        while let Some(state) = unvisited.pop() {
            for &before in &self.0[state] {
                if !std::mem::replace(&mut reaches[before], true) {
                    unvisited.push(before);
                }
            }
        }
        reaches
    }
}
