//! A diagram as plain data, and what it is said to give.

use std::{ops::Range, sync::Arc};

use moore_rules::{Game, Heap, Measure, Period, Region};

use crate::error::{DiagramFault, MAX_LEVELS};

/// The nodes that read one gap. A node has a child for each size of the gap: first a prefix, and
/// then a cycle that repeats for ever.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct DiagramLevel {
    spans: Vec<Span>,
    children: Vec<u32>,
}

/// Where a node is in a flat list of children.
#[derive(Debug, Clone, PartialEq, Eq)]
pub(super) struct Span {
    pub children: Range<usize>,
    pub prefix: usize,
}

impl Span {
    pub(super) fn period(&self) -> usize {
        self.children.len() - self.prefix
    }

    /// The place in the flat list of the child for `gap`.
    #[inline]
    pub(super) fn place(&self, gap: Heap) -> usize {
        let folded = if gap < self.children.len() as u64 {
            gap
        } else {
            self.prefix as u64 + (gap - self.prefix as u64) % self.period() as u64
        };
        self.children.start + usize::try_from(folded).expect("less than a length")
    }
}

impl DiagramLevel {
    /// In the last level, the child of the positions outside the region.
    pub const OUTSIDE: u32 = u32::MAX;

    /// The memory of a level with so many nodes, and so many children in all.
    pub fn bytes_for(nodes: usize, children: usize) -> u64 {
        (size_of::<Self>() + nodes * size_of::<Span>() + children * size_of::<u32>()) as u64
    }

    /// An empty level with room for so many nodes, and so many children in all.
    pub fn with_capacity(nodes: usize, children: usize) -> Self {
        Self { spans: Vec::with_capacity(nodes), children: Vec::with_capacity(children) }
    }

    /// Adds a node. A child is an index into the next level, or in the last level a value.
    pub fn push(&mut self, prefix: &[u32], cycle: &[u32]) {
        let start = self.children.len();
        self.children.extend(prefix.iter().chain(cycle));
        self.spans.push(Span { children: start..self.children.len(), prefix: prefix.len() });
    }

    /// The prefix and the cycle of each node.
    pub fn nodes(&self) -> impl ExactSizeIterator<Item = (&[u32], &[u32])> {
        self.spans.iter().map(|span| self.children[span.children.clone()].split_at(span.prefix))
    }

    /// The length of the longest prefix.
    pub fn longest_prefix(&self) -> usize {
        self.spans.iter().map(|span| span.prefix).max().unwrap_or(0)
    }

    /// The length of the longest cycle.
    pub fn longest_cycle(&self) -> usize {
        self.spans.iter().map(Span::period).max().unwrap_or(0)
    }

    /// The child of a node for a gap.
    ///
    /// # Panics
    ///
    /// If the level has no such node.
    pub fn child(&self, node: u32, gap: Heap) -> u32 {
        self.children[self.spans[node as usize].place(gap)]
    }
}

/// A diagram that is to give the outcomes, or the Grundy values, of exactly the positions of a region.
/// It is one [`Form`](crate::Form) of a claim. Clones share its nodes.
#[derive(Debug, Clone)]
pub struct GapDiagram {
    game: Game,
    /// As many as the levels, unless they are a sum.
    heaps: usize,
    measure: Measure,
    region: Region,
    levels: Arc<[DiagramLevel]>,
}

impl GapDiagram {
    /// Level `i` reads the gap `g[i]`, and the first has one node. An outcome is 0 for a loss and 1
    /// for a win. This checks the diagram's form, and not that the claim is true.
    pub fn new(
        game: Game,
        heaps: usize,
        measure: Measure,
        region: Region,
        levels: Vec<DiagramLevel>,
    ) -> Result<Self, DiagramFault> {
        if game.reach().is_none() {
            return Err(DiagramFault::NoCap);
        }
        if !matches!(measure, Measure::Outcome | Measure::Grundy) {
            return Err(DiagramFault::OtherMeasure);
        }
        if !(1..=MAX_LEVELS).contains(&heaps) {
            return Err(DiagramFault::HeapCount(heaps));
        }
        if levels.len() != heaps {
            return Err(DiagramFault::LevelCount { levels: levels.len(), heaps });
        }
        if levels[0].spans.len() != 1 {
            return Err(DiagramFault::Roots(levels[0].spans.len()));
        }
        let claim = Self { game, heaps, measure, region, levels: levels.into() };
        (0..heaps).try_for_each(|level| claim.check_nodes(level))?;
        claim.check_bounds()?;
        Ok(claim)
    }

    /// That the Grundy value of several heaps is the nim-sum of what the one level of `levels` gives
    /// for each. It fails unless those heaps are [separate games](Game::is_sum).
    pub fn of_sum(
        game: Game,
        heaps: usize,
        measure: Measure,
        levels: Vec<DiagramLevel>,
    ) -> Result<Self, DiagramFault> {
        if !matches!(measure, Measure::Outcome | Measure::Grundy) {
            return Err(DiagramFault::OtherMeasure);
        }
        if !(2..=MAX_LEVELS).contains(&heaps) || !game.is_sum(heaps) {
            return Err(DiagramFault::NoSum);
        }
        Ok(Self { heaps, measure, ..Self::new(game, 1, Measure::Grundy, Region::all(), levels)? })
    }

    /// Whether it is from [`GapDiagram::of_sum`].
    pub fn is_sum(&self) -> bool {
        self.heaps > self.levels.len()
    }

    /// What a sum claims of a single heap.
    pub(super) fn summand(&self) -> Self {
        Self { heaps: 1, measure: Measure::Grundy, ..self.clone() }
    }

    /// How the values of a single heap repeat, if the claim is about all sizes of one heap or of a sum.
    pub fn period(&self) -> Option<Period> {
        let [level] = &self.levels[..] else { return None };
        let (start, length) = (level.longest_prefix() as Heap, level.longest_cycle() as Heap);
        self.region.is_all().then_some(Period { start, length })
    }

    fn check_nodes(&self, level: usize) -> Result<(), DiagramFault> {
        let next = self.levels.get(level + 1);
        let is_valid = |&child: &u32| match next {
            Some(next) => (child as usize) < next.spans.len(),
            None => child <= 1 || child == DiagramLevel::OUTSIDE || self.measure == Measure::Grundy,
        };
        let expected =
            if next.is_some() { "a node of the next level" } else { "an outcome, 0 or 1" };
        for (node, (prefix, cycle)) in self.levels[level].nodes().enumerate() {
            if cycle.is_empty() {
                return Err(DiagramFault::EmptyCycle { level, node });
            }
            if !prefix.iter().chain(cycle).all(is_valid) {
                return Err(DiagramFault::BadChild { level, node, expected });
            }
        }
        Ok(())
    }

    /// To end at `x[j] <= c`, level `j` needs more than `c` children. So a huge bound is refused
    /// here, before any memory is spent on it.
    fn check_bounds(&self) -> Result<(), DiagramFault> {
        for &(index, max) in self.region.bounds() {
            if self.levels.get(index).is_none_or(|level| level.children.len() as u64 <= max) {
                return Err(DiagramFault::Bound(index));
            }
        }
        Ok(())
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// What the diagram gives.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The positions that it covers.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// The diagram.
    pub fn levels(&self) -> &[DiagramLevel] {
        &self.levels
    }

    /// The number of nodes in all levels.
    pub fn nodes(&self) -> usize {
        self.levels.iter().map(|level| level.spans.len()).sum()
    }

    /// The memory that the diagram takes.
    pub fn bytes(&self) -> u64 {
        let of_level = |level: &DiagramLevel| {
            DiagramLevel::bytes_for(level.spans.capacity(), level.children.capacity())
        };
        self.levels.iter().map(of_level).sum()
    }

    /// The value that the diagram claims. There is none outside the region, and none unless the
    /// heaps ascend and are as many as it is about.
    pub fn value(&self, heaps: &[Heap]) -> Option<u32> {
        if heaps.len() != self.heaps() {
            return None;
        }
        if self.is_sum() {
            let sum = heaps.iter().fold(0, |sum, &heap| sum ^ self.levels[0].child(0, heap));
            let value = if self.measure == Measure::Outcome { sum.min(1) } else { sum };
            return heaps.is_sorted().then_some(value);
        }
        let mut below = 0;
        let mut reached = 0;
        for (level, &heap) in self.levels.iter().zip(heaps) {
            reached = level.child(reached, heap.checked_sub(below)?);
            below = heap;
        }
        (reached != DiagramLevel::OUTSIDE && self.region.contains(heaps)).then_some(reached)
    }
}
