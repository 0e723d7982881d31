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

use super::{progress::Progress, signals::Signals};

/// How often the bar is drawn, and signals are looked at.
const TICK: Duration = Duration::from_millis(50);

/// The watching thread only draws.
const STACK: usize = 256 << 10;

/// No command has more different warnings worth remembering.
const REMEMBERED_WARNINGS: usize = 64;

pub(crate) struct Watch<'a> {
    pub progress: Progress,
    listener: Listener<'a>,
    errors: Mutex<&'a mut (dyn Write + Send)>,
    warned: Mutex<Vec<String>>,
    is_verbose: bool,
}

/// Who may cancel the command.
enum Listener<'a> {
    Signals(Signals),
    /// The program in which the command runs. It keeps its signals, and shows the progress itself.
    Host(&'a dyn Observer),
}

impl<'a> Watch<'a> {
    pub(crate) fn new(errors: &'a mut (dyn Write + Send), is_verbose: bool) -> io::Result<Self> {
        Ok(Self::with(Listener::Signals(Signals::catch()?), errors, is_verbose))
    }

    pub(crate) fn for_host(
        host: &'a dyn Observer,
        errors: &'a mut (dyn Write + Send),
        is_verbose: bool,
    ) -> Self {
        Self::with(Listener::Host(host), errors, is_verbose)
    }

    fn with(listener: Listener<'a>, errors: &'a mut (dyn Write + Send), is_verbose: bool) -> Self {
        let progress = Progress::new();
        Self { progress, listener, errors: errors.into(), warned: Mutex::default(), is_verbose }
    }

    fn signals(&self) -> Option<&Signals> {
        match &self.listener {
            Listener::Signals(signals) => Some(signals),
            Listener::Host(_) => None,
        }
    }

    /// See [`Signals::wait_for_saving`].
    pub(crate) fn wait_for_saving(&self) {
        self.signals().inspect(|signals| signals.wait_for_saving());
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
                    self.progress.line_for_log().inspect(|line| self.say(line));
                    if let Some(signals) = self.signals().filter(|signals| signals.is_overdue()) {
                        signals.end_process();
                    }
                }
            })?;
            Ok(work())
        });
        self.progress.hide();
        self.signals().inspect(|signals| signals.pass_on());
        result
    }
}

impl Observer for Watch<'_> {
    fn progress(&self, done: u64, total: u64) {
        match self.listener {
            Listener::Signals(_) => self.progress.set(done, total),
            Listener::Host(host) => host.progress(done, total),
        }
    }

    fn resumed(&self, done: u64, total: u64) {
        self.say(format_args!(
            "note: going on from a checkpoint, with {done} of {total} positions done"
        ));
    }

    fn planned(&self, plan: &dyn Display) {
        self.detail(format_args!("plan: {plan}"));
    }

    fn expects(&self, time: Duration) {
        self.say(format_args!("note: this search should take {}", moore_nim::About(time)));
    }

    fn cancelled(&self) -> bool {
        match &self.listener {
            Listener::Signals(signals) => signals.is_received(),
            Listener::Host(host) => host.cancelled(),
        }
    }
}
