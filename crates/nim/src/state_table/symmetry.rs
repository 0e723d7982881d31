//! What the permutations of the heaps do to the states.

use super::columns::{Column, Columns};

/// The states that a permutation turns into one another. Dead ones, but for the start, are left out.
pub(super) struct Orbits {
    /// The first state of each orbit.
    pub firsts: Vec<usize>,
    /// By state.
    pub members: Vec<Option<Member>>,
}

#[derive(Clone)]
pub(super) struct Member {
    pub orbit: usize,
    /// The group of each heap. To exchange two heaps of one group leaves the state as it is.
    pub groups: Vec<usize>,
}

impl Orbits {
    /// There are none unless each exchange of two heaps maps the automaton onto itself.
    pub(super) fn of(columns: &Columns) -> Option<Self> {
        // The exchanges of neighbours generate every permutation.
        let exchanges: Vec<Vec<usize>> =
            (1..columns.heaps).map(|heap| images(columns, [heap - 1, heap])).collect();
        let mut each = (1..).zip(&exchanges);
        if !each.all(|(heap, images)| is_symmetry(columns, [heap - 1, heap], images)) {
            return None;
        }
        let mut orbits = Self { firsts: Vec::new(), members: vec![None; columns.next.len()] };
        for first in (0..columns.next.len()).filter(|&state| state == 0 || !columns.is_dead(state))
        {
            if orbits.members[first].is_some() {
                continue;
            }
            let orbit = orbits.firsts.len();
            orbits.firsts.push(first);
            let mut open = vec![(first, groups(columns, first))];
            while let Some((state, groups)) = open.pop() {
                if orbits.members[state].is_some() {
                    continue;
                }
                for (heap, images) in (1..).zip(&exchanges) {
                    let mut groups = groups.clone();
                    groups.swap(heap - 1, heap);
                    open.push((images[state], groups));
                }
                orbits.members[state] = Some(Member { orbit, groups });
            }
        }
        Some(orbits)
    }

    /// The group of each heap in a state that is not dead.
    pub(super) fn groups(&self, state: usize) -> &[usize] {
        self.members[state].as_ref().map_or(&[], |member| &member.groups)
    }

    pub(super) fn group_sizes(&self, state: usize) -> Vec<usize> {
        let size = |group| self.groups(state).iter().filter(|&&other| other == group).count();
        (0..).map(size).take_while(|&size| size > 0).collect()
    }
}

fn exchanged(column: Column, [one, other]: [usize; 2]) -> Column {
    let differ = (column >> one ^ column >> other) & 1;
    column ^ differ << one ^ differ << other
}

/// For each state, where the way to it leads once the two heaps are exchanged.
fn images(columns: &Columns, heaps: [usize; 2]) -> Vec<usize> {
    let mut images = vec![0];
    for &(earlier, column) in &columns.ways_in {
        images.push(columns.next[images[earlier]][exchanged(column, heaps)]);
    }
    images
}

fn is_symmetry(columns: &Columns, heaps: [usize; 2], images: &[usize]) -> bool {
    images.iter().enumerate().all(|(state, &image)| {
        let commutes = |(column, &next): (Column, &usize)| {
            images[next] == columns.next[image][exchanged(column, heaps)]
        };
        columns.is_loss[state] == columns.is_loss[image]
            && columns.next[state].iter().enumerate().all(commutes)
    })
}

/// The group of each heap, with smaller groups first.
fn groups(columns: &Columns, state: usize) -> Vec<usize> {
    let mut groups: Vec<Vec<usize>> = Vec::new();
    for heap in 0..columns.heaps {
        match groups.iter_mut().find(|group| images(columns, [group[0], heap])[state] == state) {
            Some(group) => group.push(heap),
            None => groups.push(vec![heap]),
        }
    }
    groups.sort_by_key(Vec::len);
    let mut numbers = vec![0; columns.heaps];
    for (number, group) in groups.iter().enumerate() {
        group.iter().for_each(|&heap| numbers[heap] = number);
    }
    numbers
}
