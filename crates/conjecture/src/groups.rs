//! Counts a board apart for each value of a statistic.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::HashMap;
use moore_rules::{Meter, Position};
use moore_solve::Tally;

use crate::{ConjectureError, Function, Survey};

/// What a group takes besides its lists: in a table that is about to double, and in the caller's rows.
const BYTES_PER_GROUP: usize = 1024;

/// What a count of a histogram takes, here and as the caller's number of any size.
const BYTES_PER_COUNT: usize = 64;

/// What a number of a key takes, here and in the caller's copy of the statistic's value.
const BYTES_PER_NUMBER: usize = 96;

/// The counts of the positions that share one value of a statistic.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Group {
    /// The smallest of the positions.
    pub smallest: Position,
    /// Their counts.
    pub tally: Tally,
}

type Groups = HashMap<Box<[i128]>, Group>;

impl Survey<'_> {
    /// Counts the positions of each value of `statistic`, in one pass. The groups come in no fixed
    /// order. With `tuples` it also counts [`Tally::losing_tuples`].
    pub fn tally_by(
        &self,
        statistic: &Function<'_>,
        tuples: bool,
    ) -> Result<Vec<Group>, ConjectureError> {
        self.search.admit_tallies(1, tuples)?;
        let measure = self.search.measure();
        let play = self.search.game().play();
        let mut empty = Tally::default();
        empty.losing_tuples = tuples.then_some(0);
        let used = AtomicU64::new(0);
        let parts = self.scan(statistic, |groups: &mut Groups, reader, chunk, limits| {
            let spend = |bytes: usize| {
                bytes == 0
                    || used.fetch_add(bytes as u64, Relaxed) + bytes as u64 <= limits.memory()
            };
            let mut cursor = chunk.start.clone();
            let mut reached = 0;
            let mut fits = true;
            reader.keys(chunk.start, chunk.included, |at, key| {
                if !fits {
                    return;
                }
                cursor.advance((at - reached) as u64);
                reached = at;
                let heaps = cursor.heaps();
                let group = match groups.get_mut(key) {
                    Some(group) => group,
                    None => {
                        fits = spend(
                            BYTES_PER_GROUP + size_of_val(heaps) + BYTES_PER_NUMBER * key.len(),
                        );
                        let smallest = Position::sorting(heaps);
                        groups.entry(key.into()).or_insert(Group { smallest, tally: empty.clone() })
                    }
                };
                if Position::compare(heaps, group.smallest.heaps()).is_lt() {
                    group.smallest = Position::sorting(heaps);
                }
                let counts = group.tally.histogram.len();
                group.tally.add(heaps, chunk.values[at], measure, play);
                fits &= spend(BYTES_PER_COUNT * (group.tally.histogram.len() - counts));
            })?;
            if fits { Ok(()) } else { Err(ConjectureError::TooManyClasses(limits.memory())) }
        })?;
        let meter = Meter::new(self.search.limits());
        let mut merged = Groups::default();
        for (key, group) in parts.into_iter().flatten() {
            meter.spend(1)?;
            merged.entry(key).and_modify(|known| known.merge(&group)).or_insert(group);
        }
        Ok(merged.into_values().collect())
    }
}

impl Group {
    fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        if other.smallest < self.smallest {
            self.smallest.clone_from(&other.smallest);
        }
    }
}
