//! Why some data is no automaton on the digits of the heaps.

/// The most heaps of such an automaton.
pub(crate) const MAX_HEAPS_READ: usize = moore_rules::Board::MAX_HEAPS;

/// Why some data is no automaton of a game's values, whatever those are. States are named by index.
#[derive(Debug, Clone, PartialEq, Eq, thiserror::Error)]
#[non_exhaustive]
pub enum AutomatonFault {
    /// The measure is one whose values have no bound.
    #[error("an automaton gives outcomes, or the Grundy values of a game with a cap")]
    OtherMeasure,
    /// There are no heaps, or too many; holds their number.
    #[error("an automaton reads 1 to {MAX_HEAPS_READ} heaps, not {0}")]
    HeapCount(usize),
    /// The region bounds the heap with this index, and there is none.
    #[error("the region bounds x[{0}], and there is no such heap")]
    NoSuchHeap(usize),
    /// The game cannot be played on so many heaps.
    #[error(transparent)]
    Game(#[from] moore_rules::RulesError),
    /// There is a region, and the heaps are labelled.
    #[error("a region bounds ascending heaps, and these are labelled")]
    LabelledRegion,
    /// There is no state.
    #[error("the automaton has no states")]
    NoStates,
    /// This state steps to one that is not listed.
    #[error("state {0} steps to a state that the automaton lacks")]
    NoSuchState(usize),
    /// This state is reached at two places in a column.
    #[error("state {0} would read the digits of two different heaps")]
    TwoPlaces(usize),
    /// No word leads to this state.
    #[error("state {0} cannot be reached")]
    Unreachable(usize),
    /// A position's value might depend on its leading zeros.
    #[error("a column of zeros does not lead from state 0 back to it")]
    LeadingZeros,
    /// The value of this state is no outcome.
    #[error("state {0} has an outcome that is neither 0 nor 1")]
    NoOutcome(usize),
}
