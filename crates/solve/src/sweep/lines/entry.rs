//! How wide the lines of a board are.

use crate::sweep::Problem;

/// What a line holds.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Entry {
    Bit,
    Byte,
    Short,
}

impl Entry {
    /// An expiry may be one more than the largest heap.
    pub(super) fn of(problem: &Problem) -> Self {
        match problem.cap {
            None => Self::Bit,
            Some(_) if problem.board.max() < u8::MAX.into() => Self::Byte,
            Some(_) => Self::Short,
        }
    }
}
