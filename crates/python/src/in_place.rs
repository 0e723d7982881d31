//! Short work, on the calling thread. Starting threads for it would take longer than it does.

use std::{
    panic::{AssertUnwindSafe, catch_unwind},
    sync::atomic::{AtomicBool, Ordering::Relaxed},
    time::Duration,
};

use moore_nim::{Limits, Machine, Result, settings::Resources};
use pyo3::prelude::*;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::{call::Call, errors::fault, keywords::Keywords};

/// Work that takes longer is not short. No interrupt is heard meanwhile.
const TIME: Duration = Duration::from_millis(10);

/// This holds every search that `solve` prefers to a diagram, so it changes no answer's method.
const MEMORY: u64 = 256 << 20;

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

/// What `work` gives, if it succeeds at once and the keywords set no limit of their own. Otherwise it
/// is to be attended, so it must be harmless to begin it twice.
pub(crate) fn if_short<T: Send>(
    py: Python<'_>,
    keywords: &Keywords,
    work: impl FnOnce(Call<'_>) -> Result<T> + Send,
) -> PyResult<Option<T>> {
    if keywords.has("verbose") || keywords.resources().ok() != Some(Resources::default()) {
        return Ok(None);
    }
    let attempt = || {
        let limits = Limits::default().with_memory(MEMORY).with_time(TIME);
        work(Call { keywords, limits, warn: &|_| {} }).ok()
    };
    py.detach(|| catch_unwind(AssertUnwindSafe(|| on_one_thread(attempt)))).map_err(fault)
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
