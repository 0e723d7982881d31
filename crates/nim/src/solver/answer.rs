//! What is known of a solved position.

use moore_rules::{Game, Heap, Measure, Outcome, Position};

use super::{line::Line, method::Method, positions::Positions};

/// Who wins a position, and how.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Answer {
    /// The game.
    pub game: Game,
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
    /// Whether those are all. A method that does not go through every option lists at most 10,000,
    /// and fewer past 100 heaps. [`Method::TopUp`] knows only one.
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
    pub fn takes(&self) -> impl ExactSizeIterator<Item = Vec<Heap>> {
        self.moves.iter().map(|option| {
            let found = self.game.find_move(&self.position, &option);
            found
                .and_then(|found| found.amounts_for(&self.typed))
                .expect("an answer's moves are legal")
        })
    }
}
