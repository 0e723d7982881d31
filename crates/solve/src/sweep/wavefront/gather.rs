//! Moves in the high heaps. They all land in earlier waves, and most take a whole block to a whole
//! block, so they are ORs of aligned vectors.
//!
//! Blocks are handled in *bundles*: neighbours that differ only in their two largest heaps. Lowering
//! one heap takes all of a bundle but its ends to neighbours again, so one long loop serves them.

use std::ops::Range;

use super::{
    lanes::{Lanes, WORD_BITS, WORDS_PER_VECTOR, copy_to_wave, or_from_wave, or_into, or_pair},
    layout::{BitRun, Layout},
    wave::View,
};

pub(super) struct Gather<'a, 'w> {
    pub layout: &'a Layout,
    pub band: usize,
    /// Entry `d - 1` is the wave whose total is `d` less.
    pub earlier: &'a [View<'w>],
    /// Likewise, the losses of the blocks that other ranks solved.
    pub halos: &'a [View<'w>],
}

/// Blocks in which the second largest heap falls by one at a time as the largest rises.
#[derive(Clone, Copy)]
pub(super) struct Bundle<'a> {
    /// The high heaps of one block after another.
    pub heaps: &'a [usize],
    pub blocks: usize,
    /// The length of each block in the band.
    pub vectors: usize,
}

impl<'w> Gather<'_, 'w> {
    /// Works out what a bundle reaches by high heaps alone.
    ///
    /// It fills the bundle's share, from `start`, of the `stored` planes but for the losses, and of the
    /// planes of `wins`. These are one for each number of low heaps already touched, and a set bit
    /// says that the move can end on a loss.
    #[inline(always)]
    pub(super) fn bundle(
        &self,
        bundle: Bundle<'_>,
        start: usize,
        stored: &mut [&mut [Lanes]],
        wins: &mut [&mut [Lanes]],
        exact: &mut Vec<Lanes>,
    ) {
        let layout = self.layout;
        let len = bundle.blocks * bundle.vectors;
        // Plane `j - 1` says that lowering exactly `j` of the heaps seen so far reaches a loss.
        exact.clear();
        exact.resize(layout.high_touches * len, Lanes::NONE);
        for heap in (0..layout.split.high_heaps).rev() {
            for &amount in &*layout.amounts {
                let alike = self.alike(bundle, heap, amount);
                let ends = (0..alike.start).chain(alike.end..bundle.blocks);
                for blocks in ends
                    .map(|block| block..block + 1)
                    .chain([alike])
                    .filter(|blocks| !blocks.is_empty())
                {
                    self.lower(bundle, blocks, heap, amount, exact);
                }
            }
            let planes = &mut stored[layout.first_plane[heap]..][..layout.stored_touches(heap)];
            for (plane, exact) in planes.iter_mut().zip(exact.chunks_exact(len)) {
                copy_to_wave(&mut plane[start..][..len], exact);
            }
        }
        let exact = |touched: usize| &exact[(touched - 1) * len..][..len];
        let mut later: (&[Lanes], &[usize]) = (&[], &[]);
        for (wins, completions) in wins.iter_mut().zip(&layout.completions).rev() {
            let wins = &mut wins[start..][..len];
            match completions.strip_prefix(later.1).filter(|_| !later.1.is_empty()) {
                // If any number up to `k` may be touched, each plane has one way more than the next.
                Some(&[touched]) => or_pair(wins, later.0, exact(touched)),
                _ => {
                    let mut planes = completions.iter().map(|&touched| exact(touched));
                    match planes.next() {
                        Some(first) => wins.copy_from_slice(first),
                        None => wins.fill(Lanes::NONE),
                    }
                    planes.for_each(|plane| or_into(wins, plane));
                }
            }
            later = (wins, completions);
        }
        if let (true, 0, [.., of_all]) = (layout.touches_all, bundle.heaps[0], wins) {
            // A move of all heaps passes over the empty ones. These blocks have one position each.
            let blocks = bundle.heaps.chunks_exact(layout.split.high_heaps).take(bundle.blocks);
            for (block, high) in blocks.enumerate() {
                let touched = high.iter().filter(|&&size| size > 0).count();
                if touched > 0 {
                    of_all[start + block] = exact(touched)[block];
                }
            }
        }
    }

    /// The blocks of a bundle in which taking `amount` from `heap` has the same effect on the order.
    #[inline(always)]
    fn alike(&self, bundle: Bundle<'_>, heap: usize, amount: usize) -> Range<usize> {
        match (&bundle.heaps[..self.layout.split.high_heaps], self.layout.split.high_heaps - heap) {
            (&[.., _, second, largest], 1) => {
                let in_order = (second + amount).saturating_sub(largest).div_ceil(2);
                // Only the first few can fall into the halo.
                let is_borrowed = |&block: &usize| self.is_borrowed(largest + block - amount);
                let borrowed = (in_order..amount.min(bundle.blocks)).rfind(is_borrowed);
                borrowed.map_or(in_order, |last| last + 1).min(bundle.blocks)..bundle.blocks
            }
            (&[.., third, second, _], 2) => {
                0..(second + 1).saturating_sub(third + amount).min(bundle.blocks)
            }
            _ => 0..bundle.blocks,
        }
    }

    /// Adds to `exact` the moves that begin by taking `amount` from `heap`, for blocks that are alike.
    #[inline(always)]
    fn lower(
        &self,
        bundle: Bundle<'_>,
        blocks: Range<usize>,
        heap: usize,
        amount: usize,
        exact: &mut [Lanes],
    ) {
        let layout = self.layout;
        let high =
            &bundle.heaps[blocks.start * layout.split.high_heaps..][..layout.split.high_heaps];
        let (Some(lowered), false) =
            (high[heap].checked_sub(amount), heap > 0 && high[heap - 1] == high[heap])
        else {
            return;
        };
        let touches = layout.high_touches.min(layout.split.high_heaps - heap);
        let len = bundle.blocks * bundle.vectors;
        // Where in `exact` some of the blocks lie, for a move that touches `further` more heaps.
        let place = |further: usize, some: &Range<usize>| {
            let start = further * len + (blocks.start + some.start) * bundle.vectors;
            start..start + some.len() * bundle.vectors
        };
        // The move ends at the source, on its losses, or goes on there with larger heaps.
        let plane = |further: usize| {
            if further == 0 { 0 } else { layout.first_plane[heap + 1] + further - 1 }
        };

        let stride = layout.vectors(self.band, high[0].min(lowered));
        // A lower floor makes a shorter block, which may end before this band.
        if stride > 0 {
            let (wave, key) = self.source(high, heap, lowered);
            wave.for_each_source(
                self.band,
                key,
                blocks.len(),
                #[inline(always)]
                |some, source| {
                    for further in 0..touches {
                        let target = &mut exact[place(further, &some)];
                        let source = source.plane(plane(further));
                        or_blocks(target, bundle.vectors, source, stride, some.len());
                    }
                },
            );
        }
        // Where the largest low heap is above `lowered`, that one is the high heap afterwards.
        for risen in lowered + 1..=high[0].min(high[heap] - 1).min(layout.split.low_limit()) {
            let crossings = layout.crossings(risen, lowered).iter();
            for crossing in crossings.filter(|crossing| crossing.target_band == self.band) {
                let (wave, key) = self.source(high, heap, risen);
                let stride = layout.vectors(crossing.source_band, risen);
                wave.for_each_source(
                    crossing.source_band,
                    key,
                    blocks.len(),
                    #[inline(always)]
                    |some, source| {
                        for further in 0..touches {
                            let target =
                                bytemuck::cast_slice_mut(&mut exact[place(further, &some)]);
                            let source = bytemuck::cast_slice(source.plane(plane(further)));
                            for run in &crossing.runs {
                                or_bits(
                                    target,
                                    WORDS_PER_VECTOR * bundle.vectors,
                                    source,
                                    WORDS_PER_VECTOR * stride,
                                    some.len(),
                                    run,
                                );
                            }
                        }
                    },
                );
            }
        }
    }

    /// The wave and the key of the block in which `heap` has `size` counters.
    #[inline(always)]
    fn source(&self, high: &[usize], heap: usize, size: usize) -> (&View<'w>, usize) {
        let slot = high[..heap].partition_point(|&smaller| smaller <= size);
        // The lowered heap moves down to `slot`, and those that it passes move up by one.
        let sorted = |at: usize| {
            if at == slot {
                size
            } else if slot < at && at <= heap {
                high[at - 1]
            } else {
                high[at]
            }
        };
        let is_borrowed = heap == high.len() - 1 && self.is_borrowed(sorted(heap));
        let waves = if is_borrowed { self.halos } else { self.earlier };
        (&waves[high[heap] - size - 1], self.layout.split.key(sorted))
    }

    /// Whether another rank solves the blocks with this largest heap.
    #[inline(always)]
    fn is_borrowed(&self, largest: usize) -> bool {
        self.layout.split.share.as_ref().is_some_and(|share| !share.owns(largest))
    }
}

/// ORs each of `blocks` blocks, whose lengths are given, into one that is no shorter.
#[inline(always)]
fn or_blocks(
    target: &mut [Lanes],
    target_stride: usize,
    source: &[Lanes],
    source_stride: usize,
    blocks: usize,
) {
    if source_stride == target_stride {
        return or_from_wave(target, source);
    }
    for block in 0..blocks {
        or_from_wave(
            &mut target[block * target_stride..],
            &source[block * source_stride..][..source_stride],
        );
    }
}

/// ORs a run of bits from each of `blocks` blocks, whose lengths in words are given, into another.
#[inline(always)]
fn or_bits(
    target: &mut [u64],
    target_stride: usize,
    source: &[u64],
    source_stride: usize,
    blocks: usize,
    run: &BitRun,
) {
    let first_word = run.target / WORD_BITS;
    let last_bit = run.target + run.len - 1;
    for word in first_word..=last_bit / WORD_BITS {
        // The bits of this word that the run covers, and where the first of them comes from.
        let low = run.target.max(WORD_BITS * word);
        let high = last_bit.min(WORD_BITS * word + WORD_BITS - 1);
        let mask = u64::MAX >> (WORD_BITS - 1 - (high - low));
        let from = run.source + low - run.target;
        let shift = from % WORD_BITS;
        let place = low % WORD_BITS;
        for block in 0..blocks {
            let pair = &source[block * source_stride + from / WORD_BITS..][..2];
            let bits = pair[0] >> shift | pair[1] << 1 << (WORD_BITS - 1 - shift);
            target[block * target_stride + word] |= (bits & mask) << place;
        }
    }
}
