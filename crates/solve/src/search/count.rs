//! Counts a board, or several that are prefixes of it, in one pass.

use moore_rules::{Board, Heap};
use serde_json::Value;

use super::{Search, tallies::Tallies};
use crate::{
    SolveError,
    checkpoint::Checkpointer,
    run::Piece,
    tally::{Selection, Tally},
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
        if self.game.is_labelled() && (tuples || maxes != [self.board.max()]) {
            return maxes.iter().map(|&max| self.tally_tuples(max, tuples, selection)).collect();
        }
        let bounds = ascending(maxes);
        let kept = self.kept_by_tallies(maxes.len(), tuples)?;
        let task = count_task(maxes, tuples, selection.is_some());
        let tallies = Tallies::new(self, &bounds, tuples, selection);
        match &self.team {
            Some((team, label)) => {
                self.count_shared(team, &task, label, kept(&self.board), &tallies)?
            }
            None => self.count_alone(&task, kept, &tallies)?,
        }
        let mut totals = tallies.merged();
        for at in 1..totals.len() {
            let (before, rest) = totals.split_at_mut(at);
            rest[0].merge(&before[at - 1]);
        }
        Ok(maxes
            .iter()
            .map(|max| totals[bounds.partition_point(|bound| bound < max)].clone())
            .collect())
    }

    /// A smaller board of labelled heaps is no prefix, and so is solved apart. Its positions are tuples.
    fn tally_tuples(
        &self,
        max: Heap,
        tuples: bool,
        selection: Option<Selection<'_>>,
    ) -> Result<Tally, SolveError> {
        let smaller = self.clone().with_board(self.board.up_to(max));
        let tally = smaller.tally_each(&[smaller.board.max()], false, selection)?.remove(0);
        Ok(Tally { losing_tuples: tuples.then_some(tally.losses.into()), ..tally })
    }

    fn count_alone(
        &self,
        task: &Value,
        kept: impl Fn(&Board) -> u64,
        tallies: &Tallies<'_>,
    ) -> Result<(), SolveError> {
        let mut admitted = self.admit(kept)?;
        let mut journal = self.open_journal(task, &mut admitted)?;
        let positions = self.board.positions();
        if let Some(journal) = &journal {
            journal.results()?.into_iter().for_each(|saved| tallies.add_saved(saved));
            if journal.done() >= positions {
                return Ok(());
            }
        }
        let results = || Ok(tallies.json());
        let checkpointer = &mut Checkpointer::new(journal.as_mut(), &results);
        self.stream(&admitted, checkpointer, &|pieces| tallies.add(pieces))?;
        if tallies.is_cancelled() {
            return Err(self.stopped());
        }
        journal.map_or(Ok(()), |mut journal| journal.complete(positions, tallies.json()))
    }

    /// Fails as [`Search::tally_each`] would before it starts, for this many tallies. Solves nothing.
    pub fn admit_tallies(&self, tallies: usize, tuples: bool) -> Result<(), SolveError> {
        let kept = self.kept_by_tallies(tallies, tuples)?;
        match &self.team {
            Some((team, _)) => self.offers(team.rank(), team.ranks(), kept(&self.board)).map(drop),
            None => self.admit(kept).map(drop),
        }
    }

    /// The memory of so many tallies, on a given board.
    fn kept_by_tallies(
        &self,
        tallies: usize,
        tuples: bool,
    ) -> Result<impl Fn(&Board) -> u64, SolveError> {
        let ceiling = self.board().ceiling().heaps();
        let most_tuples = (ceiling.iter()).try_fold(ceiling.len() as u128, |product, _| {
            product.checked_mul(u128::from(self.board().max()) + 1)
        });
        if tuples && most_tuples.is_none() {
            return Err(SolveError::TooManyTuples);
        }
        // Each thread has its own, and they are merged, saved and returned in copies.
        let threads = self.threads() as u64;
        let ranks = self.team.as_ref().map_or(0, |(team, _)| team.ranks() as u64);
        let copies = (threads + 5 + 2 * ranks) * tallies as u64;
        Ok(move |board: &Board| {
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
pub(super) fn count_task(maxes: &[Heap], tuples: bool, has_selection: bool) -> Value {
    serde_json::json!(["count", ascending(maxes), tuples, has_selection])
}
