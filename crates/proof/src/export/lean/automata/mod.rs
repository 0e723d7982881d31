//! The automata of a proof: the rule's, the transducer of moves, the options' and the invariant.
//!
//! Whatever has a part for each letter has it for `rise` first, and then for `heap`.

mod automaton;
mod cursor;
mod invariant;
mod options;
mod transducer;

pub(super) use automaton::{Automaton, Link};
pub(super) use cursor::Cursor;
pub(super) use invariant::Invariant;
pub(super) use options::Options;
pub(super) use transducer::{ControlState, MoveRule};
