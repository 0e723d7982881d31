//! The positions from which a set can be reached.
//!
//! A target has a smallest heap and a layer of other heaps. Before the move, the target's smallest
//! heap was either our smallest, or a larger one that fell past it. The other heaps are matched in
//! the same way, one level down.

use super::{Engine, Id, NOTHING, algebra::Map, meter::Work, shelf::Operation};

impl Engine<'_> {
    /// For positions whose smallest heap is `drop` above that of the targets: the set of their other
    /// heaps from which a move reaches `layer`, which holds the other heaps of the targets.
    #[inline]
    pub(super) fn moves_to(&mut self, heaps: usize, layer: Id, drop: u32) -> Work<Id> {
        self.dropping(Map::Finish, Operation::MoveFromAbove, heaps, layer, drop)
    }

    /// The ways to lower any heaps, or none, onto a member of `targets`.
    #[inline]
    fn reach(&mut self, heaps: usize, targets: Id) -> Work<Id> {
        if heaps == 0 || targets == NOTHING {
            return Ok(targets);
        }
        self.remembered(heaps, Operation::Reach.key(targets, 0), |engine| {
            engine.reach_afresh(heaps, targets)
        })
    }

    fn reach_afresh(&mut self, heaps: usize, targets: Id) -> Work<Id> {
        let span = self.span(heaps, targets);
        let others = heaps - 1;
        self.build(
            heaps,
            (span.prefix + self.cap).into(),
            span.period.into(),
            |engine, smallest| {
                let mut ways = engine.reach(others, engine.edge(heaps, span.edge(smallest)))?;
                for drop in 1..=engine.cap.min(smallest) {
                    engine.meter.step()?;
                    let layer = engine.edge(heaps, span.edge(smallest - drop));
                    let more =
                        engine.dropping(Map::OneMore, Operation::FromAbove, others, layer, drop)?;
                    ways = engine.unite(others, ways, more)?;
                }
                Ok(ways)
            },
        )
    }

    /// The ways onto `layer` in which the floor falls by `drop`. `last` counts the heap that falls to it.
    #[inline]
    fn dropping(
        &mut self,
        last: Map,
        operation: Operation,
        heaps: usize,
        layer: Id,
        drop: u32,
    ) -> Work<Id> {
        if heaps == 0 || layer == NOTHING {
            return self.map(last, heaps, layer);
        }
        self.remembered(heaps, operation.key(layer, drop), |engine| {
            engine.dropping_afresh(last, heaps, layer, drop)
        })
    }

    fn dropping_afresh(&mut self, last: Map, heaps: usize, layer: Id, drop: u32) -> Work<Id> {
        let others = heaps - 1;
        let rest = self.reach(heaps, layer)?;
        let rest = self.span(heaps, rest);
        // If a larger heap falls to the new floor, our smallest joins the rest, `drop` above that floor.
        let with_smallest = self.edge(heaps, rest.edge(drop));
        let highest = if with_smallest == NOTHING { 0 } else { self.cap - drop };
        let prefix = rest.prefix.saturating_sub(drop).max(highest + 1);
        self.build(heaps, prefix.into(), rest.period.into(), |engine, gap| {
            let mut ways = engine.edge(heaps, rest.edge(gap + drop));
            for fallen in gap.max(1)..=highest {
                engine.meter.step()?;
                let more = engine.child_with_heap(others, with_smallest, fallen, gap)?;
                ways = engine.unite(others, ways, more)?;
            }
            engine.map(last, others, ways)
        })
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
