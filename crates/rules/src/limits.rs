//! What a piece of work may spend. Every phase of every job is held to one [`Limits`].

use std::{
    fmt,
    time::{Duration, Instant},
};

use bytesize::ByteSize;

use crate::{Observer, Silent};

/// The observer is told beforehand only of a search that should take this long.
const LONG_SEARCH: Duration = Duration::from_secs(60);

/// Why work ended before it was done.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum Stop {
    /// The observer cancelled it.
    #[error("the work was cancelled")]
    Cancelled,
    /// The time is up.
    #[error("the time ran out")]
    Time,
    /// A [`Meter`](crate::Meter) has counted more steps than it allows.
    #[error("the allowance of steps is spent")]
    Steps,
    /// It needs more memory than is left.
    #[error(
        "this would need about {} of memory, and the limit is {}",
        ByteSize(*needed),
        ByteSize(*limit)
    )]
    #[non_exhaustive]
    Memory {
        /// The bytes needed, with those that are held already.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
    },
}

/// The memory and the time that work may spend, and who watches it.
///
/// A phase calls [`Limits::check`] every few milliseconds, and [`Limits::holding`] before it
/// allocates. It hands the limits that are left to the phases that run while it keeps its memory.
/// A [`Meter`](crate::Meter) does the counting for work that has many small steps.
///
/// ```
/// use moore_rules::{Limits, Stop};
///
/// let left = Limits::default().with_memory(1000).holding(600)?;
/// assert_eq!(left.memory(), 400);
/// assert!(matches!(left.holding(500), Err(Stop::Memory { needed: 1100, limit: 1000, .. })));
/// # Ok::<(), Stop>(())
/// ```
#[derive(Clone, Copy)]
pub struct Limits<'a> {
    memory: u64,
    /// The part of `memory` that callers keep. It is never more.
    held: u64,
    deadline: Option<Instant>,
    observer: &'a dyn Observer,
}

impl Default for Limits<'_> {
    /// 4 GiB, and no limit of time.
    fn default() -> Self {
        Self { memory: 4 << 30, held: 0, deadline: None, observer: &Silent }
    }
}

impl<'a> Limits<'a> {
    /// Sets the memory limit, in bytes. None of it is held.
    #[must_use]
    pub fn with_memory(self, bytes: u64) -> Self {
        Self { memory: bytes, held: 0, ..self }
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

    /// The bytes that are left.
    pub fn memory(&self) -> u64 {
        self.memory - self.held
    }

    /// The bytes that are held already. With [`Limits::memory`] they make the whole limit.
    pub fn held(&self) -> u64 {
        self.held
    }

    /// The time that is left, if it is limited.
    pub fn time_left(&self) -> Option<Duration> {
        self.deadline.map(|deadline| deadline.saturating_duration_since(Instant::now()))
    }

    /// The limits that are left while `bytes` more are kept, if those fit.
    #[inline]
    pub fn holding(self, bytes: u64) -> Result<Self, Stop> {
        let needed = self.held.saturating_add(bytes);
        if needed > self.memory {
            return Err(Stop::Memory { needed, limit: self.memory });
        }
        Ok(Self { held: needed, ..self })
    }

    /// The limits of one of `parts` pieces of work that run at the same time.
    #[must_use]
    pub fn shared_among(self, parts: usize) -> Self {
        let share = self.memory() / parts.max(1) as u64;
        Self { held: self.memory - share, ..self }
    }

    /// Fails once the work is cancelled or the time is up.
    pub fn check(&self) -> Result<(), Stop> {
        if self.observer.cancelled() {
            Err(Stop::Cancelled)
        } else if self.time_left().is_some_and(|left| left.is_zero()) {
            Err(Stop::Time)
        } else {
            Ok(())
        }
    }
}

/// Limits can watch other work too, and cancel it when the time is up.
impl Observer for Limits<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.observer.progress(done, total);
    }

    fn resumed(&self, done: u64, total: u64) {
        self.observer.resumed(done, total);
    }

    fn planned(&self, plan: &dyn fmt::Display) {
        self.observer.planned(plan);
    }

    fn expects(&self, time: Duration) {
        if time >= LONG_SEARCH {
            self.observer.expects(time);
        }
    }

    fn cancelled(&self) -> bool {
        self.check().is_err()
    }
}

impl fmt::Debug for Limits<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Limits({} bytes, {:?} left)", self.memory(), self.time_left())
    }
}
