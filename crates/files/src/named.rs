//! An open file whose errors say which it is.

use std::{
    io::{self, Read, Seek, SeekFrom, Write},
    path::PathBuf,
};

use crate::FileError;

/// A reader or a writer whose errors name it. Each keeps its [`io::ErrorKind`].
#[derive(Debug)]
pub struct Named<F> {
    path: PathBuf,
    file: F,
}

impl<F> Named<F> {
    /// `path` is only for messages, so it may also be such as "standard output".
    pub fn new(path: impl Into<PathBuf>, file: F) -> Self {
        Self { path: path.into(), file }
    }

    /// Makes any other call that reads the file.
    pub fn reading<T>(&mut self, call: impl FnOnce(&mut F) -> io::Result<T>) -> io::Result<T> {
        call(&mut self.file).map_err(|error| FileError::reading(&self.path, error).into())
    }

    /// Makes any other call that writes the file.
    pub fn writing<T>(&mut self, call: impl FnOnce(&mut F) -> io::Result<T>) -> io::Result<T> {
        call(&mut self.file).map_err(|error| FileError::writing(&self.path, error).into())
    }
}

impl<F: Read> Read for Named<F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.reading(|file| file.read(buffer))
    }

    fn read_exact(&mut self, buffer: &mut [u8]) -> io::Result<()> {
        self.reading(|file| file.read_exact(buffer))
    }
}

impl<F: Write> Write for Named<F> {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.writing(|file| file.write(bytes))
    }

    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.writing(|file| file.write_all(bytes))
    }

    fn flush(&mut self) -> io::Result<()> {
        self.writing(Write::flush)
    }
}

impl<F: Seek> Seek for Named<F> {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        self.reading(|file| file.seek(to))
    }
}
