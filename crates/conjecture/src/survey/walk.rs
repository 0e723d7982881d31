//! One thread's walk over runs of a board.

use moore_rules::{Cursor, Limits};
use moore_solve::Run;

use super::progress::Progress;
use crate::{
    ConjectureError, Function,
    chunk::{CHUNK, Chunk},
    function::Reader,
};

/// The chunk of the slowest formulas.
const SHORT_CHUNK: usize = 32;

/// Progress is reported once in about this many operations of a circuit.
const OPERATIONS_PER_REPORT: usize = 1 << 22;

/// Cuts runs into chunks, applies the survey's condition, and reports progress.
pub(super) struct Walker<'a> {
    condition: Option<Reader<'a>>,
    progress: &'a Progress<'a>,
    positions_per_report: usize,
    unreported: usize,
}

impl<'a> Walker<'a> {
    /// `function` is what the caller will evaluate on each chunk.
    pub(super) fn new(
        condition: Option<&'a Function<'a>>,
        function: Option<&Function<'_>>,
        progress: &'a Progress<'a>,
        limits: Limits<'a>,
    ) -> Self {
        let cost = |function: Option<&Function<'_>>| function.map_or(1, Function::operations);
        let operations = cost(condition).saturating_add(cost(function));
        Self {
            condition: condition.map(|condition| condition.reader(limits)),
            progress,
            positions_per_report: (OPERATIONS_PER_REPORT / operations).max(SHORT_CHUNK),
            unreported: 0,
        }
    }

    /// Calls `visit` for each chunk of the `positions` from `cursor` on, with its place among them,
    /// its start, and which of its positions meet the condition.
    #[inline]
    pub(super) fn walk(
        &mut self,
        mut cursor: Cursor<'_>,
        positions: usize,
        mut visit: impl FnMut(usize, &Cursor<'_>, &[bool]) -> Result<(), ConjectureError>,
    ) -> Result<(), ConjectureError> {
        let chunk = self.positions_per_report.min(CHUNK);
        let mut included = [true; CHUNK];
        for first in (0..positions).step_by(chunk) {
            let included = &mut included[..chunk.min(positions - first)];
            if let Some(condition) = &mut self.condition {
                included.fill(true);
                condition.filter(&cursor, included)?;
            }
            visit(first, &cursor, included)?;
            cursor.advance(included.len() as u64);
            self.unreported += included.len();
            if self.unreported >= self.positions_per_report {
                self.progress.advance(std::mem::take(&mut self.unreported) as u64)?;
            }
        }
        Ok(())
    }

    /// Visits each chunk of `run` in which some position meets the condition.
    pub(super) fn for_each_chunk(
        &mut self,
        run: &Run<'_>,
        mut visit: impl FnMut(&Chunk<'_>) -> Result<(), ConjectureError>,
    ) -> Result<(), ConjectureError> {
        let mut values = [0; CHUNK];
        self.walk(run.cursor(), run.positions(), |first, start, included| {
            if !included.contains(&true) {
                return Ok(());
            }
            let values = &mut values[..included.len()];
            run.copy_values(first, values);
            visit(&Chunk { start, values, included })
        })
    }
}
