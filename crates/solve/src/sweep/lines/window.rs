//! What lowering the second heap reaches, for a ribbon of 64 columns of a block.
//!
//! A column is a line, which begins as the row of the same number.

use super::{
    bits::{self, Bits, WORD_BITS},
    table::{Table, expiry},
};
use crate::vector::Simd;

/// Some columns of a block, and the rows from the first that has any of them.
#[derive(Clone, Copy)]
pub(super) struct Ribbon<'a> {
    pub first_column: usize,
    /// The columns that the board has.
    pub columns: u64,
    /// Where each row starts in the block.
    pub starts: &'a [usize],
    pub cap: usize,
}

/// One row of a ribbon.
#[derive(Clone, Copy)]
pub(super) struct Row {
    /// Counted from the ribbon's first.
    pub number: usize,
    /// Where it starts in the block.
    pub start: usize,
    /// The columns that it has.
    pub columns: u64,
    /// Those that are members of the set.
    pub members: u64,
    /// Those from which lowering the second heap reaches a member.
    pub reaching: u64,
}

/// For each row of a block, the column after the last member of some set in earlier ribbons, or 0.
pub(super) type Ends = [usize];

/// Visits each row of `ribbon` in turn. The ribbons of a block must come in order, with the same `ends`.
#[inline(always)]
pub(super) fn slide<S: Simd, T: Table<S>>(
    simd: S,
    ribbon: Ribbon<'_>,
    set: Bits<'_>,
    ends: &mut Ends,
    mut visit: impl FnMut(Row),
) {
    let Ribbon { first_column, starts, cap, .. } = ribbon;
    let set = set.from(first_column);
    let (diagonal, below) = starts.split_at(starts.len().min(WORD_BITS));
    let (diagonal_ends, below_ends) =
        ends[first_column..][..starts.len()].split_at_mut(diagonal.len());
    let end_of = |members: u64, earlier: usize| match members {
        0 if first_column > 0 => earlier,
        _ => first_column + bits::length(members),
    };
    let mut lines = T::NO_COLUMNS;
    for (number, (&start, &earlier_end)) in diagonal.iter().zip(&*diagonal_ends).enumerate() {
        let row = first_column + number;
        let own = 1 << number;
        let columns = (own | (own - 1)) & ribbon.columns;
        let members = set.word(start) & columns;
        visit(Row { number, start, columns, members, reaching: T::live_columns(simd, lines, row) });
        let end = end_of(members, earlier_end);
        lines = T::with(simd, lines, if end == 0 { 0 } else { own }, end + cap);
        lines = T::with(simd, lines, members, expiry(row, cap));
    }
    for (number, (&start, end)) in (WORD_BITS..).zip(below.iter().zip(below_ends)) {
        let row = first_column + number;
        let columns = ribbon.columns;
        let members = set.word(start) & columns;
        visit(Row { number, start, columns, members, reaching: T::live_columns(simd, lines, row) });
        *end = end_of(members, *end);
        lines = T::with(simd, lines, members, expiry(row, cap));
    }
}
