//! The [walk](super::walk) for a game with a subtraction set.
//!
//! Here it matters which old heap each new one came from. So every way to have made the heaps that
//! are read so far is kept, and each option is still met once.

use std::{
    collections::{BTreeMap, BTreeSet, HashSet},
    iter,
};

use moore_rules::{Amounts, Game, Heap, Limits, Meter};

use super::walk::Paths;
use crate::error::Result;

/// A tree or a table takes up to this many times what it holds.
const SLACK: u64 = 4;

/// One way to have made the first heaps of an option.
#[derive(Clone, PartialEq, Eq, PartialOrd, Ord, Hash)]
struct Way {
    /// The old heaps that are still to be placed, ascending.
    unplaced: Vec<Heap>,
    touched: usize,
}

type Ways = BTreeSet<Way>;

/// Up to `most` losing options of `heaps`, in dictionary order, and whether those are all.
pub(super) fn losing_options(
    paths: &impl Paths,
    game: &Game,
    amounts: &Amounts,
    heaps: &[Heap],
    most: usize,
    limits: &Limits<'_>,
) -> Result<(Vec<Vec<Heap>>, bool)> {
    let mut walk = Walk {
        paths,
        amounts,
        counts: game.counts_from(heaps),
        heaps: heaps.len(),
        wanted: most.saturating_add(1),
        option: Vec::new(),
        found: Vec::new(),
        dead_ends: HashSet::new(),
        ways_held: 0,
        limits: *limits,
        meter: Meter::new(*limits),
    };
    walk.extend(0, Ways::from([Way { unplaced: heaps.to_vec(), touched: 0 }]))?;
    let is_complete = walk.found.len() <= most;
    walk.found.truncate(most);
    Ok((walk.found, is_complete))
}

struct Walk<'a, P> {
    paths: &'a P,
    amounts: &'a Amounts,
    counts: Vec<usize>,
    heaps: usize,
    wanted: usize,
    /// The heaps chosen so far.
    option: Vec<Heap>,
    found: Vec<Vec<Heap>>,
    /// Each by its node, its last heap and its ways.
    dead_ends: HashSet<(u32, Heap, Ways)>,
    /// The ways in memory. An option that was found counts as one.
    ways_held: usize,
    limits: Limits<'a>,
    meter: Meter<'a>,
}

impl<P: Paths> Walk<'_, P> {
    fn extend(&mut self, node: u32, ways: Ways) -> Result<()> {
        let level = self.option.len();
        if level == self.heaps {
            if self.paths.is_loss(node) {
                self.hold(1)?;
                self.found.push(self.option.clone());
            }
            return Ok(());
        }
        let floor = self.option.last().copied().unwrap_or(0);
        let state = (node, floor, ways);
        if self.dead_ends.contains(&state) {
            return Ok(());
        }
        let found_before = self.found.len();
        for (size, next) in self.next_heaps(floor, &state.2)? {
            let count = next.len();
            if self.found.len() < self.wanted {
                self.option.push(size);
                self.extend(self.paths.child(level, node, size - floor), next)?;
                self.option.pop();
            }
            self.ways_held -= count;
        }
        if self.found.len() == found_before {
            self.hold(state.2.len() + 1)?;
            self.dead_ends.insert(state);
        }
        Ok(())
    }

    /// Each size that the next heap can have, with the ways to have made it.
    fn next_heaps(&mut self, floor: Heap, ways: &Ways) -> Result<BTreeMap<Heap, Ways>> {
        let reach = self.amounts.largest();
        let mut next: BTreeMap<Heap, Ways> = BTreeMap::new();
        for way in ways {
            // No heap grows, so the least unplaced one bounds the next size.
            let sizes = floor..=way.unplaced[0];
            let in_reach = way.unplaced.partition_point(|heap| heap - way.unplaced[0] <= reach);
            for index in 0..in_reach {
                let old = way.unplaced[index];
                if index > 0 && way.unplaced[index - 1] == old {
                    continue;
                }
                for amount in iter::once(0).chain(self.amounts.up_to(old)) {
                    self.meter.spend(way.unplaced.len())?;
                    let touched = way.touched + usize::from(amount > 0);
                    let possible = touched..touched + way.unplaced.len();
                    let size = old - amount;
                    if sizes.contains(&size)
                        && self.counts.iter().any(|count| possible.contains(count))
                    {
                        let unplaced =
                            [&way.unplaced[..index], &way.unplaced[index + 1..]].concat();
                        let is_new =
                            next.entry(size).or_default().insert(Way { unplaced, touched });
                        self.hold(is_new.into())?;
                    }
                }
            }
        }
        Ok(next)
    }

    fn hold(&mut self, ways: usize) -> Result<()> {
        self.ways_held += ways;
        let bytes = SLACK * size_of::<Way>() as u64 + (2 * self.heaps * size_of::<Heap>()) as u64;
        self.limits.holding(SLACK * bytes * self.ways_held as u64)?;
        Ok(())
    }
}
