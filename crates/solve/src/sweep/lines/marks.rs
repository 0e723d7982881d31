//! Enters positions in the lines that pass through them.
//!
//! A line is named by the rank of the other heaps. Without one heap, each larger one moves down a
//! place. So for any heap but the two smallest, a run of positions has a run of lines.

use super::{
    bits::{self, Bits, WORD_BITS},
    table::{Table, expiry},
};
use crate::{sweep::shape::Shape, vector::Simd};

/// The positions in which one heap has one size, and the larger heaps are fixed.
#[derive(Clone, Copy)]
pub(super) struct Slab<'a> {
    pub heap: usize,
    pub size: usize,
    /// Those that are to be entered.
    pub members: Bits<'a>,
}

/// A table that is being marked.
pub(super) struct Marking<'a, S, T> {
    pub simd: S,
    pub shape: &'a Shape,
    pub cap: usize,
    pub table: &'a mut T,
    /// A heap below this size is already out of reach for the next reader.
    pub least_size: usize,
}

impl<S: Simd, T: Table<S>> Marking<'_, S, T> {
    /// Marks each member in the line of the slab's heap and of each smaller one. `larger` is what
    /// the larger heaps add to the rank of a line.
    #[inline(always)]
    pub(super) fn enter(&mut self, slab: Slab<'_>, larger: usize) {
        let Slab { heap, size, members } = slab;
        let words = members.exact_words(self.shape.tuples(heap, size));
        let has_members = self.table.mark_run(self.simd, larger, words, expiry(size, self.cap));
        if !has_members || size > self.shape.limit(heap - 1) {
            return;
        }
        let larger = larger + self.shape.offset(heap - 1, size);
        if heap > 2 {
            self.enter_below(slab, larger);
        } else {
            self.enter_rows(members, size, larger);
        }
    }

    #[inline(never)]
    fn enter_below(&mut self, slab: Slab<'_>, larger: usize) {
        let heap = slab.heap - 1;
        self.simd.run(
            #[inline(always)]
            || {
                for size in self.least_size..=slab.size {
                    let members = slab.members.from(self.shape.offset(heap, size));
                    self.enter(Slab { heap, size, members }, larger);
                }
            },
        );
    }

    /// Enters a block of the two smallest heaps, 64 columns at a time. Without either heap, the other
    /// names the line. A later row replaces what an earlier one left.
    #[inline(always)]
    fn enter_rows(&mut self, members: Bits<'_>, top: usize, first_line: usize) {
        let Self { simd, cap, .. } = *self;
        let starts = &self.shape.offsets(1)[..=top];
        let width = top.min(self.shape.limit(0)) + 1;
        for first_column in (0..width).step_by(WORD_BITS) {
            let on_board = bits::lowest(width - first_column);
            let members = members.from(first_column);
            let first_row = first_column.max(self.least_size);
            let past_diagonal = (first_column + WORD_BITS).clamp(first_row, top + 1);
            let mut columns = T::NO_COLUMNS;
            for (row, &start) in (first_row..).zip(&starts[first_row..past_diagonal]) {
                let own = 1 << (row - first_column);
                let word = members.word(start) & (own | (own - 1)) & on_board;
                let own = if word == 0 { 0 } else { own & on_board };
                columns = T::with(simd, columns, own, first_column + bits::length(word) + cap);
                columns = T::with(simd, columns, word, expiry(row, cap));
            }
            for (row, &start) in (past_diagonal..).zip(&starts[past_diagonal..]) {
                let word = members.word(start) & on_board;
                columns = T::with(simd, columns, word, expiry(row, cap));
                if row < width {
                    self.table.mark_if(
                        word != 0,
                        first_line + row,
                        first_column + bits::length(word) + cap,
                    );
                }
            }
            self.table.mark_columns(simd, first_line + first_column, columns);
        }
    }
}

/// What a size adds to a rank in a place where it does not fit.
const OFF_THE_BOARD: usize = usize::MAX >> 8;

/// The lines through one position, among ever more of its smallest heaps. It is for losses, which
/// are too rare to be worth a run.
pub(super) struct LinesThrough {
    /// The rank of those heaps.
    rank: usize,
    /// For each of them, its line and its expiry.
    marks: Vec<(usize, usize)>,
}

impl LinesThrough {
    pub(super) fn new(heaps: usize) -> Self {
        Self { rank: 0, marks: Vec::with_capacity(heaps) }
    }

    /// Starts again, with no heaps.
    #[inline(always)]
    pub(super) fn clear(&mut self) {
        self.rank = 0;
        self.marks.clear();
    }

    #[inline(always)]
    pub(super) fn rank(&self) -> usize {
        self.rank
    }

    /// Takes in the next larger heap.
    #[inline(always)]
    pub(super) fn push(&mut self, shape: &Shape, size: usize, cap: usize) {
        let heap = self.marks.len();
        if let Some(below) = heap.checked_sub(1) {
            let moved_down =
                if size <= shape.limit(below) { shape.offset(below, size) } else { OFF_THE_BOARD };
            self.marks.iter_mut().for_each(|(line, _)| *line += moved_down);
        }
        self.marks.push((self.rank, expiry(size, cap)));
        self.rank += shape.offset(heap, size);
    }

    #[inline(always)]
    pub(super) fn mark<S: Simd>(&self, table: &mut impl Table<S>) {
        for &(line, expiry) in self.marks.iter().filter(|(line, _)| *line < OFF_THE_BOARD) {
            table.mark_if(true, line, expiry);
        }
    }
}
