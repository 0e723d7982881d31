//! What is asked of each position of a batch.

use moore_rules::{Game, Heap, Measure};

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
    /// Whether values of this measure answer it. Every measure gives the outcome.
    pub(super) fn is_answered_by(&self, measure: Measure) -> bool {
        self.measure == measure || self.measure == Measure::Outcome
    }
}
