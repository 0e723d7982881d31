//! One part of a move.

use crate::Heap;

/// What a move takes from one heap.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Take {
    /// The size of the heap before the move.
    pub from: Heap,
    /// The number of counters taken.
    pub amount: Heap,
    /// The index of the heap, if the heaps are labelled.
    pub heap: Option<usize>,
}
