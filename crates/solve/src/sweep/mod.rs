//! Solves a board without listing moves.
//!
//! A move is made one heap at a time, smallest heap first, and among equal heaps only the first is
//! lowered. A lowered heap stays below the heaps still to be considered, so the half-made move is
//! again a position of the board, with a smaller rank. For each position and each heap the sweep
//! keeps what can be *reached* by finishing a move with that heap and the larger ones. That costs a
//! few look-ups for each heap, however many moves there are.

mod choice;
mod estimates;
mod kernel;
mod kernels;
mod lines;
mod loads;
mod low;
mod planes;
mod problem;
mod scalar;
mod shape;
mod share;
mod split;
mod take;
mod terms;
#[cfg(test)]
mod tests;
mod tuning;
mod values;
mod wavefront;
mod work;

pub(crate) use choice::{Choice, KernelId, fastest_that_fits};
pub(crate) use kernel::{Kernel, Step, Sweep};
pub(crate) use kernels::{GENERAL_KERNEL, KERNELS, sharing_kernel};
pub(crate) use loads::positions_by_wave;
pub(crate) use problem::Problem;
pub(crate) use scalar::MAX_VALUE;
pub(crate) use share::Share;
