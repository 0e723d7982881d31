//! What an automaton says of a position, as `Code` in `Recurrence.lean`.

/// The rule does not cover this number of heaps.
pub(super) const UNREAD: u8 = 0;
/// The position is outside the region.
pub(super) const OUTSIDE: u8 = 1;
/// A loss. From here on, a code says something about the game.
pub(super) const LOSS: u8 = 2;
/// A win.
pub(super) const WIN: u8 = 3;
