//! Keeps an output off the other files of the same work.

use std::path::Path;

use crate::{Cause, FileError, destination::Destination};

/// Fails if writing `output` would spoil one of `others`: the inputs, and the other outputs.
///
/// Files are compared by identity, so no link or other spelling hides a clash, and they need not
/// exist yet. A device, a pipe or an open stream may be shared, since nothing in it is replaced.
pub fn refuse_overwrite(output: &Path, others: &[&Path]) -> Result<(), FileError> {
    match others.iter().find(|other| spoils(output, other)) {
        Some(other) => Err(FileError::writing(output, Cause::InUse(other.to_path_buf()))),
        None => Ok(()),
    }
}

fn spoils(output: &Path, other: &Path) -> bool {
    if output.exists() && !output.is_file() {
        return false;
    }
    match (Destination::of(output), Destination::of(other)) {
        (Ok(Destination::Descriptor(_)), Ok(Destination::Descriptor(_))) => false,
        (Ok(first), Ok(second)) if first == second => true,
        // The comparison opens both, and opening a pipe would wait for its writer.
        _ => other.is_file() && same_file::is_same_file(output, other).unwrap_or(false),
    }
}
