//! How an answer was found.

use moore_proof::{FamilyRule, GameRule};
use moore_rules::{Period, Region};
use moore_solve::SavedTable;
use moore_theory::ClosedForm;

use crate::{engine::Engine, on_boxes::BoxValues};

/// How an answer was found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum Method {
    /// By a published formula.
    ClosedForm(ClosedForm),
    /// By the losses in which every heap is a multiple of `m + 1`. The position is one, or has a move to one.
    TopUp,
    /// By the values of single heaps, where every move touches one.
    #[non_exhaustive]
    Sum {
        /// The period of those values, unless all were searched before one showed.
        period: Option<Period>,
    },
    /// By a rule that has been proved for every heap size.
    Rule(GameRule),
    /// By a rule that has been proved for every number of heaps and every heap size.
    #[non_exhaustive]
    Family {
        /// The rule, and its family.
        claim: FamilyRule,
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
    /// By boxes that hold the position, or by an automaton that has been proved.
    Boxes(BoxValues),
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
    /// A name for programs: `closed form`, `sum`, `proved rule`, `diagram`, `boxes`, `sweep`, `memo`
    /// or `table`.
    pub fn name(&self) -> &'static str {
        match self {
            Self::ClosedForm(_) | Self::TopUp => "closed form",
            Self::Sum { .. } => "sum",
            Self::Rule(_) | Self::Family { .. } => "proved rule",
            Self::Diagram { .. } => "diagram",
            Self::Boxes(_) => "boxes",
            Self::Search { engine: Engine::Memo, .. } => "memo",
            Self::Search { .. } => "sweep",
            Self::Table(_) => "table",
        }
    }
}
