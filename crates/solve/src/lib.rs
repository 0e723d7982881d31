#![doc = include_str!("../README.md")]

mod arrangements;
mod checkpoint;
mod error;
mod format;
mod histogram;
mod isa;
mod memo;
mod one_heap;
mod pages;
mod plan;
mod run;
mod saved;
mod search;
mod store;
mod sweep;
mod table;
mod tally;
mod team;
mod tuples;
mod vector;

pub use error::SolveError;
#[doc(hidden)]
pub use isa::forgo_avx512;
pub use memo::Memo;
pub use one_heap::OneHeap;
pub use plan::{Candidate, Engine, Inapplicable, Plan, Reason};
pub use run::Run;
pub use saved::SavedTable;
pub use search::GivenValues;
pub use search::{Search, Sharing, migration};
pub use table::Table;
pub use tally::{Selection, Tally, count_flagged};
pub use team::{Cluster, Failure, Team};

/// The memory that a [`Memo`] or a [`Search`] may use unless told otherwise: 4 GiB.
pub const DEFAULT_MEMORY_LIMIT: u64 = 4 << 30;

/// A count of things that are held in memory, as an index. Work is admitted only if its memory
/// fits the address space, so a failure here is a bug, and better loud than wrapped.
#[inline]
#[track_caller]
fn index(count: u64) -> usize {
    usize::try_from(count).expect("admitted work fits the address space")
}

/// A panic on another thread ends the search anyway, so a poisoned lock adds nothing.
fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
