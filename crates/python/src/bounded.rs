//! Results that stay in memory, within their part of the limit.

use std::io::{self, Cursor, Seek, SeekFrom, Write};

use moore_nim::Result;
use moore_report::past_its_room;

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
        if self.is_full { Err(past_its_room(self.most)) } else { Ok(self.file.into_inner()) }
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
