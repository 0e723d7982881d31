//! Files that are written whole or not at all.

use std::{
    fs::{self, File},
    io::{BufWriter, Read, Write},
    path::{Path, PathBuf},
};

use anyhow::{Context as _, Result, ensure};
use bytesize::ByteSize;
use tempfile::NamedTempFile;

const DRAFT_SUFFIX: &str = ".moore-nim-draft";

/// A file on its way to a path. Until it is finished, whatever is at that path stays as it is.
pub(crate) struct NewFile {
    path: PathBuf,
    draft: Draft,
}

enum Draft {
    Beside(NamedTempFile),
    /// A device or a pipe, which must be written to and not replaced.
    InPlace(File),
}

impl NewFile {
    /// Fails now, before any long work, if the file cannot be made.
    pub(crate) fn create(path: &Path) -> Result<Self> {
        let open = || -> Result<Self> {
            // A link is kept, and the file behind it replaced.
            let path = fs::canonicalize(path).unwrap_or_else(|_| path.to_owned());
            if fs::metadata(&path).is_ok_and(|existing| !existing.is_file()) {
                return Ok(Self {
                    draft: Draft::InPlace(File::options().write(true).open(&path)?),
                    path,
                });
            }
            let folder = path
                .parent()
                .filter(|folder| !folder.as_os_str().is_empty())
                .unwrap_or(Path::new("."));
            ensure!(folder.is_dir(), "there is no folder {}", folder.display());
            let prefix =
                format!(".{:.100}.", path.file_name().unwrap_or_default().to_string_lossy());
            remove_abandoned(folder, &prefix);
            let new =
                |name: &Path| File::options().read(true).write(true).create_new(true).open(name);
            let draft = tempfile::Builder::new()
                .prefix(&prefix)
                .suffix(DRAFT_SUFFIX)
                .make_in(folder, new)?;
            // Where locks do not work, no draft is ever taken for abandoned.
            draft.as_file().try_lock().ok();
            Ok(Self { draft: Draft::Beside(draft), path })
        };
        open().with_context(|| format!("cannot write {}", path.display()))
    }

    /// Lets `write` fill the file, and then puts it in place.
    pub(crate) fn finish<T>(
        mut self,
        write: impl FnOnce(&mut BufWriter<&mut File>) -> Result<T>,
    ) -> Result<T> {
        let path = self.path.clone();
        let finish = move || -> Result<T> {
            let mut out = BufWriter::new(match &mut self.draft {
                Draft::Beside(draft) => draft.as_file_mut(),
                Draft::InPlace(file) => file,
            });
            let result = write(&mut out)?;
            out.flush()?;
            drop(out);
            if let Draft::Beside(draft) = self.draft {
                draft.as_file().sync_all()?;
                draft.persist(&self.path).map_err(|failure| failure.error)?;
            }
            Ok(result)
        };
        finish().with_context(|| format!("{} was not written", path.display()))
    }

    pub(crate) fn write(self, contents: impl AsRef<[u8]>) -> Result<()> {
        self.finish(|out| Ok(out.write_all(contents.as_ref())?))
    }
}

/// Deletes the drafts of one file that a killed run left. A live run holds a lock on its draft.
fn remove_abandoned(folder: &Path, prefix: &str) {
    for entry in fs::read_dir(folder).into_iter().flatten().flatten() {
        let is_draft = entry
            .file_name()
            .to_str()
            .is_some_and(|name| name.starts_with(prefix) && name.ends_with(DRAFT_SUFFIX));
        if is_draft && File::open(entry.path()).is_ok_and(|draft| draft.try_lock().is_ok()) {
            fs::remove_file(entry.path()).ok();
        }
    }
}

/// Fails if a new file of `bytes` at `path` is known not to fit on its disk.
pub(crate) fn check_room(path: &Path, bytes: u64) -> Result<()> {
    let is_device = fs::metadata(path).is_ok_and(|existing| !existing.is_file());
    let path = fs::canonicalize(path).or_else(|_| std::path::absolute(path))?;
    if let Some(free) =
        path.parent().and_then(|folder| fs4::available_space(folder).ok()).filter(|_| !is_device)
    {
        ensure!(
            bytes <= free,
            "no space left for {}: it needs {}, and the disk has {}",
            path.display(),
            ByteSize(bytes),
            ByteSize(free)
        );
    }
    Ok(())
}

/// The first `limit` bytes of a file, or all if it is shorter.
pub(crate) fn read_start(path: &Path, limit: u64) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    (File::open(path).and_then(|file| file.take(limit).read_to_end(&mut bytes)))
        .with_context(|| format!("cannot read {}", path.display()))?;
    Ok(bytes)
}

/// Text as editors and spreadsheets save it: UTF-8, or UTF-16 with a byte-order mark. What is
/// neither becomes U+FFFD, which no parser here accepts outside a comment.
pub(crate) fn decode(bytes: &[u8]) -> String {
    encoding_rs::UTF_8.decode(bytes).0.into_owned()
}
