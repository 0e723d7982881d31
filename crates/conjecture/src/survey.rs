//! Streams a solved board past functions, a chunk at a time.

use std::{
    ops::ControlFlow,
    sync::{Mutex, PoisonError},
};

use moore_rules::{Cursor, Heap};
use moore_solve::{Run, Search, SolveError, Tally};

use crate::{ConjectureError, Function, function::Reader};

/// Few enough positions that their numbers stay in the nearest cache.
const CHUNK: usize = 512;

/// A board of a game, or the part of it that meets a condition, against which guesses are tested.
///
/// If a formula fails, the error names the first position in rank order at which it does.
#[derive(Debug)]
pub struct Survey<'a> {
    pub(crate) search: Search<'a>,
    condition: Option<&'a Function<'a>>,
}

/// Consecutive positions with their true values.
pub(crate) struct Chunk<'a> {
    pub start: &'a Cursor<'a>,
    pub values: &'a [u64],
    /// Which positions meet the survey's condition.
    pub included: &'a [bool],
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
        self.check_covers(None)?;
        let (mut condition, mut outcome) = (self.condition.map(Function::reader), Ok(()));
        self.search.in_rank_order(|run| {
            let mut flow = ControlFlow::Continue(());
            outcome = for_each_chunk(run, &mut condition, |chunk| {
                for_each_wanted(chunk.start, chunk.included, |at, heaps| {
                    if flow.is_continue() {
                        flow = visit(heaps, chunk.values[at]);
                    }
                });
                Ok(())
            });
            if outcome.is_ok() { flow } else { ControlFlow::Break(()) }
        })?;
        outcome
    }

    /// Counts the surveyed positions, as [`Search::tally_each`] does.
    pub fn tally_each(&self, maxes: &[Heap], tuples: bool) -> Result<Vec<Tally>> {
        self.check_covers(None)?;
        let Some(condition) = self.condition else {
            return Ok(self.search.tally_each(maxes, tuples, None)?);
        };
        let shared = Mutex::new((Vec::new(), None));
        let lock = || shared.lock().unwrap_or_else(PoisonError::into_inner);
        let select = |run: &Run<'_>, selected: &mut [bool]| {
            let idle = lock().0.pop();
            let (mut reader, mut cursor) =
                (idle.unwrap_or_else(|| condition.reader()), run.cursor());
            for selected in selected.chunks_mut(CHUNK) {
                if let Err(failure) = reader.filter(&cursor, selected) {
                    lock().1 = Some(failure);
                    return ControlFlow::Break(());
                }
                cursor.advance(CHUNK as u64);
            }
            lock().0.push(reader);
            ControlFlow::Continue(())
        };
        let tallies = self.search.tally_each(maxes, tuples, Some(&select));
        match (tallies, lock().1.take()) {
            (Err(SolveError::Cancelled), Some(failure)) => Err(self.first_failure(None, failure)),
            (tallies, _) => Ok(tallies?),
        }
    }

    /// Shows every chunk to `visit`, with one of several states and a reader of `function`, and
    /// returns the states.
    pub(crate) fn scan<A: Send + Default>(
        &self,
        function: &Function<'_>,
        visit: impl Fn(&mut A, &mut Reader<'_>, &Chunk<'_>) -> Result<()> + Sync,
    ) -> Result<Vec<A>> {
        self.check_covers(Some(function))?;
        let scans = self.search.fold(
            || (A::default(), function.reader(), self.condition.map(Function::reader), None),
            |(state, reader, condition, failure), run| {
                let Err(error) =
                    for_each_chunk(run, condition, |chunk| visit(state, reader, chunk))
                else {
                    return ControlFlow::Continue(());
                };
                *failure = Some(error);
                ControlFlow::Break(())
            },
        )?;
        let states = scans.into_iter().map(|(state, .., failure)| failure.map_or(Ok(state), Err));
        states.collect::<Result<_>>().map_err(|failure| self.first_failure(Some(function), failure))
    }

    fn check_covers(&self, function: Option<&Function<'_>>) -> Result<()> {
        function.iter().try_for_each(|function| function.check_covers(self.search.board()))?;
        self.condition.iter().try_for_each(|condition| condition.check_covers(self.search.board()))
    }

    /// Which failure the threads meet first is a matter of chance, so look again, in order.
    fn first_failure(
        &self,
        function: Option<&Function<'_>>,
        met: ConjectureError,
    ) -> ConjectureError {
        let (ConjectureError::Formula(_), Some(mut cursor)) = (&met, self.search.board().cursor(0))
        else {
            return met;
        };
        let (mut condition, mut reader) =
            (self.condition.map(Function::reader), function.map(Function::reader));
        let mut left = self.search.board().positions();
        let mut look = || -> Result<()> {
            while left > 0 {
                let mut included =
                    vec![true; usize::try_from(left).map_or(CHUNK, |left| left.min(CHUNK))];
                condition
                    .iter_mut()
                    .try_for_each(|condition| condition.filter(&cursor, &mut included))?;
                reader
                    .iter_mut()
                    .try_for_each(|reader| reader.keys(&cursor, &included, |_, _| {}))?;
                left -= included.len() as u64;
                cursor.advance(CHUNK as u64);
            }
            Ok(())
        };
        look().err().unwrap_or(met)
    }
}

fn for_each_chunk(
    run: &Run<'_>,
    condition: &mut Option<Reader<'_>>,
    mut visit: impl FnMut(&Chunk<'_>) -> Result<()>,
) -> Result<()> {
    let (mut cursor, mut values, mut included) = (run.cursor(), [0; CHUNK], [true; CHUNK]);
    for first in (0..run.positions()).step_by(CHUNK) {
        let len = CHUNK.min(run.positions() - first);
        if let Some(condition) = condition {
            included.fill(true);
            condition.filter(&cursor, &mut included[..len])?;
        }
        if included[..len].contains(&true) {
            run.copy_values(first, &mut values[..len]);
            visit(&Chunk { start: &cursor, values: &values[..len], included: &included[..len] })?;
        }
        cursor.advance(len as u64);
    }
    Ok(())
}

/// Calls `visit` with the place and the heaps of each wanted position from `start` onwards.
#[inline]
pub(crate) fn for_each_wanted(
    start: &Cursor<'_>,
    wanted: &[bool],
    mut visit: impl FnMut(usize, &[Heap]),
) {
    let mut cursor = start.clone();
    for (at, &wanted) in wanted.iter().enumerate() {
        if wanted {
            visit(at, cursor.heaps());
        }
        cursor.advance(1);
    }
}
