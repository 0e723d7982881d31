//! Why a search gave no answer.

use std::{io, path::Path};

use bytesize::ByteSize;
use moore_rules::{Heap, Position, RulesError, Stop};

/// Why a search gave no answer.
#[derive(Debug, thiserror::Error)]
#[non_exhaustive]
pub enum SolveError {
    /// A position, board or game is not valid.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The work does not fit the memory limit.
    #[error(
        "this would need about {} of memory, and the limit is {}{}",
        ByteSize(*needed),
        ByteSize(*limit),
        largest_max.map(|max| format!("; heaps up to {max} would fit")).unwrap_or_default()
    )]
    #[non_exhaustive]
    Memory {
        /// The bytes needed.
        needed: u64,
        /// The bytes allowed.
        limit: u64,
        /// A bound on the heaps under which the same work fits, where one is known.
        largest_max: Option<Heap>,
    },
    /// The operating system refused memory that was within the limit.
    #[error("the system refused {} of memory", ByteSize(*.0))]
    Allocation(u64),
    /// The positions below this one cannot be numbered in 64 bits.
    #[error("the positions below {0} do not fit a 64-bit key; use fewer or smaller heaps")]
    KeyOverflow(Position),
    /// Values on this board could pass what a sweep stores.
    #[error("values on this board could reach {bound}, and a sweep stores them up to {limit}")]
    #[non_exhaustive]
    ValueOverflow {
        /// The most that a value could be.
        bound: u64,
        /// The most that is stored.
        limit: u64,
    },
    /// The arrangements of the board's heaps could not be counted in 128 bits.
    #[error(
        "the tuples of this board are too many to count in 128 bits; use fewer or smaller heaps"
    )]
    TooManyTuples,
    /// A [`Memo`](crate::Memo) was asked about a position that is not below its root.
    #[error("{0} is not below the position that this memo was made for")]
    NotBelowRoot(Position),
    /// A ruleset listed an option that breaks the contract of [`moore_rules::Ruleset`].
    #[error(
        "the ruleset lists [{option}] as an option of [{position}], but an option must have as many \
         heaps, and once sorted be nowhere larger and somewhere smaller"
    )]
    #[non_exhaustive]
    BrokenRuleset {
        /// The position whose options were listed.
        position: Position,
        /// The option at fault.
        option: Position,
    },
    /// A file could not be read or written.
    #[error(transparent)]
    Io(#[from] io::Error),
    /// A table or a checkpoint is not as it was written; holds what is wrong.
    #[error("damaged file: {0}")]
    Damaged(String),
    /// A table or a checkpoint comes from a later release.
    #[error(
        "the file has version {found}, and this release reads version {known}; upgrade to read it"
    )]
    #[non_exhaustive]
    NewerVersion {
        /// The file's version.
        found: u32,
        /// The latest that this release reads.
        known: u32,
    },
    /// The parts of a request do not go together, such as a table and another game; holds why.
    #[error("{0}")]
    Unsuitable(String),
    /// The observer cancelled the work.
    #[error("cancelled")]
    Cancelled,
    /// The time ran out.
    #[error("{}", Stop::Time)]
    Time,
    /// Another rank has failed. [`Team::end`](crate::Team::end) says how.
    #[error("another rank has failed")]
    Elsewhere,
}

impl SolveError {
    /// Whether the request is well formed, and only past a limit of size or memory.
    pub fn is_limit(&self) -> bool {
        match self {
            Self::Rules(error) => error.is_limit(),
            Self::Memory { .. }
            | Self::Allocation(_)
            | Self::KeyOverflow(_)
            | Self::TooManyTuples
            | Self::ValueOverflow { .. } => true,
            _ => false,
        }
    }
}

/// Puts a path into an error about it.
pub(crate) fn at_path(path: &Path) -> impl Fn(io::Error) -> SolveError + '_ {
    move |error| io::Error::new(error.kind(), format!("{}: {error}", path.display())).into()
}
