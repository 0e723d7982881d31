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
mod lanes;
mod layout;
mod schedule;
mod solver;
mod transpose;
mod wave;

use std::io::{self, Read, Write};

pub(super) use cost::{bytes, nanoseconds, splits, useful_waves};
use layout::Layout;
use rayon::prelude::*;
use solver::Solver;
use wave::Wave;

use super::{Problem, saturating_count};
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
    solver: Solver,
    /// The last `m` waves, newest first, and then one to reuse for each of `lists`.
    waves: Vec<Wave>,
    next_total: usize,
    /// For each of the waves that are solved at once, its [`blocks::list`].
    lists: Vec<Vec<usize>>,
}

impl Wavefront {
    pub(crate) fn new(problem: &Problem, plan: Plan) -> Result<Self, SolveError> {
        let Plan { low_heaps, waves_at_once } = plan;
        let layout = Layout::new(problem, low_heaps, cost::band_width(problem, plan));
        let vectors =
            index(saturating_count(cost::wave_vectors(problem, low_heaps))) * layout.planes;
        Ok(Self {
            waves: (0..layout.cap + waves_at_once)
                .map(|_| Wave::new(&layout, vectors))
                .collect::<Result<_, _>>()?,
            next_total: 0,
            lists: vec![Vec::new(); waves_at_once],
            solver: Solver::new(problem, layout),
        })
    }

    /// Solves the next few waves into `sink`, and says whether there were any. Once the sink has said
    /// `Break`, the sweep cannot go on.
    pub(crate) fn advance(&mut self, sink: Sink<'_>) -> Result<bool, SolveError> {
        let layout = &self.solver.layout;
        let count = self.lists.len().min(layout.waves() - self.next_total);
        if count == 0 {
            return Ok(false);
        }
        self.next_total += count;
        self.waves.rotate_right(count);
        // From here on everything is in order of age, newest first.
        let (fresh, solved) = self.waves.split_at_mut(count);
        fresh.par_iter_mut().zip(&mut self.lists).enumerate().try_for_each(
            |(age, (wave, heaps))| {
                blocks::list(layout, self.next_total - 1 - age, heaps);
                wave.assign(layout, heaps)
            },
        )?;
        let (mut views, memories): (Vec<_>, Vec<_>) = fresh.iter_mut().map(Wave::unsolved).unzip();
        views.extend(solved[..layout.cap].iter().map(|wave| wave.solved(layout)));
        let jobs = |(age, memory)| self.solver.jobs(&views[age..], &self.lists[age], memory);
        let oldest_first = memories.into_iter().enumerate().rev().map(jobs).collect();
        schedule::run(oldest_first, |batch, band| self.solver.solve(batch, band, sink));
        Ok(true)
    }
}

/// The state is the next total, and the planes of the `m` waves before it, newest first.
impl Resumable for Wavefront {
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_total as u64).to_le_bytes())?;
        let needed = self.solver.layout.cap.min(self.next_total);
        self.waves[..needed].iter().try_for_each(|wave| wave.write(&self.solver.layout, out))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        let (layout, mut heaps) = (&self.solver.layout, Vec::new());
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
        blocks::batches(&layout, &heaps).len()
    };
    (0..layout.waves()).map(batches).collect()
}
