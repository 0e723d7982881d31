//! Exact counts on a finished diagram, for a largest heap of any size.
//!
//! A position is a path, and its largest heap is the sum of the gaps that the path reads. Give a gap
//! `g` the weight `z^g`. The gaps that lead from a node to one child then sum to a polynomial over
//! `1 - z^period`, so the paths to one value sum to a few fractions, one for each list of periods
//! that a path can meet ([`paths`]). A count is one coefficient of those ([`fraction`]). Nothing is
//! fitted or guessed, and no common period of the whole diagram is ever formed.

mod fraction;
mod number;
mod paths;
mod polynomial;

use moore_rules::{Heap, Limits, Measure, Meter, Stop};
use num_bigint::{BigInt, BigUint};

use self::{
    fraction::Fraction,
    number::{Number, as_index},
    paths::{Paths, Wanted},
};
use crate::diagram::Diagram;

/// Counts of the positions of a diagram's region that have no heap above some size.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Counts {
    /// The number of positions.
    pub positions: BigUint,
    /// How many of them are losses.
    pub losses: BigUint,
    /// The losses with every arrangement of their heaps counted, if that was asked for.
    pub losing_tuples: Option<BigUint>,
    /// How many positions have each value, from 0 to the largest. Empty for outcomes.
    pub histogram: Vec<BigUint>,
}

impl Diagram {
    /// For each of `maxes`, counts the positions of the region with no heap above it. With `tuples`
    /// it also counts [`Counts::losing_tuples`], which takes up to once more for each heap.
    ///
    /// The time grows with the size of the diagram, and only with the logarithm of a large `max`.
    ///
    /// ```
    /// use moore_diagram::Problem;
    /// use moore_rules::{Game, Limits};
    ///
    /// let diagram = Problem::new(Game::new(1, Some(1))?, 2).solve(Limits::default())?;
    /// let counts = diagram.count(&[1_999_999_999], false, Limits::default())?;
    /// assert_eq!(counts[0].losses.to_string(), "1000000001000000000");
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn count(
        &self,
        maxes: &[Heap],
        tuples: bool,
        limits: Limits<'_>,
    ) -> Result<Vec<Counts>, Stop> {
        limits.check()?;
        let largest = maxes.iter().copied().max().unwrap_or(0);
        let meter = &Meter::new(limits);
        meter.keep(maxes.len() * size_of::<Counts>())?;
        let mut rows = vec![Counts::default(); maxes.len()];

        let positions = totals(vec![self.positions(largest, meter)?], maxes, meter)?;
        rows.iter_mut().zip(positions).for_each(|(row, positions)| row.positions = positions);

        let has_histogram = self.measure() != Measure::Outcome;
        let wanted = if has_histogram { Wanted::Values } else { Wanted::Losses };
        let by_value = Paths::new(self, wanted, largest).sum(meter)?;
        for (value, fractions) in by_value.into_iter().enumerate() {
            for (row, count) in rows.iter_mut().zip(totals(fractions, maxes, meter)?) {
                if value == 0 {
                    row.losses.clone_from(&count);
                }
                if has_histogram && count != BigUint::ZERO {
                    row.histogram.resize(value, BigUint::ZERO);
                    row.histogram.push(count);
                }
            }
        }
        if tuples {
            let by_value = Paths::new(self, Wanted::LosingTuples, largest).sum(meter)?;
            let counts = totals(by_value.into_iter().flatten().collect(), maxes, meter)?;
            rows.iter_mut().zip(counts).for_each(|(row, count)| row.losing_tuples = Some(count));
        }
        Ok(rows)
    }

    /// The positions of the region by their largest heap, which is right up to `largest`.
    fn positions(&self, largest: Heap, meter: &Meter<'_>) -> Result<Fraction, Stop> {
        let mut numerator = vec![Number::ONE];
        let mut periods = Vec::new();
        for index in 0..self.heaps() {
            // Bounds ascend, so the bounded heaps come first.
            match self.region().bound(index).filter(|&bound| bound < largest) {
                Some(bound) => {
                    number::resize(&mut numerator, as_index(bound + 1), meter)?;
                    fraction::divide(&mut numerator, 1, meter)?;
                }
                None => periods.push(1),
            }
        }
        Ok(Fraction { numerator, periods })
    }
}

/// For each of `maxes`, the sum of the coefficients of `fractions` up to that power.
fn totals(
    fractions: Vec<Fraction>,
    maxes: &[Heap],
    meter: &Meter<'_>,
) -> Result<Vec<BigUint>, Stop> {
    meter.keep(2 * maxes.len() * size_of::<BigInt>())?;
    let mut totals = vec![BigInt::ZERO; maxes.len()];
    for mut fraction in fractions {
        // Dividing by 1 - z sums the coefficients.
        fraction.periods.push(1);
        fraction.coefficients(maxes, meter, |row, coefficient, meter| {
            let before = number::digit_bytes(&totals[row]);
            totals[row] += coefficient;
            meter.keep(number::digit_bytes(&totals[row]).saturating_sub(before))
        })?;
    }
    let unsigned = |total: BigInt| total.try_into().expect("a count of paths is not negative");
    Ok(totals.into_iter().map(unsigned).collect())
}
