//! The three files that are written for each theorem: all of a proof on gaps, and the parts that a
//! proof on digits shares with it.

mod packed;
mod proof;
mod proposition;
mod syntax;
mod tables;
mod theorem;

pub(super) use packed::list;
pub(super) use proof::{BY_KERNEL, proof_file, up_to};
pub(super) use syntax::{condition, integer};
pub(super) use tables::tables_file;
pub(super) use theorem::{Answer, CLASSICAL, Stated, game, game_type, patterns};
