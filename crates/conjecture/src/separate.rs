//! Asks whether any rule that reads only some statistic can decide a game.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use foldhash::HashMap;
use moore_rules::{Heap, Limits, Meter, Position, Stop};

use crate::{
    ConjectureError, Function, Survey,
    counter::{self, Counter},
};

/// The most classes that are sorted without a look at the limits.
const SORTED_AT_ONCE: usize = 1 << 16;

/// A position with its value by search. An outcome is 0 for a loss and 1 for a win.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Solved {
    /// The position.
    pub position: Position,
    /// Its value.
    pub value: u64,
}

/// The positions that share one value of a statistic.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Class {
    /// How many there are.
    pub size: u64,
    /// The smallest of them.
    pub smallest: Solved,
    /// The smallest whose value differs from that of `smallest`. If there is one the class is *split*.
    pub dissenter: Option<Solved>,
}

/// How a statistic divides a board.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Separation {
    /// The positions surveyed.
    pub positions: u64,
    /// The classes, in the order of their smallest positions.
    pub classes: Vec<Class>,
    /// How many classes are split.
    pub split: u64,
    /// How many classes hold one position, and so cannot be split.
    pub singletons: u64,
    /// The smallest dissenter of all, after the smallest position of its class.
    pub witness: Option<(Solved, Solved)>,
}

impl Separation {
    /// Whether no class is split, but most positions are alone in theirs, so that this says little.
    pub fn holds_trivially(&self) -> bool {
        self.split == 0 && 2 * self.singletons > self.positions
    }
}

/// Heaps come from a board, and so are in their order already.
impl Class {
    fn new(heaps: &[Heap], value: u64) -> Self {
        Self {
            size: 1,
            smallest: Solved { position: Position::labelled(heaps), value },
            dissenter: None,
        }
    }

    #[inline]
    fn consider(&mut self, heaps: &[Heap], value: u64) {
        let beats = |other: &Solved| Position::compare(heaps, other.position.heaps()).is_lt();
        let solved = || Solved { position: Position::labelled(heaps), value };
        if beats(&self.smallest) {
            let former = std::mem::replace(&mut self.smallest, solved());
            if former.value != value {
                self.dissenter = Some(former);
            }
        } else if value != self.smallest.value && self.dissenter.as_ref().is_none_or(beats) {
            self.dissenter = Some(solved());
        }
    }

    fn merge(&mut self, other: Self) {
        self.size += other.size;
        for solved in [other.smallest].into_iter().chain(other.dissenter) {
            self.consider(solved.position.heaps(), solved.value);
        }
    }
}

/// Each class has its slot in a [`Counter`], if it has one.
type Classes = HashMap<Box<[u8]>, (Class, Option<u16>)>;

impl Survey<'_> {
    /// Sorts the positions into the classes of `statistic`. Only the classes are kept in memory.
    pub fn separate(&self, statistic: &Function<'_>) -> Result<Separation, ConjectureError> {
        // An entry in its own table and in a merged one that is about to double, and two positions.
        let class_bytes = 5 * size_of::<(Box<[u8]>, (Class, Option<u16>))>()
            + 16 * self.search.board().heaps()
            + 64;
        let used = AtomicU64::new(0);
        let parts =
            self.scan(statistic, |part: &mut (Classes, Counter), reader, chunk, limits| {
                let (classes, counter) = part;
                let Some(left) = counter.count(reader, chunk, chunk.least_total(), limits)? else {
                    return Ok(());
                };
                let room = counter::room_beside(limits);
                let mut cursor = chunk.start.clone();
                let mut reached = 0;
                let mut key = Vec::new();
                let mut fits = true;
                reader.keys(chunk.start, &left, |at, numbers| {
                    cursor.advance((at - reached) as u64);
                    reached = at;
                    encode(numbers, &mut key);
                    let heaps = cursor.heaps();
                    let value = chunk.value(at);
                    let slot = counter.note(at, heaps.iter().sum());
                    if let Some((class, _)) = classes.get_mut(&key[..]) {
                        class.size += 1;
                        return class.consider(heaps, value);
                    }
                    let bytes = (class_bytes + key.len()) as u64;
                    fits &= used.fetch_add(bytes, Relaxed) + bytes <= room;
                    if fits {
                        classes.insert(key[..].into(), (Class::new(heaps, value), slot));
                    }
                })?;
                if fits { Ok(()) } else { Err(ConjectureError::TooManyClasses(limits.memory())) }
            })?;
        let complete = |(mut classes, counter): (Classes, Counter)| {
            for (class, slot) in classes.values_mut() {
                class.size += counter.counted(*slot).iter().sum::<u64>();
            }
            classes
        };
        let mut parts: Vec<Classes> = parts.into_iter().map(complete).collect();
        let limits = self.search.limits();
        // Merging into the largest part takes the least memory.
        parts.sort_by_key(Classes::len);
        let mut merged = parts.pop().unwrap_or_default();
        for part in parts {
            merge(&mut merged, part, &limits)?;
        }
        let mut classes: Vec<Class> = merged.into_values().map(|(class, _)| class).collect();
        sort(&mut classes, &limits)?;
        Ok(summarise(classes))
    }
}

/// Writes numbers in as few bytes as they need, so that different lists give different keys.
#[inline]
fn encode(numbers: &[i128], key: &mut Vec<u8>) {
    key.clear();
    for &number in numbers {
        let mut rest = (number << 1 ^ number >> 127).cast_unsigned();
        while rest >= 0x80 {
            key.push(rest.to_le_bytes()[0] | 0x80);
            rest >>= 7;
        }
        key.push(rest.to_le_bytes()[0]);
    }
}

fn merge(classes: &mut Classes, others: Classes, limits: &Limits<'_>) -> Result<(), Stop> {
    let meter = Meter::new(*limits);
    for (key, other) in others {
        meter.spend(1)?;
        match classes.get_mut(&key) {
            Some((class, _)) => class.merge(other.0),
            None => drop(classes.insert(key, other)),
        }
    }
    Ok(())
}

/// Sorts by the smallest positions, in halves so that it can be stopped.
fn sort(classes: &mut [Class], limits: &Limits<'_>) -> Result<(), Stop> {
    limits.check()?;
    let order = |a: &Class, b: &Class| a.smallest.position.cmp(&b.smallest.position);
    if classes.len() <= SORTED_AT_ONCE {
        classes.sort_unstable_by(order);
        return Ok(());
    }
    let (below, _, above) = classes.select_nth_unstable_by(classes.len() / 2, order);
    sort(below, limits)?;
    sort(above, limits)
}

fn summarise(classes: Vec<Class>) -> Separation {
    let pairs =
        || classes.iter().filter_map(|class| Some((&class.smallest, class.dissenter.as_ref()?)));
    Separation {
        positions: classes.iter().map(|class| class.size).sum(),
        split: pairs().count() as u64,
        singletons: classes.iter().filter(|class| class.size == 1).count() as u64,
        witness: (pairs().min_by_key(|(_, dissenter)| &dissenter.position))
            .map(|(smallest, dissenter)| (smallest.clone(), dissenter.clone())),
        classes,
    }
}
