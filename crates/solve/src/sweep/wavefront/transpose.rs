//! Transposes 256 x 256 bits: between a vector for each block and a vector for each rank.
//!
//! Each group of 64 blocks is four 64 x 64 squares side by side, which are transposed together by
//! swapping ever smaller quarters. Then the squares change places. A group with no block is skipped.

use super::lanes::{LANES, Lanes};
use crate::sweep::Isa;

pub(super) type Tile = [Lanes; LANES];
type Group = [Lanes; 64];

/// Fills `tile` so that bit `b` of vector `r` is bit `r` of `row(b)`, for each `b < rows`.
#[inline(always)]
pub(super) fn load(isa: Isa, tile: &mut Tile, rows: usize, row: impl Fn(usize) -> Lanes) {
    for (slot, number) in tile.iter_mut().zip(0..rows) {
        *slot = row(number);
    }
    transpose(isa, tile, rows, false);
}

/// The inverse of [`load`], in place: the first `rows` vectors of `tile` become the rows.
#[inline(always)]
pub(super) fn unload(isa: Isa, tile: &mut Tile, rows: usize) {
    transpose(isa, tile, rows, true);
}

fn transpose(isa: Isa, tile: &mut Tile, rows: usize, is_inverse: bool) {
    #[cfg(target_arch = "x86_64")]
    if isa.has_avx2() {
        #[expect(
            unsafe_code,
            reason = "left to itself, the compiler makes this three times as slow"
        )]
        // SAFETY: the processor has AVX2, which is all that the function asks.
        return unsafe { transpose_with_avx2(tile, rows, is_inverse) };
    }
    let _ = isa;
    let swap = |a: Lanes, b: Lanes, bits: u32, low_fields: u64| {
        let differences = (a.map(|word| word >> bits) ^ b).map(|word| word & low_fields);
        (a ^ differences.map(|word| word << bits), b ^ differences)
    };
    let exchange =
        |rows: [Lanes; 4]| std::array::from_fn(|word| Lanes(rows.map(|row| row.0[word])));
    transpose_by(tile, rows, is_inverse, swap, exchange);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn transpose_with_avx2(tile: &mut Tile, rows: usize, is_inverse: bool) {
    use std::arch::x86_64::*;

    use bytemuck::cast;

    let swap = |a: Lanes, b: Lanes, bits: u32, low_fields: u64| {
        let (a, b, bits) = (cast(a), cast(b), _mm_cvtsi32_si128(bits.cast_signed()));
        let differences = _mm256_xor_si256(_mm256_srl_epi64(a, bits), b);
        let differences =
            _mm256_and_si256(differences, _mm256_set1_epi64x(low_fields.cast_signed()));
        (
            cast(_mm256_xor_si256(a, _mm256_sll_epi64(differences, bits))),
            cast(_mm256_xor_si256(b, differences)),
        )
    };
    let exchange = |rows: [Lanes; 4]| {
        let [a, b, c, d]: [__m256i; 4] = cast(rows);
        let (ab_even, ab_odd) = (_mm256_unpacklo_epi64(a, b), _mm256_unpackhi_epi64(a, b));
        let (cd_even, cd_odd) = (_mm256_unpacklo_epi64(c, d), _mm256_unpackhi_epi64(c, d));
        cast([
            _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
            _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
            _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
            _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
        ])
    };
    transpose_by(tile, rows, is_inverse, swap, exchange);
}

/// Given two rows, a width of field and the mask of the low fields, swaps the first row's high
/// fields with the second row's low ones.
trait Swap: Fn(Lanes, Lanes, u32, u64) -> (Lanes, Lanes) + Copy {}
impl<F: Fn(Lanes, Lanes, u32, u64) -> (Lanes, Lanes) + Copy> Swap for F {}

/// `exchange` transposes 4 x 4 words.
#[inline(always)]
fn transpose_by(
    tile: &mut Tile,
    rows: usize,
    is_inverse: bool,
    swap: impl Swap,
    exchange: impl Fn([Lanes; 4]) -> [Lanes; 4],
) {
    for is_second_half in [false, true] {
        if is_second_half == is_inverse {
            for group in &mut tile.as_chunks_mut().0[..rows.div_ceil(64)] {
                transpose_squares(group, swap);
            }
        } else {
            for row in 0..64 {
                [tile[row], tile[64 + row], tile[128 + row], tile[192 + row]] =
                    exchange([tile[row], tile[64 + row], tile[128 + row], tile[192 + row]]);
            }
        }
    }
}

#[inline(always)]
fn transpose_squares(group: &mut Group, swap: impl Swap) {
    // Eight vectors at a time stay in registers for three rounds.
    for first in 0..8 {
        three_rounds::<8>(group, first, swap);
    }
    for first in 0..8 {
        three_rounds::<1>(group, 8 * first, swap);
    }
}

/// Transposes squares of 8 x 8 fields of `BITS` bits, in rows that are `BITS` apart.
#[inline(always)]
fn three_rounds<const BITS: u32>(group: &mut Group, first: usize, swap: impl Swap) {
    let mut rows = [Lanes::NONE; 8];
    for (row, slot) in rows.iter_mut().enumerate() {
        *slot = group[first + row * BITS as usize];
    }
    swap_quarters(&mut rows, [0, 1, 2, 3], 4, 4 * BITS, swap);
    swap_quarters(&mut rows, [0, 1, 4, 5], 2, 2 * BITS, swap);
    swap_quarters(&mut rows, [0, 2, 4, 6], 1, BITS, swap);
    for (row, &vector) in rows.iter().enumerate() {
        group[first + row * BITS as usize] = vector;
    }
}

#[inline(always)]
fn swap_quarters(
    rows: &mut [Lanes; 8],
    upper_rows: [usize; 4],
    distance: usize,
    bits: u32,
    swap: impl Swap,
) {
    // Runs of `bits` ones and `bits` zeros, in turn.
    let low_fields = u64::MAX / ((1 << bits) + 1);
    for upper in upper_rows {
        (rows[upper], rows[upper + distance]) =
            swap(rows[upper], rows[upper + distance], bits, low_fields);
    }
}
