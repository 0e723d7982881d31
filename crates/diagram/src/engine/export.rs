//! Copies the nodes that a result needs out of the shelves.

use super::{halt::Work, id::Id, shelf::push, state::Engine};
use crate::diagram::Level;

/// Nodes between two looks at the clock.
const NODES_PER_CHECK: usize = 1 << 12;

impl Engine<'_> {
    /// The levels of `root`, whose leaves are values plus 1. Nodes are numbered as they are first
    /// met, so that equal functions give equal levels.
    pub(super) fn export(&mut self, root: Id) -> Work<Vec<Level>> {
        // Nothing more is worked out, so the memory of what is remembered is free for the copy.
        self.shelves.iter_mut().for_each(|shelf| shelf.forget(&self.meter));
        let mut levels = Vec::new();
        let mut wanted = vec![root];
        let mut children = Vec::new();
        for heaps in (1..=self.heaps).rev() {
            let mut level = Level::default();
            let mut wanted_next = Vec::new();
            // The new index of each node one shelf down, plus 1.
            let mut places: Vec<Id> = Vec::new();
            let below = self.shelves[heaps - 1].nodes.len();
            self.meter.reserve(&mut places, below)?;
            places.resize(below, 0);
            for (done, &node) in wanted.iter().enumerate() {
                if done.is_multiple_of(NODES_PER_CHECK) {
                    self.meter.check()?;
                }
                let node = self.shelves[heaps].nodes.node(node);
                children.clear();
                self.meter.reserve(&mut children, node.children().len())?;
                for &child in node.children() {
                    if heaps > 1 && places[child as usize] == 0 {
                        self.meter.reserve(&mut wanted_next, 1)?;
                        wanted_next.push(child);
                        places[child as usize] = Id::try_from(wanted_next.len()).unwrap_or(Id::MAX);
                    }
                    // A leaf of 0 becomes `Diagram::OUTSIDE`.
                    children.push(
                        if heaps > 1 { places[child as usize] } else { child }.wrapping_sub(1),
                    );
                }
                push(&mut level, &children, node.prefix(), &self.meter)?;
            }
            self.meter.release(places.capacity() * size_of::<Id>());
            level.spans.shrink_to_fit();
            level.edges.shrink_to_fit();
            levels.push(level);
            wanted = wanted_next;
        }
        Ok(levels)
    }
}
