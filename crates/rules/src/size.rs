//! The size of a heap, and the limits on sizes.

/// The number of counters in a heap.
pub type Heap = u64;

/// The most heaps that a position may have. A search takes only [`Board::MAX_HEAPS`].
///
/// [`Board::MAX_HEAPS`]: crate::Board::MAX_HEAPS
pub const MAX_HEAPS: usize = 1_000;

/// [`Board::MAX_HEAPS`](crate::Board::MAX_HEAPS).
pub(crate) const MAX_HEAPS_OF_A_BOARD: usize = 64;

/// [`Board::MAX_SECOND_HEAP`](crate::Board::MAX_SECOND_HEAP).
pub(crate) const MAX_SECOND_HEAP: Heap = 4_000_000;

/// [`Patterns::MAX_HEAPS`](crate::Patterns::MAX_HEAPS).
pub(crate) const MAX_LABELLED_HEAPS: usize = 32;

/// [`Patterns::MAX_PATTERNS`](crate::Patterns::MAX_PATTERNS).
pub(crate) const MAX_PATTERNS: usize = 4_096;
