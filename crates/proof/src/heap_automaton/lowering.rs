//! The positions from which lowering one heap leads into a set.

use moore_rules::{Meter, Stop};

use super::reader::{LOSS, Reader, WIN};
use crate::automata::{Excess, ListNumbering, Predecessors, make_set, narrow};

/// States are compared two by two only if they make at most so many pairs.
const MOST_PAIRS: usize = 1 << 24;

impl Reader {
    /// The positions from which lowering `heap`, and no other, leads to one of its own.
    ///
    /// A state of the result is a list: the state on the word itself, and then the set of the
    /// states on the words that have the same other heaps, and are smaller in this one. A state that
    /// accepts nothing, or only what another in the set does, is left out.
    pub(crate) fn above_along(&self, heap: usize, meter: &Meter<'_>) -> Result<Self, Excess> {
        let is_hopeful = self.can_reach_a_loss();
        let inclusions = Inclusions::of(self, meter)?;
        let _held = meter.lease(inclusions.as_ref().map_or(0, |it| it.holds.len()))?;
        let mut lists = ListNumbering::new(usize::MAX, meter);
        lists.number(&[0])?;
        let table = lists.explore(2, |list, digit, next| {
            let (own, smaller) = (list[0], &list[1..]);
            next.push(self.after(own, digit));
            let mut add = |state: u32| next.extend(is_hopeful[state as usize].then_some(state));
            if self.heap_at(own) == heap {
                smaller
                    .iter()
                    .flat_map(|&state| self.states()[state as usize].next)
                    .for_each(&mut add);
                if digit == 1 {
                    add(self.after(own, 0));
                }
            } else {
                smaller.iter().for_each(|&state| add(self.after(state, digit)));
            }
            make_set(next, 1);
            if let Some(inclusions) = &inclusions {
                for at in (1..next.len()).rev() {
                    let covers =
                        |&other: &u32| other != next[at] && inclusions.is_within(next[at], other);
                    if next[1..].iter().any(covers) {
                        next.remove(at);
                    }
                }
            }
            Ok(())
        })?;
        let least = |list: &[u32]| list[1..].iter().map(|&state| self.value_at(state)).min();
        let values: Vec<u32> = lists.lists().map(|list| least(list).unwrap_or(WIN)).collect();
        drop(lists);
        Self::smallest(self.heaps(), &table, |state| values[state], meter)
    }

    /// For each state, whether some word leads from it to a loss.
    pub(crate) fn can_reach_a_loss(&self) -> Vec<bool> {
        let steps = self.states().iter().enumerate();
        let steps = steps.flat_map(|(from, state)| state.next.map(|to| (from, to as usize)));
        Predecessors::new(self.states().len(), steps)
            .reaching(|state| self.states()[state].value == LOSS)
    }
}

/// For two states at one place in the column, whether the second accepts all that the first does.
struct Inclusions {
    /// A square for each place.
    holds: Vec<bool>,
    /// For each state, where its row starts, and its column.
    rows: Vec<usize>,
    columns: Vec<usize>,
}

impl Inclusions {
    /// `None` if there are too many pairs.
    fn of(reader: &Reader, meter: &Meter<'_>) -> Result<Option<Self>, Stop> {
        let count = reader.states().len();
        let mut places = vec![Vec::new(); reader.heaps()];
        (0..narrow(count)).for_each(|state| places[reader.heap_at(state)].push(state));
        let pairs = places
            .iter()
            .map(|states| states.len().saturating_pow(2))
            .fold(0, usize::saturating_add);
        if pairs > MOST_PAIRS {
            return Ok(None);
        }
        meter.room_for(pairs)?;
        let (mut holds, mut rows, mut columns) =
            (Vec::with_capacity(pairs), vec![0; count], vec![0; count]);
        for states in &places {
            for (column, &first) in states.iter().enumerate() {
                (rows[first as usize], columns[first as usize]) = (holds.len(), column);
                holds
                    .extend(states.iter().map(|&it| reader.value_at(it) <= reader.value_at(first)));
            }
        }
        // Strikes out each pair from which some digit leads to a pair that is struck out.
        let mut has_changed = true;
        while std::mem::take(&mut has_changed) {
            meter.spend(pairs / 64)?;
            for states in &places {
                let next_columns =
                    |&state: &u32| [0, 1].map(|digit| columns[reader.after(state, digit) as usize]);
                let next_columns: Vec<[usize; 2]> = states.iter().map(next_columns).collect();
                for &first in states {
                    let [low, high] = [0, 1].map(|digit| rows[reader.after(first, digit) as usize]);
                    for (pair, next) in (rows[first as usize]..).zip(&next_columns) {
                        let still = holds[pair] & holds[low + next[0]] & holds[high + next[1]];
                        has_changed |= std::mem::replace(&mut holds[pair], still) != still;
                    }
                }
            }
        }
        Ok(Some(Self { holds, rows, columns }))
    }

    #[inline]
    fn is_within(&self, first: u32, second: u32) -> bool {
        self.holds[self.rows[first as usize] + self.columns[second as usize]]
    }
}
