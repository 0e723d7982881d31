//! Hidden files beside their destinations, and the list of those that are live.

use std::{
    fs::{self, File, Metadata, TryLockError},
    io,
    path::{Path, PathBuf},
    sync::{Mutex, MutexGuard, PoisonError},
};

use crate::{Cause, access, destination::Destination};

const SUFFIX: &str = ".moore-nim-draft";

/// The bytes of a file's name that its draft repeats, so that the draft's name fits too.
const NAME_BYTES: usize = 100;

/// The paths of the live drafts, or `None` once they are discarded. A draft is made and moved only
/// under this lock.
static LIVE: Mutex<Option<Vec<PathBuf>>> = Mutex::new(Some(Vec::new()));

fn live() -> MutexGuard<'static, Option<Vec<PathBuf>>> {
    LIVE.lock().unwrap_or_else(PoisonError::into_inner)
}

/// Removes every live draft of this process. From then on none is made or moved into place.
///
/// Call it just before the process dies. It takes a lock, so it is for a thread that waits for
/// signals, and not for a signal handler.
pub fn discard_drafts() {
    let mut live = live();
    for path in live.take().into_iter().flatten() {
        fs::remove_file(path).ok();
    }
}

/// Removes the drafts of `path` that killed runs left. [`NewFile::create`](crate::NewFile::create)
/// does so too.
pub fn remove_abandoned_drafts(path: &Path) {
    if let Ok(Destination::Name(target)) = Destination::of(path) {
        remove_abandoned(&target);
    }
}

/// A file that becomes `target` if it is placed, and is removed if it is dropped.
#[derive(Debug)]
pub(crate) struct Draft {
    path: PathBuf,
    target: PathBuf,
}

impl Draft {
    /// Makes an empty draft of `target`, which is a resolved path.
    pub(crate) fn create(target: PathBuf) -> Result<(Self, File), Cause> {
        let replaced = replaceable(&target)?;
        remove_abandoned(&target);
        let options = access::draft_options(replaced.as_ref());
        let (file, path) = {
            let mut live = live();
            let paths = live.as_mut().ok_or(Cause::Discarded)?;
            let (file, path) = tempfile::Builder::new()
                .prefix(&prefix(&target))
                .suffix(SUFFIX)
                .make_in(folder(&target), |path| claim(options.open(path)?, path))?
                .keep()
                .map_err(|failure| failure.error)?;
            paths.push(path.clone());
            (file, path)
        };
        let draft = Self { path, target };
        if let Some(replaced) = replaced {
            access::copy(&replaced, &file)?;
        }
        Ok((draft, file))
    }

    pub(crate) fn folder(&self) -> &Path {
        folder(&self.target)
    }

    /// Moves the draft, whose open file is `file`, into place once it is on the disk.
    pub(crate) fn place(self, file: &File) -> Result<(), Cause> {
        // The target may have appeared, or been protected, during a long run.
        if let Some(replaced) = replaceable(&self.target)? {
            access::copy_attributes(&self.target, file);
            access::copy(&replaced, file)?;
        }
        file.sync_all()?;
        {
            let mut live = live();
            let paths = live.as_mut().ok_or(Cause::Discarded)?;
            fs::rename(&self.path, &self.target)?;
            paths.retain(|path| *path != self.path);
        }
        // This makes the new name outlast a power cut, where a folder can be synced at all.
        File::open(self.folder()).and_then(|folder| folder.sync_all()).ok();
        Ok(())
    }
}

impl Drop for Draft {
    fn drop(&mut self) {
        if let Some(paths) = live().as_mut()
            && let Some(at) = paths.iter().position(|path| *path == self.path)
        {
            fs::remove_file(paths.swap_remove(at)).ok();
        }
    }
}

/// What is at `target`, if anything is. Renaming asks only the folder for leave, so this asks the file.
pub(crate) fn replaceable(target: &Path) -> Result<Option<Metadata>, Cause> {
    let existing = match fs::metadata(target) {
        Err(error) if error.kind() == io::ErrorKind::NotFound => return Ok(None),
        existing => existing?,
    };
    if existing.is_dir() {
        return Err(Cause::Folder);
    }
    if existing.permissions().readonly() {
        return Err(Cause::ReadOnly);
    }
    if existing.is_file() {
        File::options().write(true).open(target)?;
    }
    Ok(Some(existing))
}

/// Locks a new draft, which tells other runs that it is live. Where locks do not work, no draft is
/// ever taken for abandoned.
fn claim(file: File, path: &Path) -> io::Result<File> {
    // Another run may have taken it for abandoned before it was locked. This error asks for a new name.
    if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) || !path.exists() {
        return Err(io::ErrorKind::AlreadyExists.into());
    }
    Ok(file)
}

fn remove_abandoned(target: &Path) {
    let prefix = prefix(target);
    let is_draft = |entry: &fs::DirEntry| {
        let name = entry.file_name();
        name.to_str().is_some_and(|name| name.starts_with(&prefix) && name.ends_with(SUFFIX))
            && entry.file_type().is_ok_and(|kind| kind.is_file())
    };
    for entry in fs::read_dir(folder(target)).into_iter().flatten().flatten().filter(is_draft) {
        // NFS locks only what is open for writing.
        if let Ok(draft) = File::options().write(true).open(entry.path())
            && draft.try_lock().is_ok()
        {
            fs::remove_file(entry.path()).ok();
        }
    }
}

fn folder(target: &Path) -> &Path {
    target.parent().unwrap_or(target)
}

fn prefix(target: &Path) -> String {
    let name = target.file_name().unwrap_or_default().to_string_lossy();
    format!(".{}.", &name[..name.floor_char_boundary(NAME_BYTES)])
}
