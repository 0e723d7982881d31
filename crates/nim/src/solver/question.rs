//! What is asked of each position of a batch.

use moore_rules::{Game, Heap, Measure, Position};

#[derive(Debug, Clone, Copy)]
pub(super) struct Question<'a> {
    pub game: &'a Game,
    /// What must be known of the position and of its options.
    pub measure: Measure,
    /// The Grundy value of the options that win. It is 0 but beside a Nim heap.
    pub winning_value: Heap,
    pub with_line: bool,
}

impl Question<'_> {
    /// Roughly how many positions lie below `position`. This is far cheaper than their board.
    pub(super) fn positions_below(&self, position: &Position) -> f64 {
        let arrangements = |count| if self.game.is_labelled() { 1.0 } else { f64::from(count) };
        let heaps = (1..).zip(position.heaps());
        heaps.map(|(count, &heap): (u32, _)| heap as f64 / arrangements(count) + 1.0).product()
    }

    /// Whether values of this measure answer it. Every measure gives the outcome.
    pub(super) fn is_answered_by(&self, measure: Measure) -> bool {
        self.measure == measure || self.measure == Measure::Outcome
    }
}
