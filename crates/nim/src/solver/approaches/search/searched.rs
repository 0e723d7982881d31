//! What is kept of a search.

use moore_rules::{Board, Game, Limits, Measure, Position};
use moore_solve::{Search, Table};

use crate::{
    engine::Engine,
    error::Result,
    solver::{
        method::Method,
        oracle::{LONG_LINE, Oracle, out_of_reach},
    },
};

pub(in crate::solver) struct Searched {
    game: Game,
    measure: Measure,
    engine: Engine,
    kept: Kept,
}

pub(super) enum Kept {
    Table(Table),
    /// The values that were picked from a board as it streamed by. The ranks ascend.
    Picks {
        board: Board,
        ranks: Vec<u64>,
        values: Vec<u32>,
    },
}

impl Searched {
    pub(super) fn new(search: &Search<'_>, kept: Kept) -> Self {
        Self {
            game: search.game().clone(),
            measure: search.measure(),
            engine: search.engine().into(),
            kept,
        }
    }

    fn board(&self) -> &Board {
        match &self.kept {
            Kept::Table(table) => table.board(),
            Kept::Picks { board, .. } => board,
        }
    }
}

impl Oracle for Searched {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        Method::Search { engine: self.engine, positions: self.board().positions() }
    }

    fn measure(&self) -> Measure {
        self.measure
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        let padded;
        let mut heaps = position.heaps();
        if heaps.len() != self.board().heaps() {
            padded = position.padded_to(self.board().heaps());
            heaps = &padded;
        }
        let value = match &self.kept {
            Kept::Table(table) => table.value(heaps),
            Kept::Picks { board, ranks, values } => {
                let place = board.rank(heaps).and_then(|rank| ranks.binary_search(&rank).ok());
                place.map(|place| values[place].into())
            }
        };
        value.map(u128::from).ok_or_else(|| out_of_reach(position))
    }

    fn longest_line(&self, _: &Position) -> usize {
        LONG_LINE
    }
}
