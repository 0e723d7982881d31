//! Whether the heaps of a game can be told apart.

use crate::{Heap, Position};

/// How the heaps of a position are listed.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
pub enum Order {
    /// Only their sizes matter, so they ascend.
    #[default]
    Ascending,
    /// Each has its own moves, so they keep their places.
    Labelled,
}

impl Order {
    /// The position with these heaps, for a caller that knows their number to be within the limits.
    pub fn position(self, heaps: impl Into<Vec<Heap>>) -> Position {
        match self {
            Self::Ascending => Position::sorting(heaps),
            Self::Labelled => Position::labelled(heaps),
        }
    }

    /// Whether these heaps are listed in this way.
    #[inline]
    pub fn admits(self, heaps: &[Heap]) -> bool {
        self == Self::Labelled || heaps.is_sorted()
    }
}
