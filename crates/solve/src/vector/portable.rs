//! Vectors in plain Rust, for any processor.

use std::array::from_fn;

use bytemuck::{Pod, Zeroable, cast};

use super::{SHORTS, Simd, WORDS, shuffle::transpose};

#[derive(Debug, Clone, Copy)]
pub(crate) struct Portable;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
pub(crate) struct Vector([u32; WORDS]);

impl Vector {
    #[inline(always)]
    fn shorts(self) -> [u16; SHORTS] {
        cast(self)
    }
}

#[inline(always)]
fn zip<T: Copy, const LANES: usize>(pair: [[T; LANES]; 2]) -> [[T; LANES]; 2] {
    from_fn(|half| from_fn(|lane| pair[lane % 2][(half * LANES + lane) / 2]))
}

#[inline(always)]
fn set<T: Copy, const LANES: usize>(
    mut numbers: [T; LANES],
    mut lanes: u64,
    value: T,
) -> [T; LANES] {
    while lanes != 0 {
        numbers[lanes.trailing_zeros() as usize] = value;
        lanes &= lanes - 1;
    }
    numbers
}

/// Gathers flags of 0 or 1 into the bits of a word.
#[inline(always)]
fn pack(flags: [u8; 64]) -> u64 {
    // The product gathers the lowest bit of each byte in the top byte.
    let pack =
        |eight: &[u8; 8]| u64::from_le_bytes(*eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    flags.as_chunks().0.iter().rev().fold(0, |word, eight| word << 8 | pack(eight))
}

impl Simd for Portable {
    type Vector = Vector;
    const REGISTERS: usize = 4;
    const IS_COMMON: bool = !cfg!(target_arch = "x86_64");
    const ZEROS: Vector = Vector([0; WORDS]);
    const ONES: Vector = Vector([u32::MAX; WORDS]);

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        kernel()
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        Vector(from_fn(|lane| a.0[lane] | b.0[lane]))
    }

    #[inline(always)]
    fn lowest_clear_bits(self, words: Vector) -> Vector {
        Vector(words.0.map(|word| !word & word.wrapping_add(1)))
    }

    #[inline(always)]
    fn single_bits(self, words: Vector, first: u32) -> Vector {
        Vector(words.0.map(|word| 1u32.unbounded_shl(word.wrapping_sub(first))))
    }

    #[inline(always)]
    fn indexes(self, bits: Vector, first: u32, otherwise: Vector) -> Vector {
        Vector(from_fn(|lane| match bits.0[lane] {
            0 => otherwise.0[lane],
            bit => first + bit.trailing_zeros(),
        }))
    }

    #[inline(always)]
    fn words_below(self, words: Vector, limit: u32) -> Vector {
        Vector(words.0.map(|word| if word < limit { u32::MAX } else { 0 }))
    }

    #[inline(always)]
    fn words_of_bytes(self, bytes: [u8; WORDS]) -> Vector {
        Vector(bytes.map(u32::from))
    }

    #[inline(always)]
    fn words_of_shorts(self, shorts: [u16; WORDS]) -> Vector {
        Vector(shorts.map(u32::from))
    }

    #[inline(always)]
    fn bytes_of_words(self, words: Vector) -> [u8; WORDS] {
        words.0.map(|word| word.try_into().unwrap_or(u8::MAX))
    }

    #[inline(always)]
    fn shorts_of_words(self, words: Vector) -> [u16; WORDS] {
        words.0.map(|word| word.try_into().unwrap_or(u16::MAX))
    }

    #[inline(always)]
    fn min_shorts(self, a: Vector, b: Vector) -> Vector {
        let pair = [a.shorts(), b.shorts()];
        cast::<[u16; SHORTS], _>(from_fn(|lane| pair[0][lane].min(pair[1][lane])))
    }

    #[inline(always)]
    fn max_shorts(self, a: Vector, b: Vector) -> Vector {
        let pair = [a.shorts(), b.shorts()];
        cast::<[u16; SHORTS], _>(from_fn(|lane| pair[0][lane].max(pair[1][lane])))
    }

    #[inline(always)]
    fn max_bytes(self, a: Vector, b: Vector) -> Vector {
        let pair: [[u8; 64]; 2] = cast([a, b]);
        cast::<[u8; 64], _>(from_fn(|lane| pair[0][lane].max(pair[1][lane])))
    }

    #[inline(always)]
    fn set_bytes(self, bytes: Vector, lanes: u64, value: u8) -> Vector {
        cast(set::<_, 64>(cast(bytes), lanes, value))
    }

    #[inline(always)]
    fn set_shorts(self, shorts: Vector, lanes: u32, value: u16) -> Vector {
        cast(set(shorts.shorts(), lanes.into(), value))
    }

    #[inline(always)]
    fn mirror_shorts(self, shorts: Vector) -> Vector {
        cast(shorts.shorts().map(|short| if short < 1 << 15 { !short - 1 } else { !short + 1 }))
    }

    #[inline(always)]
    fn transpose_words(self, square: &mut [Vector; WORDS]) {
        transpose(
            square,
            #[inline(always)]
            |a, b| zip([a.0, b.0]).map(Vector),
        );
    }

    #[inline(always)]
    fn transpose_shorts(self, square: &mut [Vector; SHORTS]) {
        transpose(
            square,
            #[inline(always)]
            |a, b| zip([a.shorts(), b.shorts()]).map(cast),
        );
    }

    #[inline(always)]
    fn bytes_above(self, bytes: &[u8; 64], limit: u8) -> u64 {
        pack(from_fn(|lane| (bytes[lane] > limit).into()))
    }

    #[inline(always)]
    fn shorts_above(self, shorts: &[u16; 64], limit: u16) -> u64 {
        pack(from_fn(|lane| (shorts[lane] > limit).into()))
    }
}
