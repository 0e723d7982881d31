#![doc = include_str!("../README.md")]

mod boards;
mod check;
mod chunk;
mod decision;
mod discover;
mod error;
mod family;
mod function;
mod groups;
mod prove;
mod separate;
mod survey;

pub use check::{Counterexample, Score};
pub use decision::{Decision, Judgement, Reasons};
pub use discover::{Attempt, Discovery, Reading, discover, read_rule};
pub use error::ConjectureError;
pub use family::{FamilyJudgement, extend_rule, judge_family};
pub use function::Function;
pub use groups::Group;
pub use prove::{judge, prove};
pub use separate::{Class, Separation, Solved};
pub use survey::Survey;
