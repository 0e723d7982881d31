//! What is kept for each line.

use bytemuck::{Pod, cast, cast_slice, cast_slice_mut};

use super::bits::{self, WORD_BITS};
use crate::vector::{SHORTS, Simd};

/// Where a member with a heap of `size` goes out of reach along the line of that heap.
#[inline(always)]
pub(super) fn expiry(size: usize, cap: usize) -> usize {
    size + cap + 1
}

/// For each line, up to which size a heap can be lowered to a member of some set.
pub(super) trait Table<S: Simd>: Send + 'static {
    const IS_CAPPED: bool;

    /// The entries of 64 lines, held in registers.
    type Columns: Copy;
    const NO_COLUMNS: Self::Columns;

    /// A table of empty lines.
    fn new(lines: usize) -> Self;

    /// Empties the first lines.
    fn clear(&mut self, lines: usize);

    /// `columns`, with a member of this expiry in place of any in the lines that `members` picks.
    fn with(simd: S, columns: Self::Columns, members: u64, expiry: usize) -> Self::Columns;

    /// Adds the members of `columns` to the lines from `first`.
    fn mark_columns(&mut self, simd: S, first: usize, columns: Self::Columns);

    /// Adds a member to one line, if there is one to add.
    fn mark_if(&mut self, is_member: bool, line: usize, expiry: usize);

    /// Adds a member to each line from `first` that has a set bit, and returns whether any has.
    #[inline(always)]
    fn mark_run(
        &mut self,
        simd: S,
        first: usize,
        members: impl Iterator<Item = u64>,
        expiry: usize,
    ) -> bool {
        let mut any = 0;
        for (first, members) in (first..).step_by(WORD_BITS).zip(members) {
            self.mark_columns(simd, first, Self::with(simd, Self::NO_COLUMNS, members, expiry));
            any |= members;
        }
        any != 0
    }

    /// A bit for each line in turn, set if a heap of `size` reaches a member. No member may be that large.
    fn live(&self, simd: S, size: usize) -> impl Iterator<Item = u64>;

    /// The same for `columns`.
    fn live_columns(simd: S, columns: Self::Columns, size: usize) -> u64;

    /// Its state.
    fn bytes(&self) -> &[u8];
    fn bytes_mut(&mut self) -> &mut [u8];
}

/// With no cap, a bit says that the line has a member.
pub(super) struct Seen(Vec<u64>);

impl<S: Simd> Table<S> for Seen {
    const IS_CAPPED: bool = false;
    type Columns = u64;
    const NO_COLUMNS: u64 = 0;

    fn new(lines: usize) -> Self {
        Self(vec![0; bits::words_for(lines)])
    }

    #[inline(always)]
    fn clear(&mut self, lines: usize) {
        self.0[..lines.div_ceil(WORD_BITS)].fill(0);
    }

    #[inline(always)]
    fn with(_: S, columns: u64, members: u64, _: usize) -> u64 {
        columns | members
    }

    #[inline(always)]
    fn mark_columns(&mut self, _: S, first: usize, columns: u64) {
        let shift = first % WORD_BITS;
        self.0[first / WORD_BITS + 1] |= columns >> 1 >> (WORD_BITS - 1 - shift);
        self.0[first / WORD_BITS] |= columns << shift;
    }

    #[inline(always)]
    fn mark_if(&mut self, is_member: bool, line: usize, _: usize) {
        self.0[line / WORD_BITS] |= u64::from(is_member) << (line % WORD_BITS);
    }

    #[inline(always)]
    fn live(&self, _: S, _: usize) -> impl Iterator<Item = u64> {
        self.0.iter().copied()
    }

    #[inline(always)]
    fn live_columns(_: S, columns: u64, _: usize) -> u64 {
        columns
    }

    fn bytes(&self) -> &[u8] {
        cast_slice(&self.0)
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(&mut self.0)
    }
}

/// With a cap, each line has the expiry of its latest member.
pub(super) struct Expiries<E>(Vec<E>);

/// A number whose largest value is above every heap of the board. The methods are those of [`Simd`],
/// for 64 of them.
pub(super) trait Expiry<S: Simd>: Pod + Ord + Send + TryFrom<usize> {
    type Columns: Pod;
    const ZEROS: Self::Columns;
    const NEVER: Self;

    fn above(simd: S, expiries: &[Self; WORD_BITS], size: Self) -> u64;
    fn set(simd: S, columns: Self::Columns, lanes: u64, expiry: Self) -> Self::Columns;
    fn larger(simd: S, a: Self::Columns, b: Self::Columns) -> Self::Columns;

    #[inline(always)]
    fn saturating(size: usize) -> Self {
        size.try_into().unwrap_or(Self::NEVER)
    }
}

impl<S: Simd> Expiry<S> for u8 {
    type Columns = S::Vector;
    const ZEROS: S::Vector = S::ZEROS;
    const NEVER: Self = Self::MAX;

    #[inline(always)]
    fn above(simd: S, expiries: &[Self; WORD_BITS], size: Self) -> u64 {
        simd.bytes_above(expiries, size)
    }

    #[inline(always)]
    fn set(simd: S, columns: S::Vector, lanes: u64, expiry: Self) -> S::Vector {
        simd.set_bytes(columns, lanes, expiry)
    }

    #[inline(always)]
    fn larger(simd: S, a: S::Vector, b: S::Vector) -> S::Vector {
        simd.max_bytes(a, b)
    }
}

impl<S: Simd> Expiry<S> for u16 {
    type Columns = [S::Vector; 2];
    const ZEROS: Self::Columns = [S::ZEROS; 2];
    const NEVER: Self = Self::MAX;

    #[inline(always)]
    fn above(simd: S, expiries: &[Self; WORD_BITS], size: Self) -> u64 {
        simd.shorts_above(expiries, size)
    }

    #[inline(always)]
    #[expect(clippy::cast_possible_truncation, reason = "each vector takes its half of the bits")]
    fn set(simd: S, [low, high]: Self::Columns, lanes: u64, expiry: Self) -> Self::Columns {
        [
            simd.set_shorts(low, lanes as u32, expiry),
            simd.set_shorts(high, (lanes >> SHORTS) as u32, expiry),
        ]
    }

    #[inline(always)]
    fn larger(simd: S, a: Self::Columns, b: Self::Columns) -> Self::Columns {
        [simd.max_shorts(a[0], b[0]), simd.max_shorts(a[1], b[1])]
    }
}

impl<S: Simd, E: Expiry<S>> Table<S> for Expiries<E> {
    const IS_CAPPED: bool = true;
    type Columns = E::Columns;
    const NO_COLUMNS: E::Columns = E::ZEROS;

    fn new(lines: usize) -> Self {
        Self(vec![E::zeroed(); WORD_BITS * bits::words_for(lines)])
    }

    #[inline(always)]
    fn clear(&mut self, lines: usize) {
        self.0[..lines].fill(E::zeroed());
    }

    #[inline(always)]
    fn with(simd: S, columns: E::Columns, members: u64, expiry: usize) -> E::Columns {
        E::set(simd, columns, members, E::saturating(expiry))
    }

    #[inline(always)]
    fn mark_columns(&mut self, simd: S, first: usize, columns: E::Columns) {
        let entries: &mut [E; WORD_BITS] =
            self.0[first..].first_chunk_mut().expect("a table has a spare word");
        *entries = cast(E::larger(simd, cast(*entries), columns));
    }

    #[inline(always)]
    fn mark_if(&mut self, is_member: bool, line: usize, expiry: usize) {
        self.0[line] = self.0[line].max(E::saturating(if is_member { expiry } else { 0 }));
    }

    #[inline(always)]
    fn live(&self, simd: S, size: usize) -> impl Iterator<Item = u64> {
        let size = E::saturating(size);
        self.0.as_chunks().0.iter().map(
            #[inline(always)]
            move |expiries| E::above(simd, expiries, size),
        )
    }

    #[inline(always)]
    fn live_columns(simd: S, columns: E::Columns, size: usize) -> u64 {
        E::above(simd, &cast(columns), E::saturating(size))
    }

    fn bytes(&self) -> &[u8] {
        cast_slice(&self.0)
    }

    fn bytes_mut(&mut self) -> &mut [u8] {
        cast_slice_mut(&mut self.0)
    }
}
