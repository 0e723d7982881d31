//! Solves a board without listing moves.
//!
//! A move is made one heap at a time, smallest heap first, and among equal heaps only the first is
//! lowered. A lowered heap stays below the heaps still to be considered, so the half-made move is
//! again a position of the board, with a smaller rank. For each position and each heap the sweep
//! keeps what can be *reached* by finishing a move with that heap and the larger ones. That costs a
//! few look-ups for each heap, however many moves there are.

mod isa;
mod low;
mod problem;
mod scalar;
mod shape;
#[cfg(test)]
mod tests;
mod wavefront;

pub(crate) use isa::{Isa, count_ones};
use moore_rules::Measure;
pub(crate) use problem::Problem;
pub(crate) use scalar::{MAX_VALUE, Scalar};
pub(crate) use wavefront::{Plan, Wavefront, batches_per_wave};

/// The estimates are rough, so the wavefront must promise to be this many times faster.
const DOUBT: f64 = 1.6;

/// The two forms of the sweep.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(crate) enum Kernel {
    /// Any value, any cap, any board, in rank order.
    Scalar,
    /// Outcomes on a full board with a small cap, 256 positions to an instruction.
    Wavefront(Plan),
}

impl Kernel {
    /// The kernel that should be fastest within `memory_limit`, or else the one that needs least.
    pub(crate) fn choose(problem: &Problem, memory_limit: u64) -> Self {
        let mut kernels = vec![(Self::Scalar, scalar::nanoseconds(problem) / DOUBT)];
        if problem.measure == Measure::Outcome {
            kernels.extend(wavefront::splits(problem).map(|low_heaps| {
                (
                    Self::wavefront(problem, low_heaps, memory_limit),
                    wavefront::nanoseconds(problem, low_heaps),
                )
            }));
        }
        kernels.sort_by(|a, b| a.1.total_cmp(&b.1));
        let kernels = kernels.into_iter().map(|(kernel, _)| kernel);
        kernels
            .min_by_key(|kernel| kernel.memory(problem).max(memory_limit))
            .unwrap_or(Self::Scalar)
    }

    /// The wavefront with this many low heaps, if it can solve the problem, or for 0 the scalar kernel.
    pub(crate) fn with_split(
        problem: &Problem,
        low_heaps: usize,
        memory_limit: u64,
    ) -> Option<Self> {
        let is_valid = problem.measure == Measure::Outcome
            && wavefront::splits(problem).any(|split| split == low_heaps);
        if low_heaps == 0 {
            Some(Self::Scalar)
        } else {
            is_valid.then(|| Self::wavefront(problem, low_heaps, memory_limit))
        }
    }

    /// The inverse of [`Kernel::with_split`].
    pub(crate) fn low_heaps(self) -> usize {
        match self {
            Self::Scalar => 0,
            Self::Wavefront(plan) => plan.low_heaps,
        }
    }

    /// The wavefront with as many waves at once as pay and fit, and at least one.
    fn wavefront(problem: &Problem, low_heaps: usize, memory_limit: u64) -> Self {
        let kernel = |waves_at_once| Self::Wavefront(Plan { low_heaps, waves_at_once });
        let mut several = (2..=wavefront::useful_waves(problem, low_heaps)).map(kernel);
        several.rfind(|kernel| kernel.memory(problem) <= memory_limit).unwrap_or(kernel(1))
    }

    /// The peak bytes of working memory, on the current thread pool.
    pub(crate) fn memory(self, problem: &Problem) -> u64 {
        let bytes = match self {
            Self::Scalar => scalar::bytes(problem),
            Self::Wavefront(plan) => wavefront::bytes(problem, plan),
        };
        saturating_count(bytes)
    }
}

/// An estimate as a whole number.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
fn saturating_count(estimate: f64) -> u64 {
    estimate.ceil() as u64
}
