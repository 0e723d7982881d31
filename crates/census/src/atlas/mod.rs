//! An atlas: a folder with a file for each game, and the page that lists them.

mod entry;
mod open;
mod page;
mod pictures;

pub(crate) use entry::Entry;
pub(crate) use page::{illustrated_page, page};
