//! Perfect play, a move at a time.

use moore_rules::{Game, Limits, Measure, Outcome, Position};

use super::{
    approaches::{
        BoxReading,
        search::{Need, Plan, Subject},
    },
    batches::in_play,
    line::one_move_nearer,
    method::Method,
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
    guide: Guide,
    /// The memory that it keeps.
    pub bytes: u64,
}

enum Guide {
    /// With it the winner hurries and the loser delays. With the others the winner only keeps the win.
    Remoteness(Box<dyn Oracle>),
    /// Boxes that hold the start, and so the whole game.
    Boxes(BoxReading),
    /// It solves each position anew.
    Solver(Box<Solver>),
}

impl Player {
    /// Fails if `start` cannot be solved.
    pub(crate) fn new(game: &Game, start: &Position, limits: Limits<'_>) -> Result<Self> {
        let solver = Solver::new(game.clone());
        let most = if game.may_touch_all() || game.ruleset_name().is_some() {
            QUICK_MEMO
        } else {
            QUICK_BOARD
        };
        let subject = Subject { game, measure: Measure::Remoteness, engine: Engine::Sweep };
        let plan = Plan::new(subject, &in_play(game, start), Need::Table, limits).ok();
        let Some(plan) = plan.filter(|plan| plan.search.board().positions() <= most) else {
            let (guide, bytes) = match solver.run(start.heaps(), limits)?.method {
                Method::Boxes(solved) => {
                    (Guide::Boxes(BoxReading::new(game, &solved)), solved.values().bytes())
                }
                _ => (Guide::Solver(Box::new(solver)), 0),
            };
            return Ok(Self { game: game.clone(), guide, bytes });
        };
        let bytes = plan.kept_bytes();
        let guide = Guide::Remoteness(Box::new(plan.table(limits)?));
        Ok(Self { game: game.clone(), guide, bytes })
    }

    /// Who wins `position`, and a best move unless the game is over.
    pub(crate) fn choose(
        &self,
        position: &Position,
        limits: Limits<'_>,
    ) -> Result<(Outcome, Option<Position>)> {
        let game = &self.game;
        let (outcome, best) = match &self.guide {
            Guide::Remoteness(oracle) => {
                let has_move = !game.is_terminal(position.heaps());
                let best = has_move.then(|| one_move_nearer(&**oracle, position, &limits));
                (oracle.outcome(position, &limits)?, best.transpose()?)
            }
            Guide::Boxes(oracle) => {
                let moves = oracle.winning_moves(position, 1, &limits)?;
                (oracle.outcome(position, &limits)?, moves.positions.into_iter().next())
            }
            Guide::Solver(solver) => {
                let answer = solver.run(position.heaps(), limits)?;
                (answer.outcome, answer.moves.iter().next())
            }
        };
        Ok((outcome, best.or_else(|| modest_move(game, position))))
    }
}
