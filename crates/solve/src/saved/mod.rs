//! Solved boards on disk. `docs/files.md` has the format.

mod header;
mod packer;
mod reader;

pub(crate) use header::{BLOCK, Header};
pub(crate) use packer::Packer;
pub use reader::SavedTable;
