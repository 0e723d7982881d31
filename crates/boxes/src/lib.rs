#![doc = include_str!("../README.md")]

mod ascent;
mod boxes;
mod cells;
mod count;
mod error;
mod guess;
mod halos;
mod level;
mod offsets;
mod options;
mod pairs;
mod places;
mod problem;
mod solver;
mod values;

pub use count::Tally;
pub use error::BoxesError;
pub use guess::Guess;
pub use problem::Problem;
pub use solver::Solver;
pub use values::{State, Values, digits};
