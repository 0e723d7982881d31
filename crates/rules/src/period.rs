//! The period of the values of one heap.

use crate::Heap;

/// How the values of a heap repeat.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub struct Period {
    /// The size from which they do.
    pub start: Heap,
    /// The period, which is at least 1.
    pub length: Heap,
}

impl Period {
    /// The size before the end of the first period that has the value of `heap`.
    #[inline]
    pub fn first_like(self, heap: Heap) -> Heap {
        heap.checked_sub(self.start).map_or(heap, |past| self.start + past % self.length)
    }
}
