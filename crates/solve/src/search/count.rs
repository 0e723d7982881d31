//! Counts a board, or several that are prefixes of it, in one pass.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use moore_rules::Heap;

use super::{Search, planning::Admitted};
use crate::{
    SolveError,
    checkpoint::Checkpointer,
    lock,
    run::{Piece, Run},
    tally::{SavedTally, Selection, Tally},
};

impl Search<'_> {
    /// Counts the board, without keeping it.
    pub fn tally(&self) -> Result<Tally, SolveError> {
        Ok(self.tally_each(&[self.board().max()], false, None)?.remove(0))
    }

    /// For each of `maxes`, counts the positions with no heap above it, all in one pass. With
    /// `tuples` it also counts [`Tally::losing_tuples`].
    pub fn tally_each(
        &self,
        maxes: &[Heap],
        tuples: bool,
        selection: Option<Selection<'_>>,
    ) -> Result<Vec<Tally>, SolveError> {
        let bounds = ascending(maxes);
        let admitted = self.plan_tallies(maxes.len(), tuples)?;
        let mut totals = self.tally_between(&bounds, tuples, selection, admitted)?;
        for at in 1..totals.len() {
            let (before, rest) = totals.split_at_mut(at);
            rest[0].merge(&before[at - 1]);
        }
        Ok(maxes
            .iter()
            .map(|max| totals[bounds.partition_point(|bound| bound < max)].clone())
            .collect())
    }

    /// For each of `bounds`, counts the positions whose largest heap is within it but not the one before.
    fn tally_between(
        &self,
        bounds: &[Heap],
        tuples: bool,
        selection: Option<Selection<'_>>,
        mut admitted: Admitted<'_>,
    ) -> Result<Vec<Tally>, SolveError> {
        let board = self.board();
        let top = self.board().heaps() - 1;
        let ends: Vec<u64> =
            bounds.iter().map(|max| board.offset(top, max.saturating_add(1))).collect();
        let empty =
            vec![Tally { losing_tuples: tuples.then_some(0), ..Tally::default() }; ends.len()];
        let task = task(bounds, tuples, selection.is_some());
        let mut journal = self.open_journal(&task, &mut admitted)?;
        let mut resumed = Vec::new();
        if let Some(journal) = &journal {
            let saved: Option<Vec<SavedTally>> = journal.results()?;
            resumed.extend(
                saved.map(|saved| saved.into_iter().map(Tally::from_saved).collect::<Vec<_>>()),
            );
        }
        let idle = Mutex::new(resumed);
        let cancelled = AtomicBool::new(false);
        let merged = || {
            let mut merged = empty.clone();
            for tallies in &*lock(&idle) {
                merged.iter_mut().zip(tallies).for_each(|(sum, tally)| sum.merge(tally));
            }
            merged
        };
        let results = || {
            Ok(serde_json::to_string(
                &merged().into_iter().map(Tally::into_saved).collect::<Vec<_>>(),
            )?)
        };
        if journal.as_ref().is_none_or(|journal| journal.done() < board.positions()) {
            let checkpointer = &mut Checkpointer::new(journal.as_mut(), &results);
            self.fold_into(
                &idle,
                &admitted,
                checkpointer,
                || empty.clone(),
                |tallies, run| {
                    // A selection has a flag for each position, so it is given short runs.
                    let flow = run
                        .piece
                        .chunks()
                        .try_for_each(|chunk| add(tallies, &ends, &self.run(chunk), selection));
                    cancelled.fetch_or(flow.is_break(), Relaxed);
                    flow
                },
            )?;
            if cancelled.into_inner() {
                return Err(SolveError::Cancelled);
            }
            journal
                .map_or(Ok(()), |mut journal| journal.complete(board.positions(), results()?))?;
        }
        Ok(merged())
    }

    /// Whether [`Search::tally_each`], given these and a selection, would find a checkpoint.
    pub fn has_selective_checkpoint(&self, maxes: &[Heap], tuples: bool) -> bool {
        self.has_journal(&task(&ascending(maxes), tuples, true))
    }

    /// Fails as [`Search::tally_each`] would before it starts, for this many tallies. Solves nothing.
    pub fn admit_tallies(&self, tallies: usize, tuples: bool) -> Result<(), SolveError> {
        self.plan_tallies(tallies, tuples).map(drop)
    }

    fn plan_tallies(&self, tallies: usize, tuples: bool) -> Result<Admitted<'_>, SolveError> {
        let ceiling = self.board().ceiling().heaps();
        let most_tuples = (ceiling.iter()).try_fold(ceiling.len() as u128, |product, _| {
            product.checked_mul(u128::from(self.board().max()) + 1)
        });
        if tuples && most_tuples.is_none() {
            return Err(SolveError::TooManyTuples);
        }
        // Each thread has its own, and they are merged, saved and returned in copies.
        let threads = self.threads() as u64;
        let copies = (threads + 5) * tallies as u64;
        self.admit(|board| {
            // A histogram may have twice the room that it needs.
            let tally = size_of::<Tally>() as u64 + 16 * self.value_bound_on(board);
            let flags = threads * board.positions().min(Piece::CHUNK as u64);
            copies.saturating_mul(tally).saturating_add(flags)
        })
    }
}

fn ascending(maxes: &[Heap]) -> Vec<Heap> {
    let mut bounds = maxes.to_vec();
    bounds.sort_unstable();
    bounds.dedup();
    bounds
}

/// What tells one count's checkpoint from another's.
fn task(bounds: &[Heap], tuples: bool, has_selection: bool) -> serde_json::Value {
    serde_json::json!(["count", bounds, tuples, has_selection])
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
    if selection.is_none()
        && ends.get(interval).is_some_and(|&end| rank + run.positions() as u64 <= end)
    {
        tallies[interval].add_run(run);
        return ControlFlow::Continue(());
    }
    let mut selected = vec![true; run.positions()];
    selection.map_or(ControlFlow::Continue(()), |select| select(run, &mut selected))?;
    let mut selected = selected.into_iter();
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
