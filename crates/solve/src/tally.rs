//! Counting a board, or several that are prefixes of it, in one pass.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use moore_rules::{Heap, Measure, Outcome};

use crate::{
    Run, Search, SolveError, index,
    journal::{Course, Journal},
    lock,
    run::{Piece, Values},
    search::Method,
};

/// Counts over a board.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
#[non_exhaustive]
pub struct Tally {
    /// The number of positions.
    pub positions: u64,
    /// How many of them are losses.
    pub losses: u64,
    /// The losses with every arrangement of their heaps counted, if that was asked for.
    pub losing_tuples: Option<u128>,
    /// How many positions have each value, from 0 to the largest. Empty for outcomes.
    pub histogram: Vec<u64>,
}

/// Clears the flag of each position of a run that is not to be counted, or cancels the count.
pub type Selection<'a> = &'a (dyn Fn(&Run<'_>, &mut [bool]) -> ControlFlow<()> + Sync);

/// A [`Tally`] as a checkpoint holds it: its fields, in order.
type Saved = (u64, u64, Option<u128>, Vec<u64>);

impl Tally {
    fn into_saved(self) -> Saved {
        (self.positions, self.losses, self.losing_tuples, self.histogram)
    }

    fn from_saved((positions, losses, losing_tuples, histogram): Saved) -> Self {
        Self { positions, losses, losing_tuples, histogram }
    }

    /// The largest value, unless only outcomes were counted.
    pub fn value_max(&self) -> Option<u64> {
        (self.histogram.len() as u64).checked_sub(1)
    }

    /// The sum of all values.
    pub fn value_sum(&self) -> u128 {
        (0..).zip(&self.histogram).map(|(value, &count)| value * u128::from(count)).sum()
    }

    fn add_run(&mut self, run: &Run<'_>) {
        self.positions += run.positions() as u64;
        if let Values::Bytes(bytes) = run.piece.values {
            for (value, count) in (0..).zip(count_bytes(bytes)).filter(|&(_, count)| count > 0) {
                self.add_value(index(value), count);
                self.losses +=
                    if run.measure.outcome(value, run.play) == Outcome::Loss { count } else { 0 };
            }
        } else {
            self.losses += run.losses();
            if run.measure != Measure::Outcome {
                run.for_each_value(|value| self.add_value(index(value), 1));
            }
        }
        if let Some(tuples) = &mut self.losing_tuples {
            run.for_each_loss(|heaps, _| *tuples += arrangements(heaps));
        }
    }

    fn add_position(&mut self, run: &Run<'_>, heaps: &[Heap], value: u64) {
        self.positions += 1;
        if run.measure != Measure::Outcome {
            self.add_value(index(value), 1);
        }
        if run.measure.outcome(value, run.play) == Outcome::Loss {
            self.losses += 1;
            self.losing_tuples.iter_mut().for_each(|tuples| *tuples += arrangements(heaps));
        }
    }

    #[inline]
    fn add_value(&mut self, value: usize, count: u64) {
        if self.histogram.len() <= value {
            self.histogram.resize(value + 1, 0);
        }
        self.histogram[value] += count;
    }

    pub(crate) fn merge(&mut self, other: &Self) {
        self.positions += other.positions;
        self.losses += other.losses;
        self.losing_tuples = self.losing_tuples.zip(other.losing_tuples).map(|(a, b)| a + b);
        for (value, &count) in other.histogram.iter().enumerate() {
            self.add_value(value, count);
        }
    }
}

/// How often each byte occurs. Four tables take turns, so that equal neighbours do not wait for each other.
fn count_bytes(bytes: &[u8]) -> [u64; 256] {
    let (mut tables, (fours, rest)) = ([[0; 256]; 4], bytes.as_chunks::<4>());
    for four in fours {
        tables.iter_mut().zip(four).for_each(|(table, &byte)| table[usize::from(byte)] += 1);
    }
    rest.iter().for_each(|&byte| tables[0][usize::from(byte)] += 1);
    std::array::from_fn(|byte| tables.iter().map(|table| table[byte]).sum())
}

/// The distinct orders of ascending heaps. No step exceeds the result times the number of heaps.
#[inline]
fn arrangements(heaps: &[Heap]) -> u128 {
    let (mut count, mut repeats) = (1, 1);
    for (placed, pair) in (2..).zip(heaps.windows(2)) {
        repeats = if pair[0] == pair[1] { repeats + 1 } else { 1 };
        count *= placed;
        if repeats > 1 {
            count /= repeats;
        }
    }
    count
}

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
        let mut bounds = maxes.to_vec();
        bounds.sort_unstable();
        bounds.dedup();
        let method = self.method_for_tallies(maxes.len(), tuples)?;
        let mut totals = self.tally_between(&bounds, tuples, selection, method)?;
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
        mut method: Method<'_>,
    ) -> Result<Vec<Tally>, SolveError> {
        let (board, top) = (self.board(), self.board().heaps() - 1);
        let ends: Vec<u64> =
            bounds.iter().map(|max| board.offset(top, max.saturating_add(1))).collect();
        let empty =
            vec![Tally { losing_tuples: tuples.then_some(0), ..Tally::default() }; ends.len()];
        let mut journal = Journal::open(
            self,
            &serde_json::json!(["count", bounds, tuples, selection.is_some()]),
        )?;
        let mut resumed = Vec::new();
        if let Some(journal) = &journal {
            method = journal.method(self, method)?;
            let saved: Option<Vec<Saved>> = journal.results()?;
            resumed.extend(
                saved.map(|saved| saved.into_iter().map(Tally::from_saved).collect::<Vec<_>>()),
            );
        }
        let (idle, cancelled) = (Mutex::new(resumed), AtomicBool::new(false));
        let merged = || {
            let mut merged = empty.clone();
            for part in &*lock(&idle) {
                merged.iter_mut().zip(part).for_each(|(whole, part)| whole.merge(part));
            }
            merged
        };
        let results = || {
            Ok(serde_json::to_string(
                &merged().into_iter().map(Tally::into_saved).collect::<Vec<_>>(),
            )?)
        };
        if journal.as_ref().is_none_or(|journal| journal.done() < board.positions()) {
            let course = &mut Course { journal: journal.as_mut(), results: &results };
            self.fold_into(
                &idle,
                method,
                course,
                || empty.clone(),
                |tallies, run| {
                    // A selection has a flag for each position, so it is given short runs.
                    let flow = run
                        .piece
                        .parts()
                        .try_for_each(|part| add(tallies, &ends, &self.run(part), selection));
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

    /// Fails as [`Search::tally_each`] would before it starts, for this many tallies. Solves nothing.
    pub fn admit_tallies(&self, tallies: usize, tuples: bool) -> Result<(), SolveError> {
        self.method_for_tallies(tallies, tuples).map(drop)
    }

    fn method_for_tallies(&self, tallies: usize, tuples: bool) -> Result<Method<'_>, SolveError> {
        let ceiling = self.board().ceiling().heaps();
        let most_tuples = (ceiling.iter()).try_fold(ceiling.len() as u128, |product, _| {
            product.checked_mul(u128::from(self.board().max()) + 1)
        });
        if tuples && most_tuples.is_none() {
            return Err(SolveError::TooManyTuples);
        }
        // Each thread has its own, and they are merged, saved and returned in copies.
        let threads = rayon::current_num_threads() as u64;
        let copies = (threads + 5) * tallies as u64;
        self.admit(|board| {
            // A histogram may have twice the room that it needs.
            let tally = size_of::<Tally>() as u64 + 16 * self.value_bound_on(board);
            let flags = threads * board.positions().min(Piece::PART as u64);
            copies.saturating_mul(tally).saturating_add(flags)
        })
    }
}

fn add(
    tallies: &mut [Tally],
    ends: &[u64],
    run: &Run<'_>,
    selection: Option<Selection<'_>>,
) -> ControlFlow<()> {
    let mut rank = run.first_rank();
    let mut part = ends.partition_point(|&end| end <= rank);
    if selection.is_none()
        && ends.get(part).is_some_and(|&end| rank + run.positions() as u64 <= end)
    {
        tallies[part].add_run(run);
        return ControlFlow::Continue(());
    }
    let mut selected = vec![true; run.positions()];
    selection.map_or(ControlFlow::Continue(()), |select| select(run, &mut selected))?;
    let mut selected = selected.into_iter();
    run.for_each(|heaps, value| {
        while ends.get(part).is_some_and(|&end| end <= rank) {
            part += 1;
        }
        if let (Some(true), Some(tally)) = (selected.next(), tallies.get_mut(part)) {
            tally.add_position(run, heaps, value);
        }
        rank += 1;
    });
    ControlFlow::Continue(())
}
