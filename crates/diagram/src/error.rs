//! Why there is no diagram.

use moore_rules::{RulesError, Stop};

/// Why a problem got no diagram.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum DiagramError {
    /// The game has no cap.
    #[error("diagrams need a cap, and this game has none")]
    NoCap,
    /// The game is not given by counts.
    #[error(
        "diagrams are of the gaps between ascending heaps, and need a game that is given by `k` or `touch`, not one on labelled heaps"
    )]
    OtherGame,
    /// Remoteness was asked for.
    #[error(
        "diagrams give outcomes and Grundy values, and not remoteness, which grows with the heaps"
    )]
    Remoteness,
    /// The number of heaps is not valid.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The region bounds a heap that the positions lack; holds its index.
    #[error("the region bounds x[{0}], and there is no such heap")]
    NoSuchHeap(usize),
    /// The budget is spent. That does not show that there is no period.
    #[error("no period found within the budget")]
    NoPeriod,
    /// A limit was reached, or the work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
