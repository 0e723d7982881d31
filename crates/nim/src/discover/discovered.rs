//! What came of the search for a theorem.

use moore_boxes::BoxesError;
use moore_conjecture::{Portrait, Reading};
use moore_proof::{ProofError, Theorem};
use moore_rules::{Heap, Period, Position, Region};

use crate::{
    error::{Error, ErrorKind, Result},
    machine::lacks_only_a_higher_limit,
};

/// What [`Discover`](crate::Discover) found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Discovered {
    /// The theorem, or why there is none.
    pub theorem: Result<Theorem, NoTheorem>,
    /// The automaton on the digits of the heaps, if one was proved, whichever theorem leads.
    pub automaton: Option<Theorem>,
    /// An exact formula that was proved too, and is too long to lead.
    pub long_rule: Option<Theorem>,
    /// The walls and cones of the outcomes of a whole capped game, if they were found and proved.
    pub portrait: Option<Portrait>,
    /// How the values of one heap repeat, if those decide the game: its outcomes where only the
    /// outcomes of one heap are asked for, and else its Grundy values.
    pub period: Option<Period>,
    /// The steps of the search, in order.
    pub tried: Vec<Tried>,
    /// What there is to go on, if one game was searched in vain.
    pub leads: Option<Leads>,
}

/// What a search that found no theorem leaves to go on.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Leads {
    /// How many more distinct boxes each further digit took. It is evidence, and never proof.
    pub boxes: Vec<u64>,
    /// The largest region for which a theorem was proved in a moment.
    pub region: Option<Region>,
    /// A slice that shows the trouble.
    pub plot: Option<Trouble>,
}

/// A square slice along two gaps, in which the values are irregular.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Trouble {
    /// The indices of the gap that runs across, and of the one that runs up.
    pub axes: [usize; 2],
    /// The size of every other gap.
    pub other_gaps: Heap,
    /// The number of cells along each axis.
    pub side: Heap,
}

/// Why no theorem was found.
#[derive(Debug, Clone)]
pub enum NoTheorem {
    /// Boxes cannot take the problem, or found no end to it.
    Boxes(BoxesError),
    /// The move from the first position to the second leaves the positions of the condition.
    LeavingMove([Position; 2]),
    /// The diagram did not repeat within its budget, and the boxes gave nothing.
    NoPeriod,
    /// No formula was found.
    NoRule,
    /// No game's rule could be extended to the family.
    NoExtension,
    /// A rule was proved, but only for the family that begins with this many heaps.
    BeginsLater(usize),
    /// The time ran out.
    Time,
    /// The memory ran out, and a higher limit would go further.
    Memory,
    /// It is past a limit of size, or needs more memory than the machine has.
    TooLarge,
}

/// One step of a search.
#[derive(Debug, Clone)]
pub enum Tried {
    /// Boxes gave an automaton with so many states between columns, and it was proved.
    Automaton(usize),
    /// Boxes gave no theorem.
    NoAutomaton {
        /// What ended them.
        reason: NoTheorem,
        /// How many more distinct boxes each further digit took.
        growth: Vec<u64>,
    },
    /// No diagram was proved, for this reason.
    NoDiagram(NoTheorem),
    /// A diagram was proved. Holds what was read from it, or the limit that ended the reading.
    Diagram(Result<Reading, NoTheorem>),
    /// What was read from the cones of the automaton, or the limit that ended the reading.
    Cones(Result<Reading, NoTheorem>),
    /// One game of a family was searched.
    Game {
        /// Its number of heaps.
        heaps: usize,
        /// What came of its formula.
        extension: Extension,
    },
}

/// What came of extending one game's formula to every number of heaps.
#[derive(Debug, Clone)]
pub enum Extension {
    /// The game gave no formula.
    NoFormula,
    /// The formula does not end in a condition on each later gap.
    NoPattern,
    /// The extended formula was not proved, for this reason.
    Unproved(ProofError),
    /// It is proved from this many heaps on.
    HoldsFrom(usize),
}

impl Discovered {
    /// A search that has tried nothing yet, and would end for this reason.
    pub(super) fn nothing(reason: NoTheorem) -> Self {
        Self {
            theorem: Err(reason),
            automaton: None,
            long_rule: None,
            portrait: None,
            period: None,
            tried: Vec::new(),
            leads: None,
        }
    }

    /// How many more distinct boxes each further digit took, if they gave no theorem.
    pub fn growth(&self) -> &[u64] {
        let growth = self.tried.iter().find_map(|step| match step {
            Tried::NoAutomaton { growth, .. } => Some(&growth[..]),
            _ => None,
        });
        growth.unwrap_or_default()
    }
}

impl NoTheorem {
    /// A limit that was reached, as a reason. Any other error stays one.
    pub(super) fn of_limit(error: Error) -> Result<Self> {
        let could_go_further = error.stop().is_some_and(|stop| lacks_only_a_higher_limit(&stop));
        if let Some(error) = error.downcast_ref::<BoxesError>()
            && !matches!(error, BoxesError::Stopped(_))
        {
            return Ok(Self::Boxes(error.clone()));
        }
        match error.kind() {
            ErrorKind::Time => Ok(Self::Time),
            ErrorKind::Limit if could_go_further => Ok(Self::Memory),
            ErrorKind::Limit => Ok(Self::TooLarge),
            _ => Err(error),
        }
    }
}

/// Tells a limit that was reached, which is a reason, from any other error.
pub(super) fn unless_limited<T>(result: Result<T>) -> Result<Result<T, NoTheorem>> {
    match result {
        Ok(found) => Ok(Ok(found)),
        Err(error) => NoTheorem::of_limit(error).map(Err),
    }
}
