//! Turns a formula into an automaton that reads binary digits, and decides it on that.
//!
//! A pattern must read all that any step of a rule reads, at once, so nested `min`, `max` and `//`
//! soon need too many profiles. An automaton is minimised after each step, and so keeps only what the
//! step's value depends on, however it was written. Every set of positions is found exactly.
//!
//! There are two [`Reading`]s. On the gaps, a move is made one counter at a time, which suits a large
//! cap. On the heaps, bitwise operations can be read, and the result goes to the checker of
//! `heap_automaton`, which needs no cap.
//!
//! | File | Job |
//! |---|---|
//! | `context`, `automaton` | a function of the position as an automaton, and the operations on those |
//! | `linear`, `pieces` | each step of a circuit, as linear functions in pieces |
//! | `answers` | the signs and remainders that part the pieces |
//! | `adders`, `transducer` | the digits of functions of the heaps |
//! | `order` | ascending heaps, and heaps in any order |
//! | `values` | a rule's value at every position |
//! | `moves`, `on_gaps` | where those values fail, by the gaps |
//! | `on_heaps` | the same, by the heaps |
//! | `lookups`, `truth` | the true values that a lemma asks for, and where it is false |

mod adders;
mod answers;
mod automaton;
mod context;
mod linear;
mod lookups;
mod moves;
mod on_gaps;
mod on_heaps;
mod order;
mod pieces;
mod transducer;
mod truth;
mod values;

pub(crate) use context::Reading;
pub(crate) use truth::{Case, Truth};
pub(crate) use values::Values;
