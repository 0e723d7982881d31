//! The two smallest heaps, 64 positions at a time.
//!
//! A block is a triangle, with a row for each size of the second heap and a column for each size of the
//! first. First the moves that touch a larger heap are struck out, in *ribbons* of 64 columns. Then the
//! first position that is left is a loss, and the moves to it are struck out, and so on.

use std::ops::Range;

use super::{
    bits::{self, Bits, WORD_BITS},
    table::{Seen, Table},
    window::{Ribbon, slide},
};
use crate::{
    index,
    sweep::{Problem, shape::Shape},
    vector::Simd,
};

/// The doublings that spread a bit over any distance within a word.
const DOUBLINGS: usize = WORD_BITS.ilog2() as usize;

/// Rows are taken this many at a time where that makes a vector.
const GROUP: usize = 8;

/// The positions of a block that have no move and are wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terminal {
    None,
    First,
    FirstOfEachRow,
}

/// What is known of a block.
pub(super) struct Block<'a> {
    /// The largest size of the second heap.
    pub top: usize,
    /// For 0, 1 and 2 of these heaps touched, the positions from which the larger heaps can end the
    /// move on a loss.
    pub above: [Option<Bits<'a>>; 3],
    pub terminal: Terminal,
}

pub(super) struct Pair {
    cap: usize,
    /// Whether a move may touch one heap, and two.
    may_end: [bool; 2],
    shifts: [usize; DOUBLINGS],
    /// The [`Ends`](super::window::Ends) for the first heap kept, and lowered.
    ends: [Vec<usize>; 2],
    /// For each row of a ribbon, the columns from which a move can go on after lowering the first heap.
    onward: Vec<u64>,
    /// For each row, the column before which all win by lowering the first heap into an earlier ribbon.
    won_until: Vec<usize>,
    /// For each ribbon and each row of the block, the columns that are not yet known to win.
    open: Vec<u64>,
    /// Stands in for a plane that does not exist.
    nothing: Vec<u64>,
}

/// The size of a block.
#[derive(Clone, Copy)]
struct Extent {
    rows: usize,
    columns: usize,
}

impl Extent {
    #[inline(always)]
    fn new(shape: &Shape, top: usize) -> Self {
        Self { rows: top.min(shape.limit(1)) + 1, columns: top.min(shape.limit(0)) + 1 }
    }

    #[inline(always)]
    fn ribbons(self) -> usize {
        self.columns.div_ceil(WORD_BITS)
    }

    /// The distance between two ribbons in [`Pair::open`].
    #[inline(always)]
    fn stride(self) -> usize {
        self.rows.next_multiple_of(GROUP)
    }
}

impl Pair {
    pub(super) fn new(problem: &Problem, shape: &Shape) -> Self {
        let cap = index(problem.reach());
        let mut covered = 1;
        let shifts = [(); DOUBLINGS].map(|()| {
            let shift = covered.min(cap - covered);
            covered += shift;
            shift
        });
        let largest = Extent::new(shape, usize::MAX);
        Self {
            cap,
            may_end: [1, 2].map(|count| problem.allows(count)),
            shifts,
            ends: [(); 2].map(|()| vec![0; largest.rows]),
            onward: vec![0; largest.stride()],
            won_until: vec![0; largest.rows],
            open: vec![0; largest.ribbons() * largest.stride()],
            nothing: vec![0; bits::words_for(shape.tuples(2, shape.limit(1)))],
        }
    }

    /// Calls `found` with the column and the row of each loss.
    #[inline(always)]
    pub(super) fn solve<S: Simd, T: Table<S>>(
        &mut self,
        simd: S,
        shape: &Shape,
        block: Block<'_>,
        found: impl FnMut(usize, usize),
    ) {
        let extent = Extent::new(shape, block.top);
        let starts = &shape.offsets(1)[..extent.rows];
        let mut is_open = false;
        for first_column in (0..extent.columns).step_by(WORD_BITS) {
            let ribbon = Ribbon {
                first_column,
                columns: bits::lowest(extent.columns - first_column),
                starts: &starts[first_column..],
                cap: self.cap,
            };
            is_open |= if T::IS_CAPPED && self.cap < extent.rows {
                self.strike_out::<S, T>(simd, &block.above, extent, ribbon)
            } else {
                self.strike_out::<S, Seen>(simd, &block.above, extent, ribbon)
            };
        }
        if is_open {
            self.find_losses(block.terminal, extent, found);
        }
    }

    /// Fills a ribbon of [`Pair::open`], and returns whether anything is left in it.
    #[inline(always)]
    fn strike_out<S: Simd, T: Table<S>>(
        &mut self,
        simd: S,
        above: &[Option<Bits<'_>>; 3],
        extent: Extent,
        ribbon: Ribbon<'_>,
    ) -> bool {
        let Ribbon { first_column, starts, cap, .. } = ribbon;
        let rows = starts.len();
        let padded = extent.stride() - first_column;
        let open =
            &mut self.open[first_column / WORD_BITS * extent.stride() + first_column..][..padded];
        let onward = &mut self.onward[..padded];
        open[padded - GROUP..].fill(0);
        let nothing = Bits { words: &self.nothing, start: 0 };
        let won = above[0].unwrap_or(nothing).from(first_column);
        let [if_kept, if_lowered] = &mut self.ends;
        slide::<S, T>(
            simd,
            ribbon,
            above[1].unwrap_or(nothing),
            if_kept,
            #[inline(always)]
            |row| {
                open[row.number] = row.columns & !(won.word(row.start) | row.reaching);
                onward[row.number] = row.members;
            },
        );
        if let Some(set) = above[2] {
            slide::<S, T>(
                simd,
                ribbon,
                set,
                if_lowered,
                #[inline(always)]
                |row| onward[row.number] |= row.reaching,
            );
        }
        if extent.columns > WORD_BITS {
            let won_until = &mut self.won_until[first_column..][..rows];
            for ((open, &onward), won_until) in open.iter_mut().zip(&*onward).zip(won_until) {
                let before = if first_column == 0 { 0 } else { *won_until };
                *open &= !bits::lowest(before.saturating_sub(first_column));
                *won_until =
                    if onward == 0 { before } else { first_column + bits::length(onward) + cap };
            }
        }
        let mut left = [0; GROUP];
        for (open, onward) in
            open.as_chunks_mut::<GROUP>().0.iter_mut().zip(onward.as_chunks::<GROUP>().0)
        {
            for row in 0..GROUP {
                open[row] &= !in_reach(onward[row], T::IS_CAPPED.then_some(self.shifts));
                left[row] |= open[row];
            }
        }
        left.iter().fold(0, |any, left| any | left) != 0
    }

    #[inline(always)]
    fn find_losses(
        &mut self,
        terminal: Terminal,
        extent: Extent,
        mut found: impl FnMut(usize, usize),
    ) {
        match terminal {
            Terminal::None => {}
            Terminal::First => self.close(extent, 0..1, 0..1),
            Terminal::FirstOfEachRow => self.close(extent, 0..extent.rows, 0..1),
        }
        // No move leads to a later ribbon, or to a later row of the same one.
        for ribbon in 0..extent.ribbons() {
            let first = ribbon * extent.stride();
            let mut row = ribbon * WORD_BITS;
            while let Some(skipped) =
                self.open[first..][row..extent.rows].iter().position(|&open| open != 0)
            {
                row += skipped;
                let column = ribbon * WORD_BITS + self.open[first + row].trailing_zeros() as usize;
                found(column, row);
                self.close_moves_to(extent, row, column);
            }
        }
    }

    /// Strikes out a loss, and all that reaches it by these two heaps alone.
    #[inline(always)]
    fn close_moves_to(&mut self, extent: Extent, row: usize, column: usize) {
        let row_end = row + self.cap + 1;
        let column_end = column + self.cap + 1;
        if self.may_end[0] {
            self.close(extent, row..row + 1, column..column_end);
            self.close(extent, row + 1..row_end, column..column + 1);
            // The heap that was lowered has passed the other.
            self.close(extent, row + 1..column_end, row..row + 1);
        } else {
            self.close(extent, row..row + 1, column..column + 1);
        }
        if self.may_end[1] {
            self.close(extent, row + 1..row_end, column + 1..column_end);
        }
    }

    /// Strikes out a rectangle, as far as the block has it.
    #[inline(always)]
    fn close(&mut self, extent: Extent, rows: Range<usize>, columns: Range<usize>) {
        let rows = rows.start.min(extent.rows)..rows.end.max(rows.start).min(extent.rows);
        for ribbon in columns.start / WORD_BITS..columns.end.min(extent.columns).div_ceil(WORD_BITS)
        {
            let below = |column: usize| bits::lowest(column.saturating_sub(ribbon * WORD_BITS));
            let kept = below(columns.start) | !below(columns.end);
            for open in &mut self.open[ribbon * extent.stride()..][rows.clone()] {
                *open &= kept;
            }
        }
    }
}

/// The columns from which lowering the first heap reaches one of `targets`.
#[inline(always)]
fn in_reach(targets: u64, shifts: Option<[usize; DOUBLINGS]>) -> u64 {
    let next = targets << 1;
    match shifts {
        Some(shifts) => {
            shifts.iter().fold(next, |covered, &shift| covered | covered << (shift % WORD_BITS))
        }
        None => next | next.wrapping_neg(),
    }
}
