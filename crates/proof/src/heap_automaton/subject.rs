//! What the checker is asked about.

use moore_rules::{Game, Measure, Region};

use super::reader::Reader;

/// Values that are said to be a game's.
pub(crate) struct Subject<'a> {
    pub game: &'a Game,
    pub measure: Measure,
    /// Nothing is asked of a word that passes these.
    pub bounds: &'a Region,
    /// Nor of a word with this value.
    pub outside: Option<u32>,
    pub reader: &'a Reader,
}

/// What must hold at each position of which anything is asked.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Test {
    /// Its value follows from those of its options, none of which is outside.
    Consistency,
    /// Its value is 0, and no option is outside.
    Closure,
}

impl Subject<'_> {
    #[inline]
    pub(super) fn is_outside(&self, value: u32) -> bool {
        self.outside == Some(value)
    }

    /// The value of a position with no move.
    pub(super) fn value_at_the_end(&self) -> u32 {
        u32::from(self.measure.terminal_value(self.game.play()) != 0)
    }
}
