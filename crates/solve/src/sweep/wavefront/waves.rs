//! Takes the board through its waves.

use std::io::{self, Read, Write};

use moore_rules::Observer;
use rayon::prelude::*;

use super::{layout::Layout, memory, schedule, solver::Solver, wave::Wave};
use crate::{
    SolveError, index,
    run::Sink,
    sweep::{
        Problem,
        kernel::{Step, Sweep, read_number},
    },
};

pub(super) struct WavefrontSweep {
    solver: Solver,
    /// The last `m` waves, newest first, and then one to reuse for each of `lists`.
    waves: Vec<Wave>,
    /// On a share, the halos of those `m` waves.
    halos: Vec<Wave>,
    next_total: usize,
    /// For each of the waves that are solved at once, the high heaps of its blocks.
    lists: Vec<Vec<usize>>,
}

impl WavefrontSweep {
    pub(super) fn new(
        problem: &Problem,
        low_heaps: usize,
        waves_at_once: usize,
    ) -> Result<Self, SolveError> {
        let layout = Layout::new(problem, low_heaps);
        let vectors = memory::wave_vectors(problem, low_heaps);
        let halos = if problem.share.is_some() { layout.cap } else { 0 };
        Ok(Self {
            waves: (0..layout.cap + waves_at_once)
                .map(|_| Wave::new(&layout, layout.planes, vectors.own))
                .collect::<Result<_, _>>()?,
            halos: (0..halos)
                .map(|_| Wave::new(&layout, 1, vectors.halo))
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
        views.extend(solved[..layout.cap].iter().map(Wave::solved));
        let halos: Vec<_> = self.halos.iter().map(Wave::solved).collect();
        let jobs =
            |(age, memory)| self.solver.jobs(&views[age..], &halos, &self.lists[age], memory);
        let oldest_first = memories.into_iter().enumerate().rev().map(jobs).collect();
        schedule::run(oldest_first, |batch, band| self.solver.solve(batch, band, sink));
        Ok(Step::SentToSink)
    }

    fn post(&self, mail: &mut [Vec<u8>]) {
        let split = &self.solver.layout.split;
        let Some(share) = &split.share else { return };
        self.waves[0].for_each_piece(|block, losses| {
            if let Some(reader) = share.reader(self.lists[0][(block + 1) * split.high_heaps - 1]) {
                mail[reader].extend_from_slice(losses);
            }
        });
    }

    fn collect(&mut self, mail: &mut [&[u8]]) -> Result<(), SolveError> {
        let layout = &self.solver.layout;
        let Some(share) = &layout.split.share else { return Ok(()) };
        let mut heaps = Vec::new();
        layout.split.add_halo(self.next_total - 1, &mut heaps);
        self.halos.rotate_right(1);
        self.halos[0].assign(layout, &heaps)?;
        let owner = |block: usize| share.owner(heaps[(block + 1) * layout.split.high_heaps - 1]);
        Ok(self.halos[0].fill(|block, losses| mail[owner(block)].read_exact(losses))?)
    }

    /// The state is the next total, the planes of the `m` waves before it, newest first, and then any halos.
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_total as u64).to_le_bytes())?;
        let needed = self.solver.layout.cap.min(self.next_total);
        let halos = self.halos.iter().take(needed);
        self.waves[..needed].iter().chain(halos).try_for_each(|wave| wave.write(out))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        let layout = &self.solver.layout;
        let mut heaps = Vec::new();
        self.next_total = index(read_number(input, layout.split.waves() as u64)?);
        let totals = (0..self.next_total).rev();
        for (wave, total) in self.waves[..layout.cap].iter_mut().zip(totals.clone()) {
            layout.split.list(total, &mut heaps);
            wave.assign(layout, &heaps)?;
            wave.read(input)?;
        }
        for (halo, total) in self.halos.iter_mut().zip(totals) {
            heaps.clear();
            layout.split.add_halo(total, &mut heaps);
            halo.assign(layout, &heaps)?;
            halo.read(input)?;
        }
        Ok(())
    }
}
