//! Places in the text of a formula.

/// A range of bytes in a formula's text.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Span {
    pub start: usize,
    pub end: usize,
}

impl Span {
    /// For a fault that has no place in the text.
    pub(crate) const NOWHERE: Self = Self { start: 0, end: 0 };

    pub(crate) fn to(self, last: Self) -> Self {
        Self { start: self.start, end: last.end }
    }
}
