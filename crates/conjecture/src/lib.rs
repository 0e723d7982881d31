#![doc = include_str!("../README.md")]

mod boards;
mod cells;
mod check;
mod chunk;
mod cones;
mod counter;
mod error;
mod family;
mod function;
mod groups;
mod judge;
mod separate;
mod survey;
mod verdict;

pub use cells::{Reading, read_rule};
pub use check::{Counterexample, Score};
pub use cones::{Cone, Portrait, Sketch, Wall, exact_rule, portrait, prove_portrait, walls};
pub use error::ConjectureError;
pub use family::extend_rule;
pub use function::Function;
pub use groups::Group;
pub use judge::judge;
pub use separate::{Class, Separation, Solved};
pub use survey::Survey;
pub use verdict::{Reasons, Verdict};
