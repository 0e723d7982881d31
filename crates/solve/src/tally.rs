//! Counting a board.

use std::ops::ControlFlow;

use moore_rules::Measure;

use crate::{Run, Search, SolveError, index};

/// Counts over a board.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of positions.
    pub positions: u64,
    /// How many of them are losses.
    pub losses: u64,
    /// How many positions have each value, from 0 to the largest. Empty for outcomes.
    pub histogram: Vec<u64>,
}

impl Tally {
    /// The largest value, unless only outcomes were counted.
    pub fn value_max(&self) -> Option<u64> {
        (self.histogram.len() as u64).checked_sub(1)
    }

    /// The sum of all values.
    pub fn value_sum(&self) -> u128 {
        (0..).zip(&self.histogram).map(|(value, &count)| value * u128::from(count)).sum()
    }

    fn add_run(&mut self, run: &Run<'_>) {
        self.positions += run.positions() as u64;
        self.losses += run.losses();
        if run.measure != Measure::Outcome {
            run.for_each_value(|value| self.add_value(index(value), 1));
        }
    }

    #[inline]
    fn add_value(&mut self, value: usize, count: u64) {
        if self.histogram.len() <= value {
            self.histogram.resize(value + 1, 0);
        }
        self.histogram[value] += count;
    }

    fn merge(mut self, other: Self) -> Self {
        self.positions += other.positions;
        self.losses += other.losses;
        for (value, count) in other.histogram.into_iter().enumerate() {
            self.add_value(value, count);
        }
        self
    }
}

impl Search<'_> {
    /// Counts the board, without keeping it.
    pub fn tally(&self) -> Result<Tally, SolveError> {
        let histograms = 16 * (rayon::current_num_threads() as u64 + 1);
        self.admit(|board| histograms.saturating_mul(self.value_bound_on(board)))?;
        let parts = self.fold(Tally::default, |tally, run| {
            tally.add_run(run);
            ControlFlow::Continue(())
        })?;
        Ok(parts.into_iter().fold(Tally::default(), Tally::merge))
    }
}
