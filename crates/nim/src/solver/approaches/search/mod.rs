//! Answers by a search of the positions below the one that is asked about.

mod plan;
mod searched;
mod sharing;

use moore_rules::{Board, Game, Limits, Position};

pub(in crate::solver) use self::{
    plan::{Need, Plan, Subject},
    sharing::Searches,
};
use crate::{
    engine::Engine,
    error::{ErrorKind, Result},
    solver::{
        approach::{Approach, Attempt, Bid, Effort, Solved},
        choice::QUICK,
        question::Question,
    },
};

/// The sweep takes so many positions with no wait, under a cap or with none.
const QUICK_BOARD: f64 = 20e6;

/// Under a subtraction set, every so many amounts take as long as a cap.
const AMOUNTS_PER_CAP: f64 = 4.0;

pub(in crate::solver) struct BySearch<'a> {
    pub question: Question<'a>,
    pub engine: Engine,
}

impl Approach for BySearch<'_> {
    fn bid(&self, position: &Position, limits: Limits<'_>) -> Result<Bid> {
        let Question { game, measure, with_line, .. } = self.question;
        if is_surely_quick(game, position) {
            return Ok(Bid::Sure(QUICK));
        }
        let subject = Subject { game, measure, engine: self.engine };
        let need = if with_line { Need::Table } else { Need::of_moves(game, position) };
        match Plan::new(subject, position, need, limits).and_then(|plan| plan.time()) {
            Ok(time) => Ok(Bid::Sure(time)),
            Err(refusal) if refusal.kind() == ErrorKind::Limit => Ok(Bid::Refused(refusal)),
            Err(error) => Err(error),
        }
    }

    fn attempt(&mut self, _: &Position, _: Effort, _: Limits<'_>) -> Result<Attempt> {
        Ok(Attempt::Answered(Solved::BySearch))
    }
}

/// Whether even the full board that holds `position` is quick. This is far cheaper than a plan.
fn is_surely_quick(game: &Game, position: &Position) -> bool {
    let heaps = position.heaps();
    let max = heaps.last().copied().unwrap_or(0);
    let full: f64 = (1..=heaps.len()).map(|count| max as f64 / count as f64 + 1.0).product();
    let slowness = match game.take() {
        Some(amounts) => (amounts.count_up_to(max) as f64 / AMOUNTS_PER_CAP).max(1.0),
        None => 1.0,
    };
    game.is_by_counts() && heaps.len() <= Board::MAX_HEAPS && full * slowness <= QUICK_BOARD
}
