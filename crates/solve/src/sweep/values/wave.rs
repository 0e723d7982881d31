//! The memory of a wave: one block after another, and those of any halo last.

use std::io::Read;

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
    /// How many are solved here.
    own: usize,
    /// By [key](crate::sweep::split::Split::key).
    starts: Vec<usize>,
    /// Where the last one ends.
    end: usize,
}

impl Wave {
    /// A wave with room for about `bytes`.
    pub(super) fn new(layout: &Layout, bytes: usize) -> Result<Self, SolveError> {
        let blocks =
            Blocks { heaps: Vec::new(), own: 0, starts: vec![0; layout.split.keys()], end: 0 };
        Ok(Self { blocks, memory: reserve(bytes.div_ceil(CACHE_LINE))? })
    }

    /// Makes this the wave with this total. What its blocks then hold means nothing.
    pub(super) fn assign<V: Stored>(
        &mut self,
        layout: &Layout,
        total: usize,
    ) -> Result<(), SolveError> {
        let Blocks { heaps, own, starts, end } = &mut self.blocks;
        layout.split.list(total, heaps);
        *own = heaps.len() / layout.split.high_heaps;
        layout.split.add_halo(total, heaps);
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

    /// Adds to `mail[r]` the values of its blocks that lie in the halo of rank `r`.
    pub(super) fn post<V: Stored>(&self, layout: &Layout, mail: &mut [Vec<u8>]) {
        let split = &layout.split;
        let Some(share) = &split.share else { return };
        for high in self.blocks.heaps.chunks_exact(split.high_heaps).take(self.blocks.own) {
            if let Some(reader) = share.reader(high[high.len() - 1]) {
                let block: &[V] = self.from(split.key(|heap| high[heap]));
                mail[reader].extend_from_slice(cast_slice(&block[..split.positions(high[0])]));
            }
        }
    }

    /// Fills its halo from what each rank has posted. The margins are left empty.
    pub(super) fn collect<V: Stored>(
        &mut self,
        layout: &Layout,
        mail: &mut [&[u8]],
    ) -> Result<(), SolveError> {
        let split = &layout.split;
        let Some(share) = &split.share else { return Ok(()) };
        let stored: &mut [V] = cast_slice_mut(&mut self.memory);
        for high in self.blocks.heaps.chunks_exact(split.high_heaps).skip(self.blocks.own) {
            let start = self.blocks.starts[split.key(|heap| high[heap])];
            let block = &mut stored[start..][..layout.room(high[0])];
            let (values, margin) = block.split_at_mut(split.positions(high[0]));
            mail[share.owner(high[high.len() - 1])].read_exact(cast_slice_mut(values))?;
            margin.fill(V::NONE);
        }
        Ok(())
    }

    /// The high heaps and the memory of so many blocks at a time, of those that are solved here.
    pub(super) fn own_groups<V: Stored>(
        &mut self,
        layout: &Layout,
        blocks: usize,
    ) -> Vec<(&[usize], &mut [V])> {
        self.groups_of_first(self.blocks.own, layout, blocks)
    }

    /// The same, with the halo.
    pub(super) fn groups<V: Stored>(
        &mut self,
        layout: &Layout,
        blocks: usize,
    ) -> Vec<(&[usize], &mut [V])> {
        self.groups_of_first(self.blocks.heaps.len() / layout.split.high_heaps, layout, blocks)
    }

    fn groups_of_first<V: Stored>(
        &mut self,
        count: usize,
        layout: &Layout,
        blocks: usize,
    ) -> Vec<(&[usize], &mut [V])> {
        let Blocks { heaps, starts, end, .. } = &self.blocks;
        let (heaps, later) = heaps.split_at(count * layout.split.high_heaps);
        let end =
            if later.is_empty() { *end } else { starts[layout.split.key(|heap| later[heap])] };
        let mut stored = &mut cast_slice_mut(&mut self.memory)[..end];
        let groups = heaps.chunks(blocks * layout.split.high_heaps).rev().map(|heaps| {
            let start = starts[layout.split.key(|heap| heaps[heap])];
            (heaps, stored.split_off_mut(start..).expect("a wave holds its blocks"))
        });
        let mut groups: Vec<_> = groups.collect();
        groups.reverse();
        groups
    }
}
