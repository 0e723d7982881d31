//! Looks for a word at which a test fails, in an automaton that is built as it is walked.

use std::{cmp::Reverse, collections::BinaryHeap, hash::Hash};

use moore_rules::{Heap, Meter, Order, Position};

use super::reader::spelled_by;
use crate::{
    ProofError, Reason,
    automata::{Letter, ListNumbering, State},
};

/// What a prefix takes in a queue that is doubling, apart from its heaps.
const BYTES_PER_PREFIX: usize = 3 * size_of::<Prefix>() + 16;

/// Which failure is to be named.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Wanted {
    /// That with the first of the shortest words.
    Nearest,
    /// That with the least total, and of those the first by its heaps.
    Smallest,
}

pub(crate) struct Findings {
    /// How many states were built.
    pub states: u64,
    pub failure: Option<Failure>,
}

pub(crate) struct Failure {
    pub position: Position,
    /// The value that it ought to have.
    pub due: u32,
}

/// An automaton whose states are lists.
pub(crate) struct Walk<'a, Member, Step, Fault> {
    pub order: Order,
    pub heaps: usize,
    pub start: &'a [Member],
    /// Writes the state after a digit into an empty list.
    pub step: Step,
    /// Gives the value that is due, if the state is between columns and fails.
    pub fault: Fault,
}

/// The beginning of a word. The order is that of the positions, and no digit makes a prefix smaller.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Prefix {
    total: u128,
    heaps: Box<[u128]>,
    /// The heap whose digit comes next.
    heap: usize,
    state: State,
}

impl<Member, Step, Fault> Walk<'_, Member, Step, Fault>
where
    Member: Copy + Eq + Hash,
    Step: Fn(&[Member], Letter, &mut Vec<Member>),
    Fault: Fn(&[Member]) -> Option<u32>,
{
    pub(crate) fn search(&self, wanted: Wanted, meter: &Meter<'_>) -> Result<Findings, ProofError> {
        let mut lists = ListNumbering::new(usize::MAX, meter);
        lists.number(self.start)?;
        let step = |list: &[Member], digit, next: &mut Vec<Member>| {
            (self.step)(list, digit, next);
            Ok(())
        };
        let table = lists.explore_until(2, step, |list| (self.fault)(list).is_some())?;
        let states = lists.lists().len() as u64;
        let Some(due) = lists.lists().nth(table.len()).and_then(&self.fault) else {
            return Ok(Findings { states, failure: None });
        };
        let failure = match wanted {
            Wanted::Smallest => self.smallest_failure(lists, meter)?,
            Wanted::Nearest => spelled_by(&table.shortest_words(&[table.len()])[0], self.heaps)
                .map(|heaps| Failure { position: self.order.position(heaps), due }),
        };
        Ok(Findings { states, failure: Some(failure.ok_or(Reason::FailsPast64Bits)?) })
    }

    /// Dijkstra's search: of two prefixes that reach one state, the smaller stays so whatever digits
    /// follow. It gives `None` if a heap of the smallest failure passes 64 bits.
    fn smallest_failure(
        &self,
        mut lists: ListNumbering<'_, Member>,
        meter: &Meter<'_>,
    ) -> Result<Option<Failure>, ProofError> {
        let last = self.heaps - 1;
        let prefix_bytes = BYTES_PER_PREFIX + self.heaps * size_of::<u128>();
        let empty = Prefix { total: 0, heaps: vec![0; self.heaps].into(), heap: last, state: 0 };
        let mut queue = BinaryHeap::from([Reverse(empty)]);
        let mut is_settled: Vec<bool> = Vec::new();
        let mut next = Vec::new();
        while let Some(Reverse(prefix)) = queue.pop() {
            meter.spend(self.heaps)?;
            meter.room_for(queue.len() * prefix_bytes + 2 * is_settled.len())?;
            is_settled.resize(lists.lists().len(), false);
            if std::mem::replace(&mut is_settled[prefix.state], true) {
                continue;
            }
            if prefix.total > u128::from(Heap::MAX) * self.heaps as u128 {
                break;
            }
            if let Some(due) = (self.fault)(lists.list(prefix.state)) {
                let heaps = prefix.heaps.iter().map(|&heap| Heap::try_from(heap).ok());
                let heaps: Option<Vec<Heap>> = heaps.collect();
                return Ok(heaps.map(|heaps| Failure { position: self.order.position(heaps), due }));
            }
            for digit in 0..2 {
                next.clear();
                (self.step)(lists.list(prefix.state), digit, &mut next);
                let state = lists.number(&next)?;
                if is_settled.get(state) != Some(&true) {
                    queue.push(Reverse(prefix.after(digit, state)));
                }
            }
        }
        Ok(None)
    }
}

impl Prefix {
    fn after(&self, digit: Letter, state: State) -> Self {
        let last = self.heaps.len() - 1;
        let shift = u32::from(self.heap == last);
        let mut heaps: Box<[u128]> = self.heaps.iter().map(|heap| heap << shift).collect();
        heaps[self.heap] += digit as u128;
        let heap = self.heap.checked_sub(1).unwrap_or(last);
        Self { total: heaps.iter().sum(), heaps, heap, state }
    }
}
