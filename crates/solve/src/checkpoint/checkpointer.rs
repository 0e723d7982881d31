//! What the driver of a search sees of checkpoints, whether or not the job keeps any.

use std::io;

use super::Journal;
use crate::{SolveError, sweep::Sweep};

/// A job's journal, if it has one, with the means to ask the job for its results so far.
pub(crate) struct Checkpointer<'a> {
    journal: Option<&'a mut Journal>,
    results: &'a dyn Fn() -> io::Result<String>,
}

impl<'a> Checkpointer<'a> {
    pub(crate) fn new(
        journal: Option<&'a mut Journal>,
        results: &'a dyn Fn() -> io::Result<String>,
    ) -> Self {
        Self { journal, results }
    }

    /// For a job that keeps no checkpoints.
    pub(crate) fn unsaved() -> Self {
        Self { journal: None, results: &|| Ok(String::new()) }
    }

    pub(crate) fn saves(&self) -> bool {
        self.journal.is_some()
    }

    pub(crate) fn is_due(&self) -> bool {
        self.journal.as_ref().is_some_and(|journal| journal.is_due())
    }

    /// Gives a new sweep the saved state, if there is one, and returns the positions done.
    pub(crate) fn restore(&mut self, sweep: Option<&mut dyn Sweep>) -> Result<u64, SolveError> {
        let Some(journal) = &mut self.journal else { return Ok(0) };
        if let (Some(mut state), Some(sweep)) = (journal.take_state(), sweep) {
            sweep.read_state(&mut state.input)?;
        }
        Ok(journal.done())
    }

    /// Writes a checkpoint at which `done` positions have been handed out.
    pub(crate) fn save(&mut self, done: u64, sweep: Option<&dyn Sweep>) -> Result<(), SolveError> {
        let Some(journal) = &mut self.journal else { return Ok(()) };
        journal.write(done, (self.results)()?, sweep)
    }
}
