//! Who may read and write a file that replaces another.

use std::{
    fs::{File, Metadata, OpenOptions},
    io,
    path::Path,
};

/// How to make a draft. One that replaces a file is private until it is given that file's access.
#[cfg_attr(not(unix), expect(unused_variables, reason = "only Unix has modes"))]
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

/// Gives `draft` the extended attributes of the file at `replaced`, as far as that is allowed. On Linux
/// its access list is one of them. Call it before [`copy`], which may narrow that list.
#[cfg(any(target_os = "linux", target_os = "macos"))]
pub(crate) fn copy_attributes(replaced: &Path, draft: &File) {
    use rustix::fs::{XattrFlags, fsetxattr, getxattr, listxattr};

    /// The most that Linux allows for the names, and for one value.
    const MAX_BYTES: usize = 1 << 16;

    let (mut names, mut value) = (vec![0_u8; MAX_BYTES], vec![0_u8; MAX_BYTES]);
    let length = listxattr(replaced, &mut names[..]).unwrap_or(0);
    // Those of the security modules vouch for the earlier contents.
    let is_kept = |name: &&[u8]| !name.is_empty() && !name.starts_with(b"security.");
    for name in names[..length].split(|&byte| byte == 0).filter(is_kept) {
        if let Ok(length) = getxattr(replaced, name, &mut value[..]) {
            fsetxattr(draft, name, &value[..length], XattrFlags::empty()).ok();
        }
    }
}

/// No extended attributes are known here.
#[cfg(not(any(target_os = "linux", target_os = "macos")))]
pub(crate) fn copy_attributes(_replaced: &Path, _draft: &File) {}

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
