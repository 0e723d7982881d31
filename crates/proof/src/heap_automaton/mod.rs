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
//! | `capped`, `uncapped` | the search for a position that is not consistent |
//! | `check` | the proof |

mod capped;
mod check;
mod claim;
mod lowering;
mod places;
mod reader;
mod uncapped;

pub use claim::HeapAutomaton;
pub use reader::DigitState;
