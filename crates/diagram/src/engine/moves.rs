//! The positions from which a set can be reached.
//!
//! A target has a smallest heap and a layer of other heaps. Before the move, the target's smallest
//! heap was either our smallest, or a larger one that fell past it. The other heaps are matched in
//! the same way, one level down.
//!
//! A *height* is the size from which some heaps are measured. It tells where the region ends, and
//! beyond that end an answer may lack members. No move leaves a region, so they are never missed.

use super::{
    algebra::Map,
    halt::Work,
    id::{Id, NOTHING},
    shelf::Operation,
    state::Engine,
};

/// What is made of the heaps that fall.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Fall {
    /// The ways, as part of a move that may touch smaller heaps too.
    Part,
    /// The set where they make a move of an allowed count.
    Move,
    /// The set where every heap falls.
    OfAll,
}

impl Engine<'_> {
    /// For positions whose smallest heap is `height`, and `drop` above that of the targets: how their
    /// other heaps can fall onto `layer`, which holds the other heaps of the targets.
    #[inline]
    pub(super) fn dropping(
        &mut self,
        fall: Fall,
        heaps: usize,
        layer: Id,
        drop: u32,
        height: u32,
    ) -> Work<Id> {
        if layer == NOTHING || heaps == 0 && !self.may_take(drop) {
            return Ok(NOTHING);
        }
        if heaps == 0 {
            return self.count_the_lowest(fall, heaps, layer);
        }
        let operation = match fall {
            Fall::Part => Operation::FromAbove,
            Fall::Move => Operation::MoveFromAbove,
            Fall::OfAll => Operation::AllFromAbove,
        };
        let key = operation.key(layer, self.telling(heaps, height) * (self.cap + 1) + drop);
        self.remembered(heaps, key, |engine| {
            engine.dropping_afresh(fall, heaps, layer, drop, height)
        })
    }

    fn dropping_afresh(
        &mut self,
        fall: Fall,
        heaps: usize,
        layer: Id,
        drop: u32,
        height: u32,
    ) -> Work<Id> {
        let others = heaps - 1;
        let rest = self.reach(fall == Fall::OfAll, heaps, layer, height - drop)?;
        let rest = self.span(heaps, rest);
        // If a larger heap falls to the new floor, our smallest joins the rest, `drop` above that floor.
        let with_smallest = self.edge(heaps, rest.edge(drop));
        let highest = if with_smallest == NOTHING { 0 } else { self.cap - drop };
        let prefix = rest.prefix.saturating_sub(drop).max(highest + 1);
        let smallest_may_fall = self.may_take(drop);
        self.build_in_region(heaps, height, prefix, rest.period, |engine, gap| {
            let mut ways =
                if smallest_may_fall { engine.edge(heaps, rest.edge(gap + drop)) } else { NOTHING };
            for fallen in gap.max(1)..=highest {
                engine.meter.spend(1)?;
                if engine.may_take(fallen + drop) {
                    let more = engine.child_with_heap(others, with_smallest, fallen, gap)?;
                    ways = engine.unite(others, ways, more)?;
                }
            }
            engine.count_the_lowest(fall, others, ways)
        })
    }

    /// The height, if the answer for so many heaps depends on it, and else 0.
    #[inline]
    fn telling(&self, heaps: usize, height: u32) -> u32 {
        if self.bounds[heaps].is_some() { height } else { 0 }
    }

    /// [`Engine::build`], but where that is less work, with no members past the bound on the first heap.
    #[inline]
    fn build_in_region(
        &mut self,
        heaps: usize,
        height: u32,
        prefix: u32,
        period: u32,
        mut child: impl FnMut(&mut Self, u32) -> Work<Id>,
    ) -> Work<Id> {
        let inside = self.bounds[heaps].map_or(u64::MAX, |bound| (bound + 1 - height).into());
        let (prefix, period) = (u64::from(prefix), u64::from(period));
        let (prefix, period) =
            if inside < prefix + period { (inside, 1) } else { (prefix, period) };
        self.build(heaps, prefix, period, |engine, gap| {
            if u64::from(gap) < inside { child(engine, gap) } else { Ok(NOTHING) }
        })
    }

    /// Counts the heap that falls to the new floor.
    #[inline]
    fn count_the_lowest(&mut self, fall: Fall, heaps: usize, ways: Id) -> Work<Id> {
        match fall {
            Fall::Part => self.map(Map::OneMore, heaps, ways),
            Fall::Move => self.map(Map::Finish, heaps, ways),
            Fall::OfAll => Ok(ways),
        }
    }

    /// For an amount from 1 to the cap.
    #[inline]
    fn may_take(&self, amount: u32) -> bool {
        self.game.take().is_none() || self.game.may_take(amount.into())
    }

    /// The ways to lower any heaps, or none, onto a member of `targets`. Or else the set where
    /// lowering all of them gets there.
    #[inline]
    fn reach(&mut self, by_all: bool, heaps: usize, targets: Id, height: u32) -> Work<Id> {
        if heaps == 0 || targets == NOTHING {
            return Ok(targets);
        }
        let operation = if by_all { Operation::ReachByAll } else { Operation::Reach };
        self.remembered(heaps, operation.key(targets, self.telling(heaps, height)), |engine| {
            engine.reach_afresh(by_all, heaps, targets, height)
        })
    }

    fn reach_afresh(&mut self, by_all: bool, heaps: usize, targets: Id, height: u32) -> Work<Id> {
        let span = self.span(heaps, targets);
        let others = heaps - 1;
        let fall = if by_all { Fall::OfAll } else { Fall::Part };
        self.build_in_region(
            heaps,
            height,
            span.prefix + self.cap,
            span.period,
            |engine, smallest| {
                let height = height.saturating_add(smallest);
                let if_kept =
                    if by_all { NOTHING } else { engine.edge(heaps, span.edge(smallest)) };
                let mut ways = engine.reach(by_all, others, if_kept, height)?;
                for drop in 1..=engine.cap.min(smallest) {
                    engine.meter.spend(1)?;
                    let layer = engine.edge(heaps, span.edge(smallest - drop));
                    let more = engine.dropping(fall, others, layer, drop, height)?;
                    ways = engine.unite(others, ways, more)?;
                }
                Ok(ways)
            },
        )
    }

    /// A function of one more heap: where some heap is `size`, `node` of the others.
    fn with_heap(&mut self, heaps: usize, node: Id, size: u32) -> Work<Id> {
        if node == NOTHING {
            return Ok(NOTHING);
        }
        self.remembered(heaps, Operation::WithHeap.key(node, size), |engine| {
            engine.build(heaps + 1, (size + 1).into(), 1, |engine, gap| {
                engine.child_with_heap(heaps, node, size, gap)
            })
        })
    }

    /// The child of [`Engine::with_heap`] for one gap.
    fn child_with_heap(&mut self, heaps: usize, node: Id, size: u32, gap: u32) -> Work<Id> {
        if gap == size {
            self.raised(heaps, node, size)
        } else if gap < size && heaps > 0 {
            let child = self.edge(heaps, self.span(heaps, node).edge(gap));
            self.with_heap(heaps - 1, child, size - gap)
        } else {
            Ok(NOTHING)
        }
    }

    /// The same function, read from a floor that is higher by `rise`.
    fn raised(&mut self, heaps: usize, node: Id, rise: u32) -> Work<Id> {
        if heaps == 0 || node == NOTHING {
            return Ok(node);
        }
        self.remembered(heaps, Operation::Raised.key(node, rise), |engine| {
            let span = engine.span(heaps, node);
            engine.build(
                heaps,
                span.prefix.saturating_sub(rise).into(),
                span.period.into(),
                |engine, gap| Ok(engine.edge(heaps, span.edge(gap + rise))),
            )
        })
    }
}
