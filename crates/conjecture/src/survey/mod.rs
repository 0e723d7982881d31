//! Streams a solved board past functions, a chunk at a time.

mod grace;
mod progress;
mod room;
mod sieve;
mod walk;

use std::{
    ops::ControlFlow,
    sync::{Mutex, MutexGuard, PoisonError},
};

use moore_rules::{Heap, Limits, Stop};
use moore_solve::{Run, Search, SolveError, Tally};
use rayon::prelude::*;

use self::{
    grace::Grace,
    progress::Progress,
    room::Room,
    walk::{Stretch, WORD, Walker},
};
use crate::{
    ConjectureError, Function,
    chunk::{Chunk, for_each_wanted},
    function::Reader,
};

/// A board of a game, or the part of it that meets a condition, against which guesses are tested.
///
/// If a formula fails, the error names the first position in rank order at which it does.
/// The [limits](Search::limits) of the search hold for the whole survey, formulas and results included.
#[derive(Debug)]
pub struct Survey<'a> {
    pub(crate) search: Search<'a>,
    condition: Option<&'a Function<'a>>,
}

type Result<T> = std::result::Result<T, ConjectureError>;

impl<'a> Survey<'a> {
    /// A survey of the whole board of `search`, in its measure.
    pub fn new(search: Search<'a>) -> Self {
        Self { search, condition: None }
    }

    /// Leaves out the positions at which `condition` is false. Nothing else is evaluated at them.
    #[must_use]
    pub fn only_where(self, condition: &'a Function<'a>) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// Calls `visit` with the heaps and the value of each position, in rank order, until it says `Break`.
    pub fn in_rank_order(
        &self,
        mut visit: impl FnMut(&[Heap], u64) -> ControlFlow<()>,
    ) -> Result<()> {
        let room = self.room(None, 1)?;
        // A kernel that works out of order solves a long stretch before any of it is read.
        let progress = match self.condition {
            Some(_) => self.progress().of_readers_only(),
            None => self.progress(),
        };
        let mut walker = Walker::new(self.condition, None, &progress, room.reader);
        let mut outcome = Ok(());
        let streamed = self.engine(&room, &progress).in_rank_order(|run| {
            let mut flow = ControlFlow::Continue(());
            outcome =
                walker.for_each_chunk(&Stretch::Solved(run), self.search.measure(), |chunk| {
                    for_each_wanted(chunk.start, chunk.included, |at, heaps| {
                        if flow.is_continue() {
                            flow = visit(heaps, chunk.value(at));
                        }
                    });
                    Ok(())
                });
            if outcome.is_ok() { flow } else { ControlFlow::Break(()) }
        });
        outcome.and(streamed.map_err(Into::into)).map_err(|error| self.explained(error))
    }

    /// Counts the surveyed positions, as [`Search::tally_each`] does.
    pub fn tally_each(&self, maxes: &[Heap], tuples: bool) -> Result<Vec<Tally>> {
        let Some(condition) = self.condition else {
            let tallies = self.search.tally_each(maxes, tuples, None);
            return tallies.map_err(|error| self.explained(error.into()));
        };
        let room = self.room(None, rayon::current_num_threads())?;
        let grace = Grace::new(room.reader, condition);
        let reader =
            if self.search.keeps_checkpoints() { grace.over(room.reader) } else { room.reader };
        let progress = Progress::new(self.search.limits(), self.search.board().positions())
            .stopping_by(reader);
        let idle = Mutex::new(Vec::new());
        let failures = Mutex::new(Vec::new());
        let select = |run: &Run<'_>, selected: &mut [u64]| {
            let reused = lock(&idle).pop();
            let mut walker =
                reused.unwrap_or_else(|| Walker::new(self.condition, None, &progress, reader));
            let walked = walker.walk(run.cursor(), run.positions(), |first, _, included| {
                let words = included.words();
                selected[first / WORD..][..words.len()].copy_from_slice(words);
                Ok(())
            });
            if let Err(failure) = walked {
                lock(&failures).push(failure);
                return ControlFlow::Break(());
            }
            lock(&idle).push(walker);
            ControlFlow::Continue(())
        };
        let tallies = self.engine(&room, &progress).tally_each(maxes, tuples, Some(&select));
        lock(&idle).clear();
        match (tallies, gravest(lock(&failures).drain(..))) {
            (Err(SolveError::Cancelled | SolveError::Time), Some(met)) => {
                Err(self.first_failure(None, met, &room))
            }
            (tallies, _) => tallies.map_err(|error| self.explained(error.into())),
        }
    }

    /// Shows every chunk to `visit`, with one of several states, a reader of `function`, and the
    /// limits that all states share. Returns the states.
    pub(crate) fn scan<A: Send + Default>(
        &self,
        function: &Function<'_>,
        visit: impl Fn(&mut A, &mut Reader<'_>, &Chunk<'_>, &Limits<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<A>> {
        let room = self.room(Some(function), rayon::current_num_threads())?;
        let progress = self.progress();
        let failures = Mutex::new(Vec::new());
        let start = || {
            let walker = Walker::new(self.condition, Some(function), &progress, room.reader);
            (A::default(), function.reader(room.reader), walker)
        };
        let scans =
            fold(&self.engine(&room, &progress), start, |(state, reader, walker), stretch| {
                let walked = walker.for_each_chunk(stretch, self.search.measure(), |chunk| {
                    visit(state, reader, chunk, &room.results)
                });
                let Err(failure) = walked else { return ControlFlow::Continue(()) };
                lock(&failures).push(failure);
                ControlFlow::Break(())
            });
        let met = gravest(lock(&failures).drain(..));
        if let Some(met) = met {
            drop(scans);
            return Err(self.first_failure(Some(function), met, &room));
        }
        let scans = scans.map_err(|error| self.explained(error.into()))?;
        Ok(scans.into_iter().map(|(state, ..)| state).collect())
    }

    /// Checks that the condition and `function` suit the board, and divides the memory.
    fn room(&self, function: Option<&Function<'_>>, threads: usize) -> Result<Room<'a>> {
        let mut functions = Vec::new();
        functions.extend(function);
        functions.extend(self.condition);
        functions.iter().try_for_each(|function| function.check_covers(self.search.board()))?;
        Room::new(&self.search, &functions, threads).map_err(|error| self.explained(error))
    }

    fn progress(&self) -> Progress<'a> {
        Progress::new(self.search.limits(), self.search.board().positions())
    }

    fn engine<'m>(&'m self, room: &Room<'m>, progress: &'m Progress<'m>) -> Search<'m> {
        self.search.clone().with_limits(room.engine.with_observer(progress))
    }

    fn explained(&self, error: ConjectureError) -> ConjectureError {
        error.under(&self.search.limits())
    }

    /// Which failure the threads meet first is a matter of chance, so look again, in order. If the
    /// time or the memory runs out meanwhile, the one that was met will do.
    fn first_failure(
        &self,
        function: Option<&Function<'_>>,
        met: ConjectureError,
        room: &Room<'_>,
    ) -> ConjectureError {
        let board = self.search.board();
        // Other ranks would wait for this, and their board is too large to walk.
        if self.search.has_team() {
            return met;
        }
        let (ConjectureError::Formula(_), Some(cursor)) = (&met, board.cursor(0)) else {
            return met;
        };
        let progress = self.progress();
        let mut walker = Walker::new(self.condition, function, &progress, room.reader);
        let mut reader = function.map(|function| function.reader(room.reader));
        let positions = usize::try_from(board.positions()).unwrap_or(usize::MAX);
        let walked = walker.walk(cursor, positions, |_, start, included| {
            reader.iter_mut().try_for_each(|reader| reader.keys(start, included, |_, _| {}))
        });
        match walked {
            Err(first) if matches!(first.stop(), None | Some(Stop::Cancelled)) => first,
            _ => met,
        }
    }
}

/// As [`Search::fold`], but values that are given are not asked for until they are needed.
fn fold<A: Send>(
    search: &Search<'_>,
    start: impl Fn() -> A + Sync,
    visit: impl Fn(&mut A, &Stretch<'_>) -> ControlFlow<()> + Sync,
) -> std::result::Result<Vec<A>, SolveError> {
    const STRETCH: u32 = 1 << 18;
    let Some(values) = search.given_values() else {
        return search.fold(start, |state, run| visit(state, &Stretch::Solved(run)));
    };
    let board = search.board();
    let idle = Mutex::new(Vec::new());
    let _ = (0..board.positions().div_ceil(STRETCH.into())).into_par_iter().try_for_each(|at| {
        let first_rank = at * u64::from(STRETCH);
        let len =
            u32::try_from(board.positions() - first_rank).unwrap_or(STRETCH).min(STRETCH) as usize;
        let reused = lock(&idle).pop();
        let mut state = reused.unwrap_or_else(&start);
        let start = board.cursor(first_rank).expect("a stretch lies on its board");
        let flow = visit(&mut state, &Stretch::Given { start, first_rank, len, values });
        lock(&idle).push(state);
        flow
    });
    Ok(idle.into_inner().unwrap_or_else(PoisonError::into_inner))
}

/// Of the threads' failures, a cancellation, or else one that is no matter of limits.
fn gravest(failures: impl Iterator<Item = ConjectureError>) -> Option<ConjectureError> {
    failures
        .max_by_key(|failure| (failure.stop() == Some(Stop::Cancelled), failure.stop().is_none()))
}

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
