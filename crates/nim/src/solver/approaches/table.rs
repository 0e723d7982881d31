//! Answers from a saved table.

use moore_rules::{Game, Limits, Measure, Position};
use moore_solve::SavedTable;

use crate::{
    error::{Doing, Result, require},
    message,
    message::Hint,
    solver::{
        approach::{Approach, Attempt, Bid, Effort},
        method::Method,
        oracle::{LONG_LINE, Oracle, out_of_reach},
        question::Question,
    },
};

pub(in crate::solver) struct ByTable<'a>(pub Question<'a>, pub &'a SavedTable);

impl Approach for ByTable<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        let Self(question, table) = self;
        require!(
            question.game.plays_like(table.game(), position.heaps().len()),
            message!(
                "the table is for the game with {}, and the {}s ask for {} at {}",
                table.game().to_string(),
                Hint::WordForSetting,
                question.game.to_string(),
                position.to_string()
            )
        );
        require!(
            question.game.is_by_counts() || position.heaps().len() == table.board().heaps(),
            "the table is for {} labelled heaps, and {position} has another number",
            table.board().heaps()
        );
        require!(
            question.is_answered_by(table.measure()),
            "the table holds the {} of each position, not the {}",
            table.measure(),
            question.measure
        );
        Ok(Bid::at_once_if(true))
    }

    fn attempt(&mut self, _: &Position, _: Effort, _: Limits<'_>) -> Result<Attempt> {
        Attempt::by(Saved { game: self.0.game.clone(), table: self.1.clone() })
    }
}

struct Saved {
    game: Game,
    table: SavedTable,
}

impl Oracle for Saved {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        Method::Table(self.table.clone())
    }

    fn measure(&self) -> Measure {
        self.table.measure()
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        let board = self.table.board();
        let read = || -> Result<u128> {
            let value = self.table.value(&position.padded_to(board.heaps()))?;
            value.map(u128::from).ok_or_else(|| out_of_reach(position))
        };
        read().doing(|| {
            format!("with the table for n = {} and heaps up to {}", board.heaps(), board.max())
        })
    }

    fn longest_line(&self, _: &Position) -> usize {
        LONG_LINE
    }
}
