//! A rule as a finite table, before it is checked.

use moore_rules::Position;

use crate::Pattern;

/// The value of a cell where the rule or the region raises an error, or gives a number that no position has.
pub(crate) const INVALID: u16 = u16::MAX;

/// The value of a cell outside the claim's region. It and [`INVALID`] are above all true values.
pub(crate) const OUTSIDE: u16 = INVALID - 1;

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

    /// Whether a position's cell is in the region.
    pub(crate) fn covers(&self, position: &Position) -> bool {
        self.values[self.pattern.cell_of(position)] != OUTSIDE
    }

    /// The value of a position's cell, unless that is [`INVALID`] or [`OUTSIDE`].
    pub(crate) fn value_at(&self, position: &Position) -> Option<i128> {
        valid(self.values[self.pattern.cell_of(position)]).map(i128::from)
    }
}

/// An entry of a table, unless it is [`INVALID`] or [`OUTSIDE`].
pub(crate) fn valid(value: u16) -> Option<u64> {
    (value < OUTSIDE).then_some(value.into())
}
