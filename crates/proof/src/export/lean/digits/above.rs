//! With no cap, finds the automaton of the positions from which one heap can fall into a set.
//!
//! The set is a union, with a part for each choice of the later heaps that a move lowers. Lowering the
//! union would take a great many subsets of states, and lowering each part takes few.

use std::rc::Rc;

use foldhash::HashMap;
use moore_rules::Meter;

use super::automaton::{Automaton, too_many_states};
use crate::{export::lean::error::Result, heap_automaton::Reader};

/// A set of numbers of heaps, as bits.
pub(super) type Counts = u128;

/// A set of heaps, as bits.
type Heaps = u64;

pub(super) struct Above<'m> {
    heaps: usize,
    /// The positions from which lowering just these heaps leads to the target.
    known: HashMap<Heaps, Rc<Reader>>,
    meter: &'m Meter<'m>,
}

impl<'m> Above<'m> {
    pub(super) fn new(target: &Automaton, meter: &'m Meter<'m>) -> Result<Self> {
        let known = [(0, Rc::new(target.reader(meter)?))].into_iter().collect();
        Ok(Self { heaps: target.heaps(), known, meter })
    }

    /// The positions of `set`, and those from which lowering `heap` leads into it. `set` has those that
    /// reach the target by lowering one of `counts` of the later heaps.
    pub(super) fn or_equal(
        &mut self,
        set: &Automaton,
        heap: usize,
        counts: Counts,
    ) -> Result<Automaton> {
        let mut gathered = set.reader(self.meter)?;
        let mut open = vec![(1 << heap, heap + 1, counts)];
        while let Some((lowered, first, counts)) = open.pop() {
            self.meter.spend(1)?;
            if counts % 2 == 1 {
                let part = self.lowering(lowered)?;
                gathered = gathered.union(&part, self.meter).map_err(too_many_states)?;
            }
            for next in first..self.heaps {
                let fewer = counts / 2 % (1 << (self.heaps - next));
                open.extend((fewer != 0).then_some((lowered | 1 << next, next + 1, fewer)));
            }
        }
        Automaton::of_reader(self.heaps, &gathered)
    }

    fn lowering(&mut self, lowered: Heaps) -> Result<Rc<Reader>> {
        if let Some(known) = self.known.get(&lowered) {
            return Ok(known.clone());
        }
        let last = lowered.ilog2();
        let above = self.lowering(lowered ^ 1 << last)?.above_along(last as usize, self.meter);
        let above = Rc::new(above.map_err(too_many_states)?);
        self.meter.keep(above.bytes())?;
        self.known.insert(lowered, above.clone());
        Ok(above)
    }
}
