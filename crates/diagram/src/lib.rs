#![doc = include_str!("../README.md")]

mod below;
mod diagram;
mod engine;
mod error;
mod problem;

pub use diagram::{Diagram, Level, Node};
pub use error::DiagramError;
pub use problem::Problem;
