//! Long work, on a thread of its own. The calling thread waits without the GIL, and now and then
//! takes it to hear an interrupt and to show progress.

use std::{
    io::{self, Write},
    mem,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::{
        Arc, Condvar, Mutex, MutexGuard, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
    thread,
    time::Duration,
};

use moore_census::embedded::{Host, KeptProof};
use moore_nim::{Machine, Observer};
use pyo3::prelude::*;

use crate::errors::{exception, fault};

const TICK: Duration = Duration::from_millis(50);

/// What a game keeps of its certificate between calls.
#[pyclass(frozen, module = "moore_nim._native")]
pub(crate) struct Proof(KeptProof);

#[pymethods]
impl Proof {
    #[new]
    fn new() -> Self {
        Self(KeptProof::awaited())
    }
}

/// What the two threads share.
#[derive(Default)]
struct Shared {
    done: AtomicU64,
    total: AtomicU64,
    is_cancelled: AtomicBool,
    remarks: Mutex<Vec<u8>>,
    has_ended: Mutex<bool>,
    ending: Condvar,
}

/// Runs `work` for a call of the package, with its `proof`. Meanwhile it calls that `display`'s methods
/// `progress` and `remark`.
pub(crate) fn attend<T: Send + 'static>(
    display: &Bound<'_, PyAny>,
    work: impl FnOnce(Host<'_>) -> moore_nim::Result<T> + Send + 'static,
) -> PyResult<T> {
    let proof = display.getattr("proof")?.cast_into::<Proof>()?.get().0.clone();
    let shared = Arc::new(Shared::default());
    let theirs = Arc::clone(&shared);
    let worker = thread::Builder::new().stack_size(Machine::STACK).spawn(move || {
        let host = Host { observer: &*theirs, remarks: &mut &*theirs, proof };
        let result = catch_unwind(AssertUnwindSafe(|| work(host)));
        *locked(&theirs.has_ended) = true;
        theirs.ending.notify_one();
        result
    })?;
    if let Err(interrupt) = shared.follow(display) {
        shared.is_cancelled.store(true, Relaxed);
        // The work tidies up, and may write a checkpoint. A second interrupt leaves it to itself.
        while !shared.ends_within_a_tick(display.py()) {
            display.py().check_signals()?;
        }
        return Err(interrupt);
    }
    worker.join().flatten().map_err(fault)?.map_err(exception)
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

    fn ends_within_a_tick(&self, py: Python<'_>) -> bool {
        py.detach(|| {
            let waited =
                self.ending.wait_timeout_while(locked(&self.has_ended), TICK, |ended| !*ended);
            *waited.unwrap_or_else(PoisonError::into_inner).0
        })
    }

    fn pass_on_remarks(&self, display: &Bound<'_, PyAny>) -> PyResult<()> {
        let whole_lines = {
            let mut remarks = locked(&self.remarks);
            let end = remarks.iter().rposition(|&byte| byte == b'\n').map_or(0, |last| last + 1);
            let unfinished = remarks.split_off(end);
            mem::replace(&mut *remarks, unfinished)
        };
        let text = String::from_utf8_lossy(&whole_lines);
        text.lines().try_for_each(|line| display.call_method1("remark", (line,)).map(drop))
    }
}

impl Observer for Shared {
    fn progress(&self, done: u64, total: u64) {
        self.done.store(done, Relaxed);
        self.total.store(total, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.is_cancelled.load(Relaxed)
    }
}

impl Write for &Shared {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        locked(&self.remarks).write(bytes)
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

pub(crate) fn locked<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}
