//! Exact counts, a digit at a time.
//!
//! The words that spell ascending heaps within their bounds are counted by the state to which they
//! lead. Largest heaps that begin with the same digits share the work on those.

use std::ops::AddAssign;

use foldhash::{HashMap, HashMapExt};
use moore_rules::{Heap, Limits, Meter, Region, Stop};
use num_bigint::BigUint;

use crate::{
    ascent::Ascent,
    values::{Values, digit, digits},
};

/// The positions that have no heap above some size.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// How many have each value, from 0 to the largest that occurs. The losses come first.
    pub by_value: Vec<BigUint>,
    /// The losses, with every arrangement of their heaps counted.
    pub losing_tuples: BigUint,
}

impl Values {
    /// For each of `maxes`, counts the positions of `region` that have no heap above it. Gives `None`
    /// unless it has all their values.
    ///
    /// ```
    /// use moore_boxes::{Problem, Solver};
    /// use moore_rules::{Game, Limits, Region};
    ///
    /// let mut nim = Solver::new(Problem::new(Game::new(1, None)?, 3))?;
    /// let board = nim.board(40, u64::MAX, Limits::default())?;
    /// let tallies = board.count(&Region::all(), &[(1 << 40) - 1], Limits::default())?.unwrap();
    /// assert_eq!(tallies[0].losing_tuples, (1_u128 << 80).into());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(
        &self,
        region: &Region,
        maxes: &[Heap],
        limits: Limits<'_>,
    ) -> Result<Option<Vec<Tally>>, Stop> {
        limits.check()?;
        let heaps = self.problem().heaps;
        let clamped = |heap, max: Heap| region.bound(heap).map_or(max, |bound| bound.min(max));
        let largest = maxes.iter().copied().max().unwrap_or(0);
        let ceiling: Vec<Heap> = (0..heaps).map(|heap| clamped(heap, largest)).collect();
        let has_heaps = region
            .bounds()
            .iter()
            .all(|&(heap, _)| heap < heaps && !self.problem().game.is_labelled());
        if !has_heaps || !self.covers(&ceiling) {
            return Ok(None);
        }

        let meter = Meter::new(limits);
        meter.keep(maxes.len() * (size_of::<Tally>() + size_of::<Row>()))?;
        let row = |(index, &max)| Row { max: clamped(heaps - 1, max), index };
        let mut rows: Vec<Row> = maxes.iter().enumerate().map(row).collect();
        rows.sort_unstable_by_key(|row| row.max);

        let columns = self.columns().unwrap_or(digits(ceiling[heaps - 1]));
        let bits = columns as usize * heaps;
        // A heap is held by the next one, unless its own bound is lower.
        let is_bounded = |&heap: &usize| ceiling.get(heap + 1) != Some(&ceiling[heap]);
        let start = if self.problem().game.is_labelled() {
            (0, Ascent::of_labelled(heaps))
        } else {
            (0, Ascent::new(heaps, (0..heaps).filter(is_bounded)))
        };
        let tallies = vec![Tally::default(); maxes.len()];
        let mut counter =
            Counter { values: self, ceiling, number_bytes: bits / 8 + 32, tallies, done: 0, meter };
        if bits < u128::BITS as usize {
            counter.descend(Words::from_iter([(start, 1_u128)]), columns, &rows)?;
        } else {
            counter.descend(Words::from_iter([(start, BigUint::from(1_u8))]), columns, &rows)?;
        }
        Ok(Some(counter.tallies))
    }
}

/// A largest heap, and the place of its tally.
struct Row {
    max: Heap,
    index: usize,
}

/// How many of the words so far lead to each state.
type Words<N> = HashMap<(u32, Ascent), N>;

trait Number: Clone + Default + for<'a> AddAssign<&'a Self> + Into<BigUint> {}

impl Number for u128 {}
impl Number for BigUint {}

struct Counter<'a> {
    values: &'a Values,
    /// The bound of each heap. That of the last is the largest of any row.
    ceiling: Vec<Heap>,
    /// The most that the digits of a count take.
    number_bytes: usize,
    tallies: Vec<Tally>,
    done: usize,
    meter: Meter<'a>,
}

impl Counter<'_> {
    /// Reads the last `columns` for ascending `rows`, which agree in all earlier ones.
    fn descend<N: Number>(
        &mut self,
        mut words: Words<N>,
        columns: u32,
        mut rows: &[Row],
    ) -> Result<(), Stop> {
        for column in (0..columns).rev() {
            let (low, high) = rows.split_at(rows.partition_point(|row| !digit(row.max, column)));
            if !low.is_empty() && !high.is_empty() {
                let _waiting = self.meter.lease(self.bytes::<N>(words.len()))?;
                self.descend(self.read_column(&words, column, false)?, column, low)?;
            }
            words = self.read_column(&words, column, !high.is_empty())?;
            rows = if high.is_empty() { low } else { high };
        }
        let tally = self.tally(words)?;
        let bytes = (tally.by_value.len() + 1) * (size_of::<BigUint>() + self.number_bytes);
        for row in rows {
            self.meter.keep(bytes)?;
            self.tallies[row.index] = tally.clone();
        }
        self.done += rows.len();
        self.meter.progress(self.done as u64, self.tallies.len() as u64);
        Ok(())
    }

    fn read_column<N: Number>(
        &self,
        words: &Words<N>,
        column: u32,
        digit_of_max: bool,
    ) -> Result<Words<N>, Stop> {
        let _before = self.meter.lease(self.bytes::<N>(words.len()))?;
        let last = self.ceiling.len() - 1;
        (0..last).rev().try_fold(self.read_digit(words, last, digit_of_max)?, |words, heap| {
            // No labelled heap is held by the next, so each obeys the row's bound.
            let is_labelled = self.values.problem().game.is_labelled();
            let digit_of_bound =
                if is_labelled { digit_of_max } else { digit(self.ceiling[heap], column) };
            self.read_digit(&words, heap, digit_of_bound)
        })
    }

    fn read_digit<N: Number>(
        &self,
        words: &Words<N>,
        heap: usize,
        digit_of_bound: bool,
    ) -> Result<Words<N>, Stop> {
        self.meter.spend(words.len())?;
        self.meter.room_for(self.bytes::<N>(3 * words.len()))?;
        let mut longer = Words::<N>::with_capacity(2 * words.len());
        for (&(state, ascent), count) in words {
            for digit in [false, true] {
                if let Some(ascent) = ascent.read(heap, digit, digit_of_bound) {
                    *longer.entry((self.values.next(state, digit), ascent)).or_default() += count;
                }
            }
        }
        Ok(longer)
    }

    fn tally<N: Number>(&self, words: Words<N>) -> Result<Tally, Stop> {
        let mut tally = Tally::default();
        for ((state, ascent), count) in words {
            let (value, count) = (self.values.value_at(state) as usize, count.into());
            if value == 0 {
                let is_labelled = self.values.problem().game.is_labelled();
                tally.losing_tuples +=
                    &count * if is_labelled { 1 } else { ascent.arrangements(self.ceiling.len()) };
            }
            if value >= tally.by_value.len() {
                self.meter.room_for(2 * value.saturating_mul(size_of::<BigUint>()))?;
                tally.by_value.resize(value + 1, BigUint::ZERO);
            }
            tally.by_value[value] += count;
        }
        Ok(tally)
    }

    /// What a table of so many counts may take, with its empty slots.
    fn bytes<N>(&self, counts: usize) -> usize {
        counts * (3 * size_of::<((u32, Ascent), N)>() + self.number_bytes)
    }
}
