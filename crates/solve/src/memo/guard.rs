//! Holds a memo to its memory, and lets it be cancelled.

use moore_rules::{Observer, Silent};

use super::known::{BYTES_PER_WORD, Known};
use crate::{DEFAULT_MEMORY_LIMIT, SolveError};

/// How many options are looked at between two questions to the observer.
const OPTIONS_PER_REPORT: u32 = 1 << 16;

pub(super) struct Guard<'a> {
    pub memory_limit: u64,
    pub observer: &'a dyn Observer,
    until_report: u32,
}

impl Default for Guard<'_> {
    fn default() -> Self {
        Self {
            memory_limit: DEFAULT_MEMORY_LIMIT,
            observer: &Silent,
            until_report: OPTIONS_PER_REPORT,
        }
    }
}

impl Guard<'_> {
    /// Counts an option, and says whether [`Guard::check_all`] must pass before it is put in one of the `lists`.
    #[inline]
    pub(super) fn is_due(&mut self, lists: [&Vec<u64>; 2]) -> bool {
        self.until_report -= 1;
        self.until_report == 0 || lists.iter().any(|list| list.len() == list.capacity())
    }

    /// Fails unless there is room for one more value, and for the `lists` to double.
    #[inline]
    pub(super) fn check_memory(
        &self,
        known: &Known,
        lists: [&Vec<u64>; 2],
    ) -> Result<(), SolveError> {
        let listed = (lists[0].capacity() + lists[1].capacity()) as u64;
        let needed = (known.words() + 1) * BYTES_PER_WORD + 16 * listed;
        if needed > self.memory_limit {
            return Err(SolveError::Memory { needed, limit: self.memory_limit, largest_max: None });
        }
        Ok(())
    }

    #[cold]
    pub(super) fn check_all(
        &mut self,
        known: &Known,
        lists: [&Vec<u64>; 2],
    ) -> Result<(), SolveError> {
        self.check_memory(known, lists)?;
        if self.until_report > 0 {
            return Ok(());
        }
        self.until_report = OPTIONS_PER_REPORT;
        if self.observer.cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
    }
}
