//! The vector of bits on which the wavefront works.

use std::ops::{BitAnd, BitOr, BitOrAssign, BitXor, Not};

use bytemuck::{Pod, Zeroable};

use crate::pages::prefetch;

/// The width of a vector, in bits. The state in a checkpoint is laid out by it.
pub(super) const LANES: usize = 256;

pub(super) const WORD_BITS: usize = u64::BITS as usize;
pub(super) const WORDS_PER_VECTOR: usize = LANES / WORD_BITS;

/// How far ahead of its reads and writes the gather asks for memory.
const PREFETCH_BYTES: usize = 2 << 10;

/// A vector of bits. The compiler turns each operation into one AVX2 instruction, or two of SSE2
/// or NEON.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Pod, Zeroable)]
#[repr(C, align(32))]
pub(super) struct Lanes(pub [u64; WORDS_PER_VECTOR]);

impl Lanes {
    pub(super) const NONE: Self = Self([0; WORDS_PER_VECTOR]);
    pub(super) const ALL: Self = Self([u64::MAX; WORDS_PER_VECTOR]);

    #[inline(always)]
    pub(super) fn map(self, f: impl Fn(u64) -> u64) -> Self {
        let Self([a, b, c, d]) = self;
        Self([f(a), f(b), f(c), f(d)])
    }
}

macro_rules! word_by_word {
    ($trait:ident, $method:ident) => {
        impl $trait for Lanes {
            type Output = Self;

            #[inline(always)]
            fn $method(self, Self([e, f, g, h]): Self) -> Self {
                let Self([a, b, c, d]) = self;
                Self([a.$method(e), b.$method(f), c.$method(g), d.$method(h)])
            }
        }
    };
}

word_by_word!(BitOr, bitor);
word_by_word!(BitAnd, bitand);
word_by_word!(BitXor, bitxor);

impl BitOrAssign for Lanes {
    #[inline(always)]
    fn bitor_assign(&mut self, other: Self) {
        *self = *self | other;
    }
}

impl Not for Lanes {
    type Output = Self;

    #[inline(always)]
    fn not(self) -> Self {
        self ^ Self::ALL
    }
}

/// ORs `source` into `target`, as far as both go.
#[inline(always)]
pub(super) fn or_into(target: &mut [Lanes], source: &[Lanes]) {
    for (target, &source) in target.iter_mut().zip(source) {
        *target |= source;
    }
}

/// Makes `target` the OR of two sources, as far as all go.
#[inline(always)]
pub(super) fn or_pair(target: &mut [Lanes], first: &[Lanes], second: &[Lanes]) {
    for (target, (&first, &second)) in target.iter_mut().zip(first.iter().zip(second)) {
        *target = first | second;
    }
}

/// [`or_into`] from a wave, which is seldom in a near cache.
#[inline(always)]
pub(super) fn or_from_wave(target: &mut [Lanes], source: &[Lanes]) {
    for (target, source) in target.iter_mut().zip(source) {
        fetch_ahead(source);
        *target |= *source;
    }
}

/// Copies into a wave, as far as both go.
#[inline(always)]
pub(super) fn copy_to_wave(target: &mut [Lanes], source: &[Lanes]) {
    for (target, source) in target.iter_mut().zip(source) {
        fetch_ahead(target);
        *target = *source;
    }
}

#[inline(always)]
fn fetch_ahead(vector: &Lanes) {
    prefetch(std::ptr::from_ref(vector).wrapping_byte_add(PREFETCH_BYTES));
}
