//! What the files of tables and of checkpoints have in common. `docs/files.md` has the formats.

mod frame;
mod subject;

pub(crate) use frame::{read_frame, write_frame};
pub(crate) use subject::Subject;
