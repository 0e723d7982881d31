//! The memory of a wave: one band after another, and in each band one plane after another.

use std::{
    io::{self, Read, Write},
    sync::OnceLock,
};

use memmap2::MmapMut;

use super::{blocks::Places, lanes::Lanes, layout::Layout};
use crate::SolveError;

pub(super) struct Wave {
    memory: MmapMut,
    places: Places,
}

impl Wave {
    /// A wave with room for about `vectors`. Memory that is never written costs nothing.
    pub(super) fn new(layout: &Layout, vectors: usize) -> Result<Self, SolveError> {
        Ok(Self { memory: map(vectors)?, places: Places::new(layout) })
    }

    /// Makes this the wave of the blocks with these high heaps, whatever it held.
    pub(super) fn assign(&mut self, layout: &Layout, heaps: &[usize]) -> Result<(), SolveError> {
        self.places.assign(layout, heaps);
        let vectors: usize = self.places.band_lengths(layout).sum();
        if self.memory.len() / size_of::<Lanes>() < vectors {
            self.memory = map(vectors + vectors / 4)?;
        }
        Ok(())
    }

    /// A view in which every band is solved.
    pub(super) fn solved(&self, layout: &Layout) -> View<'_> {
        let mut rest: &[Lanes] = bytemuck::cast_slice(&self.memory);
        let band = |len| rest.split_off(..len).expect("a wave holds its bands").into();
        View { places: &self.places, bands: self.places.band_lengths(layout).map(band).collect() }
    }

    /// A view in which no band is solved, and the memory of each.
    pub(super) fn unsolved(&mut self, layout: &Layout) -> (View<'_>, Vec<&mut [Lanes]>) {
        let mut rest: &mut [Lanes] = bytemuck::cast_slice_mut(&mut self.memory);
        let band = |len| rest.split_off_mut(..len).expect("a wave holds its bands");
        let memory: Vec<_> = self.places.band_lengths(layout).map(band).collect();
        (View { places: &self.places, bands: vec![OnceLock::new(); memory.len()] }, memory)
    }

    /// Writes each plane block by block, and after it one vector that means nothing.
    pub(super) fn write(&self, layout: &Layout, out: &mut dyn Write) -> io::Result<()> {
        let vectors: &[Lanes] = bytemuck::cast_slice(&self.memory);
        for plane in 0..layout.planes {
            for range in self.places.block_by_block(layout, plane) {
                out.write_all(bytemuck::cast_slice(&vectors[range]))?;
            }
            out.write_all(bytemuck::bytes_of(&Lanes::NONE))?;
        }
        Ok(())
    }

    /// The inverse of [`Wave::write`], for a wave that has been assigned the same blocks.
    pub(super) fn read(&mut self, layout: &Layout, input: &mut dyn Read) -> io::Result<()> {
        let vectors: &mut [Lanes] = bytemuck::cast_slice_mut(&mut self.memory);
        for plane in 0..layout.planes {
            for range in self.places.block_by_block(layout, plane) {
                input.read_exact(bytemuck::cast_slice_mut(&mut vectors[range]))?;
            }
            input.read_exact(&mut [0; size_of::<Lanes>()])?;
        }
        Ok(())
    }
}

/// A wave as later waves read it. A band can be read once it has been published.
pub(super) struct View<'a> {
    pub places: &'a Places,
    bands: Vec<OnceLock<&'a [Lanes]>>,
}

impl<'a> View<'a> {
    pub(super) fn publish(&self, band: usize, vectors: &'a [Lanes]) {
        self.bands[band].set(vectors).expect("a band is solved once");
    }

    /// The part of `band` that starts at the block with this key.
    #[inline(always)]
    pub(super) fn source(&self, band: usize, key: usize) -> Source<'a> {
        let vectors = self.bands[band].get().expect("a band is solved before its readers");
        let start = self.places.starts[band][self.places.numbers[key]];
        Source { vectors: &vectors[start..], stride: self.places.stride(band) }
    }
}

/// A band of a solved block, and of the blocks after it.
pub(super) struct Source<'a> {
    vectors: &'a [Lanes],
    stride: usize,
}

impl<'a> Source<'a> {
    #[inline(always)]
    pub(super) fn plane(&self, plane: usize) -> &'a [Lanes] {
        &self.vectors[plane * self.stride..]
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
