//! What is said while work runs.

use std::{fmt, time::Duration};

use moore_nim::About;

/// A line for what an [`Observer`](moore_nim::Observer) is told.
#[derive(Clone, Copy)]
pub enum Note<'a> {
    /// The work goes on from a checkpoint.
    Resumed {
        /// The positions that were done.
        done: u64,
        /// Those of the whole work.
        total: u64,
    },
    /// How a search or an answer is planned.
    Plan(&'a dyn fmt::Display),
    /// How long a search should take.
    Estimate(Duration),
}

impl fmt::Display for Note<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::Resumed { done, total } => {
                write!(f, "note: going on from a checkpoint, with {done} of {total} positions done")
            }
            Self::Plan(plan) => write!(f, "plan: {plan}"),
            Self::Estimate(time) => write!(f, "note: this search should take {}", About(time)),
        }
    }
}
