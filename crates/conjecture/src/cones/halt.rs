//! Why a reading ends early.

use moore_rules::Stop;

#[derive(Debug)]
pub(super) enum Halt {
    /// A limit was reached, or the allowance of steps.
    Stopped(Stop),
    /// The losses are not periodic between a few walls with small coefficients.
    Shapeless,
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        Self::Stopped(stop)
    }
}
