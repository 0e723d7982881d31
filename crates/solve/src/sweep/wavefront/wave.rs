//! A wave: the blocks whose high heaps have one total.

use memmap2::MmapMut;

use super::{lanes::Lanes, layout::Layout};
use crate::SolveError;

/// Where a block lies in its wave. Its planes follow one another, each `vectors` long.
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
    pub(super) fn list(&mut self, layout: &Layout, total: usize) {
        self.heaps.clear();
        self.places.clear();
        self.extend(layout, &mut Vec::with_capacity(layout.high_heaps), total);
    }

    fn extend(&mut self, layout: &Layout, chosen: &mut Vec<usize>, rest: usize) {
        let larger = layout.high_heaps - chosen.len() - 1;
        let least = rest.saturating_sub(larger * layout.max).max(*chosen.last().unwrap_or(&0));
        for size in (least..=rest / (larger + 1)).rev() {
            chosen.push(size);
            if larger == 1 {
                self.heaps.extend(chosen.iter().copied().chain([rest - size]));
                self.places
                    .push(Place { start: self.end(layout), vectors: layout.vectors(chosen[0]) });
            } else {
                self.extend(layout, chosen, rest - size);
            }
            chosen.pop();
        }
    }

    /// The vectors that the blocks fill.
    pub(super) fn end(&self, layout: &Layout) -> usize {
        self.places.last().map_or(0, |last| last.start + last.vectors * layout.planes)
    }
}

/// A number for a block within its wave: the rank of its high heaps but the largest, which is implied.
#[inline(always)]
pub(super) fn block_key(layout: &Layout, high: &[usize]) -> usize {
    let lower = &high[..high.len() - 1];
    lower.iter().enumerate().map(|(heap, &size)| layout.shape.offset(heap, size)).sum()
}

/// The planes of a wave's blocks.
pub(super) struct Wave {
    memory: MmapMut,
    /// Indexed by [`block_key`].
    pub starts: Vec<usize>,
}

impl Wave {
    /// A wave with room for about `vectors`. Memory that is never written costs nothing.
    pub(super) fn new(layout: &Layout, vectors: usize) -> Result<Self, SolveError> {
        let starts = vec![0; layout.shape.tuples(layout.high_heaps - 1, layout.max)];
        Ok(Self { memory: map(vectors)?, starts })
    }

    /// Makes this the wave of `blocks`, whatever it held.
    pub(super) fn assign(&mut self, layout: &Layout, blocks: &Blocks) -> Result<(), SolveError> {
        // Shifted reads look one word past their last bit.
        let vectors = blocks.end(layout) + 1;
        if self.vectors().len() < vectors {
            self.memory = map(vectors + vectors / 4)?;
        }
        for (high, place) in blocks.heaps.chunks_exact(layout.high_heaps).zip(&blocks.places) {
            self.starts[block_key(layout, high)] = place.start;
        }
        Ok(())
    }

    #[inline(always)]
    pub(super) fn vectors(&self) -> &[Lanes] {
        bytemuck::cast_slice(&self.memory)
    }

    pub(super) fn vectors_mut(&mut self) -> &mut [Lanes] {
        bytemuck::cast_slice_mut(&mut self.memory)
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
