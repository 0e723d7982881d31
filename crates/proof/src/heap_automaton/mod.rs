//! Claims that an automaton on the binary digits of the heaps gives a game's values, and their proof.
//!
//! An automaton is *consistent* at a position if it gives there what the definition makes of its
//! own values at the options. A move lowers the total and stays in the region, so by induction an
//! automaton that is consistent in all of its region is right there. The positions at which it is
//! not consistent are read by another automaton, and the proof is that this one accepts nothing.
//!
//! | File | Job |
//! |---|---|
//! | `claim` | the claim as plain data |
//! | `reader` | automata that read heaps, and the operations on them |
//! | `lowering` | the operation that makes part of a move with no cap |
//! | `places` | what the digits so far say of the order of the heaps, and of the region |
//! | `subject` | what the checker is asked, of a claim or of a rule's automaton |
//! | `capped`, `uncapped`, `patterned` | the automaton of the positions that fail |
//! | `antichain` | a short cut past `uncapped`, for a small automaton on many heaps |
//! | `walk` | the search of that, for the nearest or the smallest of them |
//! | `check` | the proof |

mod antichain;
mod capped;
mod check;
mod claim;
mod lowering;
mod patterned;
mod places;
mod reader;
mod subject;
mod uncapped;
mod walk;

pub(crate) use capped::expect_few_offsets;
pub use claim::HeapAutomaton;
pub use reader::DigitState;
pub(crate) use reader::{LOSS, Reader, WIN, spelled_by, word_of};
pub(crate) use subject::{Subject, Test};
pub(crate) use uncapped::option_with_value;
pub(crate) use walk::{Failure, Findings, Walk, Wanted};
