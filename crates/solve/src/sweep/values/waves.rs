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
    cost,
    layout::Layout,
    margins::Margins,
    wave::Wave,
};
use crate::{
    SolveError, index, lock,
    run::Sink,
    sweep::{
        Problem,
        estimates::saturating_count,
        kernel::{Step, Sweep, read_number},
        low::LowMoves,
    },
};

/// Neighbouring batches read the same blocks, so a thread takes several at once if that still leaves it
/// this many turns in a wave.
const TURNS_PER_THREAD: usize = 6;

pub(super) struct ValuesSweep<C: Carry> {
    carry: C,
    layout: Layout,
    moves: LowMoves,
    margins: Margins,
    /// All that the next wave can reach, newest first, and then one to reuse.
    waves: Vec<Wave>,
    next_total: usize,
    /// For each thread.
    scratch: Vec<Scratch<C>>,
}

impl<C: Carry> ValuesSweep<C> {
    pub(super) fn new(carry: C, problem: &Problem, low_heaps: usize) -> Result<Self, SolveError> {
        let layout = Layout::new(problem, low_heaps);
        let wave_bytes = size_of::<C::Stored>()
            * index(saturating_count(cost::wave_places(problem, low_heaps).held));
        Ok(Self {
            carry,
            moves: LowMoves::new(problem, &layout.split.shape, low_heaps),
            margins: Margins::new(&layout, problem.tuning.blocks_per_margin_task),
            waves: (0..=layout.depth)
                .map(|_| Wave::new(&layout, wave_bytes))
                .collect::<Result<_, _>>()?,
            next_total: 0,
            scratch: (0..problem.threads).map(|_| Scratch::new(&layout)).collect(),
            layout,
        })
    }

    /// The number of solved waves that later ones read.
    fn kept(&self) -> usize {
        self.layout.depth.min(self.next_total)
    }

    /// Needs the whole of the newest wave, with any halo.
    fn fill_margins(&mut self) {
        let kept = self.kept();
        self.margins.fill::<C::Stored>(&self.layout, &mut self.waves[..kept]);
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
        let batches = wave.own_groups(layout, C::LANES);
        let per_turn = (batches.len() / (TURNS_PER_THREAD * self.scratch.len())).max(1);
        // The longest come first, so that the threads end at about the same time.
        let batches = Mutex::new(batches.into_iter());
        let next_turn = || {
            Some(lock(&batches).by_ref().take(per_turn).collect::<Vec<_>>())
                .filter(|turn| !turn.is_empty())
        };
        let _ = self.scratch.par_iter_mut().try_for_each(|scratch| {
            std::iter::from_fn(next_turn).flatten().try_for_each(|(heaps, memory)| {
                let mut batch = Batch::new(layout, heaps, memory, earlier);
                batch.solve(*carry, moves, scratch);
                batch.deliver(*carry, scratch, sink)
            })
        });
        self.next_total += 1;
        if self.layout.split.share.is_none() {
            self.fill_margins();
        }
        Ok(Step::SentToSink)
    }

    fn post(&self, mail: &mut [Vec<u8>]) {
        self.waves[0].post::<C::Stored>(&self.layout, mail);
    }

    fn collect(&mut self, mail: &mut [&[u8]]) -> Result<(), SolveError> {
        self.waves[0].collect::<C::Stored>(&self.layout, mail)?;
        self.fill_margins();
        Ok(())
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
