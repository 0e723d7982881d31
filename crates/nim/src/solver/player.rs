//! Perfect play, a move at a time.

use moore_rules::{Game, Limits, Measure, Outcome, Position};

use super::{
    approaches::search::{Need, Plan, Subject},
    batches::in_play,
    line::one_move_nearer,
    options::modest_move,
    oracle::Oracle,
    request::Solver,
};
use crate::{engine::Engine, error::Result};

/// Up to this many positions remoteness is found with no wait: by the sweep, and by `memo`.
const QUICK_BOARD: u64 = 2_000_000;
const QUICK_MEMO: u64 = 20_000;

/// Chooses moves from the positions below a start.
pub(crate) struct Player {
    game: Game,
    solver: Solver,
    /// With it the winner hurries and the loser delays. Without it the winner only keeps the win.
    remoteness: Option<Box<dyn Oracle>>,
    /// The memory that it keeps.
    pub bytes: u64,
}

impl Player {
    /// Fails if `start` cannot be solved.
    pub(crate) fn new(game: &Game, start: &Position, limits: Limits<'_>) -> Result<Self> {
        let solver = Solver::new(game.clone());
        let most = if game.may_touch_all() { QUICK_MEMO } else { QUICK_BOARD };
        let subject = Subject { game, measure: Measure::Remoteness, engine: Engine::Sweep };
        let plan = Plan::new(subject, &in_play(start), Need::Table, limits).ok();
        let Some(plan) = plan.filter(|plan| plan.search.board().positions() <= most) else {
            solver.run(start.heaps(), limits)?;
            return Ok(Self { game: game.clone(), solver, remoteness: None, bytes: 0 });
        };
        let bytes = plan.kept_bytes();
        Ok(Self {
            game: game.clone(),
            solver,
            remoteness: Some(Box::new(plan.run(std::iter::empty(), limits)?)),
            bytes,
        })
    }

    /// Who wins `position`, and a best move unless the game is over.
    pub(crate) fn choose(
        &self,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<(Outcome, Option<Position>)> {
        let game = &self.game;
        let Some(oracle) = self.remoteness.as_deref() else {
            let answer = self.solver.run(position.heaps(), limits)?;
            let best = answer.moves.iter().next().or_else(|| modest_move(game, position));
            return Ok((answer.outcome, best));
        };
        let has_move = !game.is_terminal(position.heaps());
        let best = has_move.then(|| one_move_nearer(oracle, position, &limits)).transpose()?;
        Ok((oracle.outcome(position, &limits)?, best))
    }
}
