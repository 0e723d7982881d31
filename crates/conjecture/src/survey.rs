//! Streams a solved board past functions, a chunk at a time.

use std::ops::ControlFlow;

use moore_rules::Cursor;
use moore_solve::{Run, Search};

use crate::{ConjectureError, Function, function::Reader};

/// Few enough positions that their numbers stay in the nearest cache.
const CHUNK: usize = 512;

/// A board of a game, or the part of it that meets a condition, against which guesses are tested.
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

/// One thread's part of a survey.
struct Scan<'a, A> {
    state: A,
    condition: Option<Reader<'a>>,
    values: Vec<u64>,
    included: Vec<bool>,
    failure: Option<ConjectureError>,
}

impl<'a> Survey<'a> {
    /// A survey of the whole board of `search`, in its measure.
    pub fn new(search: Search<'a>) -> Self {
        Self { search, condition: None }
    }

    /// Leaves out the positions at which `condition` is false.
    #[must_use]
    pub fn only_where(self, condition: &'a Function<'a>) -> Self {
        Self { condition: Some(condition), ..self }
    }

    /// Shows every chunk to `visit`, with one of several states, and returns the states.
    pub(crate) fn scan<A: Send>(
        &self,
        new_state: impl Fn() -> A + Sync,
        visit: impl Fn(&mut A, &Chunk<'_>) -> Result<(), ConjectureError> + Sync,
    ) -> Result<Vec<A>, ConjectureError> {
        let scans = self.search.fold(
            || self.new_scan(new_state()),
            |scan, run| {
                scan.run(run, &mut |state, chunk| visit(state, chunk).map(ControlFlow::Continue))
            },
        )?;
        scans.into_iter().map(Scan::finish).collect()
    }

    fn new_scan<A>(&self, state: A) -> Scan<'_, A> {
        let condition = self.condition.map(Function::reader);
        Scan { state, condition, values: Vec::new(), included: Vec::new(), failure: None }
    }
}

type Visit<'v, A> = dyn FnMut(&mut A, &Chunk<'_>) -> Result<ControlFlow<()>, ConjectureError> + 'v;

impl<A> Scan<'_, A> {
    fn run(&mut self, run: &Run<'_>, visit: &mut Visit<'_, A>) -> ControlFlow<()> {
        let mut cursor = run.cursor();
        for first in (0..run.positions()).step_by(CHUNK) {
            let len = CHUNK.min(run.positions() - first);
            self.values.resize(len, 0);
            run.copy_values(first, &mut self.values);
            self.chunk(&cursor, visit).unwrap_or_else(|failure| {
                self.failure = Some(failure);
                ControlFlow::Break(())
            })?;
            cursor.advance(len as u64);
        }
        ControlFlow::Continue(())
    }

    fn chunk(
        &mut self,
        start: &Cursor<'_>,
        visit: &mut Visit<'_, A>,
    ) -> Result<ControlFlow<()>, ConjectureError> {
        self.included.clear();
        self.included.resize(self.values.len(), true);
        if let Some(condition) = &mut self.condition {
            let holds = condition.numbers(start, self.values.len())?;
            self.included
                .iter_mut()
                .zip(holds)
                .for_each(|(included, &holds)| *included = holds != 0);
        }
        if !self.included.contains(&true) {
            return Ok(ControlFlow::Continue(()));
        }
        visit(&mut self.state, &Chunk { start, values: &self.values, included: &self.included })
    }

    fn finish(self) -> Result<A, ConjectureError> {
        self.failure.map_or(Ok(self.state), Err)
    }
}

impl Chunk<'_> {
    /// Calls `visit` with the place in the chunk of each included position that is `wanted`, and a
    /// cursor on it.
    #[inline]
    pub(crate) fn for_each<E>(
        &self,
        wanted: impl Fn(usize) -> bool,
        mut visit: impl FnMut(usize, &Cursor<'_>) -> Result<(), E>,
    ) -> Result<(), E> {
        let (mut cursor, mut reached) = (self.start.clone(), 0);
        for at in (0..self.values.len()).filter(|&at| self.included[at] && wanted(at)) {
            cursor.advance((at - reached) as u64);
            reached = at;
            visit(at, &cursor)?;
        }
        Ok(())
    }
}
