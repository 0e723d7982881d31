#![doc = include_str!("../README.md")]

mod access;
mod descriptor;
mod destination;
mod draft;
mod error;
mod input;
mod named;
mod new_file;
mod overwrite;
mod own;

pub use draft::{discard_drafts, remove_abandoned_drafts};
pub use error::{Cause, FileError};
pub use input::{Input, read_text};
pub use named::Named;
pub use new_file::{NewFile, Output};
pub use overwrite::refuse_overwrite;
pub use own::{refuse_foreign, remove_own};
