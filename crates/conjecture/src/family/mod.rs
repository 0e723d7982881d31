//! Rules for every number of heaps: deciding one, and guessing one from the rule of a single game.

mod extend;
mod judge;

pub use extend::extend_rule;
pub use judge::{FamilyJudgement, judge_family};
