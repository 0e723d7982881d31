//! The files that commands read and write.

pub(crate) use moore_files::{Input, NewFile, read_text};
