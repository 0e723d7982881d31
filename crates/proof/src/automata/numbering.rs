//! Numbers states in the order in which they are met, and so finds all that can be reached.
//!
//! Each state is stored once, and is always compared in full.

use std::hash::{BuildHasher, Hash};

use foldhash::fast::RandomState;
use hashbrown::HashTable;
use moore_rules::{Meter, Stop};

use super::{
    lists::{Letter, Lists, State, narrow},
    table::Table,
};
use crate::error::{ProofError, Reason};

/// No numbering has more states, so that their transitions too are numbered in 32 bits.
const MAX_STATES: usize = 1 << 28;

/// What it costs to look for a state.
const STEPS_PER_LOOK_UP: usize = 4;

/// A list costs one step more for so many members.
const MEMBERS_PER_STEP: usize = 16;

/// What a state takes in a hash table that is doubling.
const BYTES_PER_ENTRY: usize = 32;

/// Why a numbering takes no more states.
#[derive(Debug)]
pub(crate) enum Excess {
    /// It has as many as it may.
    States,
    Stopped(Stop),
}

impl Excess {
    /// As an error of the caller's, who says what too many states mean.
    pub(crate) fn or<E: From<Stop>>(self, too_many: E) -> E {
        match self {
            Self::States => too_many,
            Self::Stopped(stop) => stop.into(),
        }
    }
}

impl From<Stop> for Excess {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}

impl From<Excess> for ProofError {
    fn from(excess: Excess) -> Self {
        excess.or(Reason::AutomatonTooLarge.into())
    }
}

/// The hash table of a numbering, and the memory that it keeps until it is dropped.
struct Index<'m> {
    /// 32 bits of each state's hash, so that growing reads no state, and its number.
    entries: HashTable<(u32, u32)>,
    hasher: RandomState,
    most: usize,
    meter: &'m Meter<'m>,
    kept: usize,
}

impl<'m> Index<'m> {
    fn new(most: usize, meter: &'m Meter<'m>) -> Self {
        let most = most.min(MAX_STATES);
        Self { entries: HashTable::new(), hasher: RandomState::default(), most, meter, kept: 0 }
    }

    #[inline]
    fn tag(&self, state: impl Hash) -> u32 {
        (self.hasher.hash_one(state) >> 32) as u32
    }

    /// The table reads both ends of a hash.
    #[inline]
    fn hash(tag: u32) -> u64 {
        u64::from(tag) << 32 | u64::from(tag)
    }

    #[inline]
    fn find(&self, tag: u32, is_it: impl Fn(State) -> bool) -> Option<State> {
        let is_match = |&(other, number): &(u32, u32)| other == tag && is_it(number as usize);
        self.entries.find(Self::hash(tag), is_match).map(|&(_, number)| number as usize)
    }

    /// The number of a new state, which points to `bytes`.
    fn add(&mut self, tag: u32, bytes: usize) -> Result<State, Excess> {
        let number = self.entries.len();
        if number == self.most {
            return Err(Excess::States);
        }
        self.meter.keep(BYTES_PER_ENTRY + bytes)?;
        self.kept += BYTES_PER_ENTRY + bytes;
        let entry = (tag, narrow(number));
        self.entries.insert_unique(Self::hash(tag), entry, |&(tag, _)| Self::hash(tag));
        Ok(number)
    }

    #[inline]
    fn reserve<T>(&mut self, list: &mut Vec<T>, more: usize) -> Result<(), Excess> {
        let before = self.meter.kept();
        self.meter.reserve(list, more)?;
        self.kept += self.meter.kept() - before;
        Ok(())
    }
}

impl Drop for Index<'_> {
    fn drop(&mut self) {
        self.meter.release(self.kept);
    }
}

/// Numbers values of any type.
pub(crate) struct Numbering<'m, T> {
    items: Vec<T>,
    index: Index<'m>,
    bytes_behind: fn(&T) -> usize,
}

impl<'m, T: Eq + Hash> Numbering<'m, T> {
    /// It takes at most `most` items.
    pub(crate) fn new(most: usize, meter: &'m Meter<'m>) -> Self {
        Self { items: Vec::new(), index: Index::new(most, meter), bytes_behind: |_| 0 }
    }

    /// Counts also the memory that each item points to.
    pub(crate) fn counting(self, bytes_behind: fn(&T) -> usize) -> Self {
        Self { bytes_behind, ..self }
    }

    #[inline]
    pub(crate) fn number(&mut self, item: T) -> Result<State, Excess> {
        self.index.meter.spend(STEPS_PER_LOOK_UP)?;
        let tag = self.index.tag(&item);
        if let Some(number) = self.index.find(tag, |number| self.items[number] == item) {
            return Ok(number);
        }
        self.index.reserve(&mut self.items, 1)?;
        let number = self.index.add(tag, (self.bytes_behind)(&item))?;
        self.items.push(item);
        Ok(number)
    }

    pub(crate) fn items(&self) -> &[T] {
        &self.items
    }

    /// The items, whose memory is no longer counted.
    pub(crate) fn into_items(self) -> Vec<T> {
        self.items
    }

    /// Numbers all states that `step` reaches from those so far, nearest first, and gives their table.
    pub(crate) fn explore<E: From<Excess>>(
        &mut self,
        letters: usize,
        step: impl FnMut(&T, Letter) -> Result<T, E>,
    ) -> Result<Table, E> {
        self.explore_until(letters, step, |_| false)
    }

    /// The same, but the table ends just before the row of the first goal, if there is one.
    pub(crate) fn explore_until<E: From<Excess>>(
        &mut self,
        letters: usize,
        mut step: impl FnMut(&T, Letter) -> Result<T, E>,
        is_goal: impl Fn(&T) -> bool,
    ) -> Result<Table, E> {
        let mut next = Vec::new();
        let mut state = 0;
        while self.items.get(state).is_some_and(|item| !is_goal(item)) {
            self.index.reserve(&mut next, letters)?;
            for letter in 0..letters {
                let after = step(&self.items[state], letter)?;
                next.push(narrow(self.number(after)?));
            }
            state += 1;
        }
        Ok(Table { letters, next })
    }
}

/// Numbers lists of states, such as sets and long tuples, with no allocation for each.
pub(crate) struct ListNumbering<'m, Member = u32> {
    lists: Lists<Member>,
    index: Index<'m>,
}

impl<'m, Member: Copy + Eq + Hash> ListNumbering<'m, Member> {
    /// It takes at most `most` lists.
    pub(crate) fn new(most: usize, meter: &'m Meter<'m>) -> Self {
        Self { lists: Lists::new(), index: Index::new(most, meter) }
    }

    pub(crate) fn number(&mut self, list: &[Member]) -> Result<State, Excess> {
        self.index.meter.spend(STEPS_PER_LOOK_UP + list.len() / MEMBERS_PER_STEP)?;
        let tag = self.index.tag(list);
        if let Some(number) = self.index.find(tag, |number| self.lists[number] == *list) {
            return Ok(number);
        }
        if u32::try_from(self.lists.members.len() + list.len()).is_err() {
            return Err(Excess::States);
        }
        self.index.reserve(&mut self.lists.members, list.len())?;
        self.index.reserve(&mut self.lists.starts, 1)?;
        let number = self.index.add(tag, 0)?;
        self.lists.push(list);
        Ok(number)
    }

    pub(crate) fn list(&self, number: State) -> &[Member] {
        &self.lists[number]
    }

    pub(crate) fn lists(&self) -> impl ExactSizeIterator<Item = &[Member]> {
        (0..self.lists.len()).map(|number| &self.lists[number])
    }

    /// As [`Numbering::explore`]. `step` writes the next list into an empty one.
    pub(crate) fn explore(
        &mut self,
        letters: usize,
        step: impl FnMut(&[Member], Letter, &mut Vec<Member>) -> Result<(), Stop>,
    ) -> Result<Table, Excess> {
        self.explore_until(letters, step, |_| false)
    }

    /// As [`Numbering::explore_until`].
    pub(crate) fn explore_until(
        &mut self,
        letters: usize,
        mut step: impl FnMut(&[Member], Letter, &mut Vec<Member>) -> Result<(), Stop>,
        is_goal: impl Fn(&[Member]) -> bool,
    ) -> Result<Table, Excess> {
        let mut next = Vec::new();
        let mut after = Vec::new();
        let mut state = 0;
        while state < self.lists.len() && !is_goal(&self.lists[state]) {
            self.index.reserve(&mut next, letters)?;
            for letter in 0..letters {
                after.clear();
                step(&self.lists[state], letter, &mut after)?;
                next.push(narrow(self.number(&after)?));
            }
            state += 1;
        }
        Ok(Table { letters, next })
    }
}

/// The number of each of `items`, as a label, and the distinct ones.
pub(crate) fn numbered<T: Eq + Hash>(
    items: impl ExactSizeIterator<Item = T>,
    mut distinct: Numbering<'_, T>,
) -> Result<(Vec<u32>, Vec<T>), Excess> {
    let mut labels = Vec::new();
    distinct.index.reserve(&mut labels, items.len())?;
    for item in items {
        labels.push(narrow(distinct.number(item)?));
    }
    Ok((labels, distinct.into_items()))
}

/// Runs `factors` side by side from the `tuples` so far, as [`Numbering::explore_until`] does.
pub(crate) fn product<const N: usize>(
    factors: [&Table; N],
    tuples: &mut Numbering<'_, [u32; N]>,
    is_goal: &dyn Fn(&[u32; N]) -> bool,
) -> Result<Table, Excess> {
    let step = |tuple: &[u32; N], letter| {
        Ok(std::array::from_fn(|at| narrow(factors[at].after(tuple[at] as usize, letter))))
    };
    tuples.explore_until(factors[0].letters, step, is_goal)
}
