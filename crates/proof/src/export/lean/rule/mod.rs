//! From a formula to an expression that an automaton can read.
//!
//! Apart from `translate`, each module repeats what the Lean file of its name computes, step for step.
//! A slip here makes Lean reject the project, and cannot make it accept a false theorem.

mod expr;
mod formula;
mod linear;
mod pump;
mod simplify;
mod translate;

pub(super) use expr::{Expr, Items, Op};
pub(super) use formula::{Condition, Loop, Statement, Term};
pub(super) use linear::Linear;
pub(super) use pump::{Lever, Pump, compares_gaps, domain, settle_all};
pub(super) use translate::{Vocabulary, translate, translate_number};
