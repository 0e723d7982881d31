//! Solved boards on disk. `docs/files.md` has the format.

mod frame;
mod header;
mod reader;
mod writer;

pub(crate) use frame::{read_frame, write_frame};
pub(crate) use header::Subject;
pub use reader::SavedTable;
