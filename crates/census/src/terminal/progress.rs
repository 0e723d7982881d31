//! The progress bar, which is drawn only on a terminal, and the lines that take its place in a log.
//!
//! The work only stores its figures. Another thread draws them, so that the clock runs on through a
//! phase that has none to give.

use std::{
    io::{self, IsTerminal},
    sync::{
        Mutex, MutexGuard, PoisonError,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::{Duration, Instant},
};

use indicatif::{ProgressBar, ProgressFinish, ProgressStyle};

/// The bar appears once nothing has been printed for this long.
const DELAY: Duration = Duration::from_millis(200);

/// A log gets a line after this long, and then whenever the time has grown by a tenth, if that is longer.
const LOG_GAP: Duration = Duration::from_secs(5);

const WITH_TOTAL: &str = "{wide_bar} {percent:>3}%  {elapsed} gone, {eta} left";
const WITHOUT_TOTAL: &str = "{spinner} {elapsed} gone";

pub(crate) struct Progress {
    start: Instant,
    done: AtomicU64,
    total: AtomicU64,
    screen: Mutex<Screen>,
    /// If there is a log, the time so far at which its next line is due.
    next_line: Mutex<Option<Duration>>,
}

struct Screen {
    /// The bar, while it is shown.
    bar: Option<ProgressBar>,
    /// When something was last printed, or `None` while a bar would be in the way.
    quiet_since: Option<Instant>,
}

impl Progress {
    pub(crate) fn new() -> Self {
        let start = Instant::now();
        let screen = Screen { bar: None, quiet_since: io::stderr().is_terminal().then_some(start) };
        Self {
            start,
            done: 0.into(),
            total: 0.into(),
            screen: screen.into(),
            next_line: None.into(),
        }
    }

    /// Gives lines in place of a bar. What `mpirun` passes on is no terminal, and often a job's log.
    pub(crate) fn log(&self) {
        self.hide();
        *self.next_line.lock().unwrap_or_else(PoisonError::into_inner) = Some(LOG_GAP);
    }

    /// A line for the log, if one is due.
    pub(crate) fn line_for_log(&self) -> Option<String> {
        let mut next_line = self.next_line.lock().unwrap_or_else(PoisonError::into_inner);
        let elapsed = self.start.elapsed();
        next_line.filter(|&due| due <= elapsed)?;
        *next_line = Some(elapsed + LOG_GAP.max(elapsed / 10));
        let percent =
            100.0 * self.done.load(Relaxed) as f64 / self.total.load(Relaxed).max(1) as f64;
        let time = humantime::format_duration(Duration::from_secs(elapsed.as_secs()));
        Some(format!("progress: {percent:.1}% after {time}"))
    }

    pub(crate) fn set(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    /// Draws the latest figures.
    pub(crate) fn draw(&self) {
        // A thread that holds the screen may be blocked in a write.
        let Ok(mut screen) = self.screen.try_lock() else { return };
        if screen.quiet_since.is_none_or(|since| since.elapsed() < DELAY) {
            return;
        }
        let done = self.done.load(Relaxed);
        let total = Some(self.total.load(Relaxed)).filter(|&total| done < total);
        screen.bar.take_if(|bar| bar.length() != total || bar.position() > done);
        let bar = screen.bar.get_or_insert_with(|| {
            let template = if total.is_some() { WITH_TOTAL } else { WITHOUT_TOTAL };
            let bar = total.map_or_else(ProgressBar::no_length, ProgressBar::new);
            bar.with_style(ProgressStyle::with_template(template).expect("the template is valid"))
                .with_finish(ProgressFinish::AndClear)
                .with_elapsed(self.start.elapsed())
                .with_position(total.map_or(0, |_| done))
        });
        bar.set_position(total.map_or(0, |_| done));
        bar.tick();
    }

    /// Takes the bar off the screen while `print` runs.
    pub(crate) fn hidden_for<T>(&self, print: impl FnOnce() -> T) -> T {
        let mut screen = self.screen();
        screen.bar = None;
        let result = print();
        screen.quiet_since = screen.quiet_since.map(|_| Instant::now());
        result
    }

    /// Takes the bar off the screen for good.
    pub(crate) fn hide(&self) {
        *self.screen() = Screen { bar: None, quiet_since: None };
    }

    fn screen(&self) -> MutexGuard<'_, Screen> {
        self.screen.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
