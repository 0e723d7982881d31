//! Lets a condition finish the engine's step, since only the end of a step can be checkpointed.

use std::{
    sync::OnceLock,
    time::{Duration, Instant},
};

use moore_rules::{Limits, Observer};

use crate::Function;

/// A condition of up to this many operations costs about as much as the engine, and is waited for.
const QUICK_OPERATIONS: usize = 2_000;

/// How long a slower one may go on once it is told to stop.
const GRACE: Duration = Duration::from_millis(500);

/// Passes on progress at once, and a cancellation or the end of the time late.
pub(super) struct Grace<'a> {
    limits: Limits<'a>,
    length: Duration,
    stopped_at: OnceLock<Instant>,
}

impl<'a> Grace<'a> {
    pub(super) fn new(limits: Limits<'a>, condition: &Function<'_>) -> Self {
        let length = if condition.operations() <= QUICK_OPERATIONS { Duration::MAX } else { GRACE };
        Self { limits, length, stopped_at: OnceLock::new() }
    }

    /// The memory of `limits`, under this observer alone.
    pub(super) fn over(&'a self, limits: Limits<'a>) -> Limits<'a> {
        limits.with_time(Duration::MAX).with_observer(self)
    }
}

impl Observer for Grace<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.limits.progress(done, total);
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled() && self.stopped_at.get_or_init(Instant::now).elapsed() > self.length
    }
}
