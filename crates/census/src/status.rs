//! Exit statuses, and which error gets which.

use std::io::{self, Write};

use moore_conjecture::{ConjectureError, Judgement};
use moore_files::FileError;
use moore_formula::{ErrorKind, FormulaError};
use moore_rules::{RulesError, Stop};
use moore_solve::SolveError;

use crate::heaps::ReadError;

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done = 0,
    ClaimIsFalse = 1,
    BadInput = 2,
    Undecided = 3,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

/// A well-formed request that is past one of the command line's own limits.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub(crate) struct PastLimit(pub String);

impl Status {
    pub(crate) fn of_claim(holds: bool) -> Self {
        if holds { Self::Done } else { Self::ClaimIsFalse }
    }

    pub(crate) fn of_judgement(judgement: &Judgement) -> Self {
        match judgement {
            Judgement::Proved(_) => Self::Done,
            Judgement::Refuted(_) | Judgement::Inconsistent(_) => Self::ClaimIsFalse,
            Judgement::Undecided(_) => Self::Undecided,
        }
    }

    /// Prints `error`, unless it is only a closed pipe, and gives its status.
    pub(crate) fn report(error: &anyhow::Error, errors: &mut dyn Write) -> Self {
        let kind = error.downcast_ref().map(io::Error::kind);
        if kind.or(error.downcast_ref().map(FileError::kind)) == Some(io::ErrorKind::BrokenPipe) {
            return Self::Done;
        }
        // Signals have been dealt with, so it is the clock that cancelled the work.
        if is_cancellation(error) {
            writeln!(errors, "error: {}; --time-limit allows more", Stop::Time).ok();
            return Self::Undecided;
        }
        writeln!(errors, "error: {error:#}").ok();
        if is_limit(error) { Self::Undecided } else { Self::BadInput }
    }
}

/// Whether a signal or the clock ended the work.
pub(crate) fn is_cancellation(error: &anyhow::Error) -> bool {
    let stop = (error.downcast_ref::<Stop>().copied())
        .or_else(|| error.downcast_ref().and_then(FormulaError::stop))
        .or_else(|| error.downcast_ref().and_then(ConjectureError::stop));
    matches!(stop, Some(Stop::Cancelled | Stop::Time))
        || matches!(error.downcast_ref(), Some(SolveError::Cancelled))
}

pub(crate) fn is_limit(error: &anyhow::Error) -> bool {
    error.is::<PastLimit>()
        || error.is::<Stop>()
        || error.downcast_ref::<FormulaError>().is_some_and(|e| e.kind() == ErrorKind::Limit)
        || error.downcast_ref().is_some_and(FileError::is_limit)
        || error.downcast_ref().is_some_and(ReadError::is_limit)
        || error.downcast_ref().is_some_and(RulesError::is_limit)
        || error.downcast_ref().is_some_and(SolveError::is_limit)
        || error.downcast_ref().is_some_and(ConjectureError::is_limit)
}
