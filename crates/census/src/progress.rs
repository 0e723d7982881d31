//! The progress bar. It is drawn on standard error, and only if that is a terminal.

use std::time::{Duration, Instant};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};
use moore_rules::Observer;

/// Quicker commands show no bar.
const DELAY: Duration = Duration::from_millis(200);

pub(crate) struct Progress {
    bar: ProgressBar,
    start: Instant,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let style =
            ProgressStyle::with_template("{wide_bar} {percent:>3}%  {elapsed} gone, {eta} left")
                .expect("the template is valid");
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        Self { bar, start: Instant::now() }
    }

    /// Takes the bar off the screen, before something is printed.
    pub(crate) fn clear(&self) {
        if self.bar.length().is_some() && !self.bar.is_finished() {
            self.bar.finish_and_clear();
        }
    }
}

impl Observer for Progress {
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
