//! Why a file was not read or written.

use std::{
    io,
    path::{Path, PathBuf},
};

use bytesize::ByteSize;

/// A file that could not be read or written. The message names the file and the cause.
#[derive(Debug, thiserror::Error)]
#[error("cannot {verb} {}: {cause}", path.display())]
pub struct FileError {
    verb: &'static str,
    path: PathBuf,
    cause: Cause,
}

/// What is wrong with a file.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum Cause {
    /// The operating system refused.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// The path names a folder, or ends as only a folder's can.
    #[error("it names a folder, and not a file")]
    Folder,
    /// The folder that should hold the file does not exist; holds its path.
    #[error("there is no folder {}", .0.display())]
    NoFolder(PathBuf),
    /// The links at the path never reach a file.
    #[error("its links go round in a circle")]
    LinkLoop,
    /// The file has no write bit.
    #[error("it is read-only")]
    ReadOnly,
    /// The path names a descriptor that the program was not given for writing.
    #[error("the program was not started with that descriptor open for writing")]
    Descriptor,
    /// The writer tried to go back in a stream that others write to.
    #[error("it is an open stream, which can only be added to")]
    Stream,
    /// The file is one that the same work reads or writes; holds its other path.
    #[error("it is the same file as {}, which would be lost; choose another name", .0.display())]
    InUse(PathBuf),
    /// The program chose the name, and a file that it did not write has it already.
    #[error("this program did not write the file that is there; move it, or choose another folder")]
    Foreign,
    /// The file would not fit on its disk.
    #[error("no space left: it needs {}, and the disk has {}", ByteSize(*needed), ByteSize(*free))]
    #[non_exhaustive]
    NoRoom {
        /// The bytes of the file.
        needed: u64,
        /// The bytes that the disk has free.
        free: u64,
    },
    /// The file is longer than its reader allows; holds that limit, in bytes.
    #[error("it is longer than the limit of {0} bytes")]
    TooLong(u64),
    /// [`discard_drafts`](crate::discard_drafts) has been called.
    #[error("the program is ending")]
    Discarded,
}

impl FileError {
    pub(crate) fn reading(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { verb: "read", path: path.to_owned(), cause: cause.into() }
    }

    pub(crate) fn writing(path: &Path, cause: impl Into<Cause>) -> Self {
        Self { verb: "write", path: path.to_owned(), cause: cause.into() }
    }

    /// The path, as it was given.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// What is wrong.
    pub fn cause(&self) -> &Cause {
        &self.cause
    }

    /// Whether the file is only past a limit of size.
    pub fn is_limit(&self) -> bool {
        matches!(self.cause, Cause::TooLong(_))
    }

    /// The nearest kind of I/O error. It is `BrokenPipe` when the reader of a pipe has left.
    pub fn kind(&self) -> io::ErrorKind {
        match &self.cause {
            Cause::Io(error) => error.kind(),
            Cause::Folder => io::ErrorKind::IsADirectory,
            Cause::NoFolder(_) => io::ErrorKind::NotFound,
            Cause::ReadOnly | Cause::Descriptor => io::ErrorKind::PermissionDenied,
            Cause::Foreign => io::ErrorKind::AlreadyExists,
            Cause::Stream => io::ErrorKind::NotSeekable,
            Cause::NoRoom { .. } => io::ErrorKind::StorageFull,
            Cause::TooLong(_) => io::ErrorKind::FileTooLarge,
            Cause::LinkLoop | Cause::InUse(_) | Cause::Discarded => io::ErrorKind::Other,
        }
    }
}

impl From<FileError> for io::Error {
    fn from(error: FileError) -> Self {
        Self::new(error.kind(), error)
    }
}
