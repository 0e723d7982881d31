//! Takes a batch through its bands, with memory that all batches share.

use std::{
    ops::{ControlFlow, Range},
    sync::Mutex,
};

use super::{
    batch::{Batch, Scratch},
    blocks,
    gather::Gather,
    lanes::Lanes,
    layout::Layout,
    schedule::Job,
    wave::View,
};
use crate::{
    lock,
    run::Sink,
    sweep::{
        Problem,
        low::{LowMoves, Rings},
    },
};

pub(super) struct Solver {
    pub layout: Layout,
    moves: LowMoves,
    idle_scratch: Mutex<Vec<Scratch>>,
    idle_rings: Mutex<Vec<Rings<Lanes>>>,
}

/// A batch on its way through its bands.
pub(super) struct Unsolved<'a, 'w> {
    /// Its own wave, and then the earlier ones.
    views: &'a [View<'w>],
    /// The halos of those earlier ones.
    halos: &'a [View<'w>],
    heaps: &'a [usize],
    first_part: usize,
    /// That of the bands still to be solved.
    memory: &'w mut [Lanes],
    /// Held from its first band to its last.
    rings: Option<Rings<Lanes>>,
}

impl Solver {
    pub(super) fn new(problem: &Problem, layout: Layout) -> Self {
        Self {
            moves: LowMoves::new(problem, &layout.split.shape, layout.split.low_heaps),
            idle_scratch: Mutex::default(),
            idle_rings: Mutex::default(),
            layout,
        }
    }

    /// Cuts the wave of `views[0]`, with these blocks and this memory, into batches.
    pub(super) fn jobs<'a, 'w>(
        &self,
        views: &'a [View<'w>],
        halos: &'a [View<'w>],
        heaps: &'a [usize],
        mut memory: &'w mut [Lanes],
    ) -> Vec<Job<Unsolved<'a, 'w>>> {
        let job = |(heaps, parts): (_, &Range<usize>)| {
            let len = parts.clone().map(|part| views[0].part(part).len()).sum();
            let memory = memory.split_off_mut(..len).expect("a wave holds its batches");
            let batch =
                Unsolved { views, halos, heaps, first_part: parts.start, memory, rings: None };
            Job { bands: parts.len(), batch }
        };
        blocks::batches(&self.layout, heaps).zip(&views[0].places.batches).map(job).collect()
    }

    /// Solves the next band of a batch, hands it to `sink`, and publishes it to later waves.
    pub(super) fn solve(
        &self,
        unsolved: &mut Unsolved<'_, '_>,
        band: usize,
        sink: Sink<'_>,
    ) -> ControlFlow<()> {
        let layout = &self.layout;
        let Unsolved { views, halos, heaps, first_part, memory, rings } = unsolved;
        let part = views[0].part(*first_part + band);
        let vectors = memory.split_off_mut(..part.len()).expect("a batch holds its parts");
        let mut batch = Batch::new(layout, heaps, part, vectors);

        let gather = Gather { layout, band, earlier: &views[1..], halos };
        let mut scratch = lock(&self.idle_scratch).pop().unwrap_or_default();
        let held = rings.get_or_insert_with(|| lock(&self.idle_rings).pop().unwrap_or_default());
        batch.solve(&gather, &self.moves, &mut scratch, held);
        lock(&self.idle_scratch).push(scratch);
        lock(&self.idle_rings).extend(rings.take_if(|_| memory.is_empty()));

        let flow = batch.deliver(layout, band, sink);
        views[0].publish(*first_part + band, vectors);
        flow
    }
}
