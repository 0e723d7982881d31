//! What is known of a solved position.

use moore_proof::{Claim, FamilyClaim};
use moore_rules::{Game, Heap, Measure, Outcome, Position, Region};
use moore_solve::SavedTable;
use moore_theory::ClosedForm;

use super::{line::Line, positions::Positions};
use crate::engine::Engine;

/// Who wins a position, and how.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// The position.
    pub position: Position,
    /// Its heaps, in the order in which they were given.
    pub typed: Vec<Heap>,
    /// The Nim heap beside it, if there is one. The outcome and the value are then those of the sum,
    /// and the moves are those in the position that win the sum.
    pub plus: Option<Plus>,
    /// The result for the player to move.
    pub outcome: Outcome,
    /// The Grundy value or the remoteness, if one was asked for.
    pub value: Option<(Measure, u128)>,
    /// The distinct losing options, smallest first.
    pub moves: Positions,
    /// Whether those are all. A closed form, a family or a diagram lists at most 10,000, and fewer past 100 heaps.
    pub moves_complete: bool,
    /// How the answer was found.
    pub method: Method,
    /// A game of best play, if one was asked for.
    pub line: Option<Line>,
}

/// A Nim heap that is played beside a position.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Plus {
    /// Its counters.
    pub heap: Heap,
    /// The size at which a winning move leaves it, if there is one.
    pub winning_move: Option<Heap>,
}

impl Answer {
    /// For each of [`Answer::moves`], what it takes from each of [`Answer::typed`].
    ///
    /// # Panics
    ///
    /// If the answer is not about `game`.
    pub fn takes(&self, game: &Game) -> impl ExactSizeIterator<Item = Vec<Heap>> {
        self.moves.iter().map(|option| {
            let found = game.find_move(&self.position, &option);
            found
                .and_then(|found| found.amounts_for(&self.typed))
                .expect("an answer's moves are legal")
        })
    }
}

/// How an answer was found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Method {
    /// By a published formula.
    ClosedForm(ClosedForm),
    /// By a rule that has been proved for every heap size.
    Rule(Claim),
    /// By a rule that has been proved for every number of heaps and every heap size.
    #[non_exhaustive]
    Family {
        /// The rule, and its family.
        claim: FamilyClaim,
        /// The number of heaps that the rule read, with empty ones added or dropped to suit `k`.
        heaps: usize,
    },
    /// By a diagram that holds the position.
    #[non_exhaustive]
    Diagram {
        /// The number of heaps of the diagram's positions.
        heaps: usize,
        /// Those of them that it holds.
        region: Region,
        /// Its size.
        nodes: usize,
        /// Whether it came from a certificate and was checked, and not from the engine.
        is_certified: bool,
    },
    /// By search.
    #[non_exhaustive]
    Search {
        /// The engine.
        engine: Engine,
        /// The positions of the board that was searched.
        positions: u64,
    },
    /// From a saved table.
    Table(SavedTable),
}

impl Method {
    /// A name for programs: `closed form`, `proved rule`, `diagram`, `sweep`, `memo` or `table`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::ClosedForm(_) => "closed form",
            Self::Rule(_) | Self::Family { .. } => "proved rule",
            Self::Diagram { .. } => "diagram",
            Self::Search { engine: Engine::Memo, .. } => "memo",
            Self::Search { .. } => "sweep",
            Self::Table(_) => "table",
        }
    }
}
