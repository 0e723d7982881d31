//! Coefficients of a polynomial over a product of factors `1 - z^period`.

use moore_rules::{Heap, Meter, Stop};
use num_bigint::BigInt;
use num_integer::Integer;

use super::number::{self, Number, Sign, as_index};

/// The longest period that is used in place of several that divide it.
const SHORT_PERIOD: usize = 64;

/// A series is expanded no further than this for the sake of many coefficients.
const LONGEST_SERIES: usize = 1 << 20;

/// The steps that a product of two large numbers counts as.
const STEPS_PER_PRODUCT: usize = 64;

/// A power series.
#[derive(Debug, Clone)]
pub(super) struct Fraction {
    /// The coefficients, from that of `z^0`.
    pub numerator: Vec<Number>,
    /// The denominator has a factor `1 - z^period` for each.
    pub periods: Vec<usize>,
}

/// The least common multiple of some periods, if there are any and it is short.
pub(super) fn short_common_period(periods: impl IntoIterator<Item = usize>) -> Option<usize> {
    let mut common = None;
    for period in periods {
        let multiple = period.min(SHORT_PERIOD + 1).lcm(&common.unwrap_or(1));
        if multiple > SHORT_PERIOD {
            return None;
        }
        common = Some(multiple);
    }
    common
}

impl Fraction {
    /// Gives `take` the index of each of `powers` and its coefficient.
    pub(super) fn coefficients<'l>(
        self,
        powers: &[Heap],
        meter: &Meter<'l>,
        mut take: impl FnMut(usize, BigInt, &Meter<'l>) -> Result<(), Stop>,
    ) -> Result<(), Stop> {
        let highest = as_index(powers.iter().copied().max().unwrap_or(0));
        let degrees = self.numerator.len() + self.periods.iter().sum::<usize>();
        let are_dense = highest <= degrees.saturating_mul(powers.len()).min(LONGEST_SERIES);
        let common = short_common_period(self.periods.iter().copied());
        let mut powers = powers.iter().copied().enumerate();
        match common.filter(|_| highest > degrees) {
            Some(period) => {
                let lifted = self.with_one_period(period, meter)?;
                powers
                    .try_for_each(|(at, power)| take(at, lifted.by_binomials(power, meter)?, meter))
            }
            None if highest <= degrees || are_dense => {
                let series = self.expanded(highest, meter)?;
                powers.try_for_each(|(at, power)| take(at, series[as_index(power)].to_big(), meter))
            }
            None => powers.try_for_each(|(at, power)| {
                take(at, self.clone().by_halving(power, meter)?, meter)
            }),
        }
    }

    /// Every coefficient up to that of `z^highest`.
    fn expanded(mut self, highest: usize, meter: &Meter<'_>) -> Result<Vec<Number>, Stop> {
        number::resize(&mut self.numerator, highest + 1, meter)?;
        for period in self.periods {
            divide(&mut self.numerator, period, meter)?;
        }
        Ok(self.numerator)
    }

    /// The same series with `common`, which each period divides, for every period.
    fn with_one_period(mut self, common: usize, meter: &Meter<'_>) -> Result<Self, Stop> {
        for period in self.periods.iter_mut().filter(|period| **period != common) {
            multiply(&mut self.numerator, Sign::Minus, common, meter)?;
            divide(&mut self.numerator, *period, meter)?;
            // The division leaves no remainder.
            self.numerator.truncate(self.numerator.len() - *period);
            *period = common;
        }
        Ok(self)
    }

    /// One coefficient, where all `d` periods are `p`: that of `z^(pq)` in `1 / (1 - z^p)^d` is
    /// `q + d - 1` choose `d - 1`.
    fn by_binomials(&self, power: Heap, meter: &Meter<'_>) -> Result<BigInt, Stop> {
        let period = self.periods[0];
        let others = self.periods.len() as u128 - 1;
        let (cycles, residue) = power.div_rem(&(period as Heap));
        let cycles = u128::from(cycles);
        meter.spend(self.periods.len() * STEPS_PER_PRODUCT)?;
        let mut binomial =
            (1..=others).fold(BigInt::from(1), |so_far, i| so_far * (cycles + i) / i);
        let mut sum = BigInt::ZERO;
        let coefficients = self.numerator.iter().skip(as_index(residue)).step_by(period);
        for (coefficient, cycles) in coefficients.zip((0..=cycles).rev()) {
            meter.spend(STEPS_PER_PRODUCT)?;
            sum += coefficient.to_big() * &binomial;
            if cycles > 0 {
                binomial = binomial * cycles / (cycles + others);
            }
        }
        Ok(sum)
    }

    /// One coefficient, by the method of Bostan and Mori (2021). Multiplying above and below by
    /// `1 + z^p` for each odd `p` leaves a denominator in `z^2`. Only the powers of the numerator
    /// with the parity of `power` then matter, and all powers can be halved.
    fn by_halving(mut self, mut power: Heap, meter: &Meter<'_>) -> Result<BigInt, Stop> {
        while power > 0 {
            for period in &mut self.periods {
                if period.is_even() {
                    *period /= 2;
                } else {
                    multiply(&mut self.numerator, Sign::Plus, *period, meter)?;
                }
            }
            let parity = usize::from(power.is_odd());
            self.numerator = self.numerator.into_iter().skip(parity).step_by(2).collect();
            power /= 2;
        }
        Ok(self.numerator.first().map_or(BigInt::ZERO, Number::to_big))
    }
}

/// Multiplies a polynomial by `1 + z^shift` or by `1 - z^shift`.
fn multiply(
    polynomial: &mut Vec<Number>,
    sign: Sign,
    shift: usize,
    meter: &Meter<'_>,
) -> Result<(), Stop> {
    let len = polynomial.len();
    number::resize(polynomial, len + shift, meter)?;
    for power in (0..len).rev() {
        let (lower, higher) = polynomial.split_at_mut(power + shift);
        higher[0].add(sign, &lower[power]);
    }
    number::count_pass(polynomial, meter)
}

/// Divides the start of a series by `1 - z^period`.
pub(super) fn divide(series: &mut [Number], period: usize, meter: &Meter<'_>) -> Result<(), Stop> {
    for power in period..series.len() {
        let (lower, higher) = series.split_at_mut(power);
        higher[0].add(Sign::Plus, &lower[power - period]);
    }
    number::count_pass(series, meter)
}

#[cfg(test)]
mod tests {
    use moore_rules::Limits;

    use super::*;

    #[test]
    fn the_quick_coefficients_are_those_of_the_series() {
        const HIGHEST: usize = 300;
        let mut random = fastrand::Rng::with_seed(1);
        let meter = &Meter::new(Limits::default());
        for _ in 0..200 {
            let fraction = Fraction {
                numerator: (0..random.usize(..20)).map(|_| Number::Small(random.i64(..))).collect(),
                periods: (0..random.usize(1..5)).map(|_| random.usize(1..9)).collect(),
            };
            let common = fraction.periods.iter().fold(1, |common, period| period.lcm(&common));
            let series = fraction.clone().expanded(HIGHEST, meter).unwrap();
            let lifted = fraction.clone().with_one_period(common, meter).unwrap();
            let halved = |power, meter: &_| fraction.clone().by_halving(power, meter).unwrap();
            for power in [0, 1, random.u64(..20), random.u64(..=HIGHEST as u64)] {
                let expected = series[as_index(power)].to_big();
                assert_eq!(lifted.by_binomials(power, meter).unwrap(), expected, "{fraction:?}");
                assert_eq!(halved(power, meter), expected, "{fraction:?}");
            }
            for power in [random.u64(..), u64::MAX] {
                assert_eq!(lifted.by_binomials(power, meter).unwrap(), halved(power, meter));
            }
        }
    }

    #[test]
    fn only_a_short_common_period_is_used() {
        assert_eq!(short_common_period([2, 3, 4]), Some(12));
        assert_eq!(short_common_period([7, 11]), None);
        assert_eq!(short_common_period([usize::MAX, 2]), None);
        assert_eq!(short_common_period([]), None);
    }
}
