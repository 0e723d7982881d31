//! The memory of a wave: one block after another.

use bytemuck::{Pod, Zeroable, cast_slice, cast_slice_mut};

use super::{carry::Stored, layout::Layout};
use crate::{SolveError, pages::reserve};

/// Reads of several vectors at a time may pass the last block by up to this many places.
pub(super) const OVERHANG: usize = 128;

pub(super) const CACHE_LINE: usize = 64;

#[derive(Clone, Copy, Pod, Zeroable)]
#[repr(C, align(64))]
struct CacheLine([u8; CACHE_LINE]);

pub(super) struct Wave {
    blocks: Blocks,
    memory: Vec<CacheLine>,
}

/// The blocks of a wave, and where each lies.
struct Blocks {
    /// The high heaps of one after another.
    heaps: Vec<usize>,
    /// By [key](crate::sweep::split::Split::key).
    starts: Vec<usize>,
    /// Where the last one ends.
    end: usize,
}

impl Wave {
    /// A wave with room for about `bytes`.
    pub(super) fn new(layout: &Layout, bytes: usize) -> Result<Self, SolveError> {
        let blocks = Blocks { heaps: Vec::new(), starts: vec![0; layout.split.keys()], end: 0 };
        Ok(Self { blocks, memory: reserve(bytes.div_ceil(CACHE_LINE))? })
    }

    /// Makes this the wave with this total. What its blocks then hold means nothing.
    pub(super) fn assign<V: Stored>(
        &mut self,
        layout: &Layout,
        total: usize,
    ) -> Result<(), SolveError> {
        let Blocks { heaps, starts, end } = &mut self.blocks;
        layout.split.list(total, heaps);
        *end = 0;
        for high in heaps.chunks_exact(layout.split.high_heaps) {
            starts[layout.split.key(|heap| high[heap])] = *end;
            *end += layout.room(high[0]);
        }
        let lines = ((*end + OVERHANG) * size_of::<V>()).div_ceil(size_of::<CacheLine>());
        if self.memory.capacity() < lines {
            // The old memory goes first, so that the two are never held together.
            self.memory = Vec::new();
            self.memory = reserve(lines + lines / 8)?;
        }
        if self.memory.len() < lines {
            self.memory.resize(lines, CacheLine::zeroed());
        }
        Ok(())
    }

    /// Everything from the start of the block with this key.
    #[inline(always)]
    pub(super) fn from<V: Stored>(&self, key: usize) -> &[V] {
        &cast_slice(&self.memory)[self.blocks.starts[key]..]
    }

    /// All its blocks.
    pub(super) fn stored<V: Stored>(&self) -> &[V] {
        &cast_slice(&self.memory)[..self.blocks.end]
    }

    pub(super) fn stored_mut<V: Stored>(&mut self) -> &mut [V] {
        &mut cast_slice_mut(&mut self.memory)[..self.blocks.end]
    }

    /// The high heaps and the memory of so many blocks at a time.
    pub(super) fn groups<V: Stored>(
        &mut self,
        layout: &Layout,
        blocks: usize,
    ) -> Vec<(&[usize], &mut [V])> {
        let Blocks { heaps, starts, end } = &self.blocks;
        let mut stored = &mut cast_slice_mut(&mut self.memory)[..*end];
        let groups = heaps.chunks(blocks * layout.split.high_heaps).rev().map(|heaps| {
            let start = starts[layout.split.key(|heap| heaps[heap])];
            (heaps, stored.split_off_mut(start..).expect("a wave holds its blocks"))
        });
        let mut groups: Vec<_> = groups.collect();
        groups.reverse();
        groups
    }
}
