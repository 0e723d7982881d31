//! The transitions of a deterministic automaton.

use moore_rules::{Meter, Stop};

use super::{
    classes::Classes,
    hopcroft,
    lists::{Letter, State, narrow},
};

/// A row for each state, with the state that follows each letter.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(crate) struct Table {
    pub(super) letters: usize,
    pub(super) next: Vec<u32>,
}

impl Table {
    /// The number of rows.
    pub(crate) fn len(&self) -> usize {
        self.next.len() / self.letters
    }

    pub(crate) fn bytes(&self) -> usize {
        self.next.capacity() * size_of::<u32>()
    }

    #[inline]
    pub(crate) fn after(&self, state: State, letter: Letter) -> State {
        self.next[state * self.letters + letter] as usize
    }

    /// A copy whose rows are arrays.
    pub(crate) fn rows<const LETTERS: usize>(&self) -> Vec<[State; LETTERS]> {
        assert_eq!(self.letters, LETTERS);
        let (rows, _) = self.next.as_chunks::<LETTERS>();
        rows.iter().map(|row| row.map(|next| next as usize)).collect()
    }

    /// The smallest automaton that gives every word the same label, and which of its states stands
    /// for each of these. Labels are small numbers, one for each state.
    pub(crate) fn minimised(
        &self,
        labels: &[u32],
        meter: &Meter<'_>,
    ) -> Result<(Self, Classes), Stop> {
        let classes = hopcroft::coarsest(&self.next, self.letters, labels, meter)?;
        let row = |state: State| {
            let row = &self.next[state * self.letters..][..self.letters];
            row.iter().map(|&next| narrow(classes.of(next as usize)))
        };
        let mut next = Vec::with_capacity(classes.firsts().len() * self.letters);
        let mut merged_labels = Vec::with_capacity(classes.firsts().len());
        for first in classes.firsts() {
            next.extend(row(first));
            merged_labels.push(labels[first]);
        }
        for (state, &label) in labels.iter().enumerate() {
            let class = classes.of(state);
            let merged = next[class * self.letters..][..self.letters].iter().copied();
            assert!(label == merged_labels[class] && row(state).eq(merged), "merged states differ");
        }
        Ok((Self { letters: self.letters, next }, classes))
    }

    /// For each of `targets`, the first of the shortest words that lead to it from state 0.
    ///
    /// The states must be numbered as a search from that state finds them, which minimising keeps.
    /// A target needs no row of its own.
    pub(crate) fn shortest_words(&self, targets: &[State]) -> Vec<Vec<Letter>> {
        // For each state but the first, the place in the table at which it was found.
        let mut found_at = vec![0];
        for (place, &next) in self.next.iter().enumerate() {
            if next as usize == found_at.len() {
                found_at.push(place);
            }
        }
        let word_to = |&target: &State| {
            let mut word = Vec::new();
            let mut state = target;
            while state != 0 {
                word.push(found_at[state] % self.letters);
                state = found_at[state] / self.letters;
            }
            word.reverse();
            word
        };
        targets.iter().map(word_to).collect()
    }
}
