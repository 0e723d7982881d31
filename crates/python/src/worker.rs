//! Where work runs. Long work has threads of its own: the calling thread waits without the GIL, and
//! now and then takes it to hear an interrupt and to show progress.

use std::{
    fmt::Display,
    mem,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use moore_nim::{Machine, Observer, Result};
use moore_report::Note;
use pyo3::prelude::*;

use crate::{
    call::Call,
    errors::{exception, fault},
    keywords::Keywords,
};

const TICK: Duration = Duration::from_millis(50);

/// What the two threads share.
#[derive(Default)]
struct Shared {
    is_verbose: bool,
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
    /// Each line that waits to be shown, after the method of the display that takes it.
    remarks: Mutex<Vec<(&'static str, String)>>,
    has_ended: Mutex<bool>,
    ending: Condvar,
}

/// Runs `work` on the threads and under the limits that `keywords` allow, and shows it as `progress` asks.
pub(crate) fn attend<T: Send + 'static>(
    keywords: Keywords,
    progress: &Bound<'_, PyAny>,
    work: impl FnOnce(Call<'_>) -> Result<T> + Send + 'static,
) -> PyResult<T> {
    let mut resources = keywords.resources().map_err(exception)?;
    let functions = keywords.functions();
    let calls_python = !functions.is_empty();
    if calls_python {
        // More would only wait for one another's turns at the interpreter.
        resources.threads.get_or_insert(1);
    }
    let display =
        progress.py().import("moore_nim._display")?.call_method1("Display", (progress,))?;
    let shared = Arc::new(Shared { is_verbose: keywords.has("verbose"), ..Shared::default() });
    let theirs = Arc::clone(&shared);
    let worker = thread::Builder::new().spawn(move || {
        let warn = |warning: &str| theirs.remark("warn", warning);
        let result = catch_unwind(AssertUnwindSafe(|| {
            resources.allot(&Machine::detect(), &*theirs, |limits| {
                let work = || work(Call { keywords: &keywords, limits, warn: &warn });
                // This keeps the thread's state in Python, which each call would else make anew.
                if calls_python { Python::attach(|py| py.detach(work)) } else { work() }
            })
        }));
        *locked(&theirs.has_ended) = true;
        theirs.ending.notify_one();
        result
    })?;
    let followed = shared.follow(&display).or_else(|interrupt| {
        shared.cancel(display.py())?;
        Err(interrupt)
    });
    let closed = display.call_method0("close");
    followed?;
    closed?;
    progress.py().detach(|| worker.join()).flatten().map_err(fault)?.map_err(|error| {
        let cause = functions.iter().find_map(|function| function.cause_of(&error));
        cause.unwrap_or_else(|| exception(error))
    })
}

impl Shared {
    /// Returns when the work has ended, or when Python raises.
    fn follow(&self, display: &Bound<'_, PyAny>) -> PyResult<()> {
        while !self.ends_within_a_tick(display.py()) {
            display.py().check_signals()?;
            self.pass_on_remarks(display)?;
            display
                .call_method1("progress", (self.done.load(Relaxed), self.total.load(Relaxed)))?;
        }
        self.pass_on_remarks(display)
    }

    /// Waits while the work tidies up, and perhaps writes a checkpoint. A second interrupt leaves it to itself.
    fn cancel(&self, py: Python<'_>) -> PyResult<()> {
        self.is_cancelled.store(true, Relaxed);
        while !self.ends_within_a_tick(py) {
            py.check_signals()?;
        }
        Ok(())
    }

    fn ends_within_a_tick(&self, py: Python<'_>) -> bool {
        py.detach(|| {
            let waited =
                self.ending.wait_timeout_while(locked(&self.has_ended), TICK, |ended| !*ended);
            *waited.unwrap_or_else(PoisonError::into_inner).0
        })
    }

    fn remark(&self, method: &'static str, line: impl Display) {
        locked(&self.remarks).push((method, line.to_string()));
    }

    fn pass_on_remarks(&self, display: &Bound<'_, PyAny>) -> PyResult<()> {
        let remarks = mem::take(&mut *locked(&self.remarks));
        for (method, line) in remarks {
            display.call_method1(method, (line,))?;
        }
        Ok(())
    }
}

impl Observer for Shared {
    fn progress(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn resumed(&self, done: u64, total: u64) {
        self.remark("say", Note::Resumed { done, total });
    }

    fn planned(&self, plan: &dyn Display) {
        if self.is_verbose {
            self.remark("say", Note::Plan(plan));
        }
    }

    fn expects(&self, time: Duration) {
        self.remark("say", Note::Estimate(time));
    }

    fn cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
