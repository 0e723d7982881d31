#![doc = include_str!("../README.md")]

mod arithmetic;
mod balance;
mod closed_form;
mod forms;
mod one_range;
mod setting;
mod sums;
mod terminal;
mod top_up;

pub use arithmetic::{columns, mex, nim_sum, residues};
pub use closed_form::{ClosedForm, WinningMoves};
pub use one_range::OneRange;
pub use sums::Summands;
pub use top_up::rounded_down;
