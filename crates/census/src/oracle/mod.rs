//! The ways to answer for single positions, and the choice among them.

mod answer;
mod line;
mod plan;
mod positions;
mod sharing;

use std::ops::ControlFlow;

pub(crate) use answer::{Answer, Question, Source};
use anyhow::{Context as _, Result};
pub(crate) use line::Line;
use moore_proof::Claim;
use moore_rules::{Board, Game, Heap, Limits, Measure, Outcome, Position, Ruleset};
use moore_solve::{Engine, SavedTable, Table};
use moore_theory::ClosedForm;
pub(crate) use positions::Positions;

use crate::theorems;

/// Up to about this many positions a search is as quick as the atlas's rule.
const QUICK_SEARCH: f64 = 1e6;

/// The steps of work that looking up one option counts as.
const STEPS_PER_OPTION: u64 = 8;

/// Knows the value of some position and of its options.
enum Oracle {
    ClosedForm(Game, ClosedForm),
    /// A proved rule, which may be for more or fewer empty heaps than the positions have.
    Rule(Game, Claim),
    Searched(Table, Engine),
    Picked(Picked),
    Saved(Game, SavedTable),
}

/// The values that were picked from a board as it streamed by.
struct Picked {
    game: Game,
    board: Board,
    measure: Measure,
    engine: Engine,
    /// Ascending.
    ranks: Vec<u64>,
    values: Vec<u32>,
}

impl Oracle {
    /// An oracle that needs no search, if there is one for `root`.
    fn formula(game: &Game, measure: Measure, root: &Position) -> Option<Self> {
        if let Some(form) = ClosedForm::find(game, measure, root) {
            return Some(Self::ClosedForm(game.clone(), form));
        }
        let below: f64 =
            (1..).zip(root.heaps()).map(|(i, &heap)| heap as f64 / f64::from(i) + 1.0).product();
        if below <= QUICK_SEARCH {
            return None;
        }
        Self::rule(theorems::shipped(game, non_empty(root).len())?, game, measure, root)
    }

    /// The oracle of a claim that has been proved, if it answers for `root`.
    fn rule(claim: &Claim, game: &Game, measure: Measure, root: &Position) -> Option<Self> {
        let heaps = non_empty(root).len();
        let applies = heaps <= claim.heaps()
            && game.plays_like(claim.game(), heaps)
            && (measure == claim.measure() || measure == Measure::Outcome);
        applies.then(|| Self::Rule(game.clone(), claim.clone()))
    }

    fn game(&self) -> &Game {
        match self {
            Self::ClosedForm(game, _) | Self::Rule(game, _) | Self::Saved(game, _) => game,
            Self::Searched(table, _) => table.game(),
            Self::Picked(picked) => &picked.game,
        }
    }

    /// A word for programs.
    fn method(&self) -> &'static str {
        match self {
            Self::ClosedForm(..) => "closed form",
            Self::Rule(..) => "proved rule",
            Self::Saved(..) => "table",
            Self::Searched(_, Engine::Memo) | Self::Picked(Picked { engine: Engine::Memo, .. }) => {
                "memo"
            }
            Self::Searched(..) | Self::Picked(_) => "sweep",
        }
    }

    /// What a person needs besides to trust the answer.
    fn reason(&self) -> String {
        let searched = |board: &Board| {
            format!("a search of {} positions", crate::output::grouped(board.positions()))
        };
        match self {
            Self::ClosedForm(_, form) => {
                format!("{}: {} ({})", form.name(), form.statement(), form.source())
            }
            Self::Saved(_, table) => {
                format!("read from a file. {}", table.made_by().replace(char::is_control, " "))
            }
            Self::Rule(_, claim) => format!(
                "for n = {}, {}, and every heap size, the rule is {}",
                claim.heaps(),
                claim.game(),
                claim.rule().formula().one_line()
            ),
            Self::Searched(table, _) => searched(table.board()),
            Self::Picked(picked) => searched(&picked.board),
        }
    }

    fn value(&self, position: &Position, limits: &Limits<'_>) -> Result<u128> {
        match self {
            Self::ClosedForm(_, form) => form.value(position),
            Self::Rule(_, claim) => {
                claim.value_within(&padded(position, claim.heaps()), limits)?.try_into().ok()
            }
            Self::Saved(_, table) => {
                table.value(&padded(position, table.board().heaps()))?.map(u128::from)
            }
            Self::Searched(table, _) => table.value(position.heaps()).map(u128::from),
            Self::Picked(picked) => picked.value(position).map(u128::from),
        }
        .with_context(|| out_of_reach(position))
    }

    fn outcome(&self, position: &Position, limits: &Limits<'_>) -> Result<Outcome> {
        let measure = match self {
            Self::ClosedForm(_, form) => {
                return form.outcome(position).with_context(|| out_of_reach(position));
            }
            Self::Rule(_, claim) => claim.measure(),
            Self::Saved(_, table) => table.measure(),
            Self::Searched(table, _) => table.measure(),
            Self::Picked(picked) => picked.measure,
        };
        Ok(measure.outcome(self.value(position, limits)?.try_into()?, self.game().play()))
    }

    /// The losing options, smallest first, and whether they are all. A closed form stops at `most`.
    fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<(Vec<Position>, bool)> {
        // A position, in a list that doubles as it grows, and its copy in another form.
        let move_bytes = 16 * position.heaps().len() as u64 + 96;
        if let Self::ClosedForm(game, form) = self {
            limits.holding(move_bytes * plan::most_options(game, position).min(most as u64))?;
            let moves =
                form.winning_moves(position, most).with_context(|| out_of_reach(position))?;
            return Ok((moves.options, moves.complete));
        }
        let mut options = Vec::new();
        if self.outcome(position, limits)? == Outcome::Win {
            for_each_option(self.game(), position, limits, |option| {
                if self.outcome(&option, limits)? == Outcome::Loss {
                    limits.holding(move_bytes * options.len() as u64)?;
                    options.push(option);
                }
                Ok(())
            })?;
        }
        options.sort_unstable();
        Ok((options, true))
    }
}

impl Picked {
    fn value(&self, position: &Position) -> Option<u32> {
        let at = self.ranks.binary_search(&self.board.rank(position.heaps())?).ok()?;
        Some(self.values[at])
    }
}

fn for_each_option(
    game: &Game,
    position: &Position,
    limits: &Limits<'_>,
    mut visit: impl FnMut(Position) -> Result<()>,
) -> Result<()> {
    let mut pace = limits.pace();
    let mut result = Ok(());
    let _ = game.try_for_each_option(position.heaps(), &mut |option| {
        let go_on = pace.advance(STEPS_PER_OPTION).map_err(Into::into);
        result = go_on.and_then(|()| visit(Position::sorting(option)));
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result
}

fn out_of_reach(position: &Position) -> String {
    format!("{position} is not on the board that was solved")
}

/// Reads as `take 2 from 7, 1 from 4, leaving 3 5`.
pub(crate) fn describe_move(game: &Game, from: &Position, to: &Position) -> String {
    game.find_move(from, to)
        .map_or_else(|| format!("move to {to}"), |found| format!("{found}, leaving {to}"))
}

fn non_empty(position: &Position) -> &[Heap] {
    &position.heaps()[position.heaps().partition_point(|&heap| heap == 0)..]
}

/// The same position with empty heaps added or dropped, to make `heaps` if that can be done.
fn padded(position: &Position, heaps: usize) -> Vec<Heap> {
    let non_empty = non_empty(position);
    [&vec![0; heaps.saturating_sub(non_empty.len())], non_empty].concat()
}
