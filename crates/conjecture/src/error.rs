use bytesize::ByteSize;
use moore_formula::{ErrorKind, FormulaError};
use moore_proof::{ProofError, Reason};
use moore_rules::{Limits, RulesError, Stop};
use moore_solve::SolveError;

/// Why a conjecture could not be tested.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConjectureError {
    /// The board could not be solved. Cancellation, in any phase, is [`SolveError::Cancelled`].
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// A formula failed.
    #[error(transparent)]
    Formula(FormulaError),
    /// A formula was compiled for another number of heaps, or for smaller ones.
    #[error("the formula was compiled for another board")]
    OtherBoard,
    /// A function that gives a list was used where a number or a truth value is needed.
    #[error("a rule or a condition must give a number or a truth value, and this gives a list")]
    NotANumber,
    /// The classes of a statistic do not fit in the memory that the search leaves; holds the bytes.
    #[error(
        "the classes of this statistic need more than the {} of memory left for them; \
         use a coarser statistic or a smaller board",
        ByteSize(*.0)
    )]
    TooManyClasses(u64),
    /// The time or the memory ran out.
    #[error(transparent)]
    Stopped(Stop),
    /// A proof went wrong. With [`ProofError::Internal`], that is a fault in this program.
    #[error(transparent)]
    Proof(ProofError),
}

impl ConjectureError {
    /// Whether the request is well formed, and only past a limit of size or memory.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::Solve(error) => error.is_limit(),
            Self::Formula(error) => error.kind() == ErrorKind::Limit,
            Self::TooManyClasses(_) | Self::Stopped(_) => true,
            _ => false,
        }
    }

    /// Why the work was stopped, if that is what happened.
    pub fn stop(&self) -> Option<Stop> {
        match self {
            Self::Solve(SolveError::Cancelled) => Some(Stop::Cancelled),
            Self::Solve(SolveError::Time) => Some(Stop::Time),
            Self::Solve(SolveError::Memory { needed, limit, .. }) => {
                Limits::default().with_memory(*limit).holding(*needed).err()
            }
            Self::Formula(error) => error.stop(),
            Self::Stopped(stop) => Some(*stop),
            _ => None,
        }
    }

    /// Words a lack of memory in terms of the whole of `limits`, of which the engine had a part.
    pub(crate) fn under(self, limits: &Limits<'_>) -> Self {
        match self {
            Self::Solve(SolveError::Time) => Self::Stopped(Stop::Time),
            Self::Solve(mut error) => {
                if let SolveError::Memory { needed, limit, .. } = &mut error {
                    let whole = limits.memory() + limits.held();
                    *needed = needed.saturating_add(whole.saturating_sub(*limit));
                    *limit = whole;
                }
                Self::Solve(error)
            }
            other => other,
        }
    }
}

impl From<RulesError> for ConjectureError {
    fn from(error: RulesError) -> Self {
        Self::Solve(error.into())
    }
}

impl From<Stop> for ConjectureError {
    fn from(stop: Stop) -> Self {
        match stop {
            Stop::Cancelled => Self::Solve(SolveError::Cancelled),
            _ => Self::Stopped(stop),
        }
    }
}

impl From<FormulaError> for ConjectureError {
    fn from(error: FormulaError) -> Self {
        error.stop().map_or(Self::Formula(error), Self::from)
    }
}

impl From<ProofError> for ConjectureError {
    fn from(error: ProofError) -> Self {
        match error {
            ProofError::Formula(error) => error.into(),
            ProofError::Cancelled => Stop::Cancelled.into(),
            ProofError::Undecided(Reason::Stopped(stop)) => stop.into(),
            other => Self::Proof(other),
        }
    }
}
