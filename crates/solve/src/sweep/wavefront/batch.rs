//! A batch: up to 256 blocks of one wave, solved together.

use std::ops::{ControlFlow, Range};

use moore_rules::{Board, Heap};
use rayon::prelude::*;

use super::{
    gather::{Gather, Strip},
    lanes::{LANES, Lanes},
    layout::Layout,
    transpose::{Rows, Tile, Way, transpose},
    wave::Place,
};
use crate::{
    run::{Piece, Sink, Values},
    sweep::low::{LowMoves, Rings, Stretch},
};

/// The blocks whose gather is one task, so that idle threads can help with a long batch.
const BLOCKS_PER_TASK: usize = 16;

/// The least vectors in a plane of a batch for which sharing its gather pays.
const VECTORS_WORTH_SHARING: usize = if cfg!(test) { 8 } else { 1 << 10 };

/// A strip is cut to about this many vectors, so that its planes stay in the nearest cache.
const VECTORS_PER_STRIP: usize = if cfg!(test) { 12 } else { 256 };

/// Memory that batches reuse.
#[derive(Default)]
pub(super) struct Scratch {
    /// The planes that [`Gather::strip`] gives to the low heaps, one after another.
    wins: Vec<Lanes>,
    tiles: Vec<Tile>,
    rings: Rings<Lanes>,
}

pub(super) struct Batch<'a> {
    /// The high heaps of one block after another, the longest block first.
    pub heaps: &'a [usize],
    pub places: &'a [Place],
    /// The blocks' part of each plane of their wave.
    pub planes: Vec<&'a mut [Lanes]>,
}

/// Takes the first `len` vectors off each plane.
fn split_off<'a>(planes: &mut [&'a mut [Lanes]], len: usize) -> Vec<&'a mut [Lanes]> {
    planes
        .iter_mut()
        .map(|plane| plane.split_off_mut(..len).expect("a plane holds its blocks"))
        .collect()
}

impl<'a> Batch<'a> {
    /// Cuts the batch into smaller ones of `blocks` blocks.
    pub(super) fn chunks(mut self, blocks: usize) -> impl Iterator<Item = Batch<'a>> {
        let high_heaps = self.heaps.len() / self.places.len();
        self.heaps.chunks(blocks * high_heaps).zip(self.places.chunks(blocks)).map(
            move |(heaps, places)| {
                let len = places.iter().map(|place| place.vectors).sum();
                Batch { heaps, places, planes: split_off(&mut self.planes, len) }
            },
        )
    }

    /// Works out the moves in the high heaps. Idle threads help.
    pub(super) fn prepare(&mut self, gather: &Gather<'_>, scratch: &mut Scratch) {
        let (len, planes) = (self.planes[0].len(), gather.layout.completions.len());
        if scratch.wins.len() < len * planes {
            scratch.wins.resize(len * planes, Lanes::NONE);
        }
        self.gather(gather, scratch.wins.chunks_exact_mut(len).take(planes).collect());
    }

    /// Solves the batch, which has been prepared in `scratch`, and hands it to `sink`.
    pub(super) fn finish(
        mut self,
        layout: &Layout,
        moves: &LowMoves,
        board: &Board,
        scratch: &mut Scratch,
        sink: Sink<'_>,
    ) -> ControlFlow<()> {
        let len = self.planes[0].len();
        self.solve_low_heaps(layout, moves, scratch);
        self.planes[0].copy_from_slice(&scratch.wins[..len]);

        let mut rest: &mut [u64] = bytemuck::cast_slice_mut(self.planes[0]);
        let piece = |(high, place): (&[usize], &Place)| {
            let (words, len) = (
                rest.split_off_mut(..4 * place.vectors).expect("as above"),
                layout.positions(high[0]),
            );
            clear_from(words, len);
            let terms = (layout.low_heaps..).zip(high);
            let first_rank = terms.map(|(heap, &size)| board.offset(heap, size as Heap)).sum();
            Piece { first_rank, len, values: Values::Losses(&words[..len.div_ceil(64)]) }
        };
        sink(
            &self
                .heaps
                .chunks_exact(layout.high_heaps)
                .zip(self.places)
                .map(piece)
                .collect::<Vec<_>>(),
        )
    }

    fn gather(&mut self, gather: &Gather<'_>, mut wins: Vec<&mut [Lanes]>) {
        if wins[0].len() < VECTORS_WORTH_SHARING || rayon::current_num_threads() == 1 {
            return self.gather_alone(gather, &mut wins);
        }
        let planes = self.planes.iter_mut().map(|plane| &mut **plane).collect();
        let parts =
            Batch { heaps: self.heaps, places: self.places, planes }.chunks(BLOCKS_PER_TASK);
        let tasks: Vec<_> =
            parts.map(|part| (split_off(&mut wins, part.planes[0].len()), part)).collect();
        tasks.into_par_iter().for_each(|(mut wins, mut part)| part.gather_alone(gather, &mut wins));
    }

    fn gather_alone(&mut self, gather: &Gather<'_>, wins: &mut [&mut [Lanes]]) {
        let (layout, mut exact) = (gather.layout, Vec::new());
        let high = |block: usize| &self.heaps[block * layout.high_heaps..][..layout.high_heaps];
        layout.isa.run(
            #[inline(always)]
            || {
                let mut first = 0;
                while let Some(&Place { start, vectors }) = self.places.get(first) {
                    // The blocks of a strip share their floor, and all heaps but the two largest.
                    let fixed = (layout.high_heaps - 2).max(1);
                    let same = (first..self.places.len()).take_while(|&block| {
                        high(block).iter().zip(high(first)).take(fixed).all(|(a, b)| a == b)
                    });
                    let blocks = same.take(VECTORS_PER_STRIP.div_ceil(vectors)).count();
                    let (heaps, start) =
                        (&self.heaps[first * layout.high_heaps..], start - self.places[0].start);
                    gather.strip(
                        Strip { heaps, blocks, vectors },
                        start,
                        &mut self.planes,
                        wins,
                        &mut exact,
                    );
                    if let Some(heap) = layout.terminal_heap {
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
    fn solve_low_heaps(&self, layout: &Layout, moves: &LowMoves, scratch: &mut Scratch) {
        let Scratch { wins, tiles, rings } = scratch;
        let floor = self.heaps[0];
        tiles.resize(moves.planes, [Lanes::NONE; LANES]);
        rings.reset(moves, floor, Lanes::NONE);
        let (mut starts, len) = ([0; LANES], self.planes[0].len());
        starts
            .iter_mut()
            .zip(self.places)
            .for_each(|(start, place)| *start = place.start - self.places[0].start);
        let mut rows = Rows { starts: &starts, count: self.places.len() };
        let mut terminal = layout.terminal_ranks.iter().peekable();
        for vector in 0..layout.vectors(floor) {
            while self.places[rows.count - 1].vectors <= vector {
                rows.count -= 1;
            }
            for (plane, tile) in tiles.iter_mut().enumerate() {
                transpose(layout.isa, tile, rows, Way::Load(&wins[plane * len + vector..]));
            }
            let first = vector * LANES;
            while let Some(rank) = terminal.next_if(|&&rank| rank < first + LANES) {
                tiles[0][rank - first] = Lanes::ALL;
            }
            solve_tile(
                layout,
                moves,
                rings,
                first..layout.positions(floor).min(first + LANES),
                tiles,
            );
            transpose(layout.isa, &mut tiles[0], rows, Way::Unload(&mut wins[vector..]));
        }
    }
}

fn solve_tile(
    layout: &Layout,
    moves: &LowMoves,
    rings: &mut Rings<Lanes>,
    ranks: Range<usize>,
    tiles: &mut [Tile],
) {
    layout.isa.run(
        #[inline(always)]
        || rings.solve(moves, ranks.start, ranks.len(), &mut Tiles(tiles)),
    );
}

/// For each number of low heaps touched and each rank, the lanes that can end on a loss. The losses
/// replace the first tile.
struct Tiles<'a>(&'a mut [Tile]);

impl Stretch for Tiles<'_> {
    type Cell = Lanes;
    const NOTHING: Lanes = Lanes::NONE;

    #[inline(always)]
    fn join(a: Lanes, b: Lanes) -> Lanes {
        a | b
    }

    #[inline(always)]
    fn above(&self, touched: usize, step: usize) -> Lanes {
        self.0[touched][step % LANES]
    }

    #[inline(always)]
    fn decide(&mut self, step: usize, wins: Lanes) -> Lanes {
        self.0[0][step % LANES] = !wins;
        !wins
    }
}

/// Clears the bits from `start` on. A short block's lane runs on while longer ones finish.
fn clear_from(words: &mut [u64], start: usize) {
    if let Some((partial, rest)) = words[start / 64..].split_first_mut() {
        *partial &= (1 << (start % 64)) - 1;
        rest.fill(0);
    }
}
