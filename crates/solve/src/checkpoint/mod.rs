//! Checkpoints. Each job has one file, which is replaced whole, so a kill at any moment leaves
//! either the last checkpoint or the one before. `docs/files.md` has the format.

mod checkpointer;
mod file;
mod journal;
mod migration;
mod pace;
mod shared;

pub(crate) use checkpointer::Checkpointer;
pub(crate) use file::Job;
pub(crate) use journal::Journal;
pub(crate) use shared::{Found, SharedJournal};
