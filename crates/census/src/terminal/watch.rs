//! Watches a running command, for its user: shows its progress and its warnings, and cancels
//! it on a signal.

use std::{
    fmt::Display,
    io::{self, Write},
    sync::{
        Mutex, PoisonError,
        mpsc::{self, RecvTimeoutError},
    },
    thread,
    time::Duration,
};

use moore_nim::Observer;
use moore_report::Note;

use super::{progress::Progress, signals::Signals};

/// How often the bar is drawn, and signals are looked at.
const TICK: Duration = Duration::from_millis(50);

/// The watching thread only draws.
const STACK: usize = 256 << 10;

/// No command has more different warnings worth remembering.
const REMEMBERED_WARNINGS: usize = 64;

pub(crate) struct Watch<'a> {
    pub progress: Progress,
    signals: Signals,
    errors: Mutex<&'a mut (dyn Write + Send)>,
    warned: Mutex<Vec<String>>,
    is_verbose: bool,
}

impl<'a> Watch<'a> {
    pub(crate) fn new(errors: &'a mut (dyn Write + Send), is_verbose: bool) -> io::Result<Self> {
        Ok(Self {
            progress: Progress::new(),
            signals: Signals::catch()?,
            errors: errors.into(),
            warned: Mutex::default(),
            is_verbose,
        })
    }

    /// See [`Signals::wait_for_saving`].
    pub(crate) fn wait_for_saving(&self) {
        self.signals.wait_for_saving();
    }

    /// Prints a line beside the results.
    pub(crate) fn say(&self, line: impl Display) {
        let mut errors = self.errors.lock().unwrap_or_else(PoisonError::into_inner);
        self.progress.hidden_for(|| writeln!(errors, "{line}").ok());
    }

    /// Prints a line that only `--verbose` asks for.
    pub(crate) fn detail(&self, line: impl Display) {
        if self.is_verbose {
            self.say(line);
        }
    }

    /// Prints a warning, unless it has been given already.
    pub(crate) fn warn(&self, warning: impl Display) {
        let line = format!("warning: {warning}");
        let mut warned = self.warned.lock().unwrap_or_else(PoisonError::into_inner);
        if !warned.contains(&line) {
            self.say(&line);
            warned.truncate(REMEMBERED_WARNINGS);
            warned.push(line);
        }
    }

    /// Runs `work`, and watches it from another thread. A signal that came may then end the process.
    pub(crate) fn over<T>(&self, work: impl FnOnce() -> T) -> io::Result<T> {
        let result = thread::scope(|scope| {
            let (_running, ended) = mpsc::channel::<()>();
            thread::Builder::new().stack_size(STACK).spawn_scoped(scope, move || {
                while ended.recv_timeout(TICK) == Err(RecvTimeoutError::Timeout) {
                    self.progress.draw();
                    if let Some(line) = self.progress.line_for_log() {
                        self.say(line);
                    }
                    if self.signals.is_overdue() {
                        self.signals.end_process();
                    }
                }
            })?;
            Ok(work())
        });
        self.progress.hide();
        self.signals.pass_on();
        result
    }
}

impl Observer for Watch<'_> {
    fn progress(&self, done: u64, total: u64) {
        self.progress.set(done, total);
    }

    fn resumed(&self, done: u64, total: u64) {
        self.say(Note::Resumed { done, total });
    }

    fn planned(&self, plan: &dyn Display) {
        self.detail(Note::Plan(plan));
    }

    fn expects(&self, time: Duration) {
        self.say(Note::Estimate(time));
    }

    fn cancelled(&self) -> bool {
        self.signals.is_received()
    }
}
