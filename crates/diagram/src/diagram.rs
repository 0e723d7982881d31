//! A finished diagram.

use moore_rules::{Game, Heap, Measure, Region};

/// The value of every position of a region.
///
/// A path from the one node of the first level spells the gaps of a position: its smallest heap, and
/// then the difference from each heap to the next. It ends at the value.
#[derive(Debug, Clone)]
pub struct Diagram {
    pub(crate) game: Game,
    pub(crate) measure: Measure,
    pub(crate) region: Region,
    pub(crate) levels: Vec<Level>,
    pub(crate) steps: u64,
}

/// The nodes that read one gap. No two give the same function.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Level {
    pub(crate) spans: Vec<Span>,
    pub(crate) edges: Vec<u32>,
}

/// Where a node's children lie among the edges of its level.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: u32,
    pub prefix: u32,
    pub period: u32,
}

/// A child for every size of a gap: a prefix, and then a cycle that repeats for ever. Both are as
/// short as they can be.
///
/// A child is the index of a node in the next level. In the last level it is a value, or
/// [`Diagram::OUTSIDE`].
#[derive(Debug, Clone, Copy)]
pub struct Node<'a> {
    prefix: usize,
    children: &'a [u32],
}

impl Diagram {
    /// Where the paths of the positions outside the region end.
    pub const OUTSIDE: u32 = u32::MAX;

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.levels.len()
    }

    /// What the values are. An outcome is 0 for a loss and 1 for a win.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The positions that have a value.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// The value of these heaps, or `None` unless they are as many as the diagram's, ascend, and lie
    /// in its region.
    pub fn value(&self, heaps: &[Heap]) -> Option<u32> {
        if heaps.len() != self.heaps() {
            return None;
        }
        let mut reached = 0;
        let mut floor = 0;
        for (level, &heap) in self.levels.iter().zip(heaps) {
            reached = level.node(reached).child(heap.checked_sub(floor)?);
            floor = heap;
        }
        (reached != Self::OUTSIDE).then_some(reached)
    }

    /// A level for each gap, from the smallest heap up.
    pub fn levels(&self) -> &[Level] {
        &self.levels
    }

    /// The number of nodes.
    pub fn nodes(&self) -> usize {
        self.levels.iter().map(Level::len).sum()
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.levels.iter().map(Level::bytes).sum()
    }

    /// How much of the budget was spent on its region.
    pub fn steps(&self) -> u64 {
        self.steps
    }
}

impl Level {
    /// The number of nodes.
    pub fn len(&self) -> usize {
        self.spans.len()
    }

    /// Whether it has no node, which is never so in a diagram.
    pub fn is_empty(&self) -> bool {
        self.spans.is_empty()
    }

    /// The node with this index.
    ///
    /// # Panics
    ///
    /// If there is none.
    #[inline]
    pub fn node(&self, index: u32) -> Node<'_> {
        self.node_at(self.spans[index as usize])
    }

    /// The nodes, in the order of their indexes.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Node<'_>> {
        self.spans.iter().map(|&span| self.node_at(span))
    }

    #[inline]
    fn node_at(&self, span: Span) -> Node<'_> {
        let children = &self.edges[span.start as usize..][..span.len() as usize];
        Node { prefix: span.prefix as usize, children }
    }

    pub(crate) fn bytes(&self) -> u64 {
        (size_of::<Self>()
            + size_of::<Span>() * self.spans.capacity()
            + size_of::<u32>() * self.edges.capacity()) as u64
    }
}

impl Span {
    /// The number of children that are stored.
    pub(crate) fn len(self) -> u32 {
        self.prefix + self.period
    }

    /// The index of the edge for a gap.
    #[inline]
    pub(crate) fn edge(self, gap: u32) -> usize {
        let folded =
            if gap < self.len() { gap } else { self.prefix + (gap - self.prefix) % self.period };
        self.start as usize + folded as usize
    }

    /// The index of the edge for each gap from 0, without end and without a division.
    #[inline]
    pub(crate) fn edges(self) -> impl FnMut() -> usize {
        let cycle = (self.start + self.prefix) as usize;
        let end = cycle + self.period as usize;
        let mut next = self.start as usize;
        move || {
            let edge = next;
            next = if edge + 1 == end { cycle } else { edge + 1 };
            edge
        }
    }
}

impl<'a> Node<'a> {
    /// The number of children before the cycle.
    pub fn prefix(&self) -> usize {
        self.prefix
    }

    /// The length of the cycle, which is at least 1.
    pub fn period(&self) -> usize {
        self.children.len() - self.prefix
    }

    /// The prefix, and then the cycle once.
    pub fn children(&self) -> &'a [u32] {
        self.children
    }

    /// The child for a gap.
    #[inline]
    #[expect(clippy::cast_possible_truncation, reason = "both are below the number of children")]
    pub fn child(&self, gap: Heap) -> u32 {
        if gap < self.children.len() as Heap {
            return self.children[gap as usize];
        }
        self.children[self.prefix + ((gap - self.prefix as Heap) % self.period() as Heap) as usize]
    }
}
