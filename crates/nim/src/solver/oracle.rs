//! What every method comes to: the value of a position, and of those below it.

use moore_rules::{Game, Heap, Limits, Measure, Outcome, Position};

use super::{
    method::Method,
    options::{Options, sifted},
};
use crate::error::{Error, Result};

/// A line that no search bounds is cut after this many moves.
pub(super) const SHORT_LINE: usize = 1_000;

/// Any line is cut after this many moves.
pub(super) const LONG_LINE: usize = 1_000_000;

/// Knows the value of some position and of its options. Empty heaps may be added or left out.
pub(super) trait Oracle: Send + Sync {
    fn game(&self) -> &Game;

    fn method(&self) -> Method;

    /// What [`Oracle::value`] gives.
    fn measure(&self) -> Measure;

    fn value(&self, position: &Position, limits: &Limits<'_>) -> Result<u128>;

    /// Whether it is sure to know `position` and all below it, though it was made for another.
    fn covers(&self, _position: &Position) -> bool {
        false
    }

    /// The memory of what was worked out for it, and would have to be again. A formula has none.
    fn bytes(&self) -> u64 {
        0
    }

    fn outcome(&self, position: &Position, limits: &Limits<'_>) -> Result<Outcome> {
        // Only a formula can give a larger value, and then all that matters is that it is not 0.
        let value = self.value(position, limits)?.try_into().unwrap_or(u64::MAX);
        Ok(self.measure().outcome(value, self.game().play()))
    }

    /// The options of one value. An oracle that does not go through them all may stop at `most`.
    fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        _most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        sifted(self.game(), position, limits, |option| {
            Ok(self.value(option, limits)? == value.into())
        })
    }

    /// The losing options, in the way of [`Oracle::options_of_value`].
    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        if self.outcome(position, limits)? == Outcome::Loss {
            return Ok(Options::all(Vec::new()));
        }
        if self.measure() != Measure::Remoteness {
            return self.options_of_value(position, 0, most, limits);
        }
        sifted(self.game(), position, limits, |option| {
            Ok(self.outcome(option, limits)? == Outcome::Loss)
        })
    }

    /// The moves after which a line from `start` is cut.
    fn longest_line(&self, _start: &Position) -> usize {
        SHORT_LINE
    }
}

/// A line from `start` is played out if it cannot be longer than the longest.
pub(super) fn whole_line_if_it_fits(start: &Position) -> usize {
    if start.total() <= LONG_LINE as u128 { LONG_LINE } else { SHORT_LINE }
}

pub(super) fn out_of_reach(position: &Position) -> Error {
    Error::input(format!("{position} is not on the board that was solved"))
}
