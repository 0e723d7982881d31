//! Exit statuses, and which error gets which.

use std::io::{self, Write};

use moore_nim::{Error, ErrorKind, Judgement, Stop};

#[derive(Debug, Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) enum Status {
    Done = 0,
    ClaimIsFalse = 1,
    BadInput = 2,
    Undecided = 3,
    /// What a shell reports for Ctrl-C.
    Interrupted = 130,
}

impl Status {
    pub(crate) fn of_claim(holds: bool) -> Self {
        if holds { Self::Done } else { Self::ClaimIsFalse }
    }

    /// The status of a claim that is true, false or undecided.
    pub(crate) fn of_verdict(holds: Option<bool>) -> Self {
        holds.map_or(Self::Undecided, Self::of_claim)
    }

    /// The status of two claims together: false if either is, and else undecided if either is.
    pub(crate) fn and(self, other: Self) -> Self {
        if self == Self::ClaimIsFalse || other == Self::ClaimIsFalse {
            Self::ClaimIsFalse
        } else {
            self.max(other)
        }
    }

    pub(crate) fn of_judgement(judgement: &Judgement) -> Self {
        match judgement {
            Judgement::Proved(_) => Self::Done,
            Judgement::Refuted(_) | Judgement::Inconsistent(_) => Self::ClaimIsFalse,
            Judgement::Undecided(_) => Self::Undecided,
        }
    }

    /// Prints `error`, unless it is only a closed pipe, and gives its status.
    pub(crate) fn report(error: &Error, errors: &mut dyn Write) -> Self {
        match error.kind() {
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Self::Done,
            // Signals have been dealt with, so it is the clock that cancelled the work.
            ErrorKind::Time | ErrorKind::Cancelled => {
                writeln!(errors, "error: {}; --time-limit allows more", Stop::Time).ok();
                Self::Undecided
            }
            kind => {
                writeln!(errors, "error: {error}").ok();
                if kind == ErrorKind::Limit { Self::Undecided } else { Self::BadInput }
            }
        }
    }
}
