//! The sets from which the recursion starts.

use moore_rules::Heap;

use super::{
    Engine, Id, MEMBER, NOTHING,
    meter::{Halt, Work},
};

impl Engine<'_> {
    /// The positions outside the region.
    pub(super) fn outside(&mut self) -> Work<Id> {
        let Some(&(last, _)) = self.region.bounds().last() else { return Ok(NOTHING) };
        // Row by row from the last bounded heap down: for each floor, the heaps above it that are outside.
        let floors = |engine: &Self, index: usize| {
            index.checked_sub(1).and_then(|below| engine.region.bound(below)).unwrap_or(0)
        };
        let base = self.stack.len();
        for index in (0..=last).rev() {
            let bound = self.region.bound(index).ok_or(Halt)?;
            let highest_floor = floors(self, index);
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

    /// The positions with no move: too few of their heaps have a counter.
    pub(super) fn stuck(&mut self) -> Work<Id> {
        let fewest = self.game.counts(self.heaps).first().copied().unwrap_or(usize::MAX);
        let mut stuck = MEMBER;
        for heaps in fewest..=self.heaps {
            stuck = self.build(heaps, 1, 1, |_, gap| Ok(if gap == 0 { stuck } else { NOTHING }))?;
        }
        Ok(stuck)
    }
}
