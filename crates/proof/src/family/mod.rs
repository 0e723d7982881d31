//! Proves a rule for every number of heaps, by finite automata.
//!
//! A position is a word. From the level 0, the letter `RISE` raises the level by one, and `HEAP`
//! puts a heap there. A rule reads that word with finitely many states, and so do the options.
//!
//! | File | Job |
//! |---|---|
//! | `claim`, `proof` | the public types, and the steps of a proof |
//! | `word` | positions as words |
//! | `rule/` | a formula as an automaton |
//! | `mover`, `options` | the moves, and the automaton of the options that the rule calls losses |
//! | `pairs`, `witness` | the rule beside its options, and a position where they disagree |
//! | `crosscheck`, `samples` | the interpreter and the move generator, against all of those |
//! | `strategy`, `runs` | winning moves |

mod claim;
mod crosscheck;
mod mover;
mod options;
mod pairs;
mod proof;
mod rule;
mod runs;
mod samples;
mod strategy;
mod witness;
mod word;

pub use claim::FamilyRule;
pub use proof::FamilyProof;
pub use strategy::{FamilyStrategy, LosingOptions};
