//! Counts of positions, losses and values.

use std::ops::ControlFlow;

use moore_rules::{Heap, Measure, Outcome, Play};

use crate::{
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
            *tuples += losing_tuples(run);
        }
    }

    /// Counts the positions of `run` whose flags are set.
    pub(crate) fn add_flagged(&mut self, run: &Run<'_>, flags: &[bool]) {
        if let (Values::Losses(words), None) = (run.piece.values, self.losing_tuples) {
            let [positions, losses] = count_flagged(flags, words);
            self.positions += positions;
            self.losses += losses;
            return;
        }
        let mut cursor = run.cursor();
        let mut reached = 0;
        for at in (0..flags.len()).filter(|&at| flags[at]) {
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

/// How many `flags` are set, and how many of those have their bit set in `words`, lowest bit first.
pub fn count_flagged(flags: &[bool], words: &[u64]) -> [u64; 2] {
    #[inline(always)]
    fn word_of(flags: &[bool; 64]) -> u64 {
        // The product has the lowest bit of each byte in its highest byte.
        let byte = |eight: [bool; 8]| {
            u64::from_le_bytes(eight.map(u8::from)).wrapping_mul(0x0102_0408_1020_4080) >> 56
        };
        flags.as_chunks::<8>().0.iter().rev().fold(0, |word, &eight| word << 8 | byte(eight))
    }
    let (whole, rest) = flags.as_chunks::<64>();
    let mut last = [false; 64];
    last[..rest.len()].copy_from_slice(rest);
    Isa::detect().run(
        #[inline(always)]
        || {
            let mut counts = [0; 2];
            for (at, &word) in words.iter().enumerate().take(whole.len() + 1) {
                let flags = word_of(whole.get(at).unwrap_or(&last));
                counts[0] += u64::from(flags.count_ones());
                counts[1] += u64::from((flags & word).count_ones());
            }
            counts
        },
    )
}

/// The losses of a run, each counted once for every order of its heaps.
fn losing_tuples(run: &Run<'_>) -> u128 {
    let mut tuples = 0;
    let Values::Losses(words) = run.piece.values else {
        run.for_each_loss(|heaps, _| tuples += arrangements(heaps));
        return tuples;
    };
    let mut cursor = run.cursor();
    let mut at = 0;
    Isa::detect().run(
        #[inline(always)]
        || {
            while at < run.positions() {
                // Until the smallest heap meets the next, the number of orders stays the same.
                let heaps = cursor.heaps();
                let below_next = heaps.get(1).map_or(Heap::MAX, |next| (next - heaps[0]).max(1));
                let alike = index(below_next.min(cursor.rest_of_row()));
                let len = alike.min(64 - at % 64).min(run.positions() - at);
                let losses = (words[at / 64] >> (at % 64) << (64 - len)).count_ones();
                if losses > 0 {
                    tuples += u128::from(losses) * arrangements(heaps);
                }
                cursor.advance(len as u64);
                at += len;
            }
        },
    );
    tuples
}

/// The distinct orders of ascending heaps. No step exceeds the result times the number of heaps.
#[inline]
fn arrangements(heaps: &[Heap]) -> u128 {
    /// The factorials of up to so many fit a word, whose arithmetic is far quicker.
    const FEW: usize = 20;
    let runs = heaps.windows(2).scan(1, |repeats: &mut u64, pair| {
        *repeats = if pair[0] == pair[1] { *repeats + 1 } else { 1 };
        Some(*repeats)
    });
    if heaps.len() <= FEW {
        let all: u64 = (2..heaps.len() as u64 + 1).product();
        let alike: u64 = runs.product();
        return if alike == 1 { all } else { all / alike }.into();
    }
    (2..).zip(runs).fold(1, |count, (placed, repeats)| count * placed / u128::from(repeats))
}
