//! The sets from which the recursion starts.

use moore_rules::{Heap, Region};

use super::{
    algebra::Map,
    halt::{Halt, Work},
    id::{Id, MEMBER, NOTHING},
    state::Engine,
};

impl Engine<'_> {
    /// The positions outside a region.
    pub(super) fn outside(&mut self, region: &Region) -> Work<Id> {
        let Some(&(last, _)) = region.bounds().last() else { return Ok(NOTHING) };
        // Row by row from the last bounded heap down: for each floor, the heaps above it that are outside.
        let floors =
            |index: usize| index.checked_sub(1).and_then(|below| region.bound(below)).unwrap_or(0);
        let base = self.stack.len();
        for index in (0..=last).rev() {
            let bound = region.bound(index).ok_or(Halt)?;
            let highest_floor = floors(index);
            self.meter.afford(highest_floor.saturating_mul(bound / 2))?;
            let row = self.stack.len();
            for floor in 0..=highest_floor {
                let node = self.build(
                    self.heaps - index,
                    (bound - floor).saturating_add(1),
                    1,
                    |engine, gap| {
                        let heap = floor + Heap::from(gap);
                        Ok(match usize::try_from(heap) {
                            Ok(_) if heap <= bound && index == last => NOTHING,
                            Ok(size) if heap <= bound => engine.stack[base + size],
                            _ => MEMBER,
                        })
                    },
                )?;
                self.meter.reserve(&mut self.stack, 1)?;
                self.stack.push(node);
            }
            self.stack.drain(base..row);
        }
        self.stack.pop().ok_or(Halt)
    }

    /// The positions with no move: too few of their heaps are large enough to lower.
    pub(super) fn stuck(&mut self) -> Work<Id> {
        // The cap is below the least amount only if no heap of the region reaches that.
        let least = self.game.least_amount().min(Heap::from(self.cap) + 1);
        let mut movable = match self.game.counts(self.heaps).first() {
            Some(fewest) => {
                self.outside(&Region::all().with_bound(self.heaps - fewest, least - 1))?
            }
            None => NOTHING,
        };
        if self.game.may_touch_all() {
            let all_large = self.all_empty_or_at_least(least)?;
            movable = self.unite(self.heaps, movable, all_large)?;
        }
        self.map(Map::Complement, self.heaps, movable)
    }

    /// The positions that have a counter, and in which each heap with one has at least `least`.
    fn all_empty_or_at_least(&mut self, least: Heap) -> Work<Id> {
        let mut set = NOTHING;
        for heaps in 1..=self.heaps {
            set = self.build(heaps, least, 1, |_, gap| {
                Ok(match Heap::from(gap) {
                    0 => set,
                    smallest if smallest < least => NOTHING,
                    _ => MEMBER,
                })
            })?;
        }
        Ok(set)
    }
}
