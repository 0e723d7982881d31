//! Polynomials that are summed term by term.

use std::iter;

use moore_rules::{Meter, Stop};

use super::number::{Number, Sign};

/// A power and its coefficient.
pub(super) type Term = (usize, Number);

/// The coefficients from the lowest power that has one. Few paths lead to most nodes, so the
/// powers span little.
#[derive(Debug, Default)]
pub(super) struct Polynomial {
    lowest: usize,
    coefficients: Vec<Number>,
}

impl Polynomial {
    /// Adds or subtracts `terms` times `z^shift`, leaving out the powers above `highest`. The powers
    /// of `terms` must ascend.
    pub(super) fn add(
        &mut self,
        sign: Sign,
        terms: &[Term],
        shift: usize,
        highest: usize,
        meter: &Meter<'_>,
    ) -> Result<(), Stop> {
        let terms = &terms[..terms.partition_point(|(power, _)| power + shift <= highest)];
        let (Some((first, _)), Some((last, _))) = (terms.first(), terms.last()) else {
            return Ok(());
        };
        self.cover(first + shift, last + shift, meter)?;
        let mut grown = 0;
        for (power, coefficient) in terms {
            let own = &mut self.coefficients[power + shift - self.lowest];
            let before = own.heap_bytes();
            own.add(sign, coefficient);
            grown += own.heap_bytes().saturating_sub(before);
        }
        meter.spend(terms.len())?;
        meter.keep(grown)
    }

    /// Makes room for the powers from `first` to `last`.
    fn cover(&mut self, first: usize, last: usize, meter: &Meter<'_>) -> Result<(), Stop> {
        if self.coefficients.is_empty() {
            self.lowest = first;
        }
        let below = self.lowest.saturating_sub(first);
        let above = (last + 1).saturating_sub(self.lowest + self.coefficients.len());
        if below + above == 0 {
            return Ok(());
        }
        // The list doubles as it grows, from room for four.
        let least = if self.coefficients.is_empty() { 4 } else { 0 };
        meter.keep((2 * (below + above)).max(least) * size_of::<Number>())?;
        if below > 0 {
            self.coefficients.splice(..0, iter::repeat_n(Number::ZERO, below));
            self.lowest = first;
        }
        self.coefficients.extend(iter::repeat_n(Number::ZERO, above));
        Ok(())
    }

    /// The terms that are not zero, lowest first.
    pub(super) fn into_terms(self) -> Vec<Term> {
        let terms = (self.lowest..).zip(self.coefficients);
        terms.filter(|(_, coefficient)| !coefficient.is_zero()).collect()
    }

    /// The coefficients from that of `z^0`.
    pub(super) fn into_coefficients(self, meter: &Meter<'_>) -> Result<Vec<Number>, Stop> {
        meter.keep(self.lowest * size_of::<Number>())?;
        Ok(iter::repeat_n(Number::ZERO, self.lowest).chain(self.coefficients).collect())
    }
}
