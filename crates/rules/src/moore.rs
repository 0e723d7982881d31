//! Moore's game. It shares no code with the capped games, so that their agreement is evidence.
//!
//! Cancel what a position and an option have in common. What is left is at most `k` old sizes and
//! as many new ones, with no size on both sides, the j-th new size below the j-th old one. Each
//! option has exactly one such description, so listing the descriptions lists each option once.

use std::ops::ControlFlow;

use crate::{
    Heap, RulesError, Ruleset,
    ruleset::{Visit, visit_all},
};

/// Moore's Nim: take any positive amount from each of 1 to `k` heaps.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
pub struct Moore {
    heaps_per_move: u64,
}

impl Moore {
    /// The game with `k = heaps_per_move`, which must be positive.
    pub fn new(heaps_per_move: u64) -> Result<Self, RulesError> {
        if heaps_per_move == 0 {
            return Err(RulesError::ZeroHeapsPerMove);
        }
        Ok(Self { heaps_per_move })
    }

    /// The most heaps that a move touches.
    pub fn heaps_per_move(&self) -> u64 {
        self.heaps_per_move
    }
}

impl Ruleset for Moore {
    fn for_each_option(&self, heaps: &[Heap], visit: &mut dyn FnMut(&[Heap])) {
        visit_all(self, heaps, visit);
    }

    fn try_for_each_option(&self, heaps: &[Heap], visit: Visit<'_>) -> ControlFlow<()> {
        let mut walk = Walk { option: heaps.to_vec(), old_sizes: Vec::new(), visit };
        walk.lower_one_more(0, 0, self.heaps_per_move)
    }
}

struct Walk<'a> {
    /// Always ascending. A lowered heap passes only those before it, so the rest keep their places.
    option: Vec<Heap>,
    old_sizes: Vec<Heap>,
    visit: Visit<'a>,
}

impl Walk<'_> {
    fn lower_one_more(
        &mut self,
        first: usize,
        least_size: Heap,
        heaps_left: u64,
    ) -> ControlFlow<()> {
        for index in first..self.option.len() {
            let old = self.option[index];
            if index > first && self.option[index - 1] == old {
                continue;
            }
            // The heap drops to the least size, and climbs back to its own size and place.
            let mut place = index;
            while place > 0 && self.option[place - 1] > least_size {
                self.option.swap(place - 1, place);
                place -= 1;
            }
            // Old sizes chosen later are larger than any new size so far, so only earlier ones clash.
            self.old_sizes.push(old);
            for new in least_size..=old {
                while place < index && self.option[place + 1] < new {
                    self.option[place] = self.option[place + 1];
                    place += 1;
                }
                self.option[place] = new;
                if self.old_sizes.contains(&new) {
                    continue;
                }
                (self.visit)(&self.option)?;
                if heaps_left > 1 && index + 1 < self.option.len() {
                    self.lower_one_more(index + 1, new, heaps_left - 1)?;
                }
            }
            self.old_sizes.pop();
        }
        ControlFlow::Continue(())
    }
}
