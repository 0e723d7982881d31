//! The list of kernels.

use moore_rules::Measure;

use super::{kernel::Kernel, lines, scalar, values, wavefront};

/// Every kernel. Of two that promise the same, the earlier is chosen.
pub(crate) const KERNELS: &[&dyn Kernel] =
    &[GENERAL_KERNEL, &wavefront::Wavefront, &values::ValueWavefront, &lines::Lines];

/// The kernel that applies to every problem.
pub(crate) const GENERAL_KERNEL: &dyn Kernel = &scalar::Scalar;

/// The kernel that can solve a [`Share`](super::Share) of a board.
pub(crate) fn sharing_kernel(measure: Measure) -> &'static dyn Kernel {
    if measure == Measure::Outcome { &wavefront::Wavefront } else { &values::ValueWavefront }
}
