//! The blocks of a wave: their order, and where each lies.

use std::{ops::Range, slice::Chunks};

use super::{lanes::LANES, layout::Layout};

/// The high heaps of each batch of a list of blocks.
pub(super) fn batches<'a>(layout: &Layout, heaps: &'a [usize]) -> Chunks<'a, usize> {
    heaps.chunks(LANES * layout.split.high_heaps)
}

/// Where the blocks of a wave lie. A *part* is one band of one batch: its planes, one after another.
pub(super) struct Places {
    /// For each key, the block's place in the list.
    pub numbers: Vec<usize>,
    /// For each batch, the numbers of its parts, band by band.
    pub batches: Vec<Range<usize>>,
    /// For each part, its entries in `starts`.
    parts: Vec<Range<usize>>,
    starts: Vec<usize>,
    pub planes: usize,
}

impl Places {
    pub(super) fn new(layout: &Layout, planes: usize) -> Self {
        let numbers = vec![0; layout.split.keys()];
        Self { numbers, batches: Vec::new(), parts: Vec::new(), starts: Vec::new(), planes }
    }

    /// Places the blocks of a list.
    pub(super) fn assign(&mut self, layout: &Layout, heaps: &[usize]) {
        for (number, high) in heaps.chunks_exact(layout.split.high_heaps).enumerate() {
            self.numbers[layout.split.key(|heap| high[heap])] = number;
        }
        self.batches.clear();
        self.parts.clear();
        self.starts.clear();
        for batch in batches(layout, heaps) {
            let first_part = self.parts.len();
            for band in 0..layout.bands(batch[0]) {
                let floors = batch.iter().step_by(layout.split.high_heaps);
                let lengths = floors.map(|&floor| layout.vectors(band, floor));
                let first = self.starts.len();
                let mut end = 0;
                self.starts.push(end);
                self.starts.extend(lengths.take_while(|&vectors| vectors > 0).map(|vectors| {
                    end += vectors;
                    end
                }));
                self.parts.push(first..self.starts.len());
            }
            self.batches.push(first_part..self.parts.len());
        }
    }

    pub(super) fn parts(&self) -> impl Iterator<Item = Part<'_>> {
        self.parts
            .iter()
            .map(|part| Part { starts: &self.starts[part.clone()], planes: self.planes })
    }

    /// Where the vectors of a plane lie in the wave, block by block, each with its block's place in the list. This
    /// order does not depend on the bands, and so not on the number of threads.
    pub(super) fn block_by_block(&self, plane: usize) -> Vec<(usize, Range<usize>)> {
        let mut parts = Vec::new();
        let mut end = 0;
        for part in self.parts() {
            parts.push((part, end + plane * part.stride()));
            end += part.len();
        }
        let mut ranges = Vec::new();
        for (batch, bands) in self.batches.iter().map(|batch| &parts[batch.clone()]).enumerate() {
            for block in 0..bands[0].0.blocks() {
                let reached = bands.iter().take_while(|(part, _)| block < part.blocks());
                ranges.extend(reached.map(|(part, at)| {
                    (batch * LANES + block, at + part.starts[block]..at + part.starts[block + 1])
                }));
            }
        }
        ranges
    }
}

/// The blocks of a batch that reach a band.
#[derive(Clone, Copy)]
pub(super) struct Part<'a> {
    /// Where each starts in a plane, and then where the last ends.
    pub starts: &'a [usize],
    planes: usize,
}

impl Part<'_> {
    #[inline(always)]
    pub(super) fn blocks(self) -> usize {
        self.starts.len() - 1
    }

    /// The vectors of a block in one plane.
    #[inline(always)]
    pub(super) fn vectors(self, block: usize) -> usize {
        self.starts[block + 1] - self.starts[block]
    }

    /// The vectors of one plane.
    #[inline(always)]
    pub(super) fn stride(self) -> usize {
        self.starts[self.blocks()]
    }

    /// The vectors of all planes, and a spare one: shifted reads look one word past their last bit.
    pub(super) fn len(self) -> usize {
        self.planes * self.stride() + 1
    }
}
