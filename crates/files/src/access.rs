//! Who may read and write a file that replaces another.

use std::{
    fs::{File, Metadata, OpenOptions},
    io,
};

/// How to make a draft. One that replaces a file is private until it is given that file's access.
pub(crate) fn draft_options(replaced: Option<&Metadata>) -> OpenOptions {
    let mut options = File::options();
    options.write(true).create_new(true);
    #[cfg(unix)]
    if let Some(replaced) = replaced {
        use std::os::unix::fs::{MetadataExt, OpenOptionsExt};
        options.mode(replaced.mode() & 0o600);
    }
    options
}

/// Gives `draft` the mode of `replaced`, and its group and owner as far as that is allowed.
#[cfg(unix)]
pub(crate) fn copy(replaced: &Metadata, draft: &File) -> io::Result<()> {
    use std::{
        fs::Permissions,
        os::unix::fs::{MetadataExt, PermissionsExt, fchown},
    };

    fchown(draft, None, Some(replaced.gid())).ok();
    let mut mode = replaced.mode() & 0o777;
    if draft.metadata()?.gid() != replaced.gid() {
        // The members of another group get no more than anybody had.
        mode &= 0o707 | (mode & 0o007) << 3;
    }
    // A file system without modes refuses this, and the draft is then as private as it can be.
    draft.set_permissions(Permissions::from_mode(mode)).ok();
    fchown(draft, Some(replaced.uid()), None).ok();
    Ok(())
}

/// Gives `draft` the permissions of `replaced`.
#[cfg(not(unix))]
pub(crate) fn copy(replaced: &Metadata, draft: &File) -> io::Result<()> {
    draft.set_permissions(replaced.permissions())
}
