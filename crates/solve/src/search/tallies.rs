//! The running tallies of a count, to which any thread may add.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use bitvec::prelude::*;
use moore_rules::Heap;

use super::Search;
use crate::{
    lock,
    run::{Piece, Run},
    tally::{SavedTally, Selection, Tally},
};

/// For each of some ascending bounds, a tally of the positions whose largest heap is within it but
/// not the one before.
pub(super) struct Tallies<'a> {
    search: &'a Search<'a>,
    selection: Option<Selection<'a>>,
    /// For each bound, the first rank beyond it.
    ends: Vec<u64>,
    empty: Vec<Tally>,
    /// Between two steps of the engine, all that has been counted is here.
    idle: Mutex<Vec<Vec<Tally>>>,
    is_cancelled: AtomicBool,
}

impl<'a> Tallies<'a> {
    pub(super) fn new(
        search: &'a Search<'a>,
        bounds: &[Heap],
        tuples: bool,
        selection: Option<Selection<'a>>,
    ) -> Self {
        let board = search.board();
        let end = |max: &Heap| board.offset(board.heaps() - 1, max.saturating_add(1));
        let empty = Tally { losing_tuples: tuples.then_some(0), ..Tally::default() };
        Self {
            search,
            selection,
            ends: bounds.iter().map(end).collect(),
            empty: vec![empty; bounds.len()],
            idle: Mutex::default(),
            is_cancelled: false.into(),
        }
    }

    /// Counts solved pieces, unless the selection cancels.
    pub(super) fn add(&self, pieces: &[Piece<'_>]) -> ControlFlow<()> {
        let reused = lock(&self.idle).pop();
        let mut tallies = reused.unwrap_or_else(|| self.empty.clone());
        // A selection has a flag for each position, so it is given short runs.
        let flow = pieces.iter().try_for_each(|piece| {
            let mut chunks = piece.chunks();
            chunks.try_for_each(|chunk| {
                add(&mut tallies, &self.ends, &self.search.run(chunk), self.selection)
            })
        });
        lock(&self.idle).push(tallies);
        self.is_cancelled.fetch_or(flow.is_break(), Relaxed);
        flow
    }

    /// Adds what was counted in another run, or by another rank.
    pub(super) fn add_saved(&self, saved: Vec<SavedTally>) {
        let mut merged = self.merged();
        merged.iter_mut().zip(saved).for_each(|(sum, saved)| sum.merge(&Tally::from_saved(saved)));
        *lock(&self.idle) = vec![merged];
    }

    /// Whether the selection has cancelled, so that some positions are missing.
    pub(super) fn is_cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }

    pub(super) fn merged(&self) -> Vec<Tally> {
        let mut merged = self.empty.clone();
        for tallies in &*lock(&self.idle) {
            merged.iter_mut().zip(tallies).for_each(|(sum, tally)| sum.merge(tally));
        }
        merged
    }

    pub(super) fn saved(&self) -> Vec<SavedTally> {
        self.merged().into_iter().map(Tally::into_saved).collect()
    }

    /// As a checkpoint holds them.
    pub(super) fn json(&self) -> String {
        serde_json::to_string(&self.saved()).expect("plain data")
    }
}

/// Adds each position of `run` to the tally of the first of `ends` that is above its rank.
fn add(
    tallies: &mut [Tally],
    ends: &[u64],
    run: &Run<'_>,
    selection: Option<Selection<'_>>,
) -> ControlFlow<()> {
    let mut rank = run.first_rank();
    let mut interval = ends.partition_point(|&end| end <= rank);
    let is_in_one = ends.get(interval).is_some_and(|&end| rank + run.positions() as u64 <= end);
    if is_in_one && selection.is_none() {
        tallies[interval].add_run(run);
        return ControlFlow::Continue(());
    }
    let mut selected = vec![if selection.is_some() { 0 } else { !0 }; run.positions().div_ceil(64)];
    selection.map_or(ControlFlow::Continue(()), |select| select(run, &mut selected))?;
    if is_in_one {
        tallies[interval].add_flagged(run, &selected);
        return ControlFlow::Continue(());
    }
    let mut selected = selected.view_bits::<Lsb0>().iter().by_vals();
    run.for_each(|heaps, value| {
        while ends.get(interval).is_some_and(|&end| end <= rank) {
            interval += 1;
        }
        if let (Some(true), Some(tally)) = (selected.next(), tallies.get_mut(interval)) {
            tally.add_position(run, heaps, value);
        }
        rank += 1;
    });
    ControlFlow::Continue(())
}
