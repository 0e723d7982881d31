//! Transposes 256 x 256 bits: between a vector for each block and a vector for each rank.
//!
//! Each group of 64 blocks is four 64 x 64 squares side by side, which are transposed together by
//! swapping ever smaller quarters. Then the squares change places. A group with no block is skipped.

use super::lanes::{LANES, Lanes};

pub(super) type Tile = [Lanes; LANES];
type Group = [Lanes; 64];

/// Fills `tile` so that bit `b` of vector `r` is bit `r` of `row(b)`, for each `b < rows`.
#[inline(always)]
pub(super) fn load(tile: &mut Tile, rows: usize, row: impl Fn(usize) -> Lanes) {
    for (first, group) in (0..rows).step_by(64).zip(tile.as_chunks_mut().0) {
        for (slot, number) in group.iter_mut().zip(first..rows) {
            *slot = row(number);
        }
        transpose_squares(group);
    }
    exchange_squares(tile);
}

/// The inverse of [`load`], in place: the first `rows` vectors of `tile` become the rows.
#[inline(always)]
pub(super) fn unload(tile: &mut Tile, rows: usize) {
    exchange_squares(tile);
    for group in &mut tile.as_chunks_mut().0[..rows.div_ceil(64)] {
        transpose_squares(group);
    }
}

#[inline(always)]
fn transpose_squares(group: &mut Group) {
    // Eight vectors at a time stay in registers for three rounds.
    for first in 0..8 {
        let mut eight: [Lanes; 8] = std::array::from_fn(|i| group[first + 8 * i]);
        three_rounds::<8>(&mut eight);
        for (i, vector) in eight.into_iter().enumerate() {
            group[first + 8 * i] = vector;
        }
    }
    for eight in group.as_chunks_mut().0 {
        three_rounds::<1>(eight);
    }
}

/// Transposes squares of 8 x 8 fields of `BITS` bits.
#[inline(always)]
fn three_rounds<const BITS: u32>(rows: &mut [Lanes; 8]) {
    swap_quarters(rows, [0, 1, 2, 3], 4, 4 * BITS);
    swap_quarters(rows, [0, 1, 4, 5], 2, 2 * BITS);
    swap_quarters(rows, [0, 2, 4, 6], 1, BITS);
}

#[inline(always)]
fn swap_quarters(rows: &mut [Lanes; 8], upper_rows: [usize; 4], distance: usize, bits: u32) {
    // Runs of `bits` ones and `bits` zeros, in turn.
    let low_fields = u64::MAX / ((1 << bits) + 1);
    for upper in upper_rows {
        let (a, b) = (rows[upper], rows[upper + distance]);
        let differences = (a.map(|word| word >> bits) ^ b).map(|word| word & low_fields);
        rows[upper] = a ^ differences.map(|word| word << bits);
        rows[upper + distance] = b ^ differences;
    }
}

#[inline(always)]
fn exchange_squares(tile: &mut Tile) {
    for row in 0..64 {
        let [a, b, c, d] = [0, 64, 128, 192].map(|group| tile[group + row].0);
        for word in 0..4 {
            tile[64 * word + row] = Lanes([a[word], b[word], c[word], d[word]]);
        }
    }
}
