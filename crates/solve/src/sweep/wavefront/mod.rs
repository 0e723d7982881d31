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
mod low;
mod transpose;
mod wave;

use std::sync::{Mutex, PoisonError};

use batch::{Batch, Scratch};
pub(super) use cost::{bytes, nanoseconds, splits};
use gather::{Earlier, Gather};
use lanes::LANES;
use layout::Layout;
use low::LowMoves;
use moore_rules::Board;
use rayon::prelude::*;
use wave::{Blocks, Wave};

use super::{Problem, saturating_count};
use crate::{SolveError, index, run::Sink};

pub(crate) struct Wavefront {
    board: Board,
    layout: Layout,
    moves: LowMoves,
    /// The last `m + 1` waves, newest first.
    waves: Vec<Wave>,
    next_total: usize,
    blocks: Blocks,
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
            moves: LowMoves::new(&layout),
            waves: (0..=layout.cap)
                .map(|_| Wave::new(&layout, vectors))
                .collect::<Result<_, _>>()?,
            next_total: 0,
            blocks: Blocks::default(),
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
        self.blocks.list(layout, self.next_total);
        self.next_total += 1;
        self.waves.rotate_right(1);
        let (wave, earlier) = self.waves.split_first_mut().expect("there are m + 1 waves");
        wave.assign(layout, &self.blocks)?;
        let earlier: Vec<Earlier<'_>> = earlier.iter().map(Earlier::new).collect();
        let gather = Gather { layout, earlier: &earlier };
        let memory = wave.vectors_mut();
        let whole = Batch { heaps: &self.blocks.heaps, places: &self.blocks.places, memory };
        let idle = || self.idle_scratch.lock().unwrap_or_else(PoisonError::into_inner);
        // The bridge hands batches out in order, and so starts the longest first.
        let _ = whole.chunks(LANES, layout.planes).par_bridge().try_for_each(|batch| {
            let mut scratch = idle().pop().unwrap_or_default();
            let flow = batch.solve(&gather, &self.moves, &self.board, &mut scratch, sink);
            idle().push(scratch);
            flow
        });
        Ok(true)
    }
}
