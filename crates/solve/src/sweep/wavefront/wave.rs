//! A wave: the blocks whose high heaps have one total.

use memmap2::MmapMut;

use super::{lanes::Lanes, layout::Layout};
use crate::SolveError;

/// Where a block lies in each plane of its wave.
#[derive(Debug, Clone, Copy, Default)]
pub(super) struct Place {
    pub start: usize,
    pub vectors: usize,
}

/// The high heaps of the blocks of a wave, in descending order of their smallest high heap, so that
/// neighbours have about the same length.
#[derive(Default)]
pub(super) struct Blocks {
    /// The high heaps of one block after another.
    pub heaps: Vec<usize>,
    pub places: Vec<Place>,
}

impl Blocks {
    pub(super) fn of(layout: &Layout, total: usize) -> Self {
        let mut blocks = Self::default();
        blocks.list(layout, total);
        blocks
    }

    /// Makes these the blocks of the wave with this total.
    pub(super) fn list(&mut self, layout: &Layout, total: usize) {
        self.heaps.clear();
        self.places.clear();
        self.extend(layout, &mut Vec::with_capacity(layout.high_heaps), total);
    }

    fn extend(&mut self, layout: &Layout, chosen: &mut Vec<usize>, rest: usize) {
        let larger = layout.high_heaps - chosen.len() - 1;
        let least = rest.saturating_sub(larger * layout.max).max(*chosen.last().unwrap_or(&0));
        let sizes = (least..=rest / (larger + 1)).rev();
        if larger > 1 {
            return sizes.for_each(|size| {
                chosen.push(size);
                self.extend(layout, chosen, rest - size);
                chosen.pop();
            });
        }
        let mut start = self.end();
        for size in sizes {
            chosen.iter().for_each(|&smaller| self.heaps.push(smaller));
            self.heaps.extend_from_slice(&[size, rest - size]);
            let vectors = layout.vectors(*chosen.first().unwrap_or(&size));
            self.places.push(Place { start, vectors });
            start += vectors;
        }
    }

    /// The vectors that the blocks fill in a plane.
    pub(super) fn end(&self) -> usize {
        self.places.last().map_or(0, |last| last.start + last.vectors)
    }
}

/// A number for a block within its wave: the rank of its high heaps but the largest, which is implied.
#[inline(always)]
pub(super) fn block_key(layout: &Layout, high: impl Fn(usize) -> usize) -> usize {
    (0..layout.high_heaps - 1).map(|heap| layout.shape.offset(heap, high(heap))).sum()
}

/// An earlier wave, as the gather reads it.
pub(super) struct Earlier<'a> {
    vectors: &'a [Lanes],
    stride: usize,
    /// Indexed by [`block_key`].
    pub starts: &'a [usize],
}

impl Earlier<'_> {
    #[inline(always)]
    pub(super) fn plane(&self, plane: usize) -> &[Lanes] {
        &self.vectors[plane * self.stride..]
    }
}

/// The planes of a wave's blocks.
pub(super) struct Wave {
    memory: MmapMut,
    /// The length of a plane.
    stride: usize,
    starts: Vec<usize>,
}

impl Wave {
    /// A wave with room for about `vectors`. Memory that is never written costs nothing.
    pub(super) fn new(layout: &Layout, vectors: usize) -> Result<Self, SolveError> {
        let starts = vec![0; layout.shape.tuples(layout.high_heaps - 1, layout.max)];
        Ok(Self { memory: map(vectors)?, stride: 0, starts })
    }

    /// Makes this the wave of `blocks`, whatever it held.
    pub(super) fn assign(&mut self, layout: &Layout, blocks: &Blocks) -> Result<(), SolveError> {
        // Shifted reads look one word past their last bit.
        self.stride = blocks.end() + 1;
        let vectors = self.stride * layout.planes;
        if self.memory.len() / size_of::<Lanes>() < vectors {
            self.memory = map(vectors + vectors / 4)?;
        }
        for (high, place) in blocks.heaps.chunks_exact(layout.high_heaps).zip(&blocks.places) {
            self.starts[block_key(layout, |heap| high[heap])] = place.start;
        }
        Ok(())
    }

    pub(super) fn as_earlier(&self) -> Earlier<'_> {
        Earlier {
            vectors: bytemuck::cast_slice(&self.memory),
            stride: self.stride,
            starts: &self.starts,
        }
    }

    pub(super) fn bytes(&self, layout: &Layout) -> &[u8] {
        &self.memory[..self.stride * layout.planes * size_of::<Lanes>()]
    }

    pub(super) fn planes_mut(&mut self, layout: &Layout) -> Vec<&mut [Lanes]> {
        bytemuck::cast_slice_mut(&mut self.memory)
            .chunks_exact_mut(self.stride)
            .take(layout.planes)
            .collect()
    }
}

fn map(vectors: usize) -> Result<MmapMut, SolveError> {
    let bytes = vectors.max(1) * size_of::<Lanes>();
    let memory = MmapMut::map_anon(bytes).map_err(|_| SolveError::Allocation(bytes as u64))?;
    // The gather reads many streams at once, and small pages break each of them every 4 KiB.
    #[cfg(target_os = "linux")]
    if bytes >= 4 << 20 {
        memory.advise(memmap2::Advice::HugePage).ok();
    }
    Ok(memory)
}
