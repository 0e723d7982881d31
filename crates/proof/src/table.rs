//! A rule as a finite table, before it is checked.

use moore_rules::Position;

use crate::Pattern;

/// The value of a cell where the rule raises an error, or gives a number that no position has.
pub(crate) const INVALID: u16 = u16::MAX;

/// A rule's value on each cell. An outcome is 0 for a loss and 1 for a win.
pub(crate) struct Table {
    pub pattern: Pattern,
    /// For each cell of `pattern`. A cell that holds no position has any value.
    pub values: Vec<u16>,
    /// [`Pattern::widened`].
    pub profiles: Pattern,
}

impl Table {
    /// The memory that it takes.
    pub(crate) fn bytes(&self) -> u64 {
        size_of_val(&self.values[..]) as u64 + self.pattern.bytes() + self.profiles.bytes()
    }

    /// The value of a position's cell, unless that is [`INVALID`].
    pub(crate) fn value_at(&self, position: &Position) -> Option<i128> {
        valid(self.values[self.pattern.cell_of(position)]).map(i128::from)
    }
}

/// An entry of a table, unless it is [`INVALID`].
pub(crate) fn valid(value: u16) -> Option<u64> {
    (value != INVALID).then_some(value.into())
}
