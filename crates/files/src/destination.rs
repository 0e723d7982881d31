//! Where a path leads, once its links are followed.

use std::{
    fs, io,
    path::{self, Path, PathBuf},
};

use crate::Cause;

/// As many as Linux follows.
const MAX_LINKS: usize = 40;

#[derive(Debug, PartialEq, Eq)]
pub(crate) enum Destination {
    /// An absolute path with no link in it. There may be nothing there yet.
    Name(PathBuf),
    /// One of this process's descriptors.
    Descriptor(i32),
    /// A descriptor of another process, as in `/proc/PID/fd/1`.
    Foreign(PathBuf),
}

impl Destination {
    /// Follows one link at a time, since the last may dangle or stand for a descriptor.
    pub(crate) fn of(path: &Path) -> Result<Self, Cause> {
        let mut path = path.to_owned();
        for _ in 0..=MAX_LINKS {
            let name =
                path.file_name().filter(|_| !ends_as_a_folder(&path)).ok_or(Cause::Folder)?;
            let folder = folder_of(&path)?;
            let resolved = folder.join(name);
            let number = name.to_str().and_then(|name| name.parse().ok());
            if let Some(number) = number.filter(|_| lists_descriptors(&folder)) {
                let is_ours = folder.starts_with("/dev")
                    || fs::canonicalize("/proc/self").is_ok_and(|ours| folder.starts_with(ours));
                return Ok(if is_ours {
                    Self::Descriptor(number)
                } else {
                    Self::Foreign(resolved)
                });
            }
            if !resolved.is_symlink() {
                return Ok(Self::Name(resolved));
            }
            path = folder.join(fs::read_link(&resolved)?);
        }
        Err(Cause::LinkLoop)
    }
}

/// `Path::file_name` takes both `a/` and `a/.` for `a`.
fn ends_as_a_folder(path: &Path) -> bool {
    let text = path.to_string_lossy();
    text.strip_suffix('.').unwrap_or(&text).ends_with(path::is_separator)
}

fn folder_of(path: &Path) -> Result<PathBuf, Cause> {
    let folder = path.parent().filter(|folder| !folder.as_os_str().is_empty());
    let folder = folder.unwrap_or(Path::new("."));
    match fs::canonicalize(folder) {
        Ok(resolved) if resolved.is_dir() => Ok(resolved),
        Err(error) if error.kind() != io::ErrorKind::NotFound => Err(error.into()),
        _ => Err(Cause::NoFolder(folder.to_owned())),
    }
}

fn lists_descriptors(folder: &Path) -> bool {
    folder == Path::new("/dev/fd") || folder.starts_with("/proc") && folder.ends_with("fd")
}
