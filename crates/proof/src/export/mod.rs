//! Writes a claim for another checker. Nothing here decides whether it holds.

pub(crate) mod lean;
pub(crate) mod smt;
