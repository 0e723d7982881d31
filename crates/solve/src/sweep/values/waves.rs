//! Takes the board through its waves.

use std::{
    io::{self, Read, Write},
    sync::Mutex,
};

use bytemuck::{cast_slice, cast_slice_mut};
use moore_rules::Observer;
use rayon::prelude::*;

use super::{
    batch::{Batch, Scratch},
    carry::Carry,
    layout::Layout,
    margins::Margins,
    wave::Wave,
};
use crate::{
    SolveError, index, lock,
    run::Sink,
    sweep::{
        Problem,
        kernel::{Step, Sweep, read_number},
        low::LowMoves,
    },
};

pub(super) struct ValuesSweep<C: Carry> {
    carry: C,
    layout: Layout,
    moves: LowMoves,
    margins: Margins,
    /// All that the next wave can reach, newest first, and then one to reuse.
    waves: Vec<Wave>,
    next_total: usize,
    /// For each thread.
    scratch: Vec<Mutex<Option<Scratch<C>>>>,
}

impl<C: Carry> ValuesSweep<C> {
    pub(super) fn new(carry: C, problem: &Problem, low_heaps: usize) -> Self {
        let layout = Layout::new(problem, low_heaps);
        Self {
            carry,
            moves: LowMoves::new(problem, &layout.split.shape, low_heaps),
            margins: Margins::new(&layout, problem.tuning.blocks_per_margin_task),
            waves: (0..=layout.depth).map(|_| Wave::new(&layout)).collect(),
            next_total: 0,
            scratch: (0..problem.threads).map(|_| Mutex::default()).collect(),
            layout,
        }
    }

    /// The number of solved waves that later ones read.
    fn kept(&self) -> usize {
        self.layout.depth.min(self.next_total)
    }
}

impl<C: Carry> Sweep for ValuesSweep<C> {
    /// A step is a wave.
    fn advance(&mut self, sink: Sink<'_>, _: &dyn Observer) -> Result<Step<'_>, SolveError> {
        let Self { carry, layout, moves, .. } = self;
        if self.next_total == layout.split.waves() {
            return Ok(Step::Finished);
        }
        self.waves.rotate_right(1);
        let (wave, earlier) = self.waves.split_first_mut().expect("there is one to reuse");
        wave.assign::<C::Stored>(layout, self.next_total)?;
        // Neighbouring batches read the same blocks, so each thread begins with a range of its own.
        let batches = wave.groups(layout, C::LANES).into_par_iter().with_max_len(1);
        let _ = batches.try_for_each(|(heaps, memory)| {
            let own =
                &self.scratch[rayon::current_thread_index().unwrap_or(0) % self.scratch.len()];
            let mut scratch = lock(own).take().unwrap_or_else(|| Scratch::new(layout));
            let mut batch = Batch::new(layout, heaps, memory, earlier);
            batch.solve(*carry, moves, &mut scratch);
            let flow = batch.deliver(*carry, &mut scratch, sink);
            *lock(own) = Some(scratch);
            flow
        });
        self.next_total += 1;
        let kept = self.kept();
        self.margins.fill::<C::Stored>(&self.layout, &mut self.waves[..kept]);
        Ok(Step::SentToSink)
    }

    /// The state is the next total, and the waves that are kept, newest first.
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_total as u64).to_le_bytes())?;
        let mut kept = self.waves[..self.kept()].iter();
        kept.try_for_each(|wave| out.write_all(cast_slice(wave.stored::<C::Stored>())))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        self.next_total = index(read_number(input, self.layout.split.waves() as u64)?);
        let totals = (0..self.next_total).rev();
        for (wave, total) in self.waves[..self.layout.depth].iter_mut().zip(totals) {
            wave.assign::<C::Stored>(&self.layout, total)?;
            input.read_exact(cast_slice_mut(wave.stored_mut::<C::Stored>()))?;
        }
        Ok(())
    }
}
