//! The three files that are written for each theorem.

mod packed;
mod proof;
mod proposition;
mod syntax;
mod tables;
mod theorem;

pub(super) use proof::proof_file;
pub(super) use tables::tables_file;
pub(super) use theorem::theorem_file;
