//! Rank arithmetic on the smaller heaps of a board, in the form that inner loops want.

use std::ops::Range;

use moore_rules::Board;

use crate::index;

/// [`Board::offset`] as plain tables, for every heap but the largest.
#[derive(Debug)]
pub(super) struct Shape {
    offsets: Vec<Vec<usize>>,
}

impl Shape {
    /// The tables for the `heaps` smallest heaps, which must be fewer than the board has.
    pub(super) fn new(board: &Board, heaps: usize) -> Self {
        let table =
            |(heap, &limit)| (0..=limit + 1).map(|size| index(board.offset(heap, size))).collect();
        Self { offsets: board.ceiling().heaps()[..heaps].iter().enumerate().map(table).collect() }
    }

    /// The largest size of `heap`.
    #[inline(always)]
    pub(super) fn limit(&self, heap: usize) -> usize {
        self.offsets[heap].len() - 2
    }

    /// The number of ways to choose heaps `0..=heap` with all of them below `size`.
    #[inline(always)]
    pub(super) fn offset(&self, heap: usize, size: usize) -> usize {
        let table = &self.offsets[heap];
        table[size.min(table.len() - 1)]
    }

    /// [`Shape::offset`] for each size of `heap`, and for one more.
    #[inline(always)]
    pub(super) fn offsets(&self, heap: usize) -> &[usize] {
        &self.offsets[heap]
    }

    /// The number of ways to choose the `heaps` smallest heaps with none of them above `top`.
    #[inline(always)]
    pub(super) fn tuples(&self, heaps: usize, top: usize) -> usize {
        if heaps == 0 { 1 } else { self.offset(heaps - 1, top + 1) }
    }

    /// Says where each tuple of `heaps` heaps up to `top` goes when a heap of size `inserted < top`
    /// joins it. Neighbours mostly stay neighbours, so the answer comes as calls of
    /// `visit(rank among the tuples, rank with the heap inserted, length)`.
    #[inline(always)]
    pub(super) fn for_each_insertion(
        &self,
        heaps: usize,
        top: usize,
        inserted: usize,
        visit: &mut impl FnMut(usize, usize, usize),
    ) {
        if heaps == 0 {
            visit(0, inserted, 1);
        } else {
            self.insertions(heaps, top, inserted, (0, 0), visit);
        }
    }

    fn insertions(
        &self,
        heaps: usize,
        top: usize,
        inserted: usize,
        (without, with): (usize, usize),
        visit: &mut impl FnMut(usize, usize, usize),
    ) {
        // The inserted heap is either the largest, or goes below a larger one.
        visit(without, with + self.offset(heaps, inserted), self.tuples(heaps, inserted));
        for larger in inserted + 1..=top.min(self.limit(heaps - 1)) {
            let with = with + self.offsets[heaps][larger];
            if heaps == 1 {
                visit(without + larger, with + inserted, 1);
            } else {
                let without = without + self.offsets[heaps - 1][larger];
                self.insertions(heaps - 1, larger, inserted, (without, with), visit);
            }
        }
    }

    /// Says what each tuple of `heaps` heaps up to `top` becomes when any one heap leaves it. It calls
    /// `visit(rank without the heap, ranks with it, whether they all go to that one rank)`; if they
    /// do not, they go to consecutive ranks.
    pub(super) fn for_each_removal(
        &self,
        heaps: usize,
        top: usize,
        (without, with): (usize, usize),
        visit: &mut impl FnMut(usize, Range<usize>, bool),
    ) {
        if heaps == 1 {
            return visit(without, with..with + self.tuples(1, top), true);
        }
        for largest in 0..=top.min(self.limit(heaps - 1)) {
            let slab = with + self.offsets[heaps - 1][largest];
            visit(without, slab..slab + self.tuples(heaps - 1, largest), false);
            if largest <= self.limit(heaps - 2) {
                let without = without + self.offsets[heaps - 2][largest];
                self.for_each_removal(heaps - 1, largest, (without, slab), visit);
            }
        }
    }
}
