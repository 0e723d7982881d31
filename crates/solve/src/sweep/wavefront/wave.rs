//! The memory of a wave: one part after another.

use std::{
    io::{self, Read, Write},
    ops::Range,
    sync::OnceLock,
};

use super::{
    blocks::{Part, Places},
    lanes::{LANES, Lanes},
    layout::Layout,
};
use crate::{SolveError, index, pages::reserve, sweep::estimates::saturating_count};

pub(super) struct Wave {
    memory: Vec<Lanes>,
    places: Places,
}

impl Wave {
    /// A wave with room for about `vectors` in each plane. Memory that is never written costs nothing.
    pub(super) fn new(layout: &Layout, planes: usize, vectors: f64) -> Result<Self, SolveError> {
        let memory = reserve(planes * index(saturating_count(vectors)))?;
        Ok(Self { memory, places: Places::new(layout, planes) })
    }

    /// Makes this the wave of the blocks with these high heaps, whatever it held.
    pub(super) fn assign(&mut self, layout: &Layout, heaps: &[usize]) -> Result<(), SolveError> {
        self.places.assign(layout, heaps);
        let vectors: usize = self.places.parts().map(|part| part.len()).sum();
        if self.memory.capacity() < vectors {
            // The old memory goes first, so that the two are never held together.
            self.memory = Vec::new();
            self.memory = reserve(vectors + vectors / 8)?;
        }
        if self.memory.len() < vectors {
            self.memory.resize(vectors, Lanes::NONE);
        }
        Ok(())
    }

    /// A view in which every part is solved.
    pub(super) fn solved(&self) -> View<'_> {
        let view = View::new(&self.places);
        let mut rest = &self.memory[..];
        for (number, part) in self.places.parts().enumerate() {
            view.publish(number, rest.split_off(..part.len()).expect("a wave holds its parts"));
        }
        view
    }

    /// A view in which no part is solved, and the memory of all.
    pub(super) fn unsolved(&mut self) -> (View<'_>, &mut [Lanes]) {
        (View::new(&self.places), &mut self.memory[..])
    }

    /// Shows `visit` the losses of one block after another, in pieces, with the block's place in the list.
    pub(super) fn for_each_piece(&self, mut visit: impl FnMut(usize, &[u8])) {
        for (block, range) in self.places.block_by_block(0) {
            visit(block, bytemuck::cast_slice(&self.memory[range]));
        }
    }

    /// Lets `fill` fill what [`Wave::for_each_piece`] shows.
    pub(super) fn fill(
        &mut self,
        mut fill: impl FnMut(usize, &mut [u8]) -> io::Result<()>,
    ) -> io::Result<()> {
        let mut pieces = self.places.block_by_block(0).into_iter();
        pieces.try_for_each(|(block, range)| {
            fill(block, bytemuck::cast_slice_mut(&mut self.memory[range]))
        })
    }

    /// Writes each plane block by block, and after it one vector that means nothing.
    pub(super) fn write(&self, out: &mut dyn Write) -> io::Result<()> {
        let vectors: &[Lanes] = &self.memory[..];
        for plane in 0..self.places.planes {
            for (_, range) in self.places.block_by_block(plane) {
                out.write_all(bytemuck::cast_slice(&vectors[range]))?;
            }
            out.write_all(bytemuck::bytes_of(&Lanes::NONE))?;
        }
        Ok(())
    }

    /// The inverse of [`Wave::write`], for a wave that has been assigned the same blocks.
    pub(super) fn read(&mut self, input: &mut dyn Read) -> io::Result<()> {
        let vectors: &mut [Lanes] = &mut self.memory[..];
        for plane in 0..self.places.planes {
            for (_, range) in self.places.block_by_block(plane) {
                input.read_exact(bytemuck::cast_slice_mut(&mut vectors[range]))?;
            }
            input.read_exact(&mut [0; size_of::<Lanes>()])?;
        }
        Ok(())
    }
}

/// A wave as later waves read it. A part can be read once it has been published.
pub(super) struct View<'a> {
    pub places: &'a Places,
    parts: Vec<(Part<'a>, OnceLock<&'a [Lanes]>)>,
}

impl<'a> View<'a> {
    fn new(places: &'a Places) -> Self {
        Self { places, parts: places.parts().map(|part| (part, OnceLock::new())).collect() }
    }

    pub(super) fn part(&self, number: usize) -> Part<'a> {
        self.parts[number].0
    }

    pub(super) fn publish(&self, number: usize, vectors: &'a [Lanes]) {
        self.parts[number].1.set(vectors).expect("a part is solved once");
    }

    /// Visits `band` of `count` neighbouring blocks, from the one with this key, batch by batch. It
    /// says which of them each source holds.
    #[inline(always)]
    pub(super) fn for_each_source(
        &self,
        band: usize,
        key: usize,
        count: usize,
        mut visit: impl FnMut(Range<usize>, Source<'a>),
    ) {
        let first = self.places.numbers[key];
        let mut done = 0;
        while done < count {
            let batch = (first + done) / LANES;
            let block = (first + done) % LANES;
            let (part, vectors) = &self.parts[self.places.batches[batch].start + band];
            let vectors = vectors.get().expect("a part is solved before its readers");
            let end = count.min(done + LANES - block);
            visit(
                done..end,
                Source { vectors: &vectors[part.starts[block]..], stride: part.stride() },
            );
            done = end;
        }
    }
}

/// A band of some neighbouring blocks that are solved.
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
