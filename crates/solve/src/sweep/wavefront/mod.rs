//! The sweep for outcomes at a small cap, 256 positions to an instruction.
//!
//! A position splits into its *low* heaps and its *high* ones. A *block* is one choice of high
//! heaps: a bit for each choice of low ones, and a run of ranks. A *wave* is all blocks whose high
//! heaps have one total. Lowering a high heap lands in an earlier wave, at most `m` back, so the
//! blocks of a wave are independent and only the last few waves are kept.
//!
//! The low ranks are cut into *bands*. No move raises the low rank, so a band of a wave needs only
//! that band and the lower ones of earlier waves, and several waves can be solved at once, each a band
//! behind the last.

mod batch;
mod blocks;
mod cost;
mod gather;
mod grid;
mod lanes;
mod layout;
mod transpose;
mod wave;

use std::{
    io::{self, Read, Write},
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
};

use batch::{Batch, Scratch};
pub(super) use cost::{bytes, nanoseconds, splits, useful_waves};
use gather::Gather;
use lanes::Lanes;
use layout::Layout;
use moore_rules::Board;
use rayon::prelude::*;
use wave::Wave;

use super::{
    Problem,
    low::{LowMoves, Rings},
    saturating_count,
};
use crate::{
    SolveError, index,
    journal::{Resumable, read_number},
    run::Sink,
};

/// How to solve a problem. The results depend on neither number.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) struct Plan {
    /// One of [`splits`].
    pub low_heaps: usize,
    pub waves_at_once: usize,
}

pub(crate) struct Wavefront {
    board: Board,
    layout: Layout,
    moves: LowMoves,
    /// The last `m` waves, newest first, and then one to reuse for each of `rows`.
    waves: Vec<Wave>,
    next_total: usize,
    /// One for each of the waves that are solved at once.
    rows: Vec<Row>,
    idle_scratch: Mutex<Vec<Scratch>>,
}

/// What a wave needs only while it is being solved.
#[derive(Default)]
struct Row {
    /// The high heaps of one block after another.
    heaps: Vec<usize>,
    /// One for each batch.
    rings: Vec<Rings<Lanes>>,
}

impl Wavefront {
    pub(crate) fn new(problem: &Problem, plan: Plan) -> Result<Self, SolveError> {
        let Plan { low_heaps, waves_at_once } = plan;
        let layout = Layout::new(problem, low_heaps, cost::band_width(problem, plan));
        let vectors =
            index(saturating_count(cost::wave_vectors(problem, low_heaps))) * layout.planes;
        Ok(Self {
            board: problem.board.clone(),
            moves: LowMoves::new(problem, &layout.shape, low_heaps),
            waves: (0..layout.cap + waves_at_once)
                .map(|_| Wave::new(&layout, vectors))
                .collect::<Result<_, _>>()?,
            next_total: 0,
            rows: (0..waves_at_once).map(|_| Row::default()).collect(),
            idle_scratch: Mutex::default(),
            layout,
        })
    }

    /// Solves the next few waves into `sink`, and says whether there were any. Once the sink has said
    /// `Break`, the sweep cannot go on.
    pub(crate) fn advance(&mut self, sink: Sink<'_>) -> Result<bool, SolveError> {
        let layout = &self.layout;
        let count = self.rows.len().min(layout.waves() - self.next_total);
        if count == 0 {
            return Ok(false);
        }
        self.next_total += count;
        self.waves.rotate_right(count);
        // From here on everything is in order of age, newest first.
        let (fresh, solved) = self.waves.split_at_mut(count);
        fresh.par_iter_mut().zip(&mut self.rows).enumerate().try_for_each(
            |(age, (wave, row))| {
                blocks::list(layout, self.next_total - 1 - age, &mut row.heaps);
                row.rings
                    .resize_with(layout.batches(&row.heaps).max(row.rings.len()), Rings::default);
                wave.assign(layout, &row.heaps)
            },
        )?;
        let (mut views, mut unsolved) = (Vec::new(), Vec::new());
        for (wave, row) in fresh.iter_mut().zip(&mut self.rows) {
            let (view, memory) = wave.unsolved(layout);
            views.push(view);
            unsolved.push(Mutex::new((row, memory.into_iter())));
        }
        views.extend(solved[..layout.cap].iter().map(|wave| wave.solved(layout)));

        // The newest wave has the most bands.
        grid::run(count, views[0].places.starts.len(), |row, band| {
            let age = count - 1 - row;
            let (Row { heaps, rings }, bands) = &mut *lock(&unsolved[age]);
            let Some(memory) = bands.next() else { return ControlFlow::Continue(()) };
            let gather = Gather { layout, band, earlier: &views[age + 1..] };
            let solve = |(mut batch, rings): (Batch<'_>, _)| {
                let mut scratch = lock(&self.idle_scratch).pop().unwrap_or_default();
                batch.solve(&gather, &self.moves, &mut scratch, rings);
                lock(&self.idle_scratch).push(scratch);
                batch.deliver(layout, band, &self.board, sink)
            };
            // The bridge hands batches out in order of length.
            let batches = batch::batches(layout, heaps, &views[age].places.starts[band], memory);
            batches.zip(rings).par_bridge().try_for_each(solve)?;
            views[age].publish(band, memory);
            ControlFlow::Continue(())
        });
        Ok(true)
    }
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// The state is the next total, and the planes of the `m` waves before it, newest first.
impl Resumable for Wavefront {
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_total as u64).to_le_bytes())?;
        let needed = self.layout.cap.min(self.next_total);
        self.waves[..needed].iter().try_for_each(|wave| wave.write(&self.layout, out))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        let (layout, mut heaps) = (&self.layout, Vec::new());
        self.next_total = index(read_number(input, layout.waves() as u64)?);
        for (wave, total) in self.waves[..layout.cap].iter_mut().zip((0..self.next_total).rev()) {
            blocks::list(layout, total, &mut heaps);
            wave.assign(layout, &heaps)?;
            wave.read(layout, input)?;
        }
        Ok(())
    }
}

/// How many independent batches each wave has.
pub(crate) fn batches_per_wave(problem: &Problem, plan: Plan) -> Vec<usize> {
    let layout = Layout::new(problem, plan.low_heaps, cost::band_width(problem, plan));
    let mut heaps = Vec::new();
    let batches = |total| {
        blocks::list(&layout, total, &mut heaps);
        layout.batches(&heaps)
    };
    (0..layout.waves()).map(batches).collect()
}
