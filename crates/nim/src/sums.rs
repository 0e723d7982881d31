//! Counts the boards of a game whose heaps are separate games, from the values of one heap.

use moore_diagram::{BigUint, Counts};
use moore_rules::{Game, Heap, Limits, Measure, Meter, Observer, Period, Play};
use moore_solve::OneHeap;
use moore_theory::{OneRange, Summands};

use crate::{
    error::{Error, Result},
    one_heap,
};

/// What is counted on each board.
pub(crate) struct SumCount<'a> {
    pub game: &'a Game,
    pub heaps: usize,
    pub measure: Measure,
    pub tuples: bool,
}

impl SumCount<'_> {
    /// Whether the heaps are a sum, and the measure one that adds up.
    pub(crate) fn applies(&self) -> bool {
        let has_values = self.game.play() == Play::Normal || self.game.reach().is_some();
        self.game.is_sum(self.heaps) && self.measure != Measure::Remoteness && has_values
    }

    /// The counts of the board of each of `maxes`.
    pub(crate) fn run(&self, maxes: &[Heap], mut limits: Limits<'_>) -> Result<Vec<Counts>> {
        limits.planned(&"sum, from the values of one heap");
        let largest = maxes.iter().copied().max().unwrap_or(0);
        let range = OneRange::of(self.game, largest).filter(|_| self.game.play() == Play::Normal);
        if let Some(range) = range {
            let count = |&max: &Heap| self.keep(&Summands::of_range(range, max), &mut limits);
            return maxes.iter().map(count).collect();
        }
        let measure = one_heap::measure_for(self.measure, self.heaps);
        let heap = OneHeap::new(self.game, measure, largest);
        let mut heap = heap.ok_or_else(|| Error::internal("this measure does not add up"))?;
        one_heap::finish(&mut heap, limits)?;
        self.of_searched(&heap, maxes, limits.holding(heap.bytes())?)
    }

    /// A board's sizes are a stretch from 0 that ends before the second period, and some whole periods more.
    fn of_searched(
        &self,
        heap: &OneHeap,
        maxes: &[Heap],
        mut limits: Limits<'_>,
    ) -> Result<Vec<Counts>> {
        let period = heap.period();
        let stretch_end = |max: Heap| period.map_or(max, |period| period.first_like(max));
        let mut in_period = Vec::new();
        if let Some(Period { start, length }) = period {
            tally(heap, start..start + length, &mut in_period, limits)?;
        }
        let mut rows: Vec<usize> = (0..maxes.len()).collect();
        rows.sort_unstable_by_key(|&row| stretch_end(maxes[row]));
        let mut counts = vec![Counts::default(); maxes.len()];
        let mut in_stretch = vec![0; in_period.len()];
        let mut tallied = 0;
        for row in rows {
            let end = stretch_end(maxes[row]);
            tally(heap, tallied..end + 1, &mut in_stretch, limits)?;
            tallied = end + 1;
            let periods = period.map_or(0, |period| (maxes[row] - end) / period.length);
            let mut histogram = in_stretch.clone();
            for (count, more) in histogram.iter_mut().zip(&in_period) {
                *count += u128::from(periods) * more;
            }
            counts[row] = self.keep(&Summands::of_histogram(&histogram, limits)?, &mut limits)?;
        }
        Ok(counts)
    }

    /// The counts of one board, whose memory is then held in `limits`.
    fn keep(&self, summands: &Summands, limits: &mut Limits<'_>) -> Result<Counts> {
        let mut counts = Counts::default();
        counts.positions = summands.positions(self.heaps);
        counts.losses = summands.losses(self.heaps, *limits)?;
        if self.tuples {
            counts.losing_tuples = Some(summands.losing_tuples(self.heaps, *limits)?);
        }
        if self.measure == Measure::Grundy {
            counts.histogram = summands.histogram(self.heaps, *limits)?;
        }
        *limits = limits.holding(bytes_of(&counts))?;
        Ok(counts)
    }
}

/// Adds the values of `sizes` to a histogram.
fn tally(
    heap: &OneHeap,
    sizes: std::ops::Range<Heap>,
    histogram: &mut Vec<u128>,
    limits: Limits<'_>,
) -> Result<()> {
    let meter = Meter::new(limits);
    for size in sizes {
        meter.spend(1)?;
        let value =
            heap.value(size).ok_or_else(|| Error::internal("a heap has no value"))? as usize;
        if histogram.len() <= value {
            limits.holding(4 * (value * size_of::<u128>()) as u64)?;
            histogram.resize(value + 1, 0);
        }
        histogram[value] += 1;
    }
    Ok(())
}

/// The memory of some counts.
pub(crate) fn bytes_of(counts: &Counts) -> u64 {
    // No number has more digits than that of the positions, or of the tuples.
    let bits = counts.losing_tuples.iter().chain([&counts.positions]).map(BigUint::bits).max();
    let number = size_of::<BigUint>() as u64 + 8 * bits.unwrap_or(0).div_ceil(64);
    size_of::<Counts>() as u64 + number * (3 + counts.histogram.len() as u64)
}
