//! Watches long work: the progress bar, which is drawn only on a terminal, and Ctrl-C.

use std::{
    io::{self, Write},
    sync::{
        Arc,
        atomic::{AtomicBool, Ordering},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use moore_rules::Observer;
use signal_hook::{
    consts::{SIGINT, SIGTERM},
    flag,
};

/// Quicker commands show no bar.
const DELAY: Duration = Duration::from_millis(200);

pub(crate) struct Progress {
    bar: ProgressBar,
    start: Instant,
    interrupted: Arc<AtomicBool>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} gone, {eta} left")
                .expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, start: Instant::now(), interrupted: Arc::default() }
    }

    /// Makes a first Ctrl-C cancel the work, so that it can tidy up. A second one ends the process.
    pub(crate) fn cancel_on_signals(&self) -> io::Result<()> {
        for signal in [SIGINT, SIGTERM] {
            flag::register_conditional_default(signal, Arc::clone(&self.interrupted))?;
            flag::register(signal, Arc::clone(&self.interrupted))?;
        }
        Ok(())
    }

    /// Takes the bar off the screen, before something is printed.
    pub(crate) fn clear(&self) {
        if self.bar.length().is_some() && !self.bar.is_finished() {
            self.bar.finish_and_clear();
        }
    }
}

impl Observer for Progress {
    fn resumed(&self, done: u64, total: u64) {
        writeln!(
            io::stderr(),
            "note: going on from a checkpoint, with {done} of {total} positions done"
        )
        .ok();
    }

    fn cancelled(&self) -> bool {
        self.interrupted.load(Ordering::Relaxed)
    }

    fn progress(&self, done: u64, total: u64) {
        if self.bar.is_hidden() || self.start.elapsed() < DELAY {
            return;
        }
        if done >= total {
            return self.clear();
        }
        if self.bar.is_finished() || self.bar.length() != Some(total) {
            self.bar.set_length(total);
            self.bar.reset();
        }
        self.bar.set_position(done);
    }
}
