//! The steps from one state of a table.

use std::collections::BTreeMap;

use super::{columns::Columns, symmetry::Orbits};

/// Some columns, and what they do.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Step {
    /// For each group, the numbers of ones that it may have in the column, ascending.
    pub ones: Vec<Vec<usize>>,
    /// The index of the next state.
    pub next: usize,
    /// For each group, the groups of the next state that its heaps with a 0 and with a 1 go to.
    /// There is none where no heap has that digit.
    pub regrouping: Vec<[Option<usize>; 2]>,
}

impl Step {
    /// Takes in `other` if one step can say both, as they differ only in the ones of `group`.
    fn absorb(&mut self, other: &Self, group: usize) -> bool {
        let mut ones = self.ones.iter().zip(&other.ones).enumerate();
        let mut places = self.regrouping.iter().flatten().zip(other.regrouping.iter().flatten());
        let is_alike = self.next == other.next
            && ones.all(|(at, (own, others))| at == group || own == others)
            && places.all(|(own, others)| own.is_none() || others.is_none() || own == others);
        if is_alike {
            self.ones[group].extend(&other.ones[group]);
            self.ones[group].sort_unstable();
            let places =
                self.regrouping.iter_mut().flatten().zip(other.regrouping.iter().flatten());
            places.for_each(|(own, others)| *own = own.or(*others));
        }
        is_alike
    }
}

/// The steps from a state that do not lead to a dead one.
pub(super) fn from(state: usize, columns: &Columns, orbits: &Orbits) -> Vec<Step> {
    let (groups, count) = (orbits.groups(state), orbits.group_sizes(state).len());
    // Columns with the same numbers of ones differ by a permutation that keeps the state.
    let mut by_ones = BTreeMap::new();
    for (column, &next) in columns.next[state].iter().enumerate() {
        let Some(member) = &orbits.members[next] else { continue };
        let mut ones = vec![0; count];
        let mut regrouping = vec![[None; 2]; count];
        for (heap, &group) in groups.iter().enumerate() {
            let digit = column >> heap & 1;
            ones[group] += digit;
            regrouping[group][digit] = Some(member.groups[heap]);
        }
        let listed = ones.iter().map(|&ones| vec![ones]).collect();
        by_ones.entry(ones).or_insert(Step { ones: listed, next: member.orbit, regrouping });
    }
    (0..count).fold(by_ones.into_values().collect(), merged_along)
}

fn merged_along(steps: Vec<Step>, group: usize) -> Vec<Step> {
    let mut merged: Vec<Step> = Vec::new();
    for step in steps {
        if !merged.iter_mut().any(|earlier| earlier.absorb(&step, group)) {
            merged.push(step);
        }
    }
    merged
}
