//! The progress of a survey, and its limits of time, between two steps of the engine.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use moore_rules::{Limits, Observer, Stop};

/// Watches both the engine and the readers. They count the same positions, and whichever is ahead
/// is shown.
pub(super) struct Progress<'a> {
    limits: Limits<'a>,
    /// The limits that stop the readers.
    of_readers: Limits<'a>,
    total: u64,
    /// Whether the engine's count is shown before its end.
    shows_engine: bool,
    read: AtomicU64,
    shown: AtomicU64,
}

impl<'a> Progress<'a> {
    pub(super) fn new(limits: Limits<'a>, total: u64) -> Self {
        Self {
            limits,
            of_readers: limits,
            total,
            shows_engine: true,
            read: AtomicU64::new(0),
            shown: AtomicU64::new(0),
        }
    }

    pub(super) fn stopping_by(self, of_readers: Limits<'a>) -> Self {
        Self { of_readers, ..self }
    }

    /// Shows only what has been read, for an engine that may solve far ahead of its readers.
    pub(super) fn of_readers_only(self) -> Self {
        Self { shows_engine: false, ..self }
    }

    /// Counts positions that have been read, and checks the limits.
    pub(super) fn advance(&self, positions: u64) -> Result<(), Stop> {
        self.show(self.read.fetch_add(positions, Relaxed) + positions, self.total);
        self.of_readers.check()
    }

    fn show(&self, done: u64, total: u64) {
        if self.shown.fetch_max(done, Relaxed) <= done {
            self.limits.progress(done, total);
        }
    }
}

impl Observer for Progress<'_> {
    fn progress(&self, done: u64, total: u64) {
        if self.shows_engine || done == total {
            self.show(done, total);
        }
    }

    fn resumed(&self, done: u64, total: u64) {
        self.read.store(done, Relaxed);
        self.limits.resumed(done, total);
    }

    fn planned(&self, plan: &dyn std::fmt::Display) {
        self.limits.planned(plan);
    }

    fn expects(&self, time: std::time::Duration) {
        self.limits.expects(time);
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled()
    }
}
