//! Watches a running command, for its user: shows its progress, and cancels it on a signal.

use std::{
    io::{self, Write},
    sync::mpsc::{self, RecvTimeoutError},
    thread,
    time::Duration,
};

use moore_rules::Observer;

use crate::{progress::Progress, signals::Signals};

/// How often the bar is drawn, and signals are looked at.
const TICK: Duration = Duration::from_millis(50);

/// The watching thread only draws.
const STACK: usize = 256 << 10;

pub(crate) struct Watch {
    pub progress: Progress,
    pub signals: Signals,
}

impl Watch {
    pub(crate) fn new() -> io::Result<Self> {
        Ok(Self { progress: Progress::new(), signals: Signals::catch()? })
    }

    /// Runs `work`, and watches it from another thread.
    pub(crate) fn over<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        let result = thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.progress.draw();
                    if self.signals.is_overdue() {
                        self.signals.end_process();
                    }
                }
            })?;
            Ok(work())
        });
        self.progress.hide();
        result
    }
}

impl Observer for Watch {
    fn progress(&self, done: u64, total: u64) {
        self.progress.set(done, total);
    }

    fn resumed(&self, done: u64, total: u64) {
        let note = format!("going on from a checkpoint, with {done} of {total} positions done");
        self.progress.hidden_for(|| writeln!(io::stderr(), "note: {note}").ok());
    }

    fn cancelled(&self) -> bool {
        self.signals.is_received()
    }
}
