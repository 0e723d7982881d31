//! Flags that several commands share, and what each means to the library.

mod common;
mod counts;
mod formula;
mod game;
mod numbers;
mod scope;
mod search;

pub(crate) use common::CommonFlags;
pub(crate) use counts::{Counts, HeapCounts};
pub(crate) use formula::{WhereFlag, file_of, read_formula};
pub(crate) use game::{GameFlags, HeapsFlag};
pub(crate) use numbers::{Caps, Numbers, check_rows, heap_count};
pub(crate) use scope::{BoardFlags, ScopeFlags};
pub(crate) use search::{CheckpointFlag, EngineFlag, SearchFlags, TableFlag, ValueFlag};
