//! The transitions of an automaton, backwards.

use super::lists::{Lists, State};

pub(crate) struct Predecessors(Lists);

impl Predecessors {
    /// `transitions` are pairs of a state and its successor.
    pub(crate) fn new(
        states: usize,
        transitions: impl Iterator<Item = (State, State)> + Clone,
    ) -> Self {
        Self(Lists::grouped(states, transitions.map(|(from, to)| (to, from))))
    }

    /// Whether each state has a path, which may be empty, to a goal.
    pub(crate) fn reaching(&self, is_goal: impl Fn(State) -> bool) -> Vec<bool> {
        self.spread((0..self.0.len()).map(is_goal).collect())
    }

    fn spread(&self, mut reaches: Vec<bool>) -> Vec<bool> {
        let mut unvisited: Vec<State> = (0..self.0.len()).filter(|&state| reaches[state]).collect();
        while let Some(state) = unvisited.pop() {
            for &before in &self.0[state] {
                if !reaches[before as usize] {
                    reaches[before as usize] = true;
                    unvisited.push(before as usize);
                }
            }
        }
        reaches
    }
}
