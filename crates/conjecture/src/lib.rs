#![doc = include_str!("../README.md")]

mod check;
mod error;
mod function;
mod separate;
mod survey;

pub use check::{Counterexample, Score};
pub use error::ConjectureError;
pub use function::Function;
pub use separate::{Class, Separation, Solved};
pub use survey::Survey;
