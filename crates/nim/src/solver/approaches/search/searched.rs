//! What is kept of a search.

use std::borrow::Cow;

use moore_rules::{Board, Game, Heap, Limits, Measure, Position};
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
    held: Held,
    bytes: u64,
}

pub(super) enum Held {
    Table(Table),
    /// The values that were picked from a board as it streamed by. The ranks ascend.
    Picks {
        board: Board,
        ranks: Vec<u64>,
        values: Vec<u32>,
    },
}

impl Searched {
    pub(super) fn new(search: &Search<'_>, held: Held, bytes: u64) -> Self {
        Self {
            game: search.game().clone(),
            measure: search.measure(),
            engine: search.engine().into(),
            held,
            bytes,
        }
    }

    fn board(&self) -> &Board {
        match &self.held {
            Held::Table(table) => table.board(),
            Held::Picks { board, .. } => board,
        }
    }

    /// The heaps of `position`, with as many empty ones as suit the board.
    fn fitted<'p>(&self, position: &'p Position) -> Cow<'p, [Heap]> {
        let heaps = self.board().heaps();
        if position.heaps().len() == heaps {
            position.heaps().into()
        } else {
            position.padded_to(heaps).into()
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
        let heaps = &*self.fitted(position);
        let value = match &self.held {
            Held::Table(table) => table.value(heaps),
            Held::Picks { board, ranks, values } => {
                let place = board.rank(heaps).and_then(|rank| ranks.binary_search(&rank).ok());
                place.map(|place| values[place].into())
            }
        };
        value.map(u128::from).ok_or_else(|| out_of_reach(position))
    }

    fn covers(&self, position: &Position) -> bool {
        matches!(self.held, Held::Table(_)) && self.board().rank(&self.fitted(position)).is_some()
    }

    fn bytes(&self) -> u64 {
        self.bytes
    }

    fn longest_line(&self, _: &Position) -> usize {
        LONG_LINE
    }
}
