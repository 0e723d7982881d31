//! How often each value occurs in a run. Counting can cost as much as solving, and runs are short.

use crate::{
    index,
    isa::Isa,
    vector::{Simd, with_simd},
};

/// Values within a range this long are counted by comparing all with each in turn.
const CLOSE_VALUES: u64 = 40;

/// Values within a range this long are counted in a table on the stack.
const NEAR_VALUES: usize = 128;

/// Few enough values for the nearest cache and for small counters.
const CHUNK: usize = 4096;

/// A type of value.
pub(crate) trait Counted: Copy + Ord + Into<u64> {
    /// The lowest byte.
    fn low_byte(self) -> u8 {
        self.into().to_le_bytes()[0]
    }
}

impl Counted for u8 {}
impl Counted for u16 {}
impl Counted for u32 {}

/// Calls `add(value, count)` with counts that add up to each value's own. Some may be 0, but no
/// value is above the largest.
#[inline]
pub(crate) fn count<V: Counted>(values: &[V], mut add: impl FnMut(u64, u64)) {
    for values in values.chunks(CHUNK) {
        with_simd!(Isa::detect(), simd => simd.run(
            #[inline(always)]
            || count_chunk(simd, values, &mut add),
        ));
    }
}

#[inline(always)]
fn count_chunk<S: Simd, V: Counted>(simd: S, values: &[V], add: &mut impl FnMut(u64, u64)) {
    let widen = |(least, most): (V, V), &value: &V| (least.min(value), most.max(value));
    let (least, most) = values.iter().fold((values[0], values[0]), widen);
    let range = most.into() - least.into();
    if range < CLOSE_VALUES && S::REGISTERS == 1 {
        count_close(simd, values, least, range, add);
    } else if range < NEAR_VALUES as u64 {
        let counts = count_near(values);
        for value in least.into()..=most.into() {
            add(value, counts[index(value) % NEAR_VALUES].into_iter().map(u64::from).sum());
        }
    } else {
        values.iter().for_each(|&value| add(value.into(), 1));
    }
}

#[inline(always)]
fn count_close<V: Counted>(
    simd: impl Simd,
    values: &[V],
    least: V,
    range: u64,
    add: &mut impl FnMut(u64, u64),
) {
    let mut excesses = [[0; 64]; CHUNK / 64];
    for (excess, value) in excesses.as_flattened_mut().iter_mut().zip(values) {
        *excess = value.low_byte().wrapping_sub(least.low_byte());
    }
    let excesses = &excesses[..values.len().div_ceil(64)];
    let mut at_least = values.len() as u64;
    for excess in (0..=u8::MAX).take(index(range) + 1) {
        let mut above = 0;
        for excesses in excesses {
            above += u64::from(simd.bytes_above(excesses, excess).count_ones());
        }
        add(least.into() + u64::from(excess), at_least - above);
        at_least = above;
    }
}

/// How often each remainder by [`NEAR_VALUES`] occurs. Four counters take turns, so that equal
/// neighbours do not wait for each other.
#[inline(never)]
fn count_near<V: Counted>(values: &[V]) -> [[u16; 4]; NEAR_VALUES] {
    let mut counts = [[0; 4]; NEAR_VALUES];
    let mut count = |turn: usize, value: V| counts[index(value.into()) % NEAR_VALUES][turn] += 1;
    let (fours, rest) = values.as_chunks::<4>();
    for four in fours {
        four.iter().enumerate().for_each(|(turn, &value)| count(turn, value));
    }
    rest.iter().for_each(|&value| count(0, value));
    counts
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeMap;

    use super::*;

    #[test]
    fn each_way_of_counting_agrees_with_a_map() {
        for range in [1, 39, 40, 41, 128, 129, 1000] {
            for (least, len) in [(0, 1), (250, 63), (65_500, 64), (7, 4097), (1 << 20, 9000)] {
                let values: Vec<u32> = (0..len).map(|at| least + at * at % range).collect();
                let mut expected = BTreeMap::new();
                values
                    .iter()
                    .for_each(|&value| *expected.entry(u64::from(value)).or_default() += 1);
                let mut found = BTreeMap::new();
                count(&values, |value, count| *found.entry(value).or_default() += count);
                assert_eq!(found.keys().last(), expected.keys().last());
                found.retain(|_, count: &mut u64| *count > 0);
                assert_eq!(found, expected);
            }
        }
    }
}
