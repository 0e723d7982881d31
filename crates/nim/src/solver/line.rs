//! A game of best play.

use moore_rules::{Game, Limits, Outcome, Position};

use super::{
    options::{for_each_option, modest_move},
    oracle::{LONG_LINE, Oracle},
    positions::Positions,
};
use crate::error::{Error, Result};

const STUCK: &str = "no move fits the position's value";

/// A game of best play.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Line {
    /// From the position asked about onwards.
    pub positions: Positions,
    /// Whether it goes on to the end of the game.
    pub complete: bool,
    /// Whether the winner hurries and the loser delays. If not, the winner only keeps the win.
    pub by_remoteness: bool,
}

impl Line {
    /// About the most memory that a line from `start` takes.
    pub(super) fn most_bytes(start: &Position) -> u64 {
        let moves = u64::try_from(start.total()).unwrap_or(u64::MAX).min(LONG_LINE as u64);
        3 * (moves + 16) * start.heaps().len() as u64
    }

    /// The line in which the winner hurries and the loser delays. `oracle` gives remoteness.
    pub(super) fn by_remoteness(
        oracle: &dyn Oracle,
        start: &Position,
        limits: &Limits<'_>,
    ) -> Result<Self> {
        let next = |position: &Position| one_move_nearer(oracle, position, limits);
        let line = Self::follow(oracle.game(), start, LONG_LINE, limits, next)?;
        Ok(Self { by_remoteness: true, ..line })
    }

    /// A line in which the winner only keeps the win.
    pub(super) fn by_outcomes(
        oracle: &dyn Oracle,
        start: &Position,
        limits: &Limits<'_>,
    ) -> Result<Self> {
        let next = |position: &Position| match oracle.outcome(position, limits)? {
            Outcome::Win => oracle
                .winning_moves(position, 1, limits)?
                .positions
                .into_iter()
                .next()
                .ok_or_else(|| Error::internal(STUCK)),
            Outcome::Loss => {
                modest_move(oracle.game(), position).ok_or_else(|| Error::internal(STUCK))
            }
        };
        Self::follow(oracle.game(), start, oracle.longest_line(start), limits, next)
    }

    fn follow(
        game: &Game,
        start: &Position,
        most_moves: usize,
        limits: &Limits<'_>,
        next: impl Fn(&Position) -> Result<Position>,
    ) -> Result<Self> {
        let mut positions = Positions::default();
        let mut last = start.clone();
        loop {
            limits.holding(positions.bytes())?.check()?;
            positions.push(&last);
            let complete = game.is_terminal(last.heaps());
            if complete || positions.len() > most_moves {
                return Ok(Self { positions, complete, by_remoteness: false });
            }
            last = next(&last)?;
        }
    }
}

/// The smallest option that is one move nearer the end. Its parity makes it a loss after a win.
pub(super) fn one_move_nearer(
    oracle: &dyn Oracle,
    position: &Position,
    limits: &Limits<'_>,
) -> Result<Position> {
    let remoteness = oracle.value(position, limits)?;
    let mut best: Option<Position> = None;
    for_each_option(oracle.game(), position, limits, |option| {
        if oracle.value(&option, limits)? + 1 == remoteness
            && best.as_ref().is_none_or(|best| option < *best)
        {
            best = Some(option);
        }
        Ok(())
    })?;
    best.ok_or_else(|| Error::internal(STUCK))
}
