//! Solved boards in memory.

use std::fmt;

use bitvec::prelude::*;
use moore_rules::{Board, Game, Heap, Measure, Outcome};

use crate::{index, store::Store};

/// The value of every position of a board: a bit each for outcomes, and otherwise the fewest of
/// one, two or four bytes that hold the largest value.
#[derive(Clone)]
pub struct Table {
    pub(crate) game: Game,
    pub(crate) board: Board,
    pub(crate) measure: Measure,
    pub(crate) store: Store,
}

impl Table {
    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The board that was solved.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the values are.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The value of these heaps, or `None` unless they are in order and on the board.
    #[inline]
    pub fn value(&self, heaps: &[Heap]) -> Option<u64> {
        Some(self.store.values().get(index(self.board.rank(heaps)?)))
    }

    /// Who wins these heaps, or `None` unless they are in order and on the board.
    #[inline]
    pub fn outcome(&self, heaps: &[Heap]) -> Option<Outcome> {
        Some(self.measure.outcome(self.value(heaps)?, self.game.play()))
    }

    /// For a table of outcomes, a bit for each rank. A set bit is a loss.
    pub fn loss_bits(&self) -> Option<&BitSlice<u64, Lsb0>> {
        match &self.store {
            Store::Losses(bits) => Some(bits),
            _ => None,
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({}; {}; {:?})", self.game, self.measure, self.board)
    }
}
