//! The `moore-nim` binary, run as a user runs it.

mod atlas;
mod automata;
mod boards;
mod boxes;
mod census;
mod conjectures;
mod diagram_proofs;
mod docs;
mod engines;
mod errors;
mod export;
mod families;
#[cfg(unix)]
mod files;
mod help;
mod input;
mod labelled;
mod lean;
mod limits;
mod many_heaps;
mod messages;
mod more_games;
mod pictures;
mod play;
mod proofs;
mod questions;
mod regions;
mod slices;
mod solve;
mod solve_by_diagram;
mod state_tables;
mod sums;
mod support;
mod tables;
