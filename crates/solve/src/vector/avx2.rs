//! Vectors in two registers of AVX2.

#![expect(unsafe_code, reason = "there is no safe call into code for a newer processor")]

use std::arch::{asm, x86_64::*};

use bytemuck::{cast, must_cast};

use super::{SHORTS, Simd, WORDS, shuffle::transpose};
use crate::isa::Avx2;

type Vector = [__m256i; 2];

/// Runs instructions that touch no memory.
macro_rules! with_proof {
    ($proof:expr, $instructions:expr) => {{
        let _: Avx2 = $proof;
        // SAFETY: an `Avx2` exists only if the processor has the instructions of this file.
        unsafe { $instructions }
    }};
}

/// Does the same in both halves, with each name bound to that half of its value.
macro_rules! in_halves {
    ($proof:expr, $($name:ident),+ => $instructions:expr) => {
        with_proof!($proof, [
            { $(let $name = $name[0];)+ $instructions },
            { $(let $name = $name[1];)+ $instructions },
        ])
    };
}

impl Avx2 {
    #[inline(always)]
    pub(crate) fn or_in_one_register(self, a: __m256i, b: __m256i) -> __m256i {
        with_proof!(self, _mm256_or_si256(a, b))
    }

    #[inline(always)]
    pub(crate) fn not_in_one_register(self, bits: __m256i) -> __m256i {
        with_proof!(self, _mm256_xor_si256(bits, Self::ONES[0]))
    }

    /// Unpacking works within each 16 bytes, which hold `SIDE` lanes. So squares of that side are
    /// transposed in registers, and then those squares change places.
    #[inline(always)]
    fn transpose<const SIDE: usize>(
        self,
        square: &mut [Vector],
        unpack: impl Fn(__m256i, __m256i) -> [__m256i; 2] + Copy,
    ) {
        let mut small = [[[Self::ZEROS[0]; SIDE]; 4]; 2];
        for (half, small) in small.iter_mut().enumerate() {
            for (rows, small) in square.as_chunks::<SIDE>().0.iter().zip(small) {
                let mut registers = [Self::ZEROS[0]; SIDE];
                for (register, row) in registers.iter_mut().zip(rows) {
                    *register = row[half];
                }
                transpose(&mut registers, unpack);
                *small = registers;
            }
        }
        for (half, [a, b, c, d]) in small.iter().enumerate() {
            for row in 0..SIDE {
                let (firsts, seconds) = ([a[row], c[row]], [b[row], d[row]]);
                square[2 * half * SIDE + row] = in_halves!(self, firsts, seconds => _mm256_permute2x128_si256::<0x20>(firsts, seconds));
                square[(2 * half + 1) * SIDE + row] = in_halves!(self, firsts, seconds => _mm256_permute2x128_si256::<0x31>(firsts, seconds));
            }
        }
    }

    /// A bit for each byte, set unless the byte is 0.
    #[inline(always)]
    fn non_zero(self, bytes: Vector) -> u64 {
        let [low, high] = in_halves!(self, bytes => {
            _mm256_movemask_epi8(_mm256_cmpeq_epi8(bytes, _mm256_setzero_si256())).cast_unsigned()
        });
        !(u64::from(low) | u64::from(high) << u32::BITS)
    }
}

/// `_mm256_sllv_epi32`. Given that, the compiler spends five more instructions on the range of each shift.
#[target_feature(enable = "avx2")]
#[inline]
fn shift_each(words: __m256i, by: __m256i) -> __m256i {
    let shifted;
    // SAFETY: the instruction is one of AVX2, and touches only these registers.
    unsafe {
        asm!(
            "vpsllvd {}, {}, {}",
            lateout(ymm_reg) shifted,
            in(ymm_reg) words,
            in(ymm_reg) by,
            options(pure, nomem, nostack, preserves_flags),
        );
    }
    shifted
}

/// The order of the four quarters of a register that undoes a packing.
const UNPACKED: i32 = 0b11_01_10_00;

/// A float's exponent lies above this many bits, and has this added.
const MANTISSA_BITS: i32 = 23;
const EXPONENT_BIAS: i32 = 127;

impl Simd for Avx2 {
    type Vector = Vector;
    const REGISTERS: usize = 2;
    const ZEROS: Vector = must_cast([0u32; WORDS]);
    const ONES: Vector = must_cast([u32::MAX; WORDS]);

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        Self::run(self, kernel)
    }

    #[inline(always)]
    fn or(self, a: Vector, b: Vector) -> Vector {
        in_halves!(self, a, b => _mm256_or_si256(a, b))
    }

    #[inline(always)]
    fn lowest_clear_bits(self, words: Vector) -> Vector {
        in_halves!(self, words => _mm256_andnot_si256(words, _mm256_sub_epi32(words, Self::ONES[0])))
    }

    #[inline(always)]
    fn single_bits(self, words: Vector, first: u32) -> Vector {
        in_halves!(self, words => {
            let indexes = _mm256_sub_epi32(words, _mm256_set1_epi32(first.cast_signed()));
            shift_each(_mm256_set1_epi32(1), indexes)
        })
    }

    #[inline(always)]
    fn indexes(self, bits: Vector, first: u32, otherwise: Vector) -> Vector {
        in_halves!(self, bits, otherwise => {
            // The index of a lone bit is its exponent as a float, once the sign is shifted out.
            let float = _mm256_slli_epi32::<1>(_mm256_castps_si256(_mm256_cvtepi32_ps(bits)));
            let exponent = _mm256_srli_epi32::<{ MANTISSA_BITS + 1 }>(float);
            let index = _mm256_add_epi32(exponent, _mm256_set1_epi32(first.cast_signed() - EXPONENT_BIAS));
            _mm256_blendv_epi8(index, otherwise, _mm256_cmpeq_epi32(bits, _mm256_setzero_si256()))
        })
    }

    #[inline(always)]
    fn words_below(self, words: Vector, limit: u32) -> Vector {
        in_halves!(self, words => _mm256_cmpgt_epi32(_mm256_set1_epi32(limit.cast_signed()), words))
    }

    #[inline(always)]
    fn words_of_bytes(self, bytes: [u8; WORDS]) -> Vector {
        let eights: [i64; 2] = cast(bytes);
        in_halves!(self, eights => _mm256_cvtepu8_epi32(_mm_cvtsi64_si128(eights)))
    }

    #[inline(always)]
    fn words_of_shorts(self, shorts: [u16; WORDS]) -> Vector {
        let eights: [__m128i; 2] = cast(shorts);
        in_halves!(self, eights => _mm256_cvtepu16_epi32(eights))
    }

    #[inline(always)]
    fn bytes_of_words(self, words: Vector) -> [u8; WORDS] {
        let [low, high]: [__m128i; 2] = cast(self.shorts_of_words(words));
        cast(with_proof!(self, _mm_packus_epi16(low, high)))
    }

    #[inline(always)]
    fn shorts_of_words(self, [low, high]: Vector) -> [u16; WORDS] {
        cast(with_proof!(
            self,
            _mm256_permute4x64_epi64::<UNPACKED>(_mm256_packus_epi32(low, high))
        ))
    }

    #[inline(always)]
    fn min_shorts(self, a: Vector, b: Vector) -> Vector {
        in_halves!(self, a, b => _mm256_min_epu16(a, b))
    }

    #[inline(always)]
    fn max_shorts(self, a: Vector, b: Vector) -> Vector {
        in_halves!(self, a, b => _mm256_max_epu16(a, b))
    }

    #[inline(always)]
    fn max_bytes(self, a: Vector, b: Vector) -> Vector {
        in_halves!(self, a, b => _mm256_max_epu8(a, b))
    }

    #[inline(always)]
    fn set_bytes(self, bytes: Vector, lanes: u64, value: u8) -> Vector {
        let lanes: [i32; 2] = cast(lanes);
        // Each byte takes the byte of `lanes` that holds its bit, and then looks at that bit.
        let holders = cast([[0u8; 8], [1; 8], [2; 8], [3; 8]]);
        let bits = cast([[1u8, 2, 4, 8, 16, 32, 64, 128]; 4]);
        in_halves!(self, bytes, lanes => {
            let own = _mm256_and_si256(_mm256_shuffle_epi8(_mm256_set1_epi32(lanes), holders), bits);
            _mm256_blendv_epi8(bytes, _mm256_set1_epi8(value.cast_signed()), _mm256_cmpeq_epi8(own, bits))
        })
    }

    #[inline(always)]
    fn set_shorts(self, shorts: Vector, lanes: u32, value: u16) -> Vector {
        let lanes: [i16; 2] = cast(lanes);
        let bits = cast::<[u16; 16], _>(std::array::from_fn(|lane| 1 << lane));
        in_halves!(self, shorts, lanes => {
            let own = _mm256_and_si256(_mm256_set1_epi16(lanes), bits);
            _mm256_blendv_epi8(shorts, _mm256_set1_epi16(value.cast_signed()), _mm256_cmpeq_epi16(own, bits))
        })
    }

    #[inline(always)]
    fn mirror_shorts(self, shorts: Vector) -> Vector {
        in_halves!(self, shorts => {
            let step = _mm256_or_si256(_mm256_srai_epi16::<15>(shorts), _mm256_set1_epi16(1));
            _mm256_sub_epi16(_mm256_xor_si256(shorts, Self::ONES[0]), step)
        })
    }

    #[inline(always)]
    fn transpose_words(self, square: &mut [Vector; WORDS]) {
        self.transpose::<{ WORDS / 4 }>(
            square,
            #[inline(always)]
            |a, b| with_proof!(self, [_mm256_unpacklo_epi32(a, b), _mm256_unpackhi_epi32(a, b)]),
        );
    }

    #[inline(always)]
    fn transpose_shorts(self, square: &mut [Vector; SHORTS]) {
        self.transpose::<{ SHORTS / 4 }>(
            square,
            #[inline(always)]
            |a, b| with_proof!(self, [_mm256_unpacklo_epi16(a, b), _mm256_unpackhi_epi16(a, b)]),
        );
    }

    #[inline(always)]
    fn bytes_above(self, bytes: &[u8; 64], limit: u8) -> u64 {
        let bytes: Vector = cast(*bytes);
        self.non_zero(in_halves!(self, bytes => _mm256_subs_epu8(bytes, _mm256_set1_epi8(limit.cast_signed()))))
    }

    #[inline(always)]
    fn shorts_above(self, shorts: &[u16; 64], limit: u16) -> u64 {
        let shorts: [Vector; 2] = cast(*shorts);
        self.non_zero(in_halves!(self, shorts => {
            // Packing saturates signed numbers, so whatever is not 0 stays so.
            let limit = _mm256_set1_epi16(limit.cast_signed());
            let packed = _mm256_packs_epi16(_mm256_subs_epu16(shorts[0], limit), _mm256_subs_epu16(shorts[1], limit));
            _mm256_permute4x64_epi64::<UNPACKED>(packed)
        }))
    }
}
