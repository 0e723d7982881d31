//! The sweep for outcomes at a small cap, a vector of positions to an instruction.
//!
//! A [block](super::split) has a bit for each choice of low heaps. Lowering a high heap lands at most `m`
//! waves back, so only the last few waves are kept.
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
mod memory;
mod schedule;
mod solver;
mod tile;
mod transpose;
mod wave;

use std::io::{self, Read, Write};

use layout::Layout;
use moore_rules::{Measure, Observer};
use rayon::prelude::*;
use solver::Solver;
use wave::Wave;

use super::{
    Problem,
    kernel::{Kernel, Setting, Step, Sweep, read_number, require},
    saturating_count, split,
    work::Work,
};
use crate::{SolveError, index, run::Sink};

/// Past this cap the crossings cost more than the scalar kernel on any board that can be searched.
const MAX_CAP: u64 = 64;

pub(super) struct Wavefront;

impl Kernel for Wavefront {
    fn name(&self) -> &'static str {
        "wavefront"
    }

    fn keeps_rank_order(&self) -> bool {
        false
    }

    fn applies(&self, problem: &Problem) -> Result<Vec<Setting>, &'static str> {
        require(problem.take.is_none(), "a game with no subtraction set")?;
        require(problem.measure == Measure::Outcome, "a search for outcomes")?;
        require(problem.reach() <= MAX_CAP, "a smaller cap")?;
        let setting = |low_heaps| Setting {
            low_heaps: Some(low_heaps),
            waves_at_once: cost::useful_waves(problem, low_heaps),
        };
        Ok(split::choices(problem)?.map(setting).collect())
    }

    fn work(&self, problem: &Problem, setting: Setting) -> Work {
        cost::work(problem, setting.split())
    }

    fn memory(&self, problem: &Problem, setting: Setting) -> f64 {
        memory::bytes(problem, setting.split(), setting.waves_at_once)
    }

    fn start(&self, problem: &Problem, setting: Setting) -> Result<Box<dyn Sweep>, SolveError> {
        Ok(Box::new(WavefrontSweep::new(problem, setting.split(), setting.waves_at_once)?))
    }

    fn batches_per_wave(&self, problem: &Problem, setting: Setting) -> Option<Vec<usize>> {
        let layout = Layout::new(problem, setting.split());
        let mut heaps = Vec::new();
        let batches = |total| {
            layout.split.list(total, &mut heaps);
            blocks::batches(&layout, &heaps).len()
        };
        Some((0..layout.split.waves()).map(batches).collect())
    }
}

struct WavefrontSweep {
    solver: Solver,
    /// The last `m` waves, newest first, and then one to reuse for each of `lists`.
    waves: Vec<Wave>,
    next_total: usize,
    /// For each of the waves that are solved at once, the high heaps of its blocks.
    lists: Vec<Vec<usize>>,
}

impl WavefrontSweep {
    fn new(problem: &Problem, low_heaps: usize, waves_at_once: usize) -> Result<Self, SolveError> {
        let layout = Layout::new(problem, low_heaps);
        let vectors =
            index(saturating_count(memory::wave_vectors(problem, low_heaps))) * layout.planes;
        Ok(Self {
            waves: (0..layout.cap + waves_at_once)
                .map(|_| Wave::new(&layout, vectors))
                .collect::<Result<_, _>>()?,
            next_total: 0,
            lists: vec![Vec::new(); waves_at_once],
            solver: Solver::new(problem, layout),
        })
    }
}

impl Sweep for WavefrontSweep {
    /// A step is the waves that are solved at once.
    fn advance(&mut self, sink: Sink<'_>, _: &dyn Observer) -> Result<Step<'_>, SolveError> {
        let layout = &self.solver.layout;
        let count = self.lists.len().min(layout.split.waves() - self.next_total);
        if count == 0 {
            return Ok(Step::Finished);
        }
        self.next_total += count;
        self.waves.rotate_right(count);
        // From here on everything is in order of age, newest first.
        let (fresh, solved) = self.waves.split_at_mut(count);
        fresh.par_iter_mut().zip(&mut self.lists).enumerate().try_for_each(
            |(age, (wave, heaps))| {
                layout.split.list(self.next_total - 1 - age, heaps);
                wave.assign(layout, heaps)
            },
        )?;
        let (mut views, memories): (Vec<_>, Vec<_>) = fresh.iter_mut().map(Wave::unsolved).unzip();
        views.extend(solved[..layout.cap].iter().map(|wave| wave.solved(layout)));
        let jobs = |(age, memory)| self.solver.jobs(&views[age..], &self.lists[age], memory);
        let oldest_first = memories.into_iter().enumerate().rev().map(jobs).collect();
        schedule::run(oldest_first, |batch, band| self.solver.solve(batch, band, sink));
        Ok(Step::SentToSink)
    }

    /// The state is the next total, and the planes of the `m` waves before it, newest first.
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_total as u64).to_le_bytes())?;
        let needed = self.solver.layout.cap.min(self.next_total);
        self.waves[..needed].iter().try_for_each(|wave| wave.write(&self.solver.layout, out))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        let layout = &self.solver.layout;
        let mut heaps = Vec::new();
        self.next_total = index(read_number(input, layout.split.waves() as u64)?);
        for (wave, total) in self.waves[..layout.cap].iter_mut().zip((0..self.next_total).rev()) {
            layout.split.list(total, &mut heaps);
            wave.assign(layout, &heaps)?;
            wave.read(layout, input)?;
        }
        Ok(())
    }
}
