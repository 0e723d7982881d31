use std::{
    fmt,
    time::{Duration, Instant},
};

use moore_rules::{Observer, Silent};

pub(crate) const STOPPED: &str = "the time ran out, or the attempt was cancelled";

/// What an attempt at a proof may spend. Past a limit the verdict is undecided.
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    memory: u64,
    deadline: Option<Instant>,
    observer: &'a dyn Observer,
}

impl Default for Limits<'_> {
    /// 4 GiB, and no limit of time.
    fn default() -> Self {
        Self { memory: 4 << 30, deadline: None, observer: &Silent }
    }
}

impl<'a> Limits<'a> {
    /// Sets the memory limit, in bytes.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, ..self }
    }

    /// Allows this much time, counted from now.
    #[must_use]
    pub fn with_time(self, time: Duration) -> Self {
        Self { deadline: Instant::now().checked_add(time), ..self }
    }

    /// Sets who is told of progress, and may cancel.
    #[must_use]
    pub fn with_observer(self, observer: &'a dyn Observer) -> Self {
        Self { observer, ..self }
    }

    /// The memory limit, in bytes.
    pub fn memory(&self) -> u64 {
        self.memory
    }

    pub(crate) fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// Fails, with the reason, once the time is up.
    pub(crate) fn go_on(&self) -> Result<(), String> {
        if self.cancelled() { Err(STOPPED.to_owned()) } else { Ok(()) }
    }
}

/// Limits can watch other work too, and cancel it when the time is up.
impl Observer for Limits<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.observer.progress(done, total);
    }

    fn cancelled(&self) -> bool {
        self.time_left().is_some_and(|left| left.is_zero()) || self.observer.cancelled()
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Limits({} bytes, {:?} left)", self.memory, self.time_left())
    }
}
