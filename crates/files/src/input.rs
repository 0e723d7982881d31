//! Text files of a bounded size.

use std::{
    fs::File,
    io::Read,
    path::{Path, PathBuf},
};

use crate::{Cause, FileError};

/// Enough for the label of any format.
const START_BYTES: u64 = 16;

/// The text of a file or a pipe of at most `max_bytes`, as [`Input::text`] gives it.
pub fn read_text(path: &Path, max_bytes: u64) -> Result<String, FileError> {
    Input::open(path)?.text(max_bytes)
}

/// A file whose start can be looked at before it is read. It is opened once, so it may be a pipe.
#[derive(Debug)]
pub struct Input {
    path: PathBuf,
    file: File,
    start: Vec<u8>,
}

impl Input {
    /// Opens the file and reads its start.
    pub fn open(path: &Path) -> Result<Self, FileError> {
        let failed = |error| FileError::reading(path, error);
        let file = File::open(path).map_err(failed)?;
        let mut start = Vec::new();
        (&file).take(START_BYTES).read_to_end(&mut start).map_err(failed)?;
        Ok(Self { path: path.to_owned(), file, start })
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// The first 16 bytes, or all if there are fewer.
    pub fn start(&self) -> &[u8] {
        &self.start
    }

    /// The whole text, or an error if the file has more than `max_bytes`.
    ///
    /// It is UTF-8, or UTF-16 with a byte-order mark. What is neither becomes U+FFFD, so that a
    /// comment in another encoding does no harm.
    pub fn text(self, max_bytes: u64) -> Result<String, FileError> {
        let mut bytes = Vec::new();
        let mut source = self.start.chain(self.file).take(max_bytes.saturating_add(1));
        source.read_to_end(&mut bytes).map_err(|error| FileError::reading(&self.path, error))?;
        if bytes.len() as u64 > max_bytes {
            return Err(FileError::reading(&self.path, Cause::TooLong(max_bytes)));
        }
        Ok(encoding_rs::UTF_8.decode(&bytes).0.into_owned())
    }
}
