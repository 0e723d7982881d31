//! A method of solving, as the solver sees it: whether it applies to a position, and at what cost.

use std::{sync::Arc, time::Duration};

use moore_rules::{Limits, Position};

use super::oracle::Oracle;
use crate::{
    error::{Error, Result},
    message::Message,
};

/// One method, for one question. It keeps what it has worked out for the other positions of a batch.
pub(super) trait Approach {
    /// What it would take to answer for `position`. This does none of the work. An error is one that
    /// no other method would mend.
    fn bid(&self, position: &Position, limits: Limits<'_>) -> Result<Bid>;

    /// Does the work for a position that it has bid for.
    fn attempt(
        &mut self,
        position: &Position,
        effort: Effort,
        limits: Limits<'_>,
    ) -> Result<Attempt>;

    /// The memory that it keeps.
    fn bytes(&self) -> u64 {
        0
    }
}

/// Times are estimates for one thread, made from counts, so no choice depends on a clock.
pub(super) enum Bid {
    /// It does not apply.
    Pass,
    /// It answers in about this time.
    Sure(Duration),
    /// It answers if it finds a period. Some methods answer without one too, in the time `at_worst`.
    IfPeriodic { at_worst: Option<Duration> },
    /// It answers at once, but with only some of the winning moves.
    SomeMoves,
    /// It applies, and is past a limit.
    Refused(Error),
}

impl Bid {
    /// That of a method that has nothing to work out.
    pub(super) fn at_once_if(applies: bool) -> Self {
        if applies { Self::Sure(Duration::ZERO) } else { Self::Pass }
    }
}

/// How hard a method is to try.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Effort {
    /// For about this long, since another method would answer.
    AtMost(Duration),
    /// For some seconds, or longer if it has reason to hope: else the position is refused.
    LastHope,
    /// To the end.
    Full,
}

pub(super) enum Attempt {
    Answered(Solved),
    /// With a remark on what was tried, for a refusal.
    GaveUp(Message),
}

/// Where the values of a position come from.
#[derive(Clone)]
pub(super) enum Solved {
    By(Arc<dyn Oracle>),
    /// A search, which is made later, since positions share them.
    BySearch,
}

impl Attempt {
    pub(super) fn by(oracle: impl Oracle + 'static) -> Result<Self> {
        Ok(Self::Answered(Solved::By(Arc::new(oracle))))
    }
}
