//! Moves in the low heaps: the scalar recurrence, with a block in each of 256 bit lanes.
//!
//! Every block has the same low ranks, so one table says where each lowered heap leads. For each low
//! heap a ring keeps, for the last few ranks and each number of smaller heaps touched, whether a
//! move that arrives there by lowering that heap can end on a loss.

use moore_rules::{Board, Heap};

use super::{
    lanes::{LANES, Lanes},
    layout::Layout,
    transpose::Tile,
};
use crate::index;

/// The most planes that the kernel is compiled for.
pub(super) const MAX_PLANES: usize = 8;

/// In the table of sources: this heap cannot be lowered by this much.
const NO_SOURCE: u32 = u32::MAX;

/// The moves among the low ranks.
pub(super) struct LowMoves {
    /// For each rank, each low heap and each amount, the rank after the move.
    sources: Vec<u32>,
    /// For each bound on the low heaps and each heap, the furthest back that a source lies.
    depths: Vec<Vec<usize>>,
    /// In misère play, the ranks that have no move whatever the high heaps are, ascending.
    terminal: Vec<usize>,
}

impl LowMoves {
    pub(super) fn new(layout: &Layout) -> Self {
        let (heaps, cap) = (layout.low_heaps, layout.cap);
        let board = Board::new(heaps, layout.max as Heap).expect("smaller than the whole board");
        let mut cursor = board.cursor(0).expect("no board is empty");
        let mut moves = Self {
            sources: Vec::with_capacity(layout.positions(layout.max) * heaps * cap),
            depths: vec![vec![0; heaps]; layout.max + 1],
            terminal: Vec::new(),
        };
        let offset = |heap: usize, size: Heap| layout.shape.offset(heap, index(size));
        for rank in 0..layout.positions(layout.max) {
            let low = cursor.heaps();
            let depths = &mut moves.depths[index(low[heaps - 1])];
            for (heap, &size) in low.iter().enumerate() {
                let is_tied = heap > 0 && low[heap - 1] == size;
                let amounts = if is_tied { 0 } else { size.min(cap as Heap) };
                let (mut others, mut slot) = (rank - offset(heap, size), heap);
                for lowered in (size - amounts..size).rev() {
                    while slot > 0 && low[slot - 1] > lowered {
                        others =
                            others + offset(slot, low[slot - 1]) - offset(slot - 1, low[slot - 1]);
                        slot -= 1;
                    }
                    let source = others + offset(slot, lowered);
                    depths[heap] = depths[heap].max(rank - source);
                    moves
                        .sources
                        .push(u32::try_from(source).expect("`splits` bounds the low ranks"));
                }
                moves.sources.extend(std::iter::repeat_n(NO_SOURCE, cap - index(amounts)));
            }
            if layout.misere_heap.is_some_and(|heap| low.get(heap) == Some(&0)) {
                moves.terminal.push(rank);
            }
            cursor.advance(1);
        }
        for top in 1..=layout.max {
            for heap in 0..heaps {
                moves.depths[top][heap] = moves.depths[top][heap].max(moves.depths[top - 1][heap]);
            }
        }
        moves
    }
}

/// The rings of all low heaps, in one allocation that starts with an entry of zeros.
#[derive(Default)]
pub(super) struct Rings {
    vectors: Vec<Lanes>,
    rings: Vec<Ring>,
}

#[derive(Clone, Copy)]
struct Ring {
    start: usize,
    mask: usize,
}

impl Rings {
    /// Sizes the rings for low heaps up to `top`: the smaller they are, the better they cache.
    pub(super) fn reset(&mut self, layout: &Layout, moves: &LowMoves, top: usize) {
        let mut end = MAX_PLANES;
        self.rings.clear();
        for (heap, depth) in moves.depths[top].iter().enumerate() {
            let entries = (depth + 1).next_power_of_two();
            self.rings.push(Ring { start: end, mask: entries - 1 });
            end += entries * layout.completions.len().min(heap + 1);
        }
        if self.vectors.len() < end {
            self.vectors.resize(end, Lanes::NONE);
        }
    }

    /// Solves the low ranks `first..first + len`, given for each what the high heaps reach. The
    /// losses replace the first of `tiles`.
    pub(super) fn solve(
        &mut self,
        layout: &Layout,
        moves: &LowMoves,
        first: usize,
        len: usize,
        tiles: &mut [Tile],
    ) {
        let terminal = &moves.terminal[moves.terminal.partition_point(|&rank| rank < first)..];
        for rank in terminal.iter().take_while(|&&rank| rank < first + len) {
            tiles[0][rank - first] = Lanes::ALL;
        }
        let per_rank = layout.low_heaps * layout.cap;
        let sources = &moves.sources[first * per_rank..][..len * per_rank];
        macro_rules! with_planes {
            ($($planes:literal)*) => {
                match tiles.len() {
                    $($planes => layout.isa.run(
                        #[inline(always)]
                        || self.steps::<$planes>(layout, sources, first, tiles),
                    ),)*
                    _ => unreachable!("`splits` allows at most {MAX_PLANES} planes"),
                }
            };
        }
        with_planes!(1 2 3 4 5 6 7 8);
    }

    #[inline(always)]
    fn steps<const PLANES: usize>(
        &mut self,
        layout: &Layout,
        sources: &[u32],
        first: usize,
        tiles: &mut [Tile],
    ) {
        let (heaps, cap) = (layout.low_heaps, layout.cap);
        let (vectors, rings) = (&mut self.vectors[..], &self.rings[..heaps]);
        let tiles: &mut [Tile; PLANES] = tiles.try_into().expect("one tile for each plane");
        let may_end: [Lanes; PLANES] = std::array::from_fn(|touched| {
            if layout.may_end.get(touched) == Some(&true) { Lanes::ALL } else { Lanes::NONE }
        });
        for (step, sources) in sources.chunks_exact(heaps * cap).enumerate() {
            let (rank, step) = (first + step, step % LANES);
            // wins[t]: with `t` smaller heaps touched, the heaps seen so far can end on a loss.
            let mut wins: [Lanes; PLANES] = std::array::from_fn(|plane| tiles[plane][step]);
            for_each_heap::<PLANES>(
                heaps,
                #[inline(always)]
                |heap, planes| {
                    let Ring { start, mask } = rings[heap];
                    let own = &mut vectors[start + (rank & mask) * planes..][..planes];
                    for (touched, own) in own.iter_mut().enumerate() {
                        *own = wins.get(touched + 1).copied().unwrap_or(Lanes::NONE);
                    }
                    for &source in &sources[heap * cap..][..cap] {
                        let at = start + (source as usize & mask) * planes;
                        let at = std::hint::select_unpredictable(source == NO_SOURCE, 0, at);
                        for (wins, &reached) in wins.iter_mut().zip(&vectors[at..][..planes]) {
                            *wins |= reached;
                        }
                    }
                },
            );
            let losses = !wins[0];
            tiles[0][step] = losses;
            for_each_heap::<PLANES>(
                heaps,
                #[inline(always)]
                |heap, planes| {
                    let Ring { start, mask } = rings[heap];
                    let own = &mut vectors[start + (rank & mask) * planes..][..planes];
                    for (own, &may_end) in own.iter_mut().zip(&may_end) {
                        *own |= losses & may_end;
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
