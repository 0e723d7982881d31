//! A file that is written whole or not at all.

use std::{
    fs::{self, File},
    io::{self, BufWriter, Seek, SeekFrom, Write},
    path::{Path, PathBuf},
};

use crate::{Cause, FileError, descriptor, destination::Destination, draft::Draft};

const BUFFER: usize = 1 << 16;

/// A file on its way to a path. Until it is finished, whatever is at that path stays as it is.
///
/// - Links are kept, and their target is written, whether or not it exists.
/// - A file that is replaced keeps its mode, and its owner, group and extended attributes as far as
///   that is allowed. One with no write bit is refused. Its other hard links keep the earlier
///   contents.
/// - A device or a pipe is written in place. So is a descriptor such as `/dev/stdout` or
///   `/dev/fd/3`, from where it stands and without seeking.
#[derive(Debug)]
pub struct NewFile {
    output: Output,
    /// `None` if it is written in place.
    draft: Option<Draft>,
}

/// The open file of a [`NewFile`]. Its errors name the path.
#[derive(Debug)]
pub struct Output {
    path: PathBuf,
    file: BufWriter<File>,
    /// Whether others write to it too, so that what is there must stay.
    is_shared: bool,
}

impl NewFile {
    /// Fails now, before any long work, if the file cannot be made.
    pub fn create(path: &Path) -> Result<Self, FileError> {
        Self::open(path).map_err(|cause| FileError::writing(path, cause))
    }

    fn open(path: &Path) -> Result<Self, Cause> {
        let destination = Destination::of(path)?;
        let is_shared = !matches!(destination, Destination::Name(_));
        let (draft, file) = match destination {
            Destination::Descriptor(number) => (None, descriptor::duplicate(number)?),
            Destination::Foreign(link) => (None, File::options().append(true).open(link)?),
            Destination::Name(target) if is_device_or_pipe(&target) => {
                (None, File::options().write(true).open(target)?)
            }
            Destination::Name(target) => {
                Draft::create(target).map(|(draft, file)| (Some(draft), file))?
            }
        };
        let file = BufWriter::with_capacity(BUFFER, file);
        Ok(Self { output: Output { path: path.to_owned(), file, is_shared }, draft })
    }

    /// Fails if a file of `bytes` is known not to fit on its disk.
    pub fn check_room(&self, bytes: u64) -> Result<(), FileError> {
        match self.draft.as_ref().and_then(|draft| fs4::available_space(draft.folder()).ok()) {
            Some(free) if free < bytes => {
                Err(self.output.error(Cause::NoRoom { needed: bytes, free }))
            }
            _ => Ok(()),
        }
    }

    /// Lets `write` fill the file, and puts it in place unless `write` fails.
    pub fn finish<T, E: From<FileError>>(
        self,
        write: impl FnOnce(&mut Output) -> Result<T, E>,
    ) -> Result<T, E> {
        let Self { mut output, draft } = self;
        let result = write(&mut output)?;
        output.file.flush().map_err(|error| output.error(error))?;
        if let Some(draft) = draft {
            draft.place(output.file.get_ref()).map_err(|cause| output.error(cause))?;
        }
        Ok(result)
    }

    /// Fills the file with `contents`, and puts it in place.
    pub fn write(self, contents: impl AsRef<[u8]>) -> Result<(), FileError> {
        self.finish(|out| out.file.write_all(contents.as_ref()).map_err(|error| out.error(error)))
    }
}

fn is_device_or_pipe(path: &Path) -> bool {
    fs::metadata(path).is_ok_and(|existing| !existing.is_file() && !existing.is_dir())
}

impl Output {
    fn error(&self, cause: impl Into<Cause>) -> FileError {
        FileError::writing(&self.path, cause)
    }
}

impl Write for Output {
    #[inline]
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        self.file.write(bytes).map_err(|error| self.error(error).into())
    }

    #[inline]
    fn write_all(&mut self, bytes: &[u8]) -> io::Result<()> {
        self.file.write_all(bytes).map_err(|error| self.error(error).into())
    }

    fn flush(&mut self) -> io::Result<()> {
        self.file.flush().map_err(|error| self.error(error).into())
    }
}

impl Seek for Output {
    fn seek(&mut self, to: SeekFrom) -> io::Result<u64> {
        if self.is_shared {
            return Err(self.error(Cause::Stream).into());
        }
        self.file.seek(to).map_err(|error| self.error(error).into())
    }
}
