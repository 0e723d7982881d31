//! Proves that a diagram of gaps gives a game's values, for every heap size in a region.
//!
//! The diagram is plain data from anywhere. Nothing here is shared with the engine that makes one.
//!
//! | File | Job |
//! |---|---|
//! | `claim` | the data, its form, and the value that it gives a position |
//! | `sets` | infinite sets of positions, with union and difference |
//! | `moves` | the positions that have a move into a set |
//! | `check` | the definition of the values, as statements that some sets are empty |
//! | `spot` | the same definition at single positions, by the move generator |

mod check;
mod claim;
mod moves;
mod one_heap;
mod sets;

pub use claim::{DiagramLevel, GapDiagram};
