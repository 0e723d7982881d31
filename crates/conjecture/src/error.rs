use bytesize::ByteSize;
use moore_formula::{ErrorKind, FormulaError};
use moore_rules::RulesError;
use moore_solve::SolveError;

/// Why a conjecture could not be tested.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum ConjectureError {
    /// The board could not be solved.
    #[error(transparent)]
    Solve(#[from] SolveError),
    /// A formula failed.
    #[error(transparent)]
    Formula(#[from] FormulaError),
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
}

impl ConjectureError {
    /// Whether the request is well formed, and only past a limit of size or memory.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::Solve(error) => error.is_limit(),
            Self::Formula(error) => error.kind() == ErrorKind::Limit,
            Self::TooManyClasses(_) => true,
            _ => false,
        }
    }
}

impl From<RulesError> for ConjectureError {
    fn from(error: RulesError) -> Self {
        Self::Solve(error.into())
    }
}
