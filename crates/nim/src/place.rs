//! One row of a job.

use std::fmt;

use moore_rules::{Game, Heap};
use moore_solve::Search;

/// The board and the game of one row. It reads as `n = 5, max = 9, k = 2, m = 1`.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Place {
    /// The number of heaps.
    pub heaps: usize,
    /// The largest heap.
    pub max: Heap,
    /// The game.
    pub game: Game,
}

impl Place {
    pub(crate) fn of(search: &Search<'_>) -> Self {
        let board = search.board();
        Self { heaps: board.heaps(), max: board.max(), game: search.game().clone() }
    }
}

impl fmt::Display for Place {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "n = {}, max = {}, {}", self.heaps, self.max, self.game)
    }
}
