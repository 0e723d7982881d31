//! An atlas: a folder with a file for each game, and the page that lists them.

mod entry;
mod open;
mod page;

pub(crate) use entry::Entry;
pub(crate) use page::page;
