use crate::size::{
    Heap, MAX_HEAPS, MAX_HEAPS_OF_A_BOARD, MAX_LABELLED_HEAPS, MAX_PATTERNS, MAX_SECOND_HEAP,
};

/// Why a position, a board or a ruleset cannot be built.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum RulesError {
    /// There are no heaps.
    #[error("a position needs at least one heap")]
    NoHeaps,
    /// There are more than [`MAX_HEAPS`] heaps, or [`Board::MAX_HEAPS`](crate::Board::MAX_HEAPS) on a board; holds how many.
    #[error("{} heaps are past the limit of {}", .0, heap_limit(*.0))]
    TooManyHeaps(usize),
    /// `k` is 0.
    #[error("k must be at least 1: a move has to touch a heap")]
    ZeroHeapsPerMove,
    /// The cap is 0.
    #[error("the cap m must be at least 1: a move has to take a counter")]
    ZeroCap,
    /// The set of allowed counts is empty.
    #[error("the list of heap counts is empty, so there would be no move at all")]
    NoCounts,
    /// The set of allowed counts holds 0.
    #[error("a move cannot touch 0 heaps: that would be a pass, and the game would never end")]
    ZeroCount,
    /// The subtraction set is empty.
    #[error("the list of amounts is empty, so there would be no move at all")]
    NoAmounts,
    /// The subtraction set holds 0.
    #[error("an amount cannot be 0: a move has to take a counter from each heap that it touches")]
    ZeroAmount,
    /// A file has a range of amounts whose ends are the wrong way round.
    #[error("a range of amounts must have its smaller end first")]
    FallingRange,
    /// A game is given both a cap and a subtraction set.
    #[error("give a cap m or a list of amounts to take, not both: m = 3 means the amounts 1,2,3")]
    CapAndAmounts,
    /// A file gives several of `k`, `touch`, `circle` and `moves_allowed`, or none.
    #[error("it must have one of `k` and `touch`, or else one of `circle` and `moves_allowed`")]
    UnclearCounts,
    /// A game by patterns, or by a user's ruleset, is given amounts besides.
    #[error("this game says by itself what a move takes, so it can have no `m` or `take` besides")]
    AmountsBesides,
    /// The list of patterns is empty.
    #[error("the list of patterns is empty, so there would be no move at all")]
    NoPatterns,
    /// There are more than [`Patterns::MAX_PATTERNS`](crate::Patterns::MAX_PATTERNS).
    #[error("the patterns are past the limit of {MAX_PATTERNS}")]
    TooManyPatterns,
    /// There are more than [`Patterns::MAX_HEAPS`](crate::Patterns::MAX_HEAPS); holds how many.
    #[error("{0} labelled heaps are past the limit of {MAX_LABELLED_HEAPS}")]
    TooManyLabelledHeaps(usize),
    /// One pattern is not valid.
    #[error("the pattern `{text:.80}` {fault}")]
    #[non_exhaustive]
    Pattern {
        /// The pattern, as it is typed.
        text: String,
        /// What is wrong with it.
        fault: PatternFault,
    },
    /// The patterns are for another number of heaps.
    #[error("the patterns have {entries} entries, one for each heap, and here n = {heaps}")]
    #[non_exhaustive]
    OtherLength {
        /// The entries of each pattern.
        entries: usize,
        /// The number of heaps.
        heaps: usize,
    },
    /// A move on a circle is to lower any of 0 heaps.
    #[error("a move on the circle must reach at least 1 heap")]
    ZeroNeighbours,
    /// A move on a circle is to reach more heaps than there are.
    #[error("a move cannot reach {neighbours} neighbouring heaps on a circle of {heaps}")]
    #[non_exhaustive]
    CircleTooSmall {
        /// The heaps that a move reaches.
        neighbours: usize,
        /// The heaps on the circle.
        heaps: usize,
    },
    /// A board's heaps ascend and the game's are labelled, or the reverse.
    #[error("the board must list its heaps as the game does: make it with `Game::board`")]
    OtherOrder,
    /// A text is no [`HeapsTouched`](crate::HeapsTouched).
    #[error("a count of heaps is a whole number, `n`, or `n` less a number, such as `n-2`")]
    UnreadableCount,
    /// The board is past [`Board::MAX_POSITIONS`](crate::Board::MAX_POSITIONS) or [`Board::MAX_SECOND_HEAP`](crate::Board::MAX_SECOND_HEAP).
    #[error(
        "too large to search: it would need about {positions} positions, and the limits are \
         10^15 positions and {} counters in every heap but the largest; \
         with n = {heaps}, heaps up to {largest_max} are within them",
        MAX_SECOND_HEAP
    )]
    #[non_exhaustive]
    BoardTooLarge {
        /// The number of heaps.
        heaps: usize,
        /// The order of magnitude of the board, such as `10^21`.
        positions: String,
        /// The largest `max` within the limits, for this number of heaps.
        largest_max: Heap,
    },
}

/// What is wrong with one pattern.
#[derive(Debug, Clone, Copy, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum PatternFault {
    /// It is not entries joined by commas.
    #[error(
        "cannot be read: join entries such as 0, 2, 1..3 or 1.. by commas, and part patterns by spaces"
    )]
    Unreadable,
    /// It has another length than the first.
    #[error("has length {own}, and the first has {first}: each needs an entry for every heap")]
    #[non_exhaustive]
    Length {
        /// Its entries.
        own: usize,
        /// Those of the first.
        first: usize,
    },
    /// All its entries are 0.
    #[error("takes nothing: that would be a pass, and the game would never end")]
    TakesNothing,
    /// The ends of a range are the wrong way round.
    #[error("has a falling range: the smaller end comes first")]
    FallingRange,
}

/// The limit that `heaps` heaps are past, and then the other one.
fn heap_limit(heaps: usize) -> String {
    let searched = format!("{MAX_HEAPS_OF_A_BOARD} for a search or a formula");
    if heaps > MAX_HEAPS {
        format!("{MAX_HEAPS}, and of {searched}")
    } else {
        format!("{searched} (a closed form or a diagram takes up to {MAX_HEAPS})")
    }
}

impl RulesError {
    /// Whether the request is well formed, and only past a limit of size.
    pub fn is_limit(&self) -> bool {
        matches!(
            self,
            Self::TooManyHeaps(_)
                | Self::TooManyLabelledHeaps(_)
                | Self::TooManyPatterns
                | Self::BoardTooLarge { .. }
        )
    }
}
