//! How the engine's recursion ends early.

use moore_rules::Stop;

/// That the work must end. The meter keeps the reason, so that a result fits a register.
#[derive(Debug, Clone, Copy)]
pub(super) struct Halt;

pub(super) type Work<T> = Result<T, Halt>;

impl From<Stop> for Halt {
    #[inline]
    fn from(_: Stop) -> Self {
        Self
    }
}
