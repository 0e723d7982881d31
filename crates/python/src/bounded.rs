//! Results that stay in memory, within their part of the limit.

use std::io::{self, Cursor, Seek, SeekFrom, Write};

use bytesize::ByteSize;
use moore_nim::{Error, ErrorKind, Result};

/// A file in memory, which grows only so far.
pub(crate) struct Bounded {
    file: Cursor<Vec<u8>>,
    most: u64,
    is_full: bool,
}

impl Bounded {
    pub(crate) fn new(most: u64) -> Self {
        Self { file: Cursor::default(), most, is_full: false }
    }

    /// What was written, unless some of it was refused.
    pub(crate) fn into_bytes(self) -> Result<Vec<u8>> {
        if self.is_full {
            let message = format!(
                "the result passes {}, its part of the memory limit; ask for less, or write it to a file",
                ByteSize(self.most)
            );
            return Err(Error::new(ErrorKind::Limit, message));
        }
        Ok(self.file.into_inner())
    }
}

impl Write for Bounded {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.is_full |= self.file.position() + bytes.len() as u64 > self.most;
        if self.is_full { Err(io::ErrorKind::OutOfMemory.into()) } else { self.file.write(bytes) }
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

impl Seek for Bounded {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.file.seek(to)
    }
}
