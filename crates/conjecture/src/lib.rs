#![doc = include_str!("../README.md")]

mod boards;
mod check;
mod discover;
mod error;
mod function;
mod prove;
mod separate;
mod survey;

pub use check::{Counterexample, Score};
pub use discover::{Attempt, Discovery, discover};
pub use error::ConjectureError;
pub use function::Function;
pub use prove::{Judgement, prove};
pub use separate::{Class, Separation, Solved};
pub use survey::Survey;
