//! What the engine knows. The other files add its operations.

use moore_rules::{Game, Limits, Measure, Meter, Region};

use super::{
    counts::Counts,
    id::Id,
    shelf::{PARAMETERS, Shelf},
};
use crate::error::DiagramError;

/// A node takes about the square of the cap in steps, so no budget reaches a larger one.
pub(super) const MAX_CAP: u32 = 1 << 24;

/// The work on one region of one game. What it remembers would be wrong for any other game.
pub(crate) struct Engine<'a> {
    pub(super) game: Game,
    pub(super) heaps: usize,
    pub(super) measure: Measure,
    pub(super) region: Region,
    /// The most that a move takes from a heap.
    pub(super) cap: u32,
    pub(super) counts: Counts,
    /// By a number of largest heaps: the region's bound on the least of them, if it fits a key.
    pub(super) bounds: Vec<Option<u32>>,
    /// By the number of heaps. The first has no nodes.
    pub(super) shelves: Vec<Shelf>,
    /// The children of the nodes that are being made, outermost first.
    pub(super) stack: Vec<Id>,
    pub(super) meter: Meter<'a>,
}

impl<'a> Engine<'a> {
    pub(crate) fn new(
        game: &Game,
        heaps: usize,
        measure: Measure,
        region: Region,
    ) -> Result<Self, DiagramError> {
        let cap = game.reach().ok_or(DiagramError::NoCap)?;
        // No move takes more than the largest heap.
        let cap = region.bound(heaps - 1).map_or(cap, |largest| cap.min(largest.max(1)));
        let cap = cap.try_into().unwrap_or(MAX_CAP).min(MAX_CAP);
        let bound = |index: usize| {
            let bound = u32::try_from(region.bound(index)?).ok()?;
            Some(bound).filter(|&bound| bound < PARAMETERS / (cap + 1))
        };
        let bounds = [None].into_iter().chain((0..heaps).rev().map(bound)).collect();
        Ok(Self {
            game: game.clone(),
            heaps,
            measure,
            region,
            cap,
            bounds,
            counts: Counts::new(game.counts(heaps)),
            shelves: Vec::new(),
            stack: Vec::new(),
            meter: Meter::new(Limits::default()),
        })
    }

    pub(crate) fn steps(&self) -> u64 {
        self.meter.steps()
    }

    pub(crate) fn bytes(&self) -> u64 {
        self.meter.kept() as u64
    }
}
