//! What every proof by automata needs, whatever its words mean.
//!
//! States are numbered from 0 as they are found, and are stored in 32 bits, in flat lists. Work is
//! counted by a [`moore_rules::Meter`]. Working memory is counted here, and a result by who keeps it.
//!
//! | File | Job |
//! |---|---|
//! | `lists` | many short lists in one long one |
//! | `numbering` | numbers states, and finds all that can be reached; products |
//! | `table` | a deterministic automaton, and its shortest words |
//! | `branching` | one that may have several steps on a letter |
//! | `classes`, `hopcroft` | the states that no word tells apart |
//! | `predecessors` | the states from which a goal can be reached |
//! | `sparing` | the moves that leave a few heaps alone, on words of rises and heaps |

mod branching;
mod classes;
mod hopcroft;
mod lists;
mod numbering;
mod predecessors;
mod sparing;
mod table;
#[cfg(test)]
mod tests;

pub(crate) use branching::Branching;
pub(crate) use lists::{Letter, State, make_set, narrow};
pub(crate) use numbering::{Excess, ListNumbering, Numbering, numbered, product};
pub(crate) use predecessors::Predecessors;
pub(crate) use sparing::{HEAP, LETTERS, RISE, Sparing};
pub(crate) use table::Table;
