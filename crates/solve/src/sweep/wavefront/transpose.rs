//! Transposes a square of bits: between a vector for each block and a vector for each rank.
//!
//! Each group of 64 blocks is a row of 64 x 64 squares, one for each word of a vector, which are
//! transposed together by swapping ever smaller quarters. Then the squares change places.
//! A group with no block is skipped.

#[cfg(target_arch = "x86_64")]
use {bytemuck::cast, std::arch::x86_64::*};

use super::lanes::{LANES, Lanes, WORD_BITS, WORDS_PER_VECTOR};
use crate::isa::Isa;

pub(super) type Tile = [Lanes; LANES];

/// Where the rows of a tile lie among some vectors: row `b` is at `starts[b]`.
#[derive(Clone, Copy)]
pub(super) struct Rows<'a> {
    pub starts: &'a [usize; LANES],
    /// How many rows there are. The other bits of a tile mean nothing.
    pub count: usize,
}

/// Which way to transpose, and from or to which vectors.
pub(super) enum Direction<'a> {
    /// Bit `b` of the tile's vector `r` becomes bit `r` of row `b`.
    Load(&'a [Lanes]),
    /// The inverse, which spoils the tile.
    Unload(&'a mut [Lanes]),
}

pub(super) fn transpose(isa: Isa, tile: &mut Tile, rows: Rows<'_>, direction: Direction<'_>) {
    #[cfg(target_arch = "x86_64")]
    if let Isa::Avx512(_) = isa {
        #[expect(unsafe_code, reason = "there is no safe call into code for a newer processor")]
        // SAFETY: the processor has AVX-512 with its part VL, which is all that the function asks.
        return unsafe { transpose_with_avx512(tile, rows, direction) };
    }
    #[cfg(target_arch = "x86_64")]
    if isa.avx2().is_some() {
        #[expect(unsafe_code, reason = "left to itself, the compiler makes this twice as slow")]
        // SAFETY: the processor has AVX2, which is all that the function asks.
        return unsafe { transpose_with_avx2(tile, rows, direction) };
    }
    let _ = isa;
    let swap = |a: Lanes, b: Lanes, bits: u32, low_fields: u64| {
        let differences = (a.map(|word| word >> bits) ^ b).map(|word| word & low_fields);
        (a ^ differences.map(|word| word << bits), b ^ differences)
    };
    let exchange = |rows: [Lanes; WORDS_PER_VECTOR]| {
        std::array::from_fn(|word| Lanes(rows.map(|row| row.0[word])))
    };
    transpose_by(tile, rows, direction, swap, exchange);
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
fn transpose_with_avx2(tile: &mut Tile, rows: Rows<'_>, direction: Direction<'_>) {
    let swap = |a: Lanes, b: Lanes, bits: u32, low_fields: u64| {
        let a = cast(a);
        let b = cast(b);
        let bits = _mm_cvtsi32_si128(bits.cast_signed());
        let differences = _mm256_xor_si256(_mm256_srl_epi64(a, bits), b);
        let differences =
            _mm256_and_si256(differences, _mm256_set1_epi64x(low_fields.cast_signed()));
        (
            cast(_mm256_xor_si256(a, _mm256_sll_epi64(differences, bits))),
            cast(_mm256_xor_si256(b, differences)),
        )
    };
    transpose_by(tile, rows, direction, swap, |rows| exchange_with_avx2(rows));
}

/// One instruction picks bits from either of two vectors, which saves a third of each swap.
#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx512f,avx512vl")]
fn transpose_with_avx512(tile: &mut Tile, rows: Rows<'_>, direction: Direction<'_>) {
    const FIRST_WHERE_SET_ELSE_SECOND: i32 = 0xE4;
    let swap = |a: Lanes, b: Lanes, bits: u32, low_fields: u64| {
        let [a, b]: [__m256i; 2] = cast([a, b]);
        let bits = _mm_cvtsi32_si128(bits.cast_signed());
        let low_fields = _mm256_set1_epi64x(low_fields.cast_signed());
        let pick = |low, high| {
            cast(_mm256_ternarylogic_epi64::<FIRST_WHERE_SET_ELSE_SECOND>(low, high, low_fields))
        };
        (pick(a, _mm256_sll_epi64(b, bits)), pick(_mm256_srl_epi64(a, bits), b))
    };
    transpose_by(tile, rows, direction, swap, |rows| exchange_with_avx2(rows));
}

#[cfg(target_arch = "x86_64")]
#[target_feature(enable = "avx2")]
#[inline]
fn exchange_with_avx2(rows: [Lanes; WORDS_PER_VECTOR]) -> [Lanes; WORDS_PER_VECTOR] {
    let [a, b, c, d]: [__m256i; WORDS_PER_VECTOR] = cast(rows);
    let ab_even = _mm256_unpacklo_epi64(a, b);
    let ab_odd = _mm256_unpackhi_epi64(a, b);
    let cd_even = _mm256_unpacklo_epi64(c, d);
    let cd_odd = _mm256_unpackhi_epi64(c, d);
    cast([
        _mm256_permute2x128_si256::<0x20>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x20>(ab_odd, cd_odd),
        _mm256_permute2x128_si256::<0x31>(ab_even, cd_even),
        _mm256_permute2x128_si256::<0x31>(ab_odd, cd_odd),
    ])
}

/// Given two rows, a width of field and the mask of the low fields, swaps the first row's high
/// fields with the second row's low ones.
trait Swap: Fn(Lanes, Lanes, u32, u64) -> (Lanes, Lanes) + Copy {}
impl<F: Fn(Lanes, Lanes, u32, u64) -> (Lanes, Lanes) + Copy> Swap for F {}

/// `exchange` transposes a square of words. Eight vectors at a time stay in registers for three rounds,
/// and the rounds next to the rows read or write them in place.
#[inline(always)]
fn transpose_by(
    tile: &mut Tile,
    Rows { starts, count }: Rows<'_>,
    direction: Direction<'_>,
    swap: impl Swap,
    exchange: impl Fn([Lanes; WORDS_PER_VECTOR]) -> [Lanes; WORDS_PER_VECTOR],
) {
    let count = count.min(LANES);
    let eights = starts.as_chunks::<8>().0.iter().take(count.div_ceil(8));
    match direction {
        Direction::Load(vectors) => {
            for (starts, eight) in eights.zip(tile.as_chunks_mut().0) {
                // Rows past the last may be read from anywhere.
                let mut rows = [Lanes::NONE; 8];
                rows.iter_mut()
                    .zip(starts)
                    .for_each(|(row, &start)| *row = vectors[start.min(vectors.len() - 1)]);
                *eight = three_rounds::<1>(rows, swap);
            }
            wide_rounds(tile, count, swap);
            exchange_squares(tile, exchange);
        }
        Direction::Unload(vectors) => {
            exchange_squares(tile, exchange);
            wide_rounds(tile, count, swap);
            for ((starts, &eight), first) in eights.zip(tile.as_chunks().0).zip((0..).step_by(8)) {
                let rows = three_rounds::<1>(eight, swap);
                starts
                    .iter()
                    .zip(rows)
                    .take(count - first)
                    .for_each(|(&start, row)| vectors[start] = row);
            }
        }
    }
}

#[inline(always)]
fn exchange_squares(
    tile: &mut Tile,
    exchange: impl Fn([Lanes; WORDS_PER_VECTOR]) -> [Lanes; WORDS_PER_VECTOR],
) {
    for row in 0..WORD_BITS {
        let mut rows = [Lanes::NONE; WORDS_PER_VECTOR];
        for (group, slot) in rows.iter_mut().enumerate() {
            *slot = tile[group * WORD_BITS + row];
        }
        for (group, &vector) in exchange(rows).iter().enumerate() {
            tile[group * WORD_BITS + row] = vector;
        }
    }
}

/// The rounds between rows that are 8, 16 and 32 apart, in each group that has a row.
#[inline(always)]
fn wide_rounds(tile: &mut Tile, count: usize, swap: impl Swap) {
    for group in &mut tile.as_chunks_mut::<WORD_BITS>().0[..count.div_ceil(WORD_BITS)] {
        for first in 0..8 {
            let mut rows = [Lanes::NONE; 8];
            rows.iter_mut().enumerate().for_each(|(row, slot)| *slot = group[first + 8 * row]);
            three_rounds::<8>(rows, swap)
                .into_iter()
                .enumerate()
                .for_each(|(row, vector)| group[first + 8 * row] = vector);
        }
    }
}

/// Transposes squares of 8 x 8 fields of `BITS` bits.
#[inline(always)]
fn three_rounds<const BITS: u32>(mut rows: [Lanes; 8], swap: impl Swap) -> [Lanes; 8] {
    swap_quarters(&mut rows, [0, 1, 2, 3], 4, 4 * BITS, swap);
    swap_quarters(&mut rows, [0, 1, 4, 5], 2, 2 * BITS, swap);
    swap_quarters(&mut rows, [0, 2, 4, 6], 1, BITS, swap);
    rows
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
