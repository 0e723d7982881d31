//! Why boxes gave no values.

use moore_rules::{Heap, RulesError, Stop};

/// The most heaps.
pub(crate) const MAX_HEAPS: usize = 32;

/// The most boxes in a halo.
pub(crate) const MAX_HALO: usize = 1 << 14;

/// Why boxes gave no values.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum BoxesError {
    /// Remoteness was asked for.
    #[error(
        "boxes give outcomes and Grundy values, and not remoteness, which grows with the heaps"
    )]
    Remoteness,
    /// Grundy values were asked for, of a game with no cap.
    #[error("boxes give Grundy values only where they are bounded, and with no cap they are not")]
    UnboundedValues,
    /// The game is given by a user's ruleset.
    #[error("boxes cannot see the moves of a ruleset of your own")]
    OwnRuleset,
    /// A region was given for labelled heaps.
    #[error("a region bounds ascending heaps, and these are labelled")]
    LabelledRegion,
    /// There are too many heaps; holds their number.
    #[error("boxes take at most {MAX_HEAPS} heaps, not {0}")]
    TooManyHeaps(usize),
    /// The heaps are too many, or a move takes too much.
    #[error(
        "the halo of a box would have more than {MAX_HALO} boxes: a move can lower so many heaps \
         in too many ways"
    )]
    HaloTooLarge,
    /// A board was asked for whose heaps have more digits than any heap.
    #[error("a heap has at most {} binary digits", Heap::BITS)]
    TooManyColumns,
    /// The largest board gave no guess. That does not show that there is no automaton.
    #[error("no automaton was found on heaps of up to {} binary digits", Heap::BITS)]
    NoGuess,
    /// The boxes grow too fast for the memory. That does not show that there is no automaton.
    #[error("the boxes grow with each digit, and show no sign of levelling off soon")]
    Multiplying,
    /// The number of heaps is not valid.
    #[error(transparent)]
    Rules(#[from] RulesError),
    /// The region bounds a heap that the positions lack; holds its index.
    #[error("the region bounds x[{0}], and there is no such heap")]
    NoSuchHeap(usize),
    /// An automaton lacks its start, or a state to which it leads; holds its number.
    #[error("the automaton has no state {0}")]
    NoSuchState(u32),
    /// A limit was reached, the steps are spent, or the work was cancelled.
    #[error(transparent)]
    Stopped(#[from] Stop),
}
