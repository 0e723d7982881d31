//! Counts of positions, losses and values.

use std::ops::ControlFlow;

use moore_rules::{Heap, Measure, Outcome};

use crate::{
    index,
    isa::Isa,
    run::{Run, Values},
};

/// Values that lie within a range this long are counted in a table on the stack.
const NEAR_VALUES: usize = 128;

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

/// Clears the flag of each position of a run that is not to be counted, or cancels the count.
pub type Selection<'a> = &'a (dyn Fn(&Run<'_>, &mut [bool]) -> ControlFlow<()> + Sync);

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
        if let Some(tuples) = &mut self.losing_tuples {
            run.for_each_loss(|heaps, _| *tuples += arrangements(heaps));
        }
    }

    /// Counts the values of a run, and the losses among them.
    fn add_values<V: Copy + Ord + Into<u64>>(&mut self, run: &Run<'_>, values: &[V]) {
        let mut add = |value: u64, count: u64| {
            self.add_value(index(value), count);
            self.losses += if run.measure.outcome(value, run.play) == Outcome::Loss { count } else { 0 };
        };
        for values in values.chunks(u16::MAX.into()) {
            let (least, most) = extremes(values);
            if most - least < NEAR_VALUES as u64 {
                let tables = count_near(values);
                for value in least..=most {
                    add(value, tables[index(value) % NEAR_VALUES].into_iter().map(u64::from).sum());
                }
            } else {
                values.iter().for_each(|&value| add(value.into(), 1));
            }
        }
    }

    #[inline]
    pub(crate) fn add_position(&mut self, run: &Run<'_>, heaps: &[Heap], value: u64) {
        self.positions += 1;
        if run.measure != Measure::Outcome {
            self.add_value(index(value), 1);
        }
        if run.measure.outcome(value, run.play) == Outcome::Loss {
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

    pub(crate) fn merge(&mut self, other: &Self) {
        self.positions += other.positions;
        self.losses += other.losses;
        self.losing_tuples = self.losing_tuples.zip(other.losing_tuples).map(|(a, b)| a + b);
        for (value, &count) in other.histogram.iter().enumerate() {
            self.add_value(value, count);
        }
    }
}

/// The least and the largest of some values.
fn extremes<V: Copy + Ord + Into<u64>>(values: &[V]) -> (u64, u64) {
    let (least, most) = Isa::detect().run(
        #[inline(always)]
        || values.iter().fold((values[0], values[0]), |(least, most), &value| (least.min(value), most.max(value))),
    );
    (least.into(), most.into())
}

/// How often each remainder by [`NEAR_VALUES`] occurs. Four counters take turns, so that equal
/// neighbours do not wait for each other.
fn count_near<V: Copy + Into<u64>>(values: &[V]) -> [[u16; 4]; NEAR_VALUES] {
    let mut counts = [[0; 4]; NEAR_VALUES];
    let mut count = |turn: usize, value: V| counts[index(value.into()) % NEAR_VALUES][turn] += 1;
    let (fours, rest) = values.as_chunks::<4>();
    for four in fours {
        four.iter().enumerate().for_each(|(turn, &value)| count(turn, value));
    }
    rest.iter().for_each(|&value| count(0, value));
    counts
}

/// The distinct orders of ascending heaps. No step exceeds the result times the number of heaps.
#[inline]
fn arrangements(heaps: &[Heap]) -> u128 {
    let mut count = 1;
    let mut repeats = 1;
    for (placed, pair) in (2..).zip(heaps.windows(2)) {
        repeats = if pair[0] == pair[1] { repeats + 1 } else { 1 };
        count *= placed;
        if repeats > 1 {
            count /= repeats;
        }
    }
    count
}
