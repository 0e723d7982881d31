//! The recurrence over the smallest heaps, position by position, from a table of moves.
//!
//! Their slabs are too short to be worth a loop each. But every block has the same low ranks, so one
//! table says where each lowered heap leads. For each low heap a *ring* keeps that heap's last `m`
//! slabs: for each position and each number of smaller heaps touched, what a move reaches if it arrives
//! there by lowering that heap. A cell is one position's summary in the scalar kernel, and a vector of
//! them in a wavefront.
//!
//! A move of all heaps ends in another block, so it is followed beforehand, in rings of its own.

use std::ops::Range;

use bytemuck::{Pod, cast, cast_slice_mut};
use moore_rules::{Board, Heap, Position};
use rayon::prelude::*;

use super::{Problem, shape::Shape};
use crate::{index, vector::Simd};

/// The most planes and low heaps that the kernel is compiled for.
pub(super) const MAX_PLANES: usize = 8;
pub(super) const MAX_HEAPS: usize = 16;

/// In the shape for which a loop is compiled, a number that is read at run time.
const ANY: usize = 0;

/// The cells from here stay empty, for the amounts by which a heap cannot be lowered.
const NOWHERE: u32 = 0;

/// The number of values of "low heaps touched" after which a move can still touch another heap.
pub(super) fn planes(problem: &Problem, low_heaps: usize) -> usize {
    problem.most_touched().clamp(1, low_heaps + 1)
}

/// The planes that the high heaps hand down: those, and a last one for any move of all heaps.
pub(super) fn inputs(problem: &Problem, low_heaps: usize) -> usize {
    planes(problem, low_heaps) + usize::from(problem.touches_all)
}

/// The cells that a position has in all rings.
pub(super) fn ring_planes(problem: &Problem, low_heaps: usize) -> usize {
    let planes = planes(problem, low_heaps);
    (0..low_heaps).map(|heap| planes.min(heap + 1) + usize::from(problem.touches_all)).sum()
}

/// The bytes of a table of moves, and the cells of its rings.
pub(super) fn footprint(problem: &Problem, low_heaps: usize) -> (f64, f64) {
    let cap = problem.reach() as f64;
    let planes = planes(problem, low_heaps);
    let ring = |heap: usize| {
        let slabs = cap.min(problem.board.ceiling().heaps()[heap] as f64 + 1.0);
        slabs * problem.tuples(heap) * planes.min(heap + 1) as f64
    };
    let entries = low_heaps as f64 * (problem.amount_count() as f64 + 1.0);
    let for_all = f64::from(problem.touches_all);
    let table = problem.tuples(low_heaps) * (size_of::<u32>() as f64 * entries + for_all);
    (table, (1.0 + for_all) * (MAX_PLANES as f64 + (0..low_heaps).map(ring).sum::<f64>()))
}

/// The moves among the low ranks.
pub(super) struct LowMoves {
    heaps: usize,
    /// How many amounts a heap may lose.
    amounts: usize,
    pub planes: usize,
    /// Entry `t` says whether a move may touch `t + 1` heaps.
    may_end: [bool; MAX_PLANES],
    /// For each rank, each low heap and each amount, the cell in that heap's ring of the position
    /// with so much taken. The position's own comes first.
    cells: Vec<u32>,
    ring_cells: usize,
    /// If a move may touch all heaps, the number of empty ones at each rank.
    empty_heaps: Option<Vec<u8>>,
}

/// Where the slabs of one heap lie among the cells.
struct Ring {
    planes: usize,
    /// For each size of the heap.
    starts: Vec<usize>,
}

impl Ring {
    /// The cell of the position in which the heap has `size`, and the smaller heaps this rank.
    #[inline]
    fn cell(&self, size: usize, rank: usize) -> u32 {
        u32::try_from(self.starts[size] + rank * self.planes).expect("the rings are bounded")
    }
}

impl LowMoves {
    /// The cells of the rings must be fewer than `u32::MAX`.
    pub(super) fn new(problem: &Problem, shape: &Shape, heaps: usize) -> Self {
        let ceiling = Position::sorting(&problem.board.ceiling().heaps()[..heaps]);
        let board = Board::below(&ceiling).expect("smaller than the whole board");
        let cap = index(problem.reach());
        let planes = planes(problem, heaps);
        let mut ring_cells = MAX_PLANES;
        let ring = |heap: usize| {
            let limit = shape.limit(heap);
            let planes = planes.min(heap + 1);
            let slab = shape.tuples(heap, limit) * planes;
            // A position is the last to read the cell that it replaces.
            let starts = (0..=limit).map(|size| ring_cells + size % cap * slab).collect();
            ring_cells += cap.min(limit + 1) * slab;
            Ring { planes, starts }
        };
        let rings: Vec<Ring> = (0..heaps).map(ring).collect();

        let amounts = problem.amounts();
        let per_rank = heaps * (amounts.len() + 1);
        let mut cells = vec![NOWHERE; index(board.positions()) * per_rank];
        let mut rest = &mut cells[..];
        let slab = |top| {
            let ranks = shape.offset(heaps - 1, top)..shape.offset(heaps - 1, top + 1);
            let cells = rest.split_off_mut(..ranks.len() * per_rank);
            (ranks.start, cells.expect("the slabs make up the table"))
        };
        let slabs: Vec<_> = (0..=index(board.max())).map(slab).collect();
        let fill =
            |(first_rank, cells)| fill_table(&board, shape, &rings, &amounts, first_rank, cells);
        if board.positions() < problem.tuning.ranks_worth_sharing {
            slabs.into_iter().for_each(fill);
        } else {
            slabs.into_par_iter().for_each(fill);
        }
        let may_end = std::array::from_fn(|touched| problem.allows(touched + 1));
        let empty_heaps = problem.touches_all.then(|| empty_heaps(&board));
        Self { heaps, amounts: amounts.len(), planes, may_end, cells, ring_cells, empty_heaps }
    }

    #[inline(always)]
    fn has_shape(&self, planes: usize, heaps: usize, amounts: usize) -> bool {
        self.planes == planes
            && (heaps == ANY || self.heaps == heaps)
            && (amounts == ANY || self.amounts == amounts)
    }
}

fn empty_heaps(board: &Board) -> Vec<u8> {
    let mut cursor = board.cursor(0).expect("no board is empty");
    let next = |_| {
        let empty = cursor.heaps().iter().map(|&size| u8::from(size == 0)).sum();
        cursor.advance(1);
        empty
    };
    (0..index(board.positions())).map(next).collect()
}

/// Fills the entries of [`LowMoves::cells`] from `first_rank` on.
fn fill_table(
    board: &Board,
    shape: &Shape,
    rings: &[Ring],
    amounts: &[usize],
    first_rank: usize,
    cells: &mut [u32],
) {
    let mut cursor = board.cursor(first_rank as u64).expect("no slab is empty");
    let offset = |heap: usize, size: Heap| shape.offset(heap, index(size));
    for cells in cells.chunks_exact_mut(rings.len() * (amounts.len() + 1)) {
        let low = cursor.heaps();
        // The rank of the smaller heaps.
        let mut smaller = 0;
        for (heap, (ring, cells)) in
            rings.iter().zip(cells.chunks_exact_mut(amounts.len() + 1)).enumerate()
        {
            let size = low[heap];
            let below = heap.checked_sub(1).map_or(0, |below| low[below]);
            cells[0] = ring.cell(index(size), smaller);
            // Of equal heaps only the first is lowered.
            let lowest = if heap > 0 && below == size { size } else { 0 };
            let mut others = smaller;
            let mut slot = heap;
            let drops = amounts.iter().map_while(|&amount| size.checked_sub(amount as Heap));
            for (lowered, cell) in drops.filter(|&lowered| lowered >= lowest).zip(&mut cells[1..]) {
                while slot > 0 && low[slot - 1] > lowered {
                    others = others + offset(slot, low[slot - 1]) - offset(slot - 1, low[slot - 1]);
                    slot -= 1;
                }
                let top = lowered.max(below);
                *cell = ring.cell(index(top), others + offset(slot, lowered) - offset(heap, top));
            }
            smaller += offset(heap, size);
        }
        cursor.advance(1);
    }
}

/// The two ends of the recurrence, for some consecutive ranks.
pub(super) trait Boundary {
    type Cell: Pod;
    const NOTHING: Self::Cell;
    /// No loop is compiled for fewer low heaps alone.
    const LEAST_HEAPS: usize = 1;

    fn join(&self, a: Self::Cell, b: Self::Cell) -> Self::Cell;

    /// What position `step` reaches by the high heaps, with `touched` low heaps touched.
    fn above(&self, touched: usize, step: usize) -> Self::Cell;

    /// Decides position `step` from all that it reaches, and returns the cell of it alone.
    fn decide(&mut self, step: usize, reached: Self::Cell) -> Self::Cell;
}

/// The rings of all low heaps. `C` is laid out as the cells are.
pub(super) struct Rings<C> {
    by_counts: Vec<C>,
    of_all: Vec<C>,
}

impl<C> Default for Rings<C> {
    fn default() -> Self {
        Self { by_counts: Vec::new(), of_all: Vec::new() }
    }
}

impl<C: Pod> Rings<C> {
    /// If a move may touch all heaps, adds what it reaches from some low `ranks` to the first of `tiles`.
    /// The last says what lowering all high heaps reaches. The ranks must come as for [`Rings::solve`].
    #[inline(always)]
    pub(super) fn lower_all<const TILE: usize>(
        &mut self,
        simd: impl Simd,
        moves: &LowMoves,
        ranks: Range<usize>,
        tiles: &mut [[C; TILE]],
        nothing: C,
        join: impl Fn(C, C) -> C,
    ) {
        let (Some(empty_heaps), [first, .., last]) = (&moves.empty_heaps, tiles) else { return };
        self.of_all.resize(moves.ring_cells, nothing);
        let cells = &mut self.of_all[..];
        let per_heap = moves.amounts + 1;
        let tables = moves.cells[ranks.start * moves.heaps * per_heap..]
            .chunks_exact(moves.heaps * per_heap);
        simd.run(
            #[inline(always)]
            || {
                for (step, (table, &empty)) in tables.zip(&empty_heaps[ranks]).enumerate() {
                    let mut reached = last[step];
                    for heap in (0..moves.heaps).rev() {
                        let table = &table[heap * per_heap..][..per_heap];
                        let mut lowered = nothing;
                        for &at in &table[1..] {
                            lowered = join(lowered, cells[at as usize]);
                        }
                        cells[table[0] as usize] = reached;
                        if heap >= empty.into() {
                            reached = lowered;
                        }
                    }
                    first[step] = join(first[step], reached);
                }
            },
        );
    }

    /// Solves some low `ranks`. The same rings must just have solved those before.
    pub(super) fn solve<I: Simd, S: Boundary>(
        &mut self,
        simd: I,
        moves: &LowMoves,
        ranks: Range<usize>,
        boundary: S,
    ) {
        if self.by_counts.is_empty() {
            self.by_counts = vec![cast(S::NOTHING); moves.ring_cells];
        }
        // Each shape has a function of its own, since one function of them all is slow to compile.
        macro_rules! shapes {
            ($(($planes:literal, $heaps:literal, $amounts:literal))*) => {$(
                if const { I::IS_COMMON && ($heaps == ANY || $heaps >= S::LEAST_HEAPS) }
                    && moves.has_shape($planes, $heaps, $amounts)
                {
                    return simd.run(
                        #[inline(always)]
                        move || self.steps::<S, $planes, $planes, $heaps, $amounts>(moves, ranks, boundary),
                    );
                }
            )*};
        }
        // The commonest are unrolled in full. Zeros are `ANY`.
        shapes! {
            (2, 2, 1) (2, 2, 2) (2, 2, 3) (3, 3, 1) (3, 3, 2) (3, 3, 3) (4, 4, 1) (4, 4, 2)
            (1, 0, 0) (2, 0, 0) (3, 0, 0) (4, 0, 0) (5, 0, 0) (6, 0, 0) (7, 0, 0) (8, 0, 0)
        }
        if I::IS_COMMON {
            unreachable!("there are at most {MAX_PLANES} planes");
        } else {
            self.steps::<S, MAX_PLANES, ANY, ANY, ANY>(moves, ranks, boundary);
        }
    }

    /// `ROOM` is the most planes that there can be.
    #[inline(always)]
    fn steps<
        S: Boundary,
        const ROOM: usize,
        const PLANES: usize,
        const HEAPS: usize,
        const AMOUNTS: usize,
    >(
        &mut self,
        moves: &LowMoves,
        ranks: Range<usize>,
        mut boundary: S,
    ) {
        let planes = if PLANES == ANY { moves.planes } else { PLANES };
        let heaps = if HEAPS == ANY { moves.heaps.min(MAX_HEAPS) } else { HEAPS };
        let amounts = if AMOUNTS == ANY { moves.amounts } else { AMOUNTS };
        let cells: &mut [S::Cell] = cast_slice_mut(&mut self.by_counts);
        let may_end = moves.may_end;
        // For each heap, what the larger ones reach.
        let mut by_larger = [[S::NOTHING; ROOM]; MAX_HEAPS];
        let per_rank = heaps * (amounts + 1);
        let table = &moves.cells[ranks.start * per_rank..][..ranks.len() * per_rank];
        // With two low heaps the rows are long, and each position waits for the cell of the one before.
        // That is quicker in a register than by way of its ring.
        let mut latest = (NOWHERE as usize, S::NOTHING);
        for (step, table) in table.chunks_exact(per_rank).enumerate() {
            // reached[t]: with `t` smaller heaps touched, what the heaps seen so far reach.
            let mut reached: [S::Cell; ROOM] = std::array::from_fn(|touched| {
                if touched < planes { boundary.above(touched, step) } else { S::NOTHING }
            });
            for_each_heap::<PLANES>(
                heaps,
                planes,
                #[inline(always)]
                |heap, planes| {
                    by_larger[heap] = reached;
                    for (nth, &at) in
                        table[heap * (amounts + 1) + 1..][..amounts].iter().enumerate().rev()
                    {
                        let at = at as usize;
                        if HEAPS == 2 && heap == 0 && nth == 0 && at == latest.0 {
                            reached[0] = boundary.join(reached[0], latest.1);
                            continue;
                        }
                        for (reached, &cell) in reached.iter_mut().zip(&cells[at..at + planes]) {
                            *reached = boundary.join(*reached, cell);
                        }
                    }
                },
            );
            let own = boundary.decide(step, reached[0]);
            let endings: [S::Cell; ROOM] =
                std::array::from_fn(|touched| if may_end[touched] { own } else { S::NOTHING });
            for_each_heap::<PLANES>(
                heaps,
                planes,
                #[inline(always)]
                |heap, planes| {
                    let at = table[heap * (amounts + 1)] as usize;
                    for (touched, cell) in cells[at..at + planes].iter_mut().enumerate() {
                        let onward =
                            by_larger[heap].get(touched + 1).copied().unwrap_or(S::NOTHING);
                        *cell = boundary.join(onward, endings[touched]);
                        latest = (at, *cell);
                    }
                },
            );
        }
    }
}

/// Visits the low heaps, largest first, each with its number of planes. Unless `PLANES` is [`ANY`] that
/// is a constant, so that the planes stay in registers.
#[inline(always)]
fn for_each_heap<const PLANES: usize>(
    heaps: usize,
    planes: usize,
    mut visit: impl FnMut(usize, usize),
) {
    if PLANES == ANY {
        return (0..heaps).rev().for_each(|heap| visit(heap, planes.min(heap + 1)));
    }
    for heap in (PLANES - 1..heaps).rev() {
        visit(heap, PLANES);
    }
    macro_rules! unrolled {
        ($($heap:literal)*) => { $(if const { $heap + 1 < PLANES } { visit($heap, $heap + 1) })* };
    }
    unrolled!(6 5 4 3 2 1 0);
}
