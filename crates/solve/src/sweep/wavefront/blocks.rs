//! The blocks of a wave: their order, and where each lies.

use std::ops::Range;

use super::layout::Layout;

/// Replaces `heaps` with the high heaps of one block after another, for the wave with this total.
/// The smallest high heap descends, so that neighbours have about the same length and the blocks that
/// reach a band come first.
pub(super) fn list(layout: &Layout, total: usize, heaps: &mut Vec<usize>) {
    heaps.clear();
    extend(layout, &mut Vec::with_capacity(layout.high_heaps), total, heaps);
}

fn extend(layout: &Layout, chosen: &mut Vec<usize>, rest: usize, heaps: &mut Vec<usize>) {
    let larger = layout.high_heaps - chosen.len() - 1;
    let least = rest.saturating_sub(larger * layout.max).max(*chosen.last().unwrap_or(&0));
    for size in (least..=rest / (larger + 1)).rev() {
        if larger > 1 {
            chosen.push(size);
            extend(layout, chosen, rest - size, heaps);
            chosen.pop();
        } else {
            chosen.iter().for_each(|&smaller| heaps.push(smaller));
            heaps.extend_from_slice(&[size, rest - size]);
        }
    }
}

/// A number for a block within its wave: the rank of its high heaps but the largest, which is implied.
#[inline(always)]
pub(super) fn key(layout: &Layout, high: impl Fn(usize) -> usize) -> usize {
    (0..layout.high_heaps - 1).map(|heap| layout.shape.offset(heap, high(heap))).sum()
}

/// Where the blocks of a wave lie.
pub(super) struct Places {
    /// For each [`key`], the block's place in the [`list`].
    pub numbers: Vec<usize>,
    /// For each band, where each block that reaches it starts in a plane, and then where the last ends.
    pub starts: Vec<Vec<usize>>,
}

impl Places {
    pub(super) fn new(layout: &Layout) -> Self {
        let keys = layout.shape.tuples(layout.high_heaps - 1, layout.max);
        Self { numbers: vec![0; keys], starts: Vec::new() }
    }

    /// Places the blocks of a [`list`].
    pub(super) fn assign(&mut self, layout: &Layout, heaps: &[usize]) {
        let blocks = heaps.chunks_exact(layout.high_heaps);
        for (number, high) in blocks.clone().enumerate() {
            self.numbers[key(layout, |heap| high[heap])] = number;
        }
        self.starts.resize(layout.bands(heaps[0]), Vec::new());
        for (band, starts) in self.starts.iter_mut().enumerate() {
            let lengths = blocks.clone().map(|high| layout.vectors(band, high[0]));
            let mut end = 0;
            starts.clear();
            starts.push(end);
            starts.extend(lengths.take_while(|&vectors| vectors > 0).map(|vectors| {
                end += vectors;
                end
            }));
        }
    }

    /// The vectors of each band, in all planes.
    pub(super) fn band_lengths(&self, layout: &Layout) -> impl Iterator<Item = usize> {
        (0..self.starts.len()).map(|band| self.stride(band) * layout.planes)
    }

    /// Where the vectors of a plane lie in the wave, block by block. This order does not depend on
    /// the bands, and so not on the number of threads.
    pub(super) fn block_by_block(&self, layout: &Layout, plane: usize) -> Vec<Range<usize>> {
        let mut ranges = Vec::new();
        for block in 0..self.starts[0].len() - 1 {
            let mut band_start = 0;
            for (band, starts) in self.starts.iter().enumerate() {
                let Some(&[start, end]) = starts.get(block..block + 2) else { break };
                let plane_start = band_start + plane * self.stride(band);
                ranges.push(plane_start + start..plane_start + end);
                band_start += layout.planes * self.stride(band);
            }
        }
        ranges
    }

    /// The length of a plane of `band`. Shifted reads look one word past their last bit.
    #[inline(always)]
    pub(super) fn stride(&self, band: usize) -> usize {
        self.starts[band].last().map_or(0, |end| end + 1)
    }
}
