//! Writes a claim as a Lake project, in which Lean proves it. Nothing here needs to be trusted.

mod automata;
mod code;
mod digits;
mod error;
mod library;
mod plan;
mod project;
mod rule;
mod subject;
mod text;

pub use error::LeanError;
pub use project::LeanProject;
