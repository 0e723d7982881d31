//! Many short lists of states, end to end in one long one.

use std::ops::Index;

/// The number of a state.
pub(crate) type State = usize;

/// A letter of a word, which indexes the transitions of a state.
pub(crate) type Letter = usize;

/// A state, a label or a place in a list, as it is stored.
#[inline]
pub(crate) fn narrow(number: usize) -> u32 {
    number.try_into().expect("no numbering grows past 32 bits")
}

pub(super) struct Lists<Member = u32> {
    /// Where each list starts among the members, and then where the last one ends.
    pub starts: Vec<u32>,
    pub members: Vec<Member>,
}

impl Lists {
    /// For each key below `keys`, the members that `pairs` gives with it, in their order.
    pub(super) fn grouped(
        keys: usize,
        pairs: impl Iterator<Item = (usize, usize)> + Clone,
    ) -> Self {
        // Counts are kept two places on, so that filling a list moves its start into its place.
        let mut starts = vec![0; keys + 2];
        pairs.clone().for_each(|(key, _)| starts[key + 2] += 1);
        for key in 1..starts.len() {
            starts[key] += starts[key - 1];
        }
        let mut members = vec![0; starts[keys + 1] as usize];
        pairs.for_each(|(key, member)| {
            members[starts[key + 1] as usize] = narrow(member);
            starts[key + 1] += 1;
        });
        starts.pop();
        Self { starts, members }
    }
}

impl<Member: Copy> Lists<Member> {
    pub(super) fn new() -> Self {
        Self { starts: vec![0], members: Vec::new() }
    }

    pub(super) fn len(&self) -> usize {
        self.starts.len() - 1
    }

    pub(super) fn push(&mut self, list: &[Member]) {
        self.members.extend_from_slice(list);
        self.starts.push(narrow(self.members.len()));
    }
}

impl<Member> Index<usize> for Lists<Member> {
    type Output = [Member];

    #[inline]
    fn index(&self, list: usize) -> &[Member] {
        &self.members[self.starts[list] as usize..self.starts[list + 1] as usize]
    }
}

/// Makes a set, ascending, of the part of `list` from `start` on.
pub(crate) fn make_set(list: &mut Vec<u32>, start: usize) {
    list[start..].sort_unstable();
    let mut end = start;
    for at in start..list.len() {
        if end == start || list[at] != list[end - 1] {
            list[end] = list[at];
            end += 1;
        }
    }
    list.truncate(end);
}
