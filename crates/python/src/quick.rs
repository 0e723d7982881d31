//! Small positions, answered without a command. Starting one would take longer than they do.

use std::{
    ffi::OsString,
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use moore_census::embedded;
use moore_nim::{Heap, Limits, Machine, Result, Solver, Stop};
use moore_report::{Format, Provenance, Report};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{errors::fault, worker::attend};

/// After this long a position is not small, and is left to the command.
const TIME: Duration = Duration::from_millis(10);

/// This holds every search that `solve` prefers to a diagram, so it changes no answer's method.
const MEMORY: u64 = 256 << 20;

/// Nor is one with more heaps than this, or than that in its winning moves: closed forms and the writing
/// of an answer do not look at the clock.
const HEAPS: usize = 64;
const HEAPS_IN_MOVES: usize = 4096;

/// Whether some thread has made itself a pool. Such a pool is never freed, so only one thread may.
static IS_POOL_TAKEN: AtomicBool = AtomicBool::new(false);

thread_local! {
    /// For the first thread that asks, a pool of it alone.
    static POOL: Option<ThreadPool> = if IS_POOL_TAKEN.swap(true, Relaxed) {
        None
    } else {
        ThreadPoolBuilder::new().num_threads(1).use_current_thread().build().ok()
    };
}

/// Runs `work` on one thread, and not on rayon's own pool, whose threads would be missing after a `fork`.
fn on_one_thread<T: Send>(work: impl FnOnce() -> Option<T> + Send) -> Option<T> {
    POOL.with(|own| match own {
        Some(own) => own.install(work),
        None => ThreadPoolBuilder::new()
            .num_threads(1)
            .stack_size(Machine::STACK)
            .build()
            .ok()?
            .install(work),
    })
}

/// `solve` with some flags, for positions of one number of heaps.
#[pyclass(frozen, module = "moore_nim._native")]
pub(crate) struct QuickSolver {
    solver: Solver,
    /// A report needs one, and JSON does not show it.
    provenance: Provenance,
}

#[pymethods]
impl QuickSolver {
    #[new]
    fn new(flags: Vec<OsString>, heaps: usize, display: &Bound<'_, PyAny>) -> PyResult<Self> {
        let provenance = Provenance::new(&flags);
        let solver = attend(display, move |host| {
            embedded::with_solver(&flags, heaps, host, |solver, _| Ok(solver))
        })?;
        Ok(Self { solver, provenance })
    }

    /// The answer as JSON, or `None` if there is none at once.
    fn solve(&self, heaps: &Bound<'_, PyAny>) -> PyResult<Option<String>> {
        // The command says what is wrong with a number that is no heap.
        let heaps = heaps.extract::<Vec<Heap>>().ok().filter(|heaps| heaps.len() <= HEAPS);
        let Some(heaps) = heaps else { return Ok(None) };
        let answer = || on_one_thread(|| self.row(heaps).ok());
        let row = catch_unwind(AssertUnwindSafe(answer)).map_err(fault)?;
        Ok(row.map(String::from_utf8).transpose()?)
    }
}

impl QuickSolver {
    fn row(&self, heaps: Vec<Heap>) -> Result<Vec<u8>> {
        let limits = Limits::default().with_memory(MEMORY).with_time(TIME);
        let mut row = Vec::new();
        let mut report = Report::new(Format::Json, &self.provenance, limits, &mut row);
        let game_on = |_| Ok(self.solver.game.clone());
        let only = [Ok(heaps)].into_iter();
        self.solver.solve_each_in(&game_on, only, limits, &mut |answer, game| {
            if answer.moves.len() * answer.typed.len() > HEAPS_IN_MOVES {
                return Err(Stop::Time.into());
            }
            report.answer(&answer, game)
        })?;
        report.finish()?;
        // An answer that the clock hurried might have come by another method.
        limits.check()?;
        Ok(row)
    }
}
