//! The names of nodes and leaves.

/// A node of some shelf, or a leaf. Equal functions have equal ids.
pub(super) type Id = u32;

/// On every shelf, the function that is this leaf everywhere.
pub(super) const NOTHING: Id = 0;

/// On every shelf, the function that is this leaf everywhere. As a set it is everything.
pub(super) const MEMBER: Id = 1;
