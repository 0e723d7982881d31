//! The recurrence over the smallest heaps, position by position, from a table of moves.
//!
//! Their slabs are too short to be worth a loop each. But every block has the same low ranks, so one
//! table says where each lowered heap leads. For each low heap a ring keeps, for the last few ranks
//! and each number of smaller heaps touched, what a move reaches if it arrives there by lowering that
//! heap. A cell is one position's summary in the scalar kernel, and a vector of outcomes in the wavefront.

use std::{hint::select_unpredictable, ops::Range};

use moore_rules::{Board, Heap, Position};
use rayon::prelude::*;

use super::{Problem, shape::Shape};
use crate::index;

/// The most planes and low heaps that the kernel is compiled for.
pub(super) const MAX_PLANES: usize = 8;
pub(super) const MAX_HEAPS: usize = 16;

/// In the table of sources: this heap cannot be lowered by this much.
const NO_SOURCE: u32 = u32::MAX;

/// The number of values of "low heaps touched" after which a move can still touch another heap.
pub(super) fn planes(problem: &Problem, low_heaps: usize) -> usize {
    problem.most_touched().clamp(1, low_heaps + 1)
}

/// The bytes of a table of moves, and the cells of its rings.
pub(super) fn footprint(problem: &Problem, low_heaps: usize) -> (f64, f64) {
    let cap = problem.reach() as f64;
    let planes = planes(problem, low_heaps);
    let ring = |heap: usize| {
        // A move goes back furthest from the heap's largest size, and where it passes no other heap.
        let top = problem.board.ceiling().heaps()[heap];
        let offset = |size| problem.board.offset(heap, size);
        let depth = offset(top) - offset(top.saturating_sub(problem.reach()));
        let entries = (depth + 1).next_power_of_two() as f64;
        entries * planes.min(heap + 1) as f64
    };
    let table = size_of::<u32>() as f64 * problem.tuples(low_heaps) * low_heaps as f64 * cap;
    (table, MAX_PLANES as f64 + (0..low_heaps).map(ring).sum::<f64>())
}

/// The moves among the low ranks.
pub(super) struct LowMoves {
    heaps: usize,
    cap: usize,
    pub planes: usize,
    /// Entry `t` says whether a move may touch `t + 1` heaps.
    may_end: [bool; MAX_PLANES],
    /// For each rank, each low heap and each amount, the rank after the move.
    sources: Vec<u32>,
    /// For each bound on the low heaps and each heap, the furthest back that a source lies.
    depths: Vec<[usize; MAX_HEAPS]>,
}

impl LowMoves {
    /// The low ranks must be fewer than `u32::MAX`.
    pub(super) fn new(problem: &Problem, shape: &Shape, heaps: usize) -> Self {
        let ceiling = Position::sorting(&problem.board.ceiling().heaps()[..heaps]);
        let board = Board::below(&ceiling).expect("smaller than the whole board");
        let cap = index(problem.reach());
        let mut sources = vec![NO_SOURCE; index(board.positions()) * heaps * cap];
        let mut rest = &mut sources[..];
        let slab = |top| {
            let ranks = shape.offset(heaps - 1, top)..shape.offset(heaps - 1, top + 1);
            let sources = rest.split_off_mut(..ranks.len() * heaps * cap);
            (ranks, sources.expect("the slabs make up the table"))
        };
        let slabs: Vec<_> = (0..=index(board.max())).map(slab).collect();
        let fill = |(ranks, sources)| fill_sources(&board, shape, cap, ranks, sources);
        let mut depths: Vec<_> = if board.positions() < problem.tuning.ranks_worth_sharing {
            slabs.into_iter().map(fill).collect()
        } else {
            slabs.into_par_iter().map(fill).collect()
        };
        for top in 1..depths.len() {
            depths[top] = std::array::from_fn(|heap| depths[top][heap].max(depths[top - 1][heap]));
        }
        let may_end = std::array::from_fn(|touched| problem.allows(touched + 1));
        Self { heaps, cap, planes: planes(problem, heaps), may_end, sources, depths }
    }
}

/// Fills the entries of [`LowMoves::sources`] for `ranks`, and returns how far back they lie for each heap.
fn fill_sources(
    board: &Board,
    shape: &Shape,
    cap: usize,
    ranks: Range<usize>,
    sources: &mut [u32],
) -> [usize; MAX_HEAPS] {
    let mut cursor = board.cursor(ranks.start as u64).expect("no slab is empty");
    let mut deepest = [0; MAX_HEAPS];
    let mut by_heap = sources.chunks_exact_mut(cap);
    let offset = |heap: usize, size: Heap| shape.offset(heap, index(size));
    for rank in ranks {
        let low = cursor.heaps();
        for ((heap, &size), sources) in low.iter().enumerate().zip(&mut by_heap) {
            if heap > 0 && low[heap - 1] == size {
                continue;
            }
            let mut others = rank - offset(heap, size);
            let mut slot = heap;
            for (lowered, entry) in (0..size).rev().zip(sources) {
                while slot > 0 && low[slot - 1] > lowered {
                    others = others + offset(slot, low[slot - 1]) - offset(slot - 1, low[slot - 1]);
                    slot -= 1;
                }
                let source = others + offset(slot, lowered);
                deepest[heap] = deepest[heap].max(rank - source);
                *entry = u32::try_from(source).expect("the low ranks are bounded");
            }
        }
        cursor.advance(1);
    }
    deepest
}

/// The two ends of the recurrence, for some consecutive ranks.
pub(super) trait Boundary {
    type Cell: Copy;
    const NOTHING: Self::Cell;

    fn join(&self, a: Self::Cell, b: Self::Cell) -> Self::Cell;

    /// What position `step` reaches by the high heaps, with `touched` low heaps touched.
    fn above(&self, touched: usize, step: usize) -> Self::Cell;

    /// Decides position `step` from all that it reaches, and returns the cell of it alone.
    fn decide(&mut self, step: usize, reached: Self::Cell) -> Self::Cell;
}

/// The rings of all low heaps, in one allocation that starts with an entry that stays empty.
pub(super) struct Rings<C> {
    cells: Vec<C>,
    rings: [Ring; MAX_HEAPS],
}

#[derive(Clone, Copy, Default)]
struct Ring {
    start: usize,
    mask: usize,
}

impl<C> Default for Rings<C> {
    fn default() -> Self {
        Self { cells: Vec::new(), rings: [Ring::default(); MAX_HEAPS] }
    }
}

impl<C: Copy> Rings<C> {
    /// Sizes the rings for low heaps up to `top`: the smaller they are, the better they cache.
    #[inline]
    pub(super) fn reset(&mut self, moves: &LowMoves, top: usize, nothing: C) {
        let depths = &moves.depths[top.min(moves.depths.len() - 1)];
        let mut end = MAX_PLANES;
        for (heap, (ring, depth)) in self.rings.iter_mut().zip(depths).take(moves.heaps).enumerate()
        {
            let entries = (depth + 1).next_power_of_two();
            *ring = Ring { start: end, mask: entries - 1 };
            end += entries * moves.planes.min(heap + 1);
        }
        if self.cells.len() < end {
            // Nothing in the old cells is read again, and they must not be held beside the new.
            self.cells = Vec::new();
            self.cells = vec![nothing; end];
        }
    }

    /// Solves the low ranks `first..first + len`. Those before must have been solved since the reset.
    #[inline(always)]
    pub(super) fn solve<S: Boundary<Cell = C>>(
        &mut self,
        moves: &LowMoves,
        first: usize,
        len: usize,
        boundary: &mut S,
    ) {
        // The commonest shapes are unrolled in full. Zeros stand for numbers read at run time.
        macro_rules! shapes {
            ($(($planes:literal, $heaps:literal, $cap:literal))*) => {
                match (moves.planes, moves.heaps, moves.cap) {
                    $(($planes, heaps, cap) if ($heaps == 0 || heaps == $heaps) && ($cap == 0 || cap == $cap) => {
                        self.steps::<S, $planes, $heaps, $cap>(moves, first, len, boundary)
                    })*
                    _ => unreachable!("there are at most {MAX_PLANES} planes"),
                }
            };
        }
        shapes! {
            (2, 2, 1) (2, 2, 2) (2, 2, 3) (3, 3, 1) (3, 3, 2) (3, 3, 3) (4, 4, 1) (4, 4, 2)
            (1, 0, 0) (2, 0, 0) (3, 0, 0) (4, 0, 0) (5, 0, 0) (6, 0, 0) (7, 0, 0) (8, 0, 0)
        }
    }

    #[inline(always)]
    fn steps<S: Boundary<Cell = C>, const PLANES: usize, const HEAPS: usize, const CAP: usize>(
        &mut self,
        moves: &LowMoves,
        first: usize,
        len: usize,
        boundary: &mut S,
    ) {
        let heaps = if HEAPS == 0 { moves.heaps.min(MAX_HEAPS) } else { HEAPS };
        let cap = if CAP == 0 { moves.cap } else { CAP };
        let cells = &mut self.cells[..];
        let rings = self.rings;
        let may_end = moves.may_end;
        // For each heap, what the larger ones reach.
        let mut by_larger = [[S::NOTHING; PLANES]; MAX_HEAPS];
        let sources = &moves.sources[first * heaps * cap..][..len * heaps * cap];
        for (step, sources) in sources.chunks_exact(heaps * cap).enumerate() {
            // reached[t]: with `t` smaller heaps touched, what the heaps seen so far reach.
            let mut reached: [C; PLANES] =
                std::array::from_fn(|touched| boundary.above(touched, step));
            for_each_heap::<PLANES>(
                heaps,
                #[inline(always)]
                |heap, planes| {
                    let Ring { start, mask } = rings[heap];
                    by_larger[heap] = reached;
                    for &source in &sources[heap * cap..][..cap] {
                        let at = start + (source as usize & mask) * planes;
                        let at = select_unpredictable(source == NO_SOURCE, 0, at);
                        for (reached, &cell) in reached.iter_mut().zip(&cells[at..at + planes]) {
                            *reached = boundary.join(*reached, cell);
                        }
                    }
                },
            );
            let own = boundary.decide(step, reached[0]);
            for_each_heap::<PLANES>(
                heaps,
                #[inline(always)]
                |heap, planes| {
                    let Ring { start, mask } = rings[heap];
                    let at = start + ((first + step) & mask) * planes;
                    for (touched, cell) in cells[at..at + planes].iter_mut().enumerate() {
                        let onward =
                            by_larger[heap].get(touched + 1).copied().unwrap_or(S::NOTHING);
                        *cell = if may_end[touched] { boundary.join(onward, own) } else { onward };
                    }
                },
            );
        }
    }
}

/// Visits the low heaps, largest first, each with its number of planes as a constant, so that the
/// planes stay in registers.
#[inline(always)]
fn for_each_heap<const PLANES: usize>(heaps: usize, mut visit: impl FnMut(usize, usize)) {
    for heap in (PLANES - 1..heaps).rev() {
        visit(heap, PLANES);
    }
    macro_rules! unrolled {
        ($($heap:literal)*) => { $(if $heap + 1 < PLANES { visit($heap, $heap + 1) })* };
    }
    unrolled!(6 5 4 3 2 1 0);
}
