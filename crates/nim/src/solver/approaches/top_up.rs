//! Answers where every heap is a multiple of `m + 1`, or one move makes it so.

use moore_rules::{Game, Heap, Limits, Measure, Position};
use moore_theory::rounded_down;

use crate::{
    error::Result,
    solver::{
        approach::{Approach, Attempt, Bid, Effort},
        method::Method,
        options::Options,
        oracle::{Oracle, out_of_reach},
        question::Question,
    },
};

pub(super) struct ByTopUp<'a>(pub Question<'a>);

impl Approach for ByTopUp<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        let Question { game, measure, winning_value, .. } = self.0;
        Ok(match rounded_down(game, position).filter(|_| winning_value == 0) {
            Some(loss) if loss == *position => Bid::at_once_if(measure != Measure::Remoteness),
            Some(_) if measure == Measure::Outcome => Bid::SomeMoves,
            _ => Bid::Pass,
        })
    }

    fn attempt(&mut self, _: &Position, _: Effort, _: Limits<'_>) -> Result<Attempt> {
        Attempt::by(TopUp(self.0.game.clone()))
    }
}

/// Every move from such a loss leaves a position that it knows, so it can play a whole game.
struct TopUp(Game);

impl TopUp {
    fn loss_at_hand(&self, position: &Position) -> Result<Position> {
        rounded_down(&self.0, position).ok_or_else(|| out_of_reach(position))
    }
}

impl Oracle for TopUp {
    fn game(&self) -> &Game {
        &self.0
    }

    fn method(&self) -> Method {
        Method::TopUp
    }

    fn measure(&self) -> Measure {
        Measure::Outcome
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        Ok((self.loss_at_hand(position)? != *position).into())
    }

    /// It is asked only for the losing options of a win.
    fn options_of_value(
        &self,
        position: &Position,
        _: Heap,
        _: usize,
        _: &Limits<'_>,
    ) -> Result<Options> {
        Ok(Options { positions: vec![self.loss_at_hand(position)?], is_complete: false })
    }
}
