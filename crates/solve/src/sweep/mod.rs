//! Solves a board without listing moves.
//!
//! A move is made one heap at a time, smallest heap first, and among equal heaps only the first is
//! lowered. A lowered heap stays below the heaps still to be considered, so the half-made move is
//! again a position of the board, with a smaller rank. For each position and each heap the sweep
//! keeps what can be *reached* by finishing a move with that heap and the larger ones. That costs a
//! few look-ups for each heap, however many moves there are.

mod choice;
mod kernel;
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
pub(crate) use loads::positions_by_wave;
use moore_rules::Measure;
pub(crate) use problem::Problem;
pub(crate) use scalar::MAX_VALUE;
pub(crate) use share::Share;

/// Every kernel. Of two that promise the same, the earlier is chosen.
pub(crate) const KERNELS: &[&dyn Kernel] =
    &[GENERAL_KERNEL, &wavefront::Wavefront, &values::ValueWavefront, &lines::Lines];

/// The kernel that applies to every problem.
pub(crate) const GENERAL_KERNEL: &dyn Kernel = &scalar::Scalar;

/// The kernel that can solve a [`Share`] of a board.
pub(crate) fn sharing_kernel(measure: Measure) -> &'static dyn Kernel {
    if measure == Measure::Outcome { &wavefront::Wavefront } else { &values::ValueWavefront }
}

/// The number of ways to choose `k` of `n`, for estimates.
fn binomial(n: f64, k: usize) -> f64 {
    (0..k).map(|i| (n - i as f64) / (i + 1) as f64).product()
}

/// An estimate as a whole number.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn saturating_count(estimate: f64) -> u64 {
    estimate.ceil() as u64
}
