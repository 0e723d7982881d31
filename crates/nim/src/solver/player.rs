//! Perfect play, a move at a time.

use moore_rules::{Board, Game, Limits, Measure, Outcome, Position};
use moore_solve::Search;

use super::{Solver, line::one_move_nearer, options::modest_move, oracle::Oracle};
use crate::{engine::Engine, error::Result};

/// Up to this many positions remoteness is found with no wait: by the sweep, and by `memo`.
const QUICK_BOARD: u64 = 2_000_000;
const QUICK_MEMO: u64 = 20_000;

/// Chooses moves from the positions below a start.
pub(crate) struct Player {
    solver: Solver,
    /// With it the winner hurries and the loser delays. Without it the winner only keeps the win.
    remoteness: Option<Oracle>,
    /// The memory that it keeps.
    pub bytes: u64,
}

impl Player {
    /// Fails if `start` cannot be solved.
    pub(crate) fn new(game: &Game, start: &Position, limits: Limits<'_>) -> Result<Self> {
        let solver = Solver::new(game.clone());
        let most = if game.may_touch_all() { QUICK_MEMO } else { QUICK_BOARD };
        let search = (limits.holding(Board::bytes_below(start)).ok())
            .and_then(|_| Board::below(start).ok())
            .filter(|board| board.positions() <= most)
            .map(|board| Search::new(game.clone(), board).with_measure(Measure::Remoteness))
            .map(|search| search.with_limits(limits))
            .filter(|search| search.table_memory_needed().is_ok());
        let Some(search) = search else {
            solver.solve(start, limits)?;
            return Ok(Self { solver, remoteness: None, bytes: 0 });
        };
        let remoteness = Some(Oracle::Searched(search.table()?, Engine::Sweep));
        Ok(Self { solver, remoteness, bytes: search.table_bytes() + Board::bytes_below(start) })
    }

    /// Who wins `position`, and a best move unless the game is over.
    pub(crate) fn choose(
        &self,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<(Outcome, Option<Position>)> {
        let game = &self.solver.game;
        let Some(oracle) = &self.remoteness else {
            let answer = self.solver.solve(position, limits)?;
            let best = answer.moves.iter().next().or_else(|| modest_move(game, position));
            return Ok((answer.outcome, best));
        };
        let has_move = !game.is_terminal(position.heaps());
        let best = has_move.then(|| one_move_nearer(oracle, position, &limits)).transpose()?;
        Ok((oracle.outcome(position, &limits)?, best))
    }
}
