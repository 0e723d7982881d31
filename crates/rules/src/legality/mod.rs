//! Whether one position is an option of another, decided without a move generator.
//!
//! A move removes some old sizes and makes as many new ones, and pairing both in ascending order is
//! legal if any pairing is. The sizes that differ between the two positions must take part. A size
//! that they share may take part too, as a *relay*: one heap drops onto it while the heap of that
//! size drops further. A relay touches one more heap and shortens a drop, so it never breaks the
//! cap. Hence: add the fewest relays that meet the cap, then more until the count is allowed.

mod matching;
mod take;

use std::fmt;

pub use self::take::Take;
use crate::{Game, Heap, Position, Ruleset};

/// A legal move. It reads as `take 2 from 7, 1 from 4`, or on labelled heaps as `take 2 from x[0]`.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub struct Move(Vec<Take>);

impl Move {
    /// What is taken from each heap touched, largest heap first, or in the order of the labels.
    pub fn takes(&self) -> &[Take] {
        &self.0
    }

    /// What is taken from each of `heaps`, which may be in any order, or `None` if the move is not
    /// from those. Of equal heaps, the first are lowered.
    pub fn amounts_for(&self, heaps: &[Heap]) -> Option<Vec<Heap>> {
        let mut amounts = vec![0; heaps.len()];
        for take in &self.0 {
            let is_free = |&index: &usize| heaps[index] == take.from && amounts[index] == 0;
            let index = (0..heaps.len())
                .filter(|&index| take.heap.is_none_or(|heap| heap == index))
                .find(is_free)?;
            amounts[index] = take.amount;
        }
        Some(amounts)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let take = |take: &Take| match take.heap {
            Some(heap) => format!("{} from x[{heap}]", take.amount),
            None => format!("{} from {}", take.amount, take.from),
        };
        let takes: Vec<String> = self.0.iter().map(take).collect();
        f.pad(&format!("take {}", takes.join(", ")))
    }
}

impl Game {
    /// A move from `from` to `to` that touches as few heaps as any, or `None` if there is none.
    ///
    /// The cost does not depend on the sizes of the heaps.
    pub fn find_move(&self, from: &Position, to: &Position) -> Option<Move> {
        let before = from.heaps();
        let after = to.heaps();
        if before.len() != after.len() || before.iter().zip(after).any(|(old, new)| new > old) {
            return None;
        }
        if !self.is_by_counts() {
            return self.move_by_difference(from, to);
        }
        let mut pairing = Pairing::new(before, after);
        let counts = self.counts_from(before);
        if let Some(amounts) = self.take() {
            let mut enough = counts.into_iter().filter(|&count| count >= pairing.old_sizes.len());
            return enough
                .find_map(|count| matching::takes(before, after, amounts, count))
                .map(Move);
        }
        let cap = self.cap().unwrap_or(Heap::MAX);
        // The highest drop that is too long is relayed as low as the cap allows, which serves the
        // drops below it best.
        while let Some(take) = pairing.takes().find(|take| take.amount > cap) {
            pairing.relay(take.from - cap..take.from)?;
        }
        let count = counts.into_iter().find(|&count| count >= pairing.old_sizes.len())?;
        while pairing.old_sizes.len() < count {
            let takes: Vec<Take> = pairing.takes().collect();
            // A relay needs a drop that passes strictly over it.
            takes.iter().find_map(|take| pairing.relay(take.from - take.amount + 1..take.from))?;
        }
        Some(Move(pairing.takes().collect()))
    }

    /// The move that lowers each heap of `from` to its fellow in `to`, which is nowhere larger. Only
    /// a user's ruleset must list its options for this.
    fn move_by_difference(&self, from: &Position, to: &Position) -> Option<Move> {
        let amounts: Vec<Heap> =
            from.heaps().iter().zip(to.heaps()).map(|(old, new)| old - new).collect();
        let is_legal = match self.patterns() {
            Some(patterns) => patterns.allows(&amounts),
            None => self.options(from).contains(to),
        };
        let take = |(index, (&from, amount))| Take {
            from,
            amount,
            heap: self.is_labelled().then_some(index),
        };
        let takes = from.heaps().iter().zip(amounts).enumerate().map(take);
        is_legal.then(|| Move(takes.filter(|take| take.amount > 0).collect()))
    }
}

/// The sizes that a move removes, makes and leaves alone, each ascending.
struct Pairing {
    old_sizes: Vec<Heap>,
    new_sizes: Vec<Heap>,
    untouched: Vec<Heap>,
}

impl Pairing {
    fn new(before: &[Heap], after: &[Heap]) -> Self {
        let mut pairing =
            Self { old_sizes: Vec::new(), new_sizes: after.to_vec(), untouched: Vec::new() };
        for &size in before {
            match pairing.new_sizes.binary_search(&size) {
                Ok(twin) => pairing.untouched.push(pairing.new_sizes.remove(twin)),
                Err(_) => pairing.old_sizes.push(size),
            }
        }
        pairing
    }

    fn takes(&self) -> impl Iterator<Item = Take> + use<> {
        let pairs = self.old_sizes.clone().into_iter().zip(self.new_sizes.clone());
        pairs.rev().map(|(from, to)| Take { from, amount: from - to, heap: None })
    }

    /// Makes a relay of the smallest untouched heap with a size in `sizes`.
    fn relay(&mut self, sizes: std::ops::Range<Heap>) -> Option<()> {
        let index = self.untouched.iter().position(|size| sizes.contains(size))?;
        let size = self.untouched.remove(index);
        for side in [&mut self.old_sizes, &mut self.new_sizes] {
            side.insert(side.partition_point(|&other| other < size), size);
        }
        Some(())
    }
}
