//! A game of best play.

use anyhow::{Context as _, Result};
use moore_rules::{Board, Game, Measure, Outcome, Position};

use crate::{cli::SearchFlags, context::Resources, oracle::Oracle};

/// Up to this many positions, remoteness is searched for so that the line is as long as it must be.
const MAX_POSITIONS_FOR_REMOTENESS: u64 = 20_000_000;

/// A line that no search bounds is cut after this many moves.
const MAX_UNSEARCHED_MOVES: usize = 1_000;

/// Any line is cut after this many moves.
const MAX_MOVES: usize = 1_000_000;

pub(super) struct Line {
    /// From the position asked about onwards.
    pub positions: Vec<Position>,
    /// Whether it goes on to the end of the game.
    pub complete: bool,
    /// Whether the winner hurries and the loser delays. If not, the winner only keeps the win.
    pub by_remoteness: bool,
}

impl Line {
    pub(super) fn play(
        resources: Resources<'_>,
        oracle: &Oracle,
        flags: &SearchFlags,
        start: &Position,
    ) -> Result<Self> {
        let game = oracle.game();
        if flags.measure() == Measure::Remoteness {
            return Self::follow(game, start, MAX_MOVES, true, |position| {
                by_remoteness(oracle, position)
            });
        }
        let search = (Board::below(start).ok())
            .filter(|board| board.positions() <= MAX_POSITIONS_FOR_REMOTENESS)
            .map(|board| {
                resources.search_for(game.clone(), board, flags).with_measure(Measure::Remoteness)
            })
            .filter(|search| search.table_memory_needed().is_ok());
        if let Some(search) = search {
            let oracle = Oracle::search(&search)?;
            return Self::follow(game, start, MAX_MOVES, true, |position| {
                by_remoteness(&oracle, position)
            });
        }
        let limit = if matches!(oracle, Oracle::Searched(..) | Oracle::Saved(..)) {
            MAX_MOVES
        } else {
            MAX_UNSEARCHED_MOVES
        };
        Self::follow(game, start, limit, false, |position| match oracle.outcome(position)? {
            Outcome::Win => {
                oracle.winning_moves(position, 1)?.options.into_iter().next().context(STUCK)
            }
            Outcome::Loss => Ok(smallest_move(game, position)),
        })
    }

    fn follow(
        game: &Game,
        start: &Position,
        limit: usize,
        by_remoteness: bool,
        next: impl Fn(&Position) -> Result<Position>,
    ) -> Result<Self> {
        let mut positions = vec![start.clone()];
        loop {
            let last = &positions[positions.len() - 1];
            let complete = game.is_terminal(last.heaps());
            if complete || positions.len() > limit {
                return Ok(Self { positions, complete, by_remoteness });
            }
            positions.push(next(last)?);
        }
    }
}

const STUCK: &str = "no move fits the position's value, which is a fault in this program";

/// The smallest option that is one move nearer the end. Its parity makes it a loss after a win.
fn by_remoteness(oracle: &Oracle, position: &Position) -> Result<Position> {
    let remoteness = oracle.value(position)?;
    let mut best: Option<Position> = None;
    oracle.for_each_option(position, |option| {
        if oracle.value(&option)? + 1 == remoteness
            && best.as_ref().is_none_or(|best| option < *best)
        {
            best = Some(option);
        }
        Ok(())
    })?;
    best.context(STUCK)
}

/// Takes one counter from as few of the largest heaps as the game allows.
fn smallest_move(game: &Game, position: &Position) -> Position {
    let mut heaps = position.heaps().to_vec();
    let touched = game.counts(heaps.len()).first().copied().unwrap_or(0);
    heaps.iter_mut().rev().take(touched).for_each(|heap| *heap -= 1);
    Position::sorting(heaps)
}
