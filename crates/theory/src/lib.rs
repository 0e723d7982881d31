#![doc = include_str!("../README.md")]

mod arithmetic;
mod balance;
mod closed_form;
mod forms;
mod setting;
mod terminal;

pub use arithmetic::{columns, mex, nim_sum, residues};
pub use closed_form::{ClosedForm, WinningMoves};
