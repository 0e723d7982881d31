//! Proofs on the binary digits of the heaps: of an automaton, or of a rule from which one is built.
//!
//! A proof is a chain of automata. Each is a Boolean combination of a few earlier ones, and Lean checks
//! that on every tuple of their states.
//!
//! | File | Job |
//! |---|---|
//! | `automaton`, `boolean`, `rule` | the data |
//! | `network`, `joint`, `script` | one step: its tuples, the hints for their check, and its text |
//! | `cases`, `atoms`, `reading` | the automaton of a formula |
//! | `options`, `patterns`, `above` | the automaton of the positions with a move into a set |
//! | `argument` | the steps from those to the theorem |
//! | `claims` | the files for each form of claim |

mod above;
mod argument;
mod atoms;
mod automaton;
mod boolean;
mod cases;
mod claims;
mod joint;
mod network;
mod options;
mod patterns;
mod reading;
mod rule;
mod script;

pub(super) use claims::{of_automaton, of_rule};
