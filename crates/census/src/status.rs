//! Exit statuses, and which error gets which.

use std::io;

use moore_nim::{Error, ErrorKind, Stop};

use crate::wording::as_flags;

#[derive(Debug, Clone, Copy, PartialEq, Eq)]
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
}

/// How a command ended.
pub(crate) struct Ending {
    pub status: Status,
    /// Its last words, for standard error.
    pub message: String,
}

impl From<Status> for Ending {
    fn from(status: Status) -> Self {
        Self { status, message: String::new() }
    }
}

impl From<Error> for Ending {
    fn from(error: Error) -> Self {
        match error.kind() {
            ErrorKind::Io(io::ErrorKind::BrokenPipe) => Status::Done.into(),
            // Signals have been dealt with, so it is the clock that cancelled the work.
            ErrorKind::Time | ErrorKind::Cancelled => {
                let message = format!("error: {}; --time-limit allows more\n", Stop::Time);
                Self { status: Status::Undecided, message }
            }
            kind => {
                let status =
                    if kind == ErrorKind::Limit { Status::Undecided } else { Status::BadInput };
                Self { status, message: format!("error: {}\n", error.message().worded(as_flags)) }
            }
        }
    }
}
