//! Counts the positions of heaps that are separate games, from how many single heaps have each value.
//!
//! A position's Grundy value is the nim-sum of its heaps'. A mask of bits gives each value a sign, by
//! the parity of the bits that they share, and the sign of a nim-sum is the product of the signs. If `A`
//! sizes are positive and `B` negative, the signs of the positions of `n` heaps add up to the
//! coefficient of `z^n` in `(1-z)^-A (1+z)^-B`, and those of the tuples to `(A-B)^n`. The mean over
//! all masks is the number with nim-sum 0, and the Walsh–Hadamard transform gives every other value.

use std::{
    collections::BTreeMap,
    ops::{Add, Sub},
};

use moore_rules::{Heap, Limits, Meter, Stop};
use num_bigint::{BigInt, BigUint};

use crate::one_range::{Layer, OneRange};

/// A mask in a list and in a tree.
const BYTES_PER_MASK: u64 = 96;

/// The values of the heaps from 0 to some size, in the form from which sums are counted.
///
/// ```
/// use moore_rules::{Game, Limits};
/// use moore_theory::{OneRange, Summands};
///
/// let nim = OneRange::of(&Game::new(1, None)?, 3).unwrap();
/// let losses = Summands::of_range(nim, 3).losing_tuples(5, Limits::default())?;
/// assert_eq!(losses, 256_u32.into());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct Summands {
    sizes: i128,
    /// For each `A - B`, the number of masks that have it.
    masks: BTreeMap<i128, u128>,
    values: Values,
}

#[derive(Debug, Clone)]
enum Values {
    /// `A - B` for each mask in turn.
    Transformed(Vec<i128>),
    Layers(Vec<Layer>),
}

impl Summands {
    /// From the number of sizes that have each value. There are 1 to `2^64` in all.
    pub fn of_histogram(histogram: &[u128], limits: Limits<'_>) -> Result<Self, Stop> {
        let signed = transformed(histogram.len() as u128, |value| histogram[value], limits)?;
        let mut masks = BTreeMap::new();
        for &difference in &signed {
            *masks.entry(difference).or_default() += 1;
        }
        Ok(Self { sizes: signed[0], masks, values: Values::Transformed(signed) })
    }

    /// The heaps up to `max`, in normal play. Their values may be far too many to list.
    pub fn of_range(range: OneRange, max: Heap) -> Self {
        let layers = range.layers(max);
        let sizes = i128::from(max) + 1;
        Self { sizes, masks: masks_of(&layers, sizes), values: Values::Layers(layers) }
    }

    /// The number of positions of so many heaps.
    pub fn positions(&self, heaps: usize) -> BigUint {
        self.signed_positions(self.sizes, heaps).into_parts().1
    }

    /// How many of them have the nim-sum 0.
    pub fn losses(&self, heaps: usize, limits: Limits<'_>) -> Result<BigUint, Stop> {
        self.mean(|difference| self.signed_positions(difference, heaps), limits)
    }

    /// The same, with every arrangement of the heaps counted.
    pub fn losing_tuples(&self, heaps: usize, limits: Limits<'_>) -> Result<BigUint, Stop> {
        let power = u32::try_from(heaps).expect("a position has few heaps");
        self.mean(|difference| BigInt::from(difference).pow(power), limits)
    }

    /// How many positions have each nim-sum, from 0 to the largest.
    pub fn histogram(&self, heaps: usize, limits: Limits<'_>) -> Result<Vec<BigUint>, Stop> {
        let signed = match &self.values {
            Values::Transformed(signed) => signed.clone(),
            Values::Layers(layers) => {
                let covering =
                    |value: usize| layers.iter().filter(move |layer| (value as u128) < layer.end);
                let count = |value| covering(value).map(|layer| layer.weight).sum();
                transformed(end_of(layers), count, limits)?
            }
        };
        let digits = (self.positions(heaps).bits() / 8).next_multiple_of(16);
        limits.holding((signed.len() as u64).saturating_mul(2 * (BYTES_PER_MASK + digits)))?;
        let mut by_difference = BTreeMap::new();
        for &difference in self.masks.keys() {
            limits.check()?;
            by_difference.insert(difference, self.signed_positions(difference, heaps));
        }
        let mut sums: Vec<BigInt> =
            signed.iter().map(|difference| by_difference[difference].clone()).collect();
        transform(&mut sums, limits)?;
        let mut histogram: Vec<BigUint> =
            sums.into_iter().map(|sum| (sum / signed.len()).into_parts().1).collect();
        while histogram.last() == Some(&BigUint::ZERO) {
            histogram.pop();
        }
        Ok(histogram)
    }

    fn mean(&self, signed: impl Fn(i128) -> BigInt, limits: Limits<'_>) -> Result<BigUint, Stop> {
        let mut sum = BigInt::ZERO;
        for (&difference, &masks) in &self.masks {
            limits.check()?;
            sum += signed(difference) * masks;
        }
        Ok((sum / self.masks.values().sum::<u128>()).into_parts().1)
    }

    /// The coefficient `f[heaps]`, by `(i+1) f[i+1] = (A-B) f[i] + (A+B+i-1) f[i-1]`.
    fn signed_positions(&self, difference: i128, heaps: usize) -> BigInt {
        let mut before = BigInt::ZERO;
        let mut last = BigInt::from(1);
        for i in 0..heaps as i128 {
            let next = (&last * difference + before * (self.sizes + i - 1)) / (i + 1);
            before = std::mem::replace(&mut last, next);
        }
        last
    }
}

fn end_of(layers: &[Layer]) -> u128 {
    layers.iter().map(|layer| layer.end).max().unwrap_or(1)
}

/// `A - B` for each mask, where `count` gives the number of sizes of each value below `end`.
fn transformed(
    end: u128,
    count: impl Fn(usize) -> u128,
    limits: Limits<'_>,
) -> Result<Vec<i128>, Stop> {
    let masks = u64::try_from(end.next_power_of_two()).unwrap_or(u64::MAX);
    limits.holding(masks.saturating_mul(BYTES_PER_MASK))?;
    let masks = usize::try_from(masks).expect("they fit the memory");
    let count = |value: usize| if (value as u128) < end { count(value).cast_signed() } else { 0 };
    let mut signed: Vec<i128> = (0..masks).map(count).collect();
    transform(&mut signed, limits)?;
    Ok(signed)
}

/// The Walsh–Hadamard transform. Done twice, it multiplies by the length.
fn transform<T>(numbers: &mut [T], limits: Limits<'_>) -> Result<(), Stop>
where
    for<'a> &'a T: Add<Output = T> + Sub<Output = T>,
{
    let meter = Meter::new(limits);
    for half in (0..numbers.len().ilog2()).map(|bit| 1 << bit) {
        for block in numbers.chunks_mut(2 * half) {
            let (low, high) = block.split_at_mut(half);
            for (low, high) in low.iter_mut().zip(high) {
                meter.spend(1)?;
                (*low, *high) = (&*low + &*high, &*low - &*high);
            }
        }
    }
    Ok(())
}

/// [`Summands::masks`] of a few layers, without listing the masks.
///
/// Under a mask whose lowest bit is `b`, every whole block of `2b` values cancels. What is left of a
/// layer is the last block, whose sign is that of the layer's end under the mask's higher bits.
fn masks_of(layers: &[Layer], sizes: i128) -> BTreeMap<i128, u128> {
    let mut masks = BTreeMap::from([(sizes, 1)]);
    // For each choice of a sign for each layer, the number of ways to choose the higher bits that gives it.
    let mut higher = BTreeMap::from([(vec![1_i128; layers.len()], 1_u128)]);
    for bit in (0..end_of(layers).next_power_of_two().ilog2()).rev().map(|place| 1_u128 << place) {
        let left_over = |layer: &Layer| {
            let part = layer.end % (2 * bit);
            (layer.weight * part.min(2 * bit - part)).cast_signed()
        };
        for (signs, ways) in higher.clone() {
            let difference = layers.iter().zip(&signs).map(|(layer, sign)| sign * left_over(layer));
            *masks.entry(difference.sum()).or_default() += ways;
            let with_bit = layers
                .iter()
                .zip(signs)
                .map(|(layer, sign)| if layer.end & bit == 0 { sign } else { -sign });
            *higher.entry(with_bit.collect()).or_default() += ways;
        }
    }
    masks
}
