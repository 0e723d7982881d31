//! Why some data is no diagram.

use moore_rules::Position;

/// The most heaps of a diagram. Each operation on sets recurses once for each.
pub(crate) const MAX_LEVELS: usize = 1_000;

/// Why some data is no diagram of a game's values, whatever those are.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagramFault {
    /// The game has no cap.
    #[error("a diagram is checked only for a game with a cap")]
    NoCap,
    /// The measure is remoteness.
    #[error("a diagram holds outcomes or Grundy values, not remoteness")]
    OtherMeasure,
    /// There are no heaps, or too many; holds their number.
    #[error("a diagram has 1 to {MAX_LEVELS} heaps, not {0}")]
    HeapCount(usize),
    /// The heaps of a sum are not separate games.
    #[error("a sum has 2 to {MAX_LEVELS} heaps, normal play, and moves that touch one heap")]
    NoSum,
    /// There is not one level for each heap.
    #[error("a diagram needs a level for each heap, and this one has {levels} for n = {heaps}")]
    LevelCount {
        /// The number of levels.
        levels: usize,
        /// The number of heaps.
        heaps: usize,
    },
    /// The first level has not exactly one node; holds how many it has.
    #[error("the diagram's first level must have one node, and has {0}")]
    Roots(usize),
    /// A node has no cycle.
    #[error("node {node} of level {level} has an empty cycle")]
    EmptyCycle {
        /// The index of the level.
        level: usize,
        /// The index of the node in it.
        node: usize,
    },
    /// A node has a child that the next level lacks, or an outcome other than 0 and 1.
    #[error("node {node} of level {level} has a child that is not {expected}")]
    BadChild {
        /// The index of the level.
        level: usize,
        /// The index of the node in it.
        node: usize,
        /// What a child must be there.
        expected: &'static str,
    },
    /// The region bounds the heap with this index, and the diagram has no such heap or no such bound.
    #[error("the diagram does not end at the region's bound on x[{0}]")]
    Bound(usize),
    /// This position is in the region, and has no value.
    #[error("the diagram has no value for {0}, which is in its region")]
    Missing(Position),
    /// This position is outside the region, and has a value.
    #[error("the diagram has a value for {0}, which is outside its region")]
    Stray(Position),
}
