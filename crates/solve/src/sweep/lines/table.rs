//! What is kept for each line.

use bytemuck::{Pod, cast_slice, cast_slice_mut};

use super::bits::WORD_BITS;
use crate::vector::Simd;

/// For each line, up to which size a heap can be lowered to a member of some set.
pub(super) trait Table: Send + 'static {
    const IS_CAPPED: bool;

    /// A table of empty lines.
    fn new(lines: usize) -> Self;

    /// Empties the first lines.
    fn clear(&mut self, lines: usize);

    /// Notes a member that is in reach while the heap is below `expiry`.
    fn mark(&mut self, line: usize, expiry: usize);

    /// A bit for each line in turn, set if a heap of `size` reaches a member. No member may be that large.
    fn live(&self, simd: impl Simd, size: usize) -> impl Iterator<Item = u64>;

    /// Its state.
    fn bytes(&self) -> &[u8];
    fn bytes_mut(&mut self) -> &mut [u8];
}

/// With no cap, a bit says that the line has a member.
pub(super) struct Seen(Vec<u64>);

impl Table for Seen {
    const IS_CAPPED: bool = false;

    fn new(lines: usize) -> Self {
        Self(vec![0; lines.div_ceil(WORD_BITS)])
    }

    #[inline(always)]
    fn clear(&mut self, lines: usize) {
        self.0[..lines.div_ceil(WORD_BITS)].fill(0);
    }

    #[inline(always)]
    fn mark(&mut self, line: usize, _: usize) {
        self.0[line / WORD_BITS] |= 1 << (line % WORD_BITS);
    }

    #[inline(always)]
    fn live(&self, _: impl Simd, _: usize) -> impl Iterator<Item = u64> {
        self.0.iter().copied()
    }

    fn bytes(&self) -> &[u8] {
        cast_slice(&self.0)
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(&mut self.0)
    }
}

/// With a cap, each line has the size at which its latest member goes out of reach.
pub(super) struct Expiries<E>(Vec<E>);

/// A number whose largest value is above every heap of the board.
pub(super) trait Expiry: Pod + Ord + Send + TryFrom<usize> {
    const NEVER: Self;

    fn above(simd: impl Simd, expiries: &[Self; WORD_BITS], size: Self) -> u64;

    #[inline(always)]
    fn saturating(size: usize) -> Self {
        size.try_into().unwrap_or(Self::NEVER)
    }
}

impl Expiry for u8 {
    const NEVER: Self = Self::MAX;

    #[inline(always)]
    fn above(simd: impl Simd, expiries: &[Self; WORD_BITS], size: Self) -> u64 {
        simd.bytes_above(expiries, size)
    }
}

impl Expiry for u16 {
    const NEVER: Self = Self::MAX;

    #[inline(always)]
    fn above(simd: impl Simd, expiries: &[Self; WORD_BITS], size: Self) -> u64 {
        simd.shorts_above(expiries, size)
    }
}

impl<E: Expiry> Table for Expiries<E> {
    const IS_CAPPED: bool = true;

    fn new(lines: usize) -> Self {
        Self(vec![E::zeroed(); lines.next_multiple_of(WORD_BITS)])
    }

    #[inline(always)]
    fn clear(&mut self, lines: usize) {
        self.0[..lines].fill(E::zeroed());
    }

    #[inline(always)]
    fn mark(&mut self, line: usize, expiry: usize) {
        self.0[line] = self.0[line].max(E::saturating(expiry));
    }

    #[inline(always)]
    fn live(&self, simd: impl Simd, size: usize) -> impl Iterator<Item = u64> {
        let size = E::saturating(size);
        self.0.as_chunks().0.iter().map(
            #[inline(always)]
            move |expiries| E::above(simd, expiries, size),
        )
    }

    fn bytes(&self) -> &[u8] {
        cast_slice(&self.0)
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(&mut self.0)
    }
}
