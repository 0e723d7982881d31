//! A batch: up to 256 blocks of one wave, solved together.

use std::ops::ControlFlow;

use moore_rules::{Board, Heap};
use rayon::prelude::*;

use super::{
    gather::Gather,
    lanes::{LANES, Lanes},
    low::{LowMoves, Rings},
    transpose::{self, Tile},
    wave::Place,
};
use crate::run::{Piece, Sink, Values};

/// The blocks whose gather is one task, so that idle threads can help with a long batch.
const BLOCKS_PER_TASK: usize = 32;

/// The least vectors in a plane of a batch for which sharing its gather pays.
const VECTORS_WORTH_SHARING: usize = if cfg!(test) { 8 } else { 1 << 12 };

/// Memory that batches reuse.
#[derive(Default)]
pub(super) struct Scratch {
    /// For each block, the planes that [`Gather::block`] gives to the low heaps.
    wins: Vec<Lanes>,
    tiles: Vec<Tile>,
    rings: Rings,
}

pub(super) struct Batch<'a> {
    /// The high heaps of one block after another, the longest block first.
    pub heaps: &'a [usize],
    pub places: &'a [Place],
    /// The blocks' part of their wave.
    pub memory: &'a mut [Lanes],
}

impl<'a> Batch<'a> {
    /// Cuts the batch into smaller ones of `blocks` blocks.
    pub(super) fn chunks(
        mut self,
        blocks: usize,
        planes: usize,
    ) -> impl Iterator<Item = Batch<'a>> {
        let high_heaps = self.heaps.len() / self.places.len();
        self.heaps.chunks(blocks * high_heaps).zip(self.places.chunks(blocks)).map(
            move |(heaps, places)| {
                let vectors: usize = places.iter().map(|place| place.vectors).sum();
                let memory =
                    self.memory.split_off_mut(..vectors * planes).expect("blocks fill the wave");
                Batch { heaps, places, memory }
            },
        )
    }

    pub(super) fn solve(
        mut self,
        gather: &Gather<'_>,
        moves: &LowMoves,
        board: &Board,
        scratch: &mut Scratch,
        sink: Sink<'_>,
    ) -> ControlFlow<()> {
        self.gather(gather, &mut scratch.wins);
        self.solve_low_heaps(gather, moves, scratch);
        let layout = gather.layout;
        let first_start = self.places[0].start;
        let blocks = || self.heaps.chunks_exact(layout.high_heaps).zip(self.places);
        for (high, place) in blocks() {
            let losses = &mut self.memory[place.start - first_start..][..place.vectors];
            clear_from(bytemuck::cast_slice_mut(losses), layout.positions(high[0]));
        }
        let pieces: Vec<Piece<'_>> = blocks()
            .map(|(high, place)| {
                let len = layout.positions(high[0]);
                let words: &[u64] = bytemuck::cast_slice(&self.memory[place.start - first_start..]);
                let terms = (layout.low_heaps..).zip(high);
                let first_rank = terms.map(|(heap, &size)| board.offset(heap, size as Heap)).sum();
                Piece { first_rank, len, values: Values::Losses(&words[..len.div_ceil(64)]) }
            })
            .collect();
        sink(&pieces)
    }

    fn gather(&mut self, gather: &Gather<'_>, wins: &mut Vec<Lanes>) {
        let layout = gather.layout;
        let (vectors, low_planes) = (self.memory.len() / layout.planes, layout.completions.len());
        if wins.len() < vectors * low_planes {
            wins.resize(vectors * low_planes, Lanes::NONE);
        }
        let whole = Batch { heaps: self.heaps, places: self.places, memory: self.memory };
        if vectors < VECTORS_WORTH_SHARING || rayon::current_num_threads() == 1 {
            return whole.gather_alone(gather, wins);
        }
        let mut rest = &mut wins[..];
        let tasks: Vec<_> = (whole.chunks(BLOCKS_PER_TASK, layout.planes))
            .map(|part| {
                let len = part.memory.len() / layout.planes * low_planes;
                (part, rest.split_off_mut(..len).expect("sized above"))
            })
            .collect();
        tasks.into_par_iter().for_each(|(part, wins)| part.gather_alone(gather, wins));
    }

    fn gather_alone(mut self, gather: &Gather<'_>, mut wins: &mut [Lanes]) {
        let layout = gather.layout;
        let mut exact = Vec::new();
        layout.isa.run(
            #[inline(always)]
            || {
                for (high, place) in self.heaps.chunks_exact(layout.high_heaps).zip(self.places) {
                    let block = self.memory.split_off_mut(..place.vectors * layout.planes);
                    let wins = wins.split_off_mut(..place.vectors * layout.completions.len());
                    let (block, wins) = block.zip(wins).expect("room for every block");
                    gather.block(high, block, wins, &mut exact);
                    // An empty high heap makes this a block of one position.
                    let misere_heap =
                        layout.misere_heap.and_then(|h| h.checked_sub(layout.low_heaps));
                    if misere_heap.is_some_and(|heap| high[heap] == 0) {
                        wins[0] = Lanes::ALL;
                    }
                }
            },
        );
    }

    fn solve_low_heaps(&mut self, gather: &Gather<'_>, moves: &LowMoves, scratch: &mut Scratch) {
        let layout = gather.layout;
        let Scratch { wins, tiles, rings } = scratch;
        let (floor, low_planes) = (self.heaps[0], layout.completions.len());
        tiles.resize(low_planes, [Lanes::NONE; LANES]);
        rings.reset(layout, moves, floor);
        // For each block: its length in vectors, and the total length of those before it.
        let mut lanes = [(0, 0); LANES];
        let mut before = 0;
        for (lane, place) in lanes.iter_mut().zip(self.places) {
            *lane = (place.vectors, before);
            before += place.vectors;
        }
        let mut live = self.places.len();
        for vector in 0..layout.vectors(floor) {
            while lanes[live - 1].0 <= vector {
                live -= 1;
            }
            layout.isa.run(
                #[inline(always)]
                || {
                    for (plane, tile) in tiles.iter_mut().enumerate() {
                        transpose::load(tile, live, |lane| {
                            let (len, before) = lanes[lane % LANES];
                            wins[before * low_planes + plane * len + vector]
                        });
                    }
                },
            );
            let first = vector * LANES;
            rings.solve(layout, moves, first, LANES.min(layout.positions(floor) - first), tiles);
            layout.isa.run(
                #[inline(always)]
                || {
                    transpose::unload(&mut tiles[0], live);
                    for (&(_, before), &losses) in lanes[..live].iter().zip(&tiles[0]) {
                        self.memory[before * layout.planes + vector] = losses;
                    }
                },
            );
        }
    }
}

/// Clears the bits from `start` on. A short block's lane runs on while longer ones finish.
fn clear_from(words: &mut [u64], start: usize) {
    if let Some((partial, rest)) = words[start / 64..].split_first_mut() {
        *partial &= (1 << (start % 64)) - 1;
        rest.fill(0);
    }
}
