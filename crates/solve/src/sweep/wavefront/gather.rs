//! Moves in the high heaps. They all land in earlier waves, and most take a whole block to a whole
//! block, so they are ORs of aligned vectors.

use super::{
    lanes::{Lanes, or_into},
    layout::{BitRun, Layout},
    wave::{Wave, block_key},
};

/// An earlier wave, as the gather reads it.
#[derive(Clone, Copy)]
pub(super) struct Earlier<'a> {
    vectors: &'a [Lanes],
    starts: &'a [usize],
}

impl<'a> Earlier<'a> {
    pub(super) fn new(wave: &'a Wave) -> Self {
        Self { vectors: wave.vectors(), starts: &wave.starts }
    }
}

pub(super) struct Gather<'a> {
    pub layout: &'a Layout,
    /// Entry `d - 1` is the wave whose total is `d` less.
    pub earlier: &'a [Earlier<'a>],
}

impl Gather<'_> {
    /// Works out what the block with the heaps `high` reaches by high heaps alone.
    ///
    /// It fills the planes of `block` but for the losses, and gives `wins` a plane for each number
    /// of low heaps already touched, in which a set bit says that the move can end on a loss.
    #[inline(always)]
    pub(super) fn block(
        &self,
        high: &[usize],
        block: &mut [Lanes],
        wins: &mut [Lanes],
        exact: &mut Vec<Lanes>,
    ) {
        let layout = self.layout;
        let (floor, key) = (high[0], block_key(layout, high));
        let vectors = layout.vectors(floor);
        // Plane `j - 1` says that lowering exactly `j` of the heaps seen so far reaches a loss.
        exact.clear();
        exact.resize(layout.high_touches * vectors, Lanes::NONE);
        for (heap, &size) in high.iter().enumerate().rev() {
            if heap == 0 || high[heap - 1] < size {
                for lowered in (size.saturating_sub(layout.cap)..size).rev() {
                    self.lower(high, key, heap, lowered, exact, vectors);
                }
            }
            let stored = layout.stored_touches(heap) * vectors;
            block[layout.first_plane[heap] * vectors..][..stored].copy_from_slice(&exact[..stored]);
        }
        for (wins, completions) in wins.chunks_exact_mut(vectors).zip(&layout.completions) {
            wins.fill(Lanes::NONE);
            for touched in completions {
                or_into(wins, &exact[(touched - 1) * vectors..]);
            }
        }
    }

    /// Adds to `exact` the moves that begin by dropping `heap` to `lowered`.
    #[inline(always)]
    fn lower(
        &self,
        high: &[usize],
        key: usize,
        heap: usize,
        lowered: usize,
        exact: &mut [Lanes],
        vectors: usize,
    ) {
        let (layout, floor) = (self.layout, high[0]);
        let touches = layout.high_touches.min(high.len() - heap);
        // The move ends at the source, on its losses, or goes on there with larger heaps.
        let plane = |further: usize| match further {
            0 => 0,
            _ => layout.first_plane[heap + 1] + further - 1,
        };
        let source = self.source(high, key, heap, lowered);
        let source_vectors = layout.vectors(floor.min(lowered));
        for further in 0..touches {
            let source = &source[plane(further) * source_vectors..][..source_vectors];
            or_into(&mut exact[further * vectors..], source);
        }
        // Where the largest low heap is above `lowered`, that one is the high heap afterwards.
        for risen in lowered + 1..=floor.min(high[heap] - 1) {
            let (source, source_vectors) =
                (self.source(high, key, heap, risen), layout.vectors(risen));
            for further in 0..touches {
                let target = bytemuck::cast_slice_mut(&mut exact[further * vectors..]);
                let source = bytemuck::cast_slice(&source[plane(further) * source_vectors..]);
                for run in layout.crossing(risen, lowered) {
                    or_bits(target, source, run);
                }
            }
        }
    }

    /// The wave of the block in which `heap` has `size` counters, from the start of that block.
    #[inline(always)]
    fn source(&self, high: &[usize], key: usize, heap: usize, size: usize) -> &[Lanes] {
        let term = |heap: usize, size: usize| {
            if heap + 1 == high.len() { 0 } else { self.layout.shape.offset(heap, size) }
        };
        let (mut key, mut slot) = (key - term(heap, high[heap]), heap);
        while slot > 0 && high[slot - 1] > size {
            key = key + term(slot, high[slot - 1]) - term(slot - 1, high[slot - 1]);
            slot -= 1;
        }
        let wave = &self.earlier[high[heap] - size - 1];
        &wave.vectors[wave.starts[key + term(slot, size)]..]
    }
}

#[inline(always)]
fn or_bits(target: &mut [u64], source: &[u64], run: &BitRun) {
    let funnel = |low: u64, high: u64, shift: usize| low >> shift | high << 1 << (63 - shift);
    let read = |at: usize| funnel(source[at / 64], source[at / 64 + 1], at % 64);
    let low_bits = |count: usize| u64::MAX >> (64 - count);
    let head = run.len.min(64 - run.target % 64);
    target[run.target / 64] |= (read(run.source) & low_bits(head)) << (run.target % 64);
    let rest = run.len - head;
    if rest == 0 {
        return;
    }
    let (word, from) = (run.target / 64 + 1, run.source + head);
    let (words, tail) = ((rest - 1) / 64, (rest - 1) % 64 + 1);
    let pairs = source[from / 64..][..words].iter().zip(&source[from / 64 + 1..][..words]);
    for (target, (&low, &high)) in target[word..][..words].iter_mut().zip(pairs) {
        *target |= funnel(low, high, from % 64);
    }
    target[word + words] |= read(from + 64 * words) & low_bits(tail);
}
