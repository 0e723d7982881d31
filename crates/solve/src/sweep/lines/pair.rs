//! The two smallest heaps, 64 positions at a time.
//!
//! A block is a triangle, with a row for each size of the second heap and a column for each size of the
//! first. It is solved in *strips* of 64 columns, each from its first row to its last.

use super::{
    bits::{self, Bits, WORD_BITS},
    window::{Change, Window},
};
use crate::{
    index,
    sweep::{Problem, shape::Shape},
};

/// The doublings that spread a bit over any distance within a word.
const DOUBLINGS: usize = WORD_BITS.ilog2() as usize;

/// The positions of a block that have no move and are wins.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Terminal {
    None,
    First,
    FirstOfEachRow,
}

/// What stays the same for every block.
pub(super) struct Pair {
    cap: usize,
    /// Whether a move may touch one heap, and two.
    may_end: [bool; 2],
    shifts: [usize; DOUBLINGS],
}

pub(super) struct Scratch {
    changes: [Vec<Change>; 2],
    carried: Vec<Carried>,
}

impl Scratch {
    pub(super) fn new(shape: &Shape) -> Self {
        let rows = shape.limit(1) + 1;
        Self {
            changes: [(); 2].map(|()| vec![Change::default(); rows + 1]),
            carried: vec![Carried::default(); rows],
        }
    }
}

/// What a row takes from one strip to the next.
#[derive(Clone, Copy, Default)]
struct Carried {
    /// The columns before this win by lowering the first heap.
    won_until: usize,
    /// The columns just after its last members of the two windows, or 0 if it has none.
    ends: [usize; 2],
}

/// One block, and where its losses go.
pub(super) struct Block<'a> {
    /// The largest size of the second heap.
    pub top: usize,
    /// For 0, 1 and 2 of these heaps touched, the positions from which the larger heaps can end the
    /// move on a loss.
    pub above: [Option<Bits<'a>>; 3],
    pub terminal: Terminal,
    pub losses: &'a mut [u64],
    /// The place of its first position in `losses`.
    pub start: usize,
}

/// A strip that is being solved.
struct Strip<'a, const IS_CAPPED: bool> {
    first_column: usize,
    /// What lowering the second heap reaches, if the first heap is kept and if it was lowered.
    windows: [Window<'a, IS_CAPPED>; 2],
    /// The second window is often empty, and is then not worth its upkeep.
    has_second_window: bool,
    terminal: u64,
}

impl Pair {
    pub(super) fn new(problem: &Problem) -> Self {
        let cap = index(problem.reach());
        let mut covered = 1;
        let shifts = [(); DOUBLINGS].map(|()| {
            let shift = covered.min(cap - covered);
            covered += shift;
            shift
        });
        Self { cap, may_end: [1, 2].map(|count| problem.allows(count)), shifts }
    }

    #[inline(always)]
    pub(super) fn solve<const IS_CAPPED: bool>(
        &self,
        shape: &Shape,
        mut block: Block<'_>,
        Scratch { changes, carried }: &mut Scratch,
    ) {
        let rows = block.top.min(shape.limit(1)) + 1;
        let starts = &shape.offsets(1)[..=rows];
        let [first, second] = changes;
        let mut strip = Strip::<IS_CAPPED> {
            first_column: 0,
            windows: [Window::new(self.cap, &mut first[..=rows]), Window::new(self.cap, &mut second[..=rows])],
            has_second_window: block.above[2].is_some(),
            terminal: (block.terminal != Terminal::None).into(),
        };
        while strip.first_column < rows.min(shape.limit(0) + 1) {
            let first_row = strip.first_column;
            strip.windows[0].start(first_row);
            if strip.has_second_window {
                strip.windows[1].start(first_row);
            }
            let past_diagonal = rows.min(first_row + WORD_BITS);
            for row in first_row..past_diagonal {
                let before = if first_row == 0 { Carried::default() } else { carried[row] };
                let ends = self.solve_row(&mut block, &mut strip, starts, row, before).ends;
                strip.windows[0].open(row, 1 << (row - first_row), ends[0]);
                if strip.has_second_window {
                    strip.windows[1].open(row, 1 << (row - first_row), ends[1]);
                }
            }
            for (row, carried) in carried[..rows].iter_mut().enumerate().skip(past_diagonal) {
                let before = if first_row == 0 { Carried::default() } else { *carried };
                *carried = self.solve_row(&mut block, &mut strip, starts, row, before);
            }
            strip.first_column += WORD_BITS;
            strip.terminal = 0;
        }
    }

    #[inline(always)]
    fn solve_row<const IS_CAPPED: bool>(
        &self,
        block: &mut Block<'_>,
        strip: &mut Strip<'_, IS_CAPPED>,
        starts: &[usize],
        row: usize,
        before: Carried,
    ) -> Carried {
        let first_column = strip.first_column;
        let at = starts[row] + first_column;
        let valid = bits::lowest(starts[row + 1] - at);
        let above = |touched: usize| block.above[touched].map_or(0, |plane| plane.word(at) & valid);
        let mut members = [above(1), 0];
        // Where the move can go on once the first heap has been lowered.
        let mut onward = members[0];
        if strip.has_second_window {
            members[1] = above(2);
            onward |= strip.windows[1].read(row);
        }
        let won = above(0)
            | strip.terminal
            | strip.windows[0].read(row)
            | self.in_reach::<IS_CAPPED>(onward)
            | bits::lowest(before.won_until.saturating_sub(first_column));
        strip.terminal &= u64::from(block.terminal == Terminal::FirstOfEachRow);

        let mut losses = valid & !won;
        if losses != 0 {
            if self.may_end[0] {
                losses = self.out_of_each_others_reach(losses);
                members[0] |= losses;
                onward |= losses;
            }
            if self.may_end[1] {
                members[1] |= losses;
                if !std::mem::replace(&mut strip.has_second_window, true) {
                    strip.windows[1].start(row);
                }
            }
            bits::insert(block.losses, block.start + at, losses);
        }
        strip.windows[0].push(row, members[0]);
        if strip.has_second_window {
            strip.windows[1].push(row, members[1]);
        }
        let end = |word: u64, earlier| if word == 0 { earlier } else { first_column + bits::length(word) };
        Carried {
            won_until: if onward == 0 { before.won_until } else { end(onward, 0) + self.cap },
            ends: [end(members[0], before.ends[0]), end(members[1], before.ends[1])],
        }
    }

    /// The columns from which lowering the first heap reaches one of `targets`.
    #[inline(always)]
    fn in_reach<const IS_CAPPED: bool>(&self, targets: u64) -> u64 {
        let next = targets << 1;
        if IS_CAPPED {
            self.shifts.iter().fold(next, |covered, &shift| covered | covered << (shift % WORD_BITS))
        } else {
            next | next.wrapping_neg()
        }
    }

    /// The lowest of `candidates`, then the lowest that cannot reach it, and so on.
    #[inline(always)]
    fn out_of_each_others_reach(&self, mut candidates: u64) -> u64 {
        let mut losses = 0;
        while candidates != 0 {
            let column = candidates.trailing_zeros() as usize;
            losses |= 1 << column;
            candidates &= !bits::lowest(column + self.cap + 1);
        }
        losses
    }
}
