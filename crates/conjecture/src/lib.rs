#![doc = include_str!("../README.md")]

mod boards;
mod check;
mod chunk;
mod discover;
mod error;
mod family;
mod function;
mod groups;
mod judgement;
mod prove;
mod separate;
mod survey;

pub use check::{Counterexample, Score};
pub use discover::{Attempt, Discovery, Reading, discover, read_rule};
pub use error::ConjectureError;
pub use family::{FamilyJudgement, extend_rule, judge_family};
pub use function::Function;
pub use groups::Group;
pub use judgement::{Judgement, Reasons};
pub use prove::judge;
pub use separate::{Class, Separation, Solved};
pub use survey::Survey;
