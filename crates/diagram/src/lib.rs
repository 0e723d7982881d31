#![doc = include_str!("../README.md")]

mod below;
mod count;
mod diagram;
mod engine;
mod error;
mod problem;

pub use count::Counts;
pub use diagram::{Diagram, Level, Node};
pub use error::DiagramError;
pub use num_bigint::BigUint;
pub use problem::Problem;
