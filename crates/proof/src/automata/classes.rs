//! States, sorted into classes that behave alike.

use super::lists::{State, narrow};

/// Classes are numbered in the order of their first members, so they do not depend on the method.
pub(crate) struct Classes {
    of_state: Vec<u32>,
    firsts: Vec<u32>,
}

impl Classes {
    /// States share a class if they have one name. Each name is below `bound`.
    pub(super) fn of_names(mut names: Vec<u32>, bound: usize) -> Self {
        let mut classes = vec![None; bound];
        let mut firsts = Vec::new();
        for (state, name) in names.iter_mut().enumerate() {
            let class = &mut classes[*name as usize];
            *name = *class.get_or_insert(narrow(firsts.len()));
            if *name as usize == firsts.len() {
                firsts.push(narrow(state));
            }
        }
        Self { of_state: names, firsts }
    }

    /// The class of `state`.
    #[inline]
    pub(crate) fn of(&self, state: State) -> State {
        self.of_state[state] as usize
    }

    /// The first member of each class.
    pub(crate) fn firsts(&self) -> impl ExactSizeIterator<Item = State> {
        self.firsts.iter().map(|&state| state as usize)
    }
}
