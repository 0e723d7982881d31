//! When the next checkpoint is due.

use std::time::{Duration, Instant};

/// The time so far, divided by this, is the gap between checkpoints, within the two bounds.
const GAPS_IN_TIME_SO_FAR: u32 = 20;
const LEAST_GAP: Duration = Duration::from_millis(500);
const GREATEST_GAP: Duration = Duration::from_secs(600);

/// Whatever the bounds, work goes on for this many times as long as the last write took.
const WORK_PER_WRITE: u32 = 15;

pub(super) struct Pace {
    started: Instant,
    next_due: Instant,
}

impl Pace {
    pub(super) fn start() -> Self {
        let started = Instant::now();
        Self { started, next_due: started + LEAST_GAP }
    }

    pub(super) fn is_due(&self) -> bool {
        Instant::now() >= self.next_due
    }

    /// Notes that a checkpoint has just been written, and how long that took.
    pub(super) fn written_in(&mut self, time: Duration) {
        let gap = (self.started.elapsed() / GAPS_IN_TIME_SO_FAR).clamp(LEAST_GAP, GREATEST_GAP);
        self.next_due = Instant::now() + gap.max(WORK_PER_WRITE * time);
    }
}
