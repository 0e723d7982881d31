//! A batch: blocks of one wave, one for each lane, solved together in one band.

use std::ops::{ControlFlow, Range};

use super::{
    blocks::Part,
    gather::{Bundle, Gather},
    lanes::{LANES, Lanes, WORD_BITS, WORDS_PER_VECTOR},
    layout::Layout,
    tile::solve_tile,
    transpose::{Direction, Rows, Tile, transpose},
};
use crate::{
    run::{Piece, Sink, Values},
    sweep::low::{LowMoves, Rings},
};

/// Memory that batches reuse.
#[derive(Default)]
pub(super) struct Scratch {
    /// The planes that [`Gather::bundle`] gives to the low heaps, one after another.
    wins: Vec<Lanes>,
    exact: Vec<Lanes>,
    tiles: Vec<Tile>,
}

pub(super) struct Batch<'a> {
    /// The high heaps of one block after another, the longest block first.
    heaps: &'a [usize],
    part: Part<'a>,
    planes: Vec<&'a mut [Lanes]>,
}

impl<'a> Batch<'a> {
    /// `heaps` are those of the whole batch, and `memory` is that of `part`.
    pub(super) fn new(
        layout: &Layout,
        heaps: &'a [usize],
        part: Part<'a>,
        memory: &'a mut [Lanes],
    ) -> Self {
        let planes = memory.chunks_exact_mut(part.stride()).take(layout.planes).collect();
        Self { heaps: &heaps[..part.blocks() * layout.split.high_heaps], part, planes }
    }

    /// Solves the band. The `rings` must be those that solved the band before.
    pub(super) fn solve(
        &mut self,
        gather: &Gather<'_, '_>,
        moves: &LowMoves,
        scratch: &mut Scratch,
        rings: &mut Rings<Lanes>,
    ) {
        let Scratch { wins, exact, tiles } = scratch;
        let layout = gather.layout;
        let len = self.part.stride();
        let floor = self.heaps[0];
        let inputs = layout.completions.len();
        if wins.len() < len * inputs {
            *wins = Vec::new();
            *wins = vec![Lanes::NONE; (len + len / 8) * inputs];
        }
        let mut planes: Vec<_> = wins.chunks_exact_mut(len).take(inputs).collect();
        self.gather(gather, &mut planes, exact);

        tiles.resize(inputs, [Lanes::NONE; LANES]);
        self.solve_low_heaps(layout, layout.ranks(gather.band, floor), moves, wins, tiles, rings);
        self.planes[0].copy_from_slice(&wins[..len]);
    }

    /// Hands the solved band to `sink`.
    pub(super) fn deliver(
        mut self,
        layout: &Layout,
        band: usize,
        sink: Sink<'_>,
    ) -> ControlFlow<()> {
        let mut rest: &mut [u64] = bytemuck::cast_slice_mut(self.planes[0]);
        let piece = |high: &[usize]| {
            let ranks = layout.ranks(band, high[0]);
            let len = ranks.len();
            let words = rest
                .split_off_mut(..WORDS_PER_VECTOR * len.div_ceil(LANES))
                .expect("a plane holds its blocks");
            clear_from(words, len);
            let values = Values::Losses(&words[..len.div_ceil(WORD_BITS)]);
            Piece { first_rank: layout.split.first_rank(high) + ranks.start as u64, len, values }
        };
        sink(&self.heaps.chunks_exact(layout.split.high_heaps).map(piece).collect::<Vec<_>>())
    }

    /// Works out the moves in the high heaps.
    fn gather(
        &mut self,
        gather: &Gather<'_, '_>,
        wins: &mut [&mut [Lanes]],
        exact: &mut Vec<Lanes>,
    ) {
        let layout = gather.layout;
        let heaps = self.heaps;
        let high =
            |block: usize| &heaps[block * layout.split.high_heaps..][..layout.split.high_heaps];
        layout.isa.run(
            #[inline(always)]
            || {
                let mut first = 0;
                while first < self.part.blocks() {
                    let start = self.part.starts[first];
                    let vectors = self.part.vectors(first);
                    // The blocks of a bundle share their floor, and all heaps but the two largest.
                    let fixed = (layout.split.high_heaps - 2).max(1);
                    let top = layout.split.high_heaps - 1;
                    let same = (first..self.part.blocks()).take_while(|&block| {
                        // On a share, the largest heap skips the sizes of other ranks.
                        high(block)[top] + first == high(first)[top] + block
                            && high(block).iter().zip(high(first)).take(fixed).all(|(a, b)| a == b)
                    });
                    let blocks = same.take(layout.vectors_per_bundle.div_ceil(vectors)).count();
                    let bundle = Bundle {
                        heaps: &heaps[first * layout.split.high_heaps..],
                        blocks,
                        vectors,
                    };
                    gather.bundle(bundle, start, &mut self.planes, wins, exact);
                    if let Some(heap) = layout.split.terminal_heap {
                        // An empty high heap makes a block of one position.
                        for block in (0..blocks).filter(|block| high(first + block)[heap] == 0) {
                            wins[0][start + block] = Lanes::ALL;
                        }
                    }
                    first += blocks;
                }
            },
        );
    }

    /// Leaves the losses in place of the first plane of wins, which is still in the cache.
    fn solve_low_heaps(
        &self,
        layout: &Layout,
        ranks: Range<usize>,
        moves: &LowMoves,
        wins: &mut [Lanes],
        tiles: &mut [Tile],
        rings: &mut Rings<Lanes>,
    ) {
        let mut starts = [0; LANES];
        let len = self.part.stride();
        let blocks = self.part.blocks();
        starts[..blocks].copy_from_slice(&self.part.starts[..blocks]);
        let mut rows = Rows { starts: &starts, count: blocks };
        let passed = layout.split.terminal_ranks.partition_point(|&rank| rank < ranks.start);
        let mut terminal = layout.split.terminal_ranks[passed..].iter().peekable();
        for (vector, first) in ranks.clone().step_by(LANES).enumerate() {
            while self.part.vectors(rows.count - 1) <= vector {
                rows.count -= 1;
            }
            for (plane, tile) in tiles.iter_mut().enumerate() {
                transpose(layout.isa, tile, rows, Direction::Load(&wins[plane * len + vector..]));
            }
            while let Some(rank) = terminal.next_if(|&&rank| rank < first + LANES) {
                tiles[0][rank - first] = Lanes::ALL;
            }
            solve_tile(layout.isa, moves, rings, first..ranks.end.min(first + LANES), tiles);
            transpose(layout.isa, &mut tiles[0], rows, Direction::Unload(&mut wins[vector..]));
        }
    }
}

/// Clears the bits from `start` on. A short block's lane runs on while longer ones finish.
fn clear_from(words: &mut [u64], start: usize) {
    if let Some((partial, rest)) = words[start / WORD_BITS..].split_first_mut() {
        *partial &= (1 << (start % WORD_BITS)) - 1;
        rest.fill(0);
    }
}
