//! Files whose names the program chooses. One is replaced or removed only if the program wrote it.

use std::{
    fs::{self, File},
    io::Read,
    path::Path,
};

use crate::{Cause, FileError, destination::Destination, draft::replaceable};

/// Enough to reach the signature of a page, which follows its style.
const START_BYTES: u64 = 32 << 10;

/// Fails if something is at `path` that may not be replaced: a protected file, or anything but a
/// file whose start passes `is_own`. That is given the first 32 KiB, with `\n` for each line end.
pub fn refuse_foreign(path: &Path, is_own: impl Fn(&str) -> bool) -> Result<(), FileError> {
    let check = || match replaceable(path)? {
        Some(_) if !holds(path, is_own)? => Err(Cause::Foreign),
        _ => Ok(()),
    };
    check().map_err(|cause| FileError::writing(path, cause))
}

/// Removes the file at `path`, or at the end of its links, if its start passes `is_own` as in
/// [`refuse_foreign`]. Anything else stays.
pub fn remove_own(path: &Path, is_own: impl Fn(&str) -> bool) -> Result<(), FileError> {
    let remove = || -> Result<(), Cause> {
        if let Ok(Destination::Name(target)) = Destination::of(path)
            && holds(&target, is_own)?
        {
            replaceable(&target)?;
            fs::remove_file(target)?;
        }
        Ok(())
    };
    remove().map_err(|cause| FileError::writing(path, cause))
}

fn holds(path: &Path, is_own: impl Fn(&str) -> bool) -> Result<bool, Cause> {
    // To open a pipe would wait for its writer.
    if !path.is_file() {
        return Ok(false);
    }
    let mut start = Vec::new();
    File::open(path)?.take(START_BYTES).read_to_end(&mut start)?;
    Ok(is_own(&encoding_rs::UTF_8.decode(&start).0.replace("\r\n", "\n")))
}
