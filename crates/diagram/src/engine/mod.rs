//! The engine: functions of sorted heaps as shared nodes, and the recursion that finds the losses.
//!
//! | Word | Meaning |
//! |---|---|
//! | node | a function of some sorted heaps, which are measured from a floor |
//! | leaf | a function of no heaps: a number, whose meaning depends on the function |
//! | set | a function whose leaves are [`NOTHING`] and [`MEMBER`] |
//! | shelf | the nodes of one number of heaps, and what is remembered about them |
//! | layer | the losses that have one size of smallest heap, as a set of the other heaps |
//! | ways | a function whose leaf says how many heaps a move may have touched; see [`counts`] |
//!
//! Every operation takes the number of heaps of its nodes, since that names their shelf.

mod algebra;
mod counts;
mod export;
mod halt;
mod id;
mod losses;
mod memo;
mod moves;
mod run;
mod sets;
mod shelf;
mod state;

pub(crate) use state::Engine;
