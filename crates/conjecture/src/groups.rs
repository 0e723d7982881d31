//! Counts a board apart for each value of a statistic.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::HashMap;
use moore_rules::{Heap, Meter, Position};
use moore_solve::Tally;

use crate::{
    ConjectureError, Function, Survey,
    counter::{self, Counter},
};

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
    /// The first of the positions, in rank order.
    pub first: Position,
    /// Their counts.
    pub tally: Tally,
}

/// Each group has its slot in a [`Counter`], if it has one.
type Groups = HashMap<Box<[i128]>, (Group, Option<u16>)>;

impl Survey<'_> {
    /// Counts the positions of each value of `statistic`, in one pass. The groups come in no fixed
    /// order. With `tuples` it also counts [`Tally::losing_tuples`].
    pub fn tally_by(
        &self,
        statistic: &Function<'_>,
        tuples: bool,
    ) -> Result<Vec<Group>, ConjectureError> {
        if tuples && self.search.game().is_labelled() {
            let mut groups = self.tally_by(statistic, false)?;
            groups.iter_mut().for_each(|it| it.tally.losing_tuples = Some(it.tally.losses.into()));
            return Ok(groups);
        }
        self.search.admit_tallies(1, tuples)?;
        let measure = self.search.measure();
        let play = self.search.game().play();
        let mut empty = Tally::default();
        empty.losing_tuples = tuples.then_some(0);
        let used = AtomicU64::new(0);
        let parts =
            self.scan(statistic, |part: &mut (Groups, Counter), reader, chunk, limits| {
                let (groups, counter) = part;
                let Some(left) = counter.count(reader, chunk, chunk.first_rank, limits)? else {
                    return Ok(());
                };
                let spend = |bytes: usize| {
                    bytes == 0
                        || used.fetch_add(bytes as u64, Relaxed) + bytes as u64
                            <= counter::room_beside(limits)
                };
                let mut cursor = chunk.start.clone();
                let mut reached = 0;
                let mut fits = true;
                reader.keys(chunk.start, &left, |at, key| {
                    if !fits {
                        return;
                    }
                    cursor.advance((at - reached) as u64);
                    reached = at;
                    let heaps = cursor.heaps();
                    // A loss that is never noted is always left, and so its tuples are counted.
                    let needs_heaps = tuples && chunk.value(at) == 0;
                    let place = if needs_heaps { u64::MAX } else { chunk.first_rank + at as u64 };
                    let slot = counter.note(at, place);
                    let (group, _) = match groups.get_mut(key) {
                        Some(group) => group,
                        None => {
                            fits = spend(
                                BYTES_PER_GROUP + size_of_val(heaps) + BYTES_PER_NUMBER * key.len(),
                            );
                            let group = Group {
                                first: cursor.order().position(heaps),
                                tally: empty.clone(),
                            };
                            groups.entry(key.into()).or_insert((group, slot))
                        }
                    };
                    group.consider(heaps);
                    let counts = group.tally.histogram.len();
                    group.tally.add(heaps, chunk.value(at), measure, play);
                    fits &= spend(BYTES_PER_COUNT * (group.tally.histogram.len() - counts));
                })?;
                if fits { Ok(()) } else { Err(ConjectureError::TooManyClasses(limits.memory())) }
            })?;
        let meter = Meter::new(self.search.limits());
        let mut merged = HashMap::<_, Group>::default();
        for (groups, counter) in parts {
            for (key, (mut group, slot)) in groups {
                meter.spend(1)?;
                let [losses, wins] = counter.counted(slot);
                group.tally.positions += losses + wins;
                group.tally.losses += losses;
                merged.entry(key).and_modify(|known| known.merge(&group)).or_insert(group);
            }
        }
        Ok(merged.into_values().collect())
    }
}

impl Group {
    fn consider(&mut self, heaps: &[Heap]) {
        if heaps.iter().rev().lt(self.first.heaps().iter().rev()) {
            // They come from a board, and so are in their order already.
            self.first = Position::labelled(heaps);
        }
    }

    fn merge(&mut self, other: &Self) {
        self.tally.merge(&other.tally);
        self.consider(other.first.heaps());
    }
}
