//! The descriptors that the program was started with.

use std::fs::File;

use crate::Cause;

/// A copy of a descriptor, which shares its offset. Opening `/dev/fd/N` on Linux would give an
/// offset of its own, and the two would write over each other.
#[cfg(unix)]
#[expect(unsafe_code, reason = "safe Rust cannot name a descriptor by its number")]
pub(crate) fn duplicate(number: i32) -> Result<File, Cause> {
    use std::{os::fd::BorrowedFd, path::Path};

    use rustix::{
        fs::{OFlags, fcntl_getfl},
        io::{FdFlags, fcntl_getfd},
    };

    if !Path::new(&format!("/dev/fd/{number}")).exists() {
        return Err(Cause::Descriptor);
    }
    // SAFETY: the descriptor was just seen to be open, so it is not -1. Only its flags are read,
    // unless they show that it was inherited, and nothing here closes such a descriptor.
    let descriptor = unsafe { BorrowedFd::borrow_raw(number) };
    // What the program opened for itself, such as another draft, is marked to close on `exec`.
    let is_inherited = fcntl_getfd(descriptor).is_ok_and(|flags| !flags.contains(FdFlags::CLOEXEC));
    let is_writable =
        fcntl_getfl(descriptor).is_ok_and(|flags| flags.intersects(OFlags::WRONLY | OFlags::RDWR));
    if !is_inherited || !is_writable {
        return Err(Cause::Descriptor);
    }
    Ok(descriptor.try_clone_to_owned()?.into())
}

/// No path names a descriptor here.
#[cfg(not(unix))]
pub(crate) fn duplicate(_number: i32) -> Result<File, Cause> {
    Err(Cause::Descriptor)
}
