//! A batch: blocks of one wave, one for each lane, solved a *tile* of low ranks at a time.

use std::ops::{ControlFlow, Range};

use super::{
    carry::{Carry, Stored, Vector},
    layout::Layout,
    moves::{Descent, MAX_AMOUNTS, MAX_GROUPS, MAX_HIGH_HEAPS},
    wave::{CACHE_LINE, OVERHANG, Wave},
};
use crate::{
    pages::prefetch,
    run::{Piece, Sink},
    sweep::low::{Boundary, LowMoves, Rings},
    vector::Simd,
};

/// The low ranks of a tile. Its planes should stay in the nearest cache.
pub(super) const TILE: usize = 128;

/// The most positions of one block that are handed out at a time.
pub(super) const PIECE: usize = 4096;

/// The vectors that are read from one source at a time, and stay in registers.
const STRIDE: usize = 4;

/// One plane of a tile. At first each square has a vector for each block, and then one for each rank.
type Tile<C> = [Vector<C>; TILE];

/// Memory that batches reuse.
pub(super) struct Scratch<C: Carry> {
    /// A plane for each number of low heaps touched.
    tiles: Vec<Tile<C>>,
    rings: Rings<Vector<C>>,
    values: Vec<C::Stored>,
}

impl<C: Carry> Scratch<C> {
    pub(super) fn new(layout: &Layout) -> Self {
        const { assert!(STRIDE * C::LANES <= OVERHANG && TILE.is_multiple_of(STRIDE * C::LANES)) };
        let tiles = vec![[C::NOTHING; TILE]; layout.moves.completions.len()];
        Self { tiles, rings: Rings::default(), values: Vec::new() }
    }
}

struct Block<'a, V> {
    high: &'a [usize],
    positions: usize,
    stored: &'a mut [V],
    /// The positions up to the last that has no value yet.
    unsolved: usize,
    /// Where its sources begin, and where those of each group of moves end.
    first_source: usize,
    group_ends: [usize; MAX_GROUPS],
}

pub(super) struct Batch<'a, V> {
    layout: &'a Layout,
    /// The longest first.
    blocks: Vec<Block<'a, V>>,
    /// The block to which each move of the high heaps leads.
    sources: Vec<&'a [V]>,
}

impl<'a, V: Stored> Batch<'a, V> {
    /// `heaps` are the high heaps of its blocks, and entry `d - 1` of `earlier` is the wave whose total
    /// is `d` less.
    pub(super) fn new(
        layout: &'a Layout,
        heaps: &'a [usize],
        mut memory: &'a mut [V],
        earlier: &'a [Wave],
    ) -> Self {
        memory.fill(V::NONE);
        let highs = heaps.chunks_exact(layout.split.high_heaps);
        let mut sources = Vec::with_capacity(highs.len() * layout.moves.most);
        let mut key_parts = [[0; MAX_AMOUNTS]; MAX_HIGH_HEAPS];
        let key_parts = &mut key_parts[..layout.split.high_heaps - 1];
        let block = |high: &'a [usize]| {
            for (heap, (parts, &size)) in key_parts.iter_mut().zip(high).enumerate() {
                for (part, size) in parts[..=layout.cap].iter_mut().zip((0..=size).rev()) {
                    *part = layout.split.key_part(heap, size);
                }
            }
            let source = |descent: &Descent| {
                let parts = key_parts.iter().zip(descent.amounts);
                let key =
                    parts.map(|(parts, amount)| parts[usize::from(amount) % MAX_AMOUNTS]).sum();
                let source = earlier[usize::from(descent.total) - 1].from::<V>(key);
                // Each tile asks for the next, and nothing else would ask for the first.
                for at in (0..TILE).step_by(CACHE_LINE / size_of::<V>()) {
                    prefetch(source.as_ptr().wrapping_add(at));
                }
                source
            };
            let first_source = sources.len();
            let mut group_ends = [0; MAX_GROUPS];
            for (group, end) in layout.moves.of(high).iter().zip(&mut group_ends) {
                sources.extend(group.iter().map(source));
                *end = sources.len();
            }
            let positions = layout.split.positions(high[0]);
            let stored =
                memory.split_off_mut(..layout.room(high[0])).expect("a batch holds its blocks");
            Block { high, positions, stored, unsolved: positions, first_source, group_ends }
        };
        Self { layout, blocks: highs.map(block).collect(), sources }
    }

    pub(super) fn solve<C: Carry<Stored = V>>(
        &mut self,
        carry: C,
        moves: &LowMoves,
        scratch: &mut Scratch<C>,
    ) {
        let mut pass = Some(carry);
        let mut is_first = true;
        while let Some(carry) = pass {
            self.solve_pass(carry, is_first, moves, scratch);
            is_first = false;
            pass = carry.next_pass().filter(|_| self.find_unsolved(carry));
        }
    }

    /// Notes how far each block has positions with no value, and says whether any has.
    fn find_unsolved<C: Carry>(&mut self, carry: C) -> bool {
        carry.simd().run(
            #[inline(always)]
            || {
                for block in &mut self.blocks {
                    // With no early exit this is a loop of vectors.
                    let has_none = |tile: &[V]| {
                        tile.iter().fold(false, |found, &value| found | (value == V::NONE))
                    };
                    let last = block.stored[..block.unsolved].chunks(TILE).rposition(has_none);
                    block.unsolved = last.map_or(0, |tile| block.unsolved.min((tile + 1) * TILE));
                }
            },
        );
        self.blocks.iter().any(|block| block.unsolved > 0)
    }

    fn solve_pass<C: Carry<Stored = V>>(
        &mut self,
        carry: C,
        is_first: bool,
        moves: &LowMoves,
        Scratch { tiles, rings, .. }: &mut Scratch<C>,
    ) {
        let len = self.blocks.iter().map(|block| block.unsolved).max().unwrap_or(0);
        for first in (0..len).step_by(TILE) {
            let ranks = TILE.min(len - first);
            self.gather(carry, is_first, first, tiles);
            tiles.iter_mut().for_each(|tile| transpose(carry.in_tiles(), tile, ranks));
            if is_first {
                self.mark_terminal(carry, first, &mut tiles[0]);
            }
            solve_low_heaps(carry.in_tiles(), moves, rings, first..first + ranks, tiles);
            transpose(carry.in_tiles(), &mut tiles[0], ranks);
            self.store(carry, first, &tiles[0]);
        }
        for block in &mut self.blocks {
            // The last vector of a block has run on into its margin.
            block.stored[block.positions..block.positions.next_multiple_of(C::LANES)].fill(V::NONE);
        }
    }

    /// Fills the tile from rank `first` with what each position reaches by the high heaps.
    #[inline(never)]
    fn gather<C: Carry<Stored = V>>(
        &self,
        carry: C,
        is_first: bool,
        first: usize,
        tiles: &mut [Tile<C>],
    ) {
        carry.simd().run(
            #[inline(always)]
            || {
                let mut by_group = [[C::NOTHING; STRIDE]; MAX_GROUPS];
                let by_group = &mut by_group[..self.layout.moves.groups];
                for (lane, block) in self.blocks.iter().enumerate() {
                    let end = block.unsolved.min(first + TILE);
                    for rank in (first..end).step_by(STRIDE * C::LANES) {
                        let mut start = block.first_source;
                        for (reached, &end) in by_group.iter_mut().zip(&block.group_ends) {
                            let sources = &self.sources[start..end];
                            *reached = if is_first {
                                read(carry.in_first_pass(), sources, rank)
                            } else {
                                read(carry, sources, rank)
                            };
                            start = end;
                        }
                        for (tile, groups) in tiles.iter_mut().zip(&self.layout.moves.completions) {
                            let mut reached = [C::NOTHING; STRIDE];
                            for &group in groups {
                                for (reached, &further) in reached.iter_mut().zip(&by_group[group])
                                {
                                    *reached = carry.join(*reached, further);
                                }
                            }
                            for (vector, reached) in reached.into_iter().enumerate() {
                                tile[(rank + vector * C::LANES + lane) % TILE] = reached;
                            }
                        }
                    }
                    for rank in (first..end).step_by(C::LANES).filter(|_| !is_first) {
                        let options = &mut tiles[0][(rank + lane) % TILE];
                        *options = carry.unless_stored(*options, &block.stored[rank..]);
                    }
                }
            },
        );
    }

    /// Makes wins of the positions that have no move in misère play. `tile` has a vector for each rank.
    fn mark_terminal<C: Carry>(&self, carry: C, first: usize, tile: &mut Tile<C>) {
        let split = &self.layout.split;
        let passed = split.terminal_ranks.partition_point(|&rank| rank < first);
        for rank in split.terminal_ranks[passed..].iter().take_while(|&&rank| rank < first + TILE) {
            tile[rank - first] = carry.terminal(None);
        }
        let Some(heap) = split.terminal_heap.filter(|_| first == 0) else { return };
        // An empty high heap makes a block of one position.
        for (lane, _) in self.blocks.iter().enumerate().filter(|(_, block)| block.high[heap] == 0) {
            tile[0] = carry.join(tile[0], carry.terminal(Some(lane)));
        }
    }

    #[inline(never)]
    fn store<C: Carry<Stored = V>>(&mut self, carry: C, first: usize, tile: &Tile<C>) {
        carry.simd().run(
            #[inline(always)]
            || {
                for (lane, block) in self.blocks.iter_mut().enumerate() {
                    for rank in (first..block.unsolved.min(first + TILE)).step_by(C::LANES) {
                        carry.store(tile[(rank + lane) % TILE], &mut block.stored[rank..]);
                    }
                }
            },
        );
    }

    /// Hands the solved blocks to `sink`.
    pub(super) fn deliver<C: Carry<Stored = V>>(
        &self,
        carry: C,
        scratch: &mut Scratch<C>,
        sink: Sink<'_>,
    ) -> ControlFlow<()> {
        let longest = self.blocks[0].positions;
        scratch.values.resize(C::LANES * longest.min(PIECE), V::NONE);
        for first in (0..longest).step_by(PIECE) {
            let blocks = self.blocks.iter().take_while(|block| block.positions > first);
            let buffers = scratch.values.chunks_exact_mut(longest.min(PIECE));
            let mut pieces = Vec::with_capacity(C::LANES);
            for (block, buffer) in blocks.zip(buffers) {
                let stored = &block.stored[first..block.positions.min(first + PIECE)];
                let values = carry.simd().run(
                    #[inline(always)]
                    || C::values(stored, buffer),
                );
                let first_rank = self.layout.split.first_rank(block.high) + first as u64;
                pieces.push(Piece { first_rank, len: stored.len(), values: V::as_values(values) });
            }
            sink(&pieces)?;
        }
        ControlFlow::Continue(())
    }
}

/// The summary of the positions of all `sources`, for each of the ranks of one stride.
#[inline(always)]
fn read<C: Carry>(carry: C, sources: &[&[C::Stored]], rank: usize) -> [Vector<C>; STRIDE] {
    let mut reached = [C::NOTHING; STRIDE];
    let (pairs, odd) = sources.as_chunks::<2>();
    for [first, second] in pairs {
        let [first, second] = [load(carry, first, rank), load(carry, second, rank)];
        for (vector, reached) in reached.iter_mut().enumerate() {
            *reached = carry.join_three(*reached, first[vector], second[vector]);
        }
    }
    for source in odd {
        for (reached, own) in reached.iter_mut().zip(load(carry, source, rank)) {
            *reached = carry.join(*reached, own);
        }
    }
    reached
}

#[inline(always)]
fn load<C: Carry>(carry: C, source: &[C::Stored], rank: usize) -> [Vector<C>; STRIDE] {
    let stored = &source[rank..rank + STRIDE * C::LANES];
    for line in stored.chunks(CACHE_LINE / size_of::<C::Stored>()) {
        prefetch(line.as_ptr().wrapping_add(TILE));
    }
    let mut summaries = [C::NOTHING; STRIDE];
    for (vector, summary) in summaries.iter_mut().enumerate() {
        *summary = carry.load(&stored[vector * C::LANES..]);
    }
    summaries
}

/// Transposes each square of a tile that holds some of its first `ranks`.
#[inline(never)]
fn transpose<C: Carry>(carry: C, tile: &mut Tile<C>, ranks: usize) {
    carry.simd().run(
        #[inline(always)]
        || {
            for square in tile.chunks_exact_mut(C::LANES).take(ranks.div_ceil(C::LANES)) {
                carry.transpose(square);
            }
        },
    );
}

fn solve_low_heaps<C: Carry>(
    carry: C,
    moves: &LowMoves,
    rings: &mut Rings<Vector<C>>,
    ranks: Range<usize>,
    tiles: &mut [Tile<C>],
) {
    rings.lower_all(
        carry.simd(),
        moves,
        ranks.clone(),
        tiles,
        C::NOTHING,
        #[inline(always)]
        |a, b| carry.join(a, b),
    );
    rings.solve(carry.simd(), moves, ranks, Tiles { carry, tiles });
}

/// The planes of a tile, with a vector for each rank. What is decided replaces the first.
struct Tiles<'a, C: Carry> {
    carry: C,
    tiles: &'a mut [Tile<C>],
}

impl<C: Carry> Boundary for Tiles<'_, C> {
    type Cell = Vector<C>;
    const NOTHING: Vector<C> = C::NOTHING;

    #[inline(always)]
    fn join(&self, a: Vector<C>, b: Vector<C>) -> Vector<C> {
        self.carry.join(a, b)
    }

    #[inline(always)]
    fn above(&self, touched: usize, step: usize) -> Vector<C> {
        self.tiles[touched][step % TILE]
    }

    #[inline(always)]
    fn decide(&mut self, step: usize, options: Vector<C>) -> Vector<C> {
        let own = self.carry.decide(options);
        self.tiles[0][step % TILE] = own;
        own
    }
}
