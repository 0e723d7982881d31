//! Vectors in one register of AVX-512.

#![expect(unsafe_code, reason = "there is no safe call into code for a newer processor")]

use std::arch::x86_64::*;

use bytemuck::{cast, must_cast};

use super::{SHORTS, Simd, WORDS, shuffle::transpose};
use crate::isa::Avx512;

/// Runs instructions that touch no memory.
macro_rules! with_proof {
    ($proof:expr, $instructions:expr) => {{
        let _: Avx512 = $proof;
        // SAFETY: an `Avx512` exists only if the processor has the instructions of this file.
        unsafe { $instructions }
    }};
}

impl Avx512 {
    /// The lanes of `a` and `b` in turn, from the first of `a`.
    #[inline(always)]
    fn zip_words(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let low = cast([0u32, 16, 1, 17, 2, 18, 3, 19, 4, 20, 5, 21, 6, 22, 7, 23]);
        with_proof!(self, {
            let high = _mm512_add_epi32(low, _mm512_set1_epi32(8));
            [_mm512_permutex2var_epi32(a, low, b), _mm512_permutex2var_epi32(a, high, b)]
        })
    }

    #[inline(always)]
    fn zip_shorts(self, a: __m512i, b: __m512i) -> [__m512i; 2] {
        let low = cast([0u64, 1, 8, 9, 2, 3, 10, 11]);
        with_proof!(self, {
            let high = _mm512_add_epi64(low, _mm512_set1_epi64(4));
            let firsts = _mm512_unpacklo_epi16(a, b);
            let seconds = _mm512_unpackhi_epi16(a, b);
            [
                _mm512_permutex2var_epi64(firsts, low, seconds),
                _mm512_permutex2var_epi64(firsts, high, seconds),
            ]
        })
    }
}

impl Simd for Avx512 {
    type Vector = __m512i;
    const REGISTERS: usize = 1;
    const ZEROS: __m512i = must_cast([0u32; WORDS]);
    const ONES: __m512i = must_cast([u32::MAX; WORDS]);

    #[inline(always)]
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(
            enable = "avx512f,avx512bw,avx512cd,avx512dq,avx512vl,bmi1,bmi2,lzcnt,popcnt"
        )]
        fn with_avx512<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        with_proof!(self, with_avx512(kernel))
    }

    #[inline(always)]
    fn or(self, a: __m512i, b: __m512i) -> __m512i {
        with_proof!(self, _mm512_or_si512(a, b))
    }

    /// Given plain ORs of shifts, the compiler spends a comparison on the range of each shift.
    #[inline(always)]
    fn or_three(self, a: __m512i, b: __m512i, c: __m512i) -> __m512i {
        const ANY_OF_THREE: i32 = 0xFE;
        with_proof!(self, _mm512_ternarylogic_epi32::<ANY_OF_THREE>(a, b, c))
    }

    #[inline(always)]
    fn lowest_clear_bits(self, words: __m512i) -> __m512i {
        with_proof!(self, _mm512_andnot_si512(words, _mm512_sub_epi32(words, Self::ONES)))
    }

    #[inline(always)]
    fn single_bits(self, words: __m512i, first: u32) -> __m512i {
        with_proof!(self, {
            let indexes = _mm512_sub_epi32(words, _mm512_set1_epi32(first.cast_signed()));
            _mm512_sllv_epi32(_mm512_set1_epi32(1), indexes)
        })
    }

    #[inline(always)]
    fn indexes(self, bits: __m512i, first: u32, otherwise: __m512i) -> __m512i {
        with_proof!(self, {
            let last = _mm512_set1_epi32((first + u32::BITS - 1).cast_signed());
            let has_bit = _mm512_test_epi32_mask(bits, bits);
            _mm512_mask_sub_epi32(otherwise, has_bit, last, _mm512_lzcnt_epi32(bits))
        })
    }

    #[inline(always)]
    fn words_below(self, words: __m512i, limit: u32) -> __m512i {
        with_proof!(self, {
            _mm512_srai_epi32::<31>(_mm512_sub_epi32(words, _mm512_set1_epi32(limit.cast_signed())))
        })
    }

    #[inline(always)]
    fn words_of_bytes(self, bytes: [u8; WORDS]) -> __m512i {
        with_proof!(self, _mm512_cvtepu8_epi32(cast(bytes)))
    }

    #[inline(always)]
    fn words_of_shorts(self, shorts: [u16; WORDS]) -> __m512i {
        with_proof!(self, _mm512_cvtepu16_epi32(cast(shorts)))
    }

    #[inline(always)]
    fn bytes_of_words(self, words: __m512i) -> [u8; WORDS] {
        cast(with_proof!(self, _mm512_cvtepi32_epi8(words)))
    }

    #[inline(always)]
    fn shorts_of_words(self, words: __m512i) -> [u16; WORDS] {
        cast(with_proof!(self, _mm512_cvtepi32_epi16(words)))
    }

    #[inline(always)]
    fn min_shorts(self, a: __m512i, b: __m512i) -> __m512i {
        with_proof!(self, _mm512_min_epu16(a, b))
    }

    #[inline(always)]
    fn max_shorts(self, a: __m512i, b: __m512i) -> __m512i {
        with_proof!(self, _mm512_max_epu16(a, b))
    }

    #[inline(always)]
    fn max_bytes(self, a: __m512i, b: __m512i) -> __m512i {
        with_proof!(self, _mm512_max_epu8(a, b))
    }

    #[inline(always)]
    fn set_bytes(self, bytes: __m512i, lanes: u64, value: u8) -> __m512i {
        with_proof!(self, _mm512_mask_set1_epi8(bytes, lanes, value.cast_signed()))
    }

    #[inline(always)]
    fn set_shorts(self, shorts: __m512i, lanes: u32, value: u16) -> __m512i {
        with_proof!(self, _mm512_mask_set1_epi16(shorts, lanes, value.cast_signed()))
    }

    #[inline(always)]
    fn mirror_shorts(self, shorts: __m512i) -> __m512i {
        with_proof!(self, {
            let step = _mm512_or_si512(_mm512_srai_epi16::<15>(shorts), _mm512_set1_epi16(1));
            _mm512_sub_epi16(_mm512_xor_si512(shorts, Self::ONES), step)
        })
    }

    #[inline(always)]
    fn transpose_words(self, square: &mut [__m512i; WORDS]) {
        transpose(
            square,
            #[inline(always)]
            |a, b| self.zip_words(a, b),
        );
    }

    #[inline(always)]
    fn transpose_shorts(self, square: &mut [__m512i; SHORTS]) {
        transpose(
            square,
            #[inline(always)]
            |a, b| self.zip_shorts(a, b),
        );
    }

    #[inline(always)]
    fn bytes_above(self, bytes: &[u8; 64], limit: u8) -> u64 {
        with_proof!(
            self,
            _mm512_cmpgt_epu8_mask(cast(*bytes), _mm512_set1_epi8(limit.cast_signed()))
        )
    }

    #[inline(always)]
    fn shorts_above(self, shorts: &[u16; 64], limit: u16) -> u64 {
        let [low, high]: [__m512i; 2] = cast(*shorts);
        with_proof!(self, {
            let limit = _mm512_set1_epi16(limit.cast_signed());
            u64::from(_mm512_cmpgt_epu16_mask(low, limit))
                | u64::from(_mm512_cmpgt_epu16_mask(high, limit)) << SHORTS
        })
    }
}
