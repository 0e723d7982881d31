//! Counts of positions, losses and values.

use std::ops::ControlFlow;

use bitvec::prelude::*;
use moore_rules::{Heap, Measure, Outcome, Play};

use crate::{
    arrangements::{arrangements, losing_tuples},
    histogram::{self, Counted},
    index,
    isa::Isa,
    run::{Run, Values},
};

/// Counts over a board.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of positions.
    pub positions: u64,
    /// How many of them are losses.
    pub losses: u64,
    /// The losses with every arrangement of their heaps counted, if that was asked for.
    pub losing_tuples: Option<u128>,
    /// How many positions have each value, from 0 to the largest. Empty for outcomes.
    pub histogram: Vec<u64>,
}

/// Sets the bit of each position of a run that is to be counted, lowest first, or cancels the count.
/// The bits are clear at first.
pub type Selection<'a> = &'a (dyn Fn(&Run<'_>, &mut [u64]) -> ControlFlow<()> + Sync);

/// A [`Tally`] as a checkpoint holds it: its fields, in order.
pub(crate) type SavedTally = (u64, u64, Option<u128>, Vec<u64>);

impl Tally {
    pub(crate) fn into_saved(self) -> SavedTally {
        (self.positions, self.losses, self.losing_tuples, self.histogram)
    }

    pub(crate) fn from_saved((positions, losses, losing_tuples, histogram): SavedTally) -> Self {
        Self { positions, losses, losing_tuples, histogram }
    }

    /// The largest value, unless only outcomes were counted.
    pub fn value_max(&self) -> Option<u64> {
        (self.histogram.len() as u64).checked_sub(1)
    }

    /// The sum of all values.
    pub fn value_sum(&self) -> u128 {
        (0..).zip(&self.histogram).map(|(value, &count)| value * u128::from(count)).sum()
    }

    #[inline]
    pub(crate) fn add_run(&mut self, run: &Run<'_>) {
        self.positions += run.positions() as u64;
        match run.piece.values {
            _ if run.measure == Measure::Outcome => self.losses += run.losses(),
            Values::Bytes(values) => self.add_values(run, values),
            Values::Shorts(values) => self.add_values(run, values),
            Values::Words(values) => self.add_values(run, values),
            Values::Losses(_) => unreachable!("only outcomes come as bits"),
        }
        match (&mut self.losing_tuples, run.piece.values) {
            (Some(tuples), Values::Losses(words)) => *tuples += losing_tuples(run, words),
            (Some(tuples), _) => run.for_each_loss(|heaps, _| *tuples += arrangements(heaps)),
            (None, _) => {}
        }
    }

    /// Counts the positions of `run` whose bits are set in `flags`.
    pub(crate) fn add_flagged(&mut self, run: &Run<'_>, flags: &[u64]) {
        if let Values::Losses(words) = run.piece.values {
            let [positions, losses] = count_flagged(flags, words);
            self.positions += positions;
            self.losses += losses;
            if let Some(tuples) = self.losing_tuples.as_mut().filter(|_| losses > 0) {
                let flagged = flags.iter().zip(words).map(|(flags, word)| flags & word);
                *tuples += losing_tuples(run, &flagged.collect::<Vec<_>>());
            }
            return;
        }
        let mut cursor = run.cursor();
        let mut reached = 0;
        for at in flags.view_bits::<Lsb0>().iter_ones() {
            // Only tuples need the heaps.
            if self.losing_tuples.is_some() {
                cursor.advance((at - std::mem::replace(&mut reached, at)) as u64);
            }
            self.add_position(run, cursor.heaps(), run.value(at));
        }
    }

    /// Counts the values of a run, and the losses among them.
    fn add_values<V: Counted>(&mut self, run: &Run<'_>, values: &[V]) {
        histogram::count(values, |value, count| {
            self.add_value(index(value), count);
            self.losses +=
                if run.measure.outcome(value, run.play) == Outcome::Loss { count } else { 0 };
        });
    }

    #[inline]
    pub(crate) fn add_position(&mut self, run: &Run<'_>, heaps: &[Heap], value: u64) {
        self.add(heaps, value, run.measure, run.play);
    }

    /// Counts one position of a board that [`Search::admit_tallies`](crate::Search::admit_tallies)
    /// admits. Its heaps ascend.
    #[inline]
    pub fn add(&mut self, heaps: &[Heap], value: u64, measure: Measure, play: Play) {
        self.positions += 1;
        if measure != Measure::Outcome {
            self.add_value(index(value), 1);
        }
        if measure.outcome(value, play) == Outcome::Loss {
            self.losses += 1;
            self.losing_tuples.iter_mut().for_each(|tuples| *tuples += arrangements(heaps));
        }
    }

    #[inline]
    fn add_value(&mut self, value: usize, count: u64) {
        if self.histogram.len() <= value {
            self.histogram.resize(value + 1, 0);
        }
        self.histogram[value] += count;
    }

    /// Adds the counts of other positions of the same board.
    pub fn merge(&mut self, other: &Self) {
        self.positions += other.positions;
        self.losses += other.losses;
        self.losing_tuples = self.losing_tuples.zip(other.losing_tuples).map(|(a, b)| a + b);
        for (value, &count) in other.histogram.iter().enumerate() {
            self.add_value(value, count);
        }
    }
}

/// How many bits of `flags` are set, and how many of those are set in `words` too.
pub fn count_flagged(flags: &[u64], words: &[u64]) -> [u64; 2] {
    Isa::detect().run(
        #[inline(always)]
        || {
            let mut counts = [0_u64; 2];
            // A check for overflow would keep the loop from being vectorised.
            for (&flags, &word) in flags.iter().zip(words) {
                counts[0] = counts[0].wrapping_add(flags.count_ones().into());
                counts[1] = counts[1].wrapping_add((flags & word).count_ones().into());
            }
            counts
        },
    )
}
