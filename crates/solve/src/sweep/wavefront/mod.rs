//! The sweep for outcomes at a small cap, 256 positions to an instruction.
//!
//! A position splits into its *low* heaps and its *high* ones. A *block* is one choice of high
//! heaps: a bit for each choice of low ones, and a run of ranks. A *wave* is all blocks whose high
//! heaps have one total. Lowering a high heap lands in an earlier wave, at most `m` back, so the
//! blocks of a wave are independent and `m + 1` waves are all that is kept.

mod batch;
mod cost;
mod gather;
mod lanes;
mod layout;
mod transpose;
mod wave;

use std::{
    io::{self, Read, Write},
    sync::{Mutex, PoisonError},
};

use batch::{Batch, Scratch};
pub(super) use cost::{bytes, nanoseconds, splits};
use gather::Gather;
use lanes::LANES;
use layout::Layout;
use moore_rules::Board;
use rayon::prelude::*;
use wave::{Blocks, Earlier, Wave};

use super::{Problem, low::LowMoves, saturating_count};
use crate::{
    SolveError, index,
    journal::{Resumable, read_number},
    run::Sink,
};

pub(crate) struct Wavefront {
    board: Board,
    layout: Layout,
    moves: LowMoves,
    /// The last `m + 1` waves, newest first.
    waves: Vec<Wave>,
    next_total: usize,
    /// Those of the wave with `next_total`.
    blocks: Blocks,
    spare_blocks: Blocks,
    idle_scratch: Mutex<Vec<Scratch>>,
}

impl Wavefront {
    /// `low_heaps` must be one of [`splits`].
    pub(crate) fn new(problem: &Problem, low_heaps: usize) -> Result<Self, SolveError> {
        let layout = Layout::new(problem, low_heaps);
        let vectors =
            index(saturating_count(cost::wave_vectors(problem, low_heaps))) * layout.planes;
        Ok(Self {
            board: problem.board.clone(),
            moves: LowMoves::new(problem, &layout.shape, low_heaps),
            waves: (0..=layout.cap)
                .map(|_| Wave::new(&layout, vectors))
                .collect::<Result<_, _>>()?,
            next_total: 0,
            blocks: Blocks::of(&layout, 0),
            spare_blocks: Blocks::default(),
            idle_scratch: Mutex::default(),
            layout,
        })
    }

    /// Solves the next wave into `sink`, and says whether there was one. Once the sink has said
    /// `Break`, the sweep cannot go on.
    pub(crate) fn advance(&mut self, sink: Sink<'_>) -> Result<bool, SolveError> {
        let layout = &self.layout;
        if self.next_total > layout.high_heaps * layout.max {
            return Ok(false);
        }
        self.next_total += 1;
        self.waves.rotate_right(1);
        let (wave, earlier) = self.waves.split_first_mut().expect("there are m + 1 waves");
        wave.assign(layout, &self.blocks)?;
        let earlier: Vec<Earlier<'_>> = earlier.iter().map(Wave::as_earlier).collect();
        let gather = Gather { layout, earlier: &earlier };
        let planes = wave.planes_mut(layout);
        let whole = Batch { heaps: &self.blocks.heaps, places: &self.blocks.places, planes };
        let idle = || self.idle_scratch.lock().unwrap_or_else(PoisonError::into_inner);
        // The longest batch sets the pace of its wave, so all threads prepare it before any other.
        let mut batches = whole.chunks(LANES).map(|batch| (batch, None));
        let longest = batches.next().map(|(mut batch, _)| {
            let mut scratch = idle().pop().unwrap_or_default();
            batch.prepare(&gather, &mut scratch);
            (batch, Some(scratch))
        });
        let solve = |(mut batch, prepared): (Batch<'_>, Option<Scratch>)| {
            let mut scratch = prepared.unwrap_or_else(|| {
                let mut scratch = idle().pop().unwrap_or_default();
                batch.prepare(&gather, &mut scratch);
                scratch
            });
            let flow = batch.finish(layout, &self.moves, &self.board, &mut scratch, sink);
            idle().push(scratch);
            flow
        };
        // The bridge hands batches out in order of length.
        let _ = rayon::join(
            || longest.into_iter().chain(batches).par_bridge().try_for_each(solve),
            || self.spare_blocks.list(layout, self.next_total),
        );
        std::mem::swap(&mut self.blocks, &mut self.spare_blocks);
        Ok(true)
    }
}

/// The state is the next total, and the planes of the `m` waves before it, newest first.
impl Resumable for Wavefront {
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_total as u64).to_le_bytes())?;
        let needed = self.layout.cap.min(self.next_total);
        self.waves[..needed].iter().try_for_each(|wave| out.write_all(wave.bytes(&self.layout)))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        let layout = &self.layout;
        self.next_total = index(read_number(input, (layout.high_heaps * layout.max + 1) as u64)?);
        for (wave, total) in self.waves[..layout.cap].iter_mut().zip((0..self.next_total).rev()) {
            wave.assign(layout, &Blocks::of(layout, total))?;
            wave.planes_mut(layout)
                .into_iter()
                .try_for_each(|plane| input.read_exact(bytemuck::cast_slice_mut(plane)))?;
        }
        self.blocks.list(layout, self.next_total);
        Ok(())
    }
}

/// How many independent batches each wave has.
pub(crate) fn batches_per_wave(problem: &Problem, low_heaps: usize) -> Vec<usize> {
    let layout = Layout::new(problem, low_heaps);
    let totals = 0..=layout.high_heaps * layout.max;
    totals.map(|total| Blocks::of(&layout, total).places.len().div_ceil(LANES)).collect()
}
