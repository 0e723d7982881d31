//! The ways to answer for single positions, and the choice among them.

use anyhow::{Context as _, Result};
use moore_proof::Claim;
use moore_rules::{Board, Game, Heap, Measure, Outcome, Position, Ruleset};
use moore_solve::{Engine, SavedTable, Search, Table};
use moore_theory::ClosedForm;

use crate::{cli::SearchFlags, context::Resources, theorems::SHIPPED};

/// Where a formula answers, no more winning moves than this are listed.
pub(crate) const MAX_MOVES: usize = 10_000;

/// A full board is searched in place of a part of it up to this many times smaller, since only a
/// full board can use the vector kernel.
const FULL_BOARD_ALLOWANCE: u64 = 8;

/// Up to about this many positions a search is as quick as the atlas's rule.
const QUICK_SEARCH: f64 = 1e6;

/// Knows the value of some position and of every position below it.
pub(crate) enum Oracle {
    ClosedForm(Game, ClosedForm),
    /// A proved rule, which may be for more or fewer empty heaps than the positions have.
    Rule(Game, Claim),
    Searched(Table, Engine),
    Saved(Game, SavedTable),
}

/// The losing options of a position, smallest first.
pub(crate) struct WinningMoves {
    pub options: Vec<Position>,
    pub complete: bool,
}

impl Oracle {
    /// An oracle that needs no search, if there is one for `root`.
    pub(crate) fn formula(game: &Game, measure: Measure, root: &Position) -> Option<Self> {
        if let Some(form) = ClosedForm::find(game, measure, root) {
            return Some(Self::ClosedForm(game.clone(), form));
        }
        let below: f64 =
            (1..).zip(root.heaps()).map(|(i, &heap)| heap as f64 / f64::from(i) + 1.0).product();
        if below <= QUICK_SEARCH {
            return None;
        }
        SHIPPED.iter().find_map(|claim| Self::rule(claim, game, measure, root))
    }

    /// The oracle of a claim that has been proved, if it answers for `root`.
    pub(crate) fn rule(
        claim: &Claim,
        game: &Game,
        measure: Measure,
        root: &Position,
    ) -> Option<Self> {
        let heaps = non_empty(root).len();
        let applies = heaps <= claim.heaps()
            && game.plays_like(claim.game(), heaps)
            && (measure == claim.measure() || measure == Measure::Outcome);
        applies.then(|| Self::Rule(game.clone(), claim.clone()))
    }

    /// The search that should be quickest for the positions below `root`, if one fits.
    pub(crate) fn plan<'a>(
        resources: Resources<'a>,
        game: &Game,
        flags: &SearchFlags,
        root: &Position,
    ) -> Result<Search<'a>> {
        let below = Board::below(root)?;
        let search = resources.search_for(game.clone(), below.clone(), flags);
        let suits_vectors = search.measure() == Measure::Outcome
            && flags.engine() == Engine::Sweep
            && game.cap().is_some_and(|cap| cap <= 4);
        let full = (Board::new(below.heaps(), below.max()).ok())
            .filter(|full| {
                suits_vectors && full.positions() / FULL_BOARD_ALLOWANCE <= below.positions()
            })
            .map(|full| search.clone().with_board(full))
            .filter(|full| full.table_memory_needed().is_ok());
        let search = full.unwrap_or(search);
        search.table_memory_needed()?;
        Ok(search)
    }

    pub(crate) fn search(search: &Search<'_>) -> Result<Self> {
        Ok(Self::Searched(search.table()?, search.engine()))
    }

    pub(crate) fn game(&self) -> &Game {
        match self {
            Self::ClosedForm(game, _) | Self::Rule(game, _) | Self::Saved(game, _) => game,
            Self::Searched(table, _) => table.game(),
        }
    }

    /// A word for programs.
    pub(crate) fn method(&self) -> &'static str {
        match self {
            Self::ClosedForm(..) => "closed form",
            Self::Rule(..) => "proved rule",
            Self::Saved(..) => "table",
            Self::Searched(_, Engine::Memo) => "memo",
            Self::Searched(..) => "sweep",
        }
    }

    /// What a person needs besides to trust the answer.
    pub(crate) fn reason(&self) -> String {
        match self {
            Self::ClosedForm(_, form) => {
                format!("{}: {} ({})", form.name(), form.statement(), form.source())
            }
            Self::Saved(_, table) => {
                format!("read from a file. {}", table.made_by().replace(char::is_control, " "))
            }
            Self::Rule(_, claim) => {
                let rule = claim.rule().formula().text().trim();
                format!(
                    "for n = {}, {}, and every heap size, the rule is {rule}",
                    claim.heaps(),
                    claim.game()
                )
            }
            Self::Searched(table, _) => {
                format!(
                    "a search of {} positions",
                    crate::output::grouped(table.board().positions())
                )
            }
        }
    }

    pub(crate) fn value(&self, position: &Position) -> Result<u128> {
        match self {
            Self::ClosedForm(_, form) => form.value(position),
            Self::Rule(_, claim) => claim.value(&padded(position, claim.heaps()))?.try_into().ok(),
            Self::Saved(_, table) => {
                table.value(&padded(position, table.board().heaps()))?.map(u128::from)
            }
            Self::Searched(table, _) => table.value(position.heaps()).map(u128::from),
        }
        .with_context(|| out_of_reach(position))
    }

    pub(crate) fn outcome(&self, position: &Position) -> Result<Outcome> {
        match self {
            Self::ClosedForm(_, form) => form.outcome(position),
            Self::Rule(..) => {
                Some(if self.value(position)? == 0 { Outcome::Loss } else { Outcome::Win })
            }
            Self::Saved(game, table) => {
                Some(table.measure().outcome(self.value(position)?.try_into()?, game.play()))
            }
            Self::Searched(table, _) => table.outcome(position.heaps()),
        }
        .with_context(|| out_of_reach(position))
    }

    /// The winning moves. A formula stops at `limit` of them.
    pub(crate) fn winning_moves(&self, position: &Position, limit: usize) -> Result<WinningMoves> {
        if let Self::ClosedForm(_, form) = self {
            let moves =
                form.winning_moves(position, limit).with_context(|| out_of_reach(position))?;
            return Ok(WinningMoves { options: moves.options, complete: moves.complete });
        }
        let mut options = Vec::new();
        if self.outcome(position)? == Outcome::Win {
            self.for_each_option(position, |option| {
                if self.outcome(&option)? == Outcome::Loss {
                    options.push(option);
                }
                Ok(())
            })?;
        }
        options.sort();
        Ok(WinningMoves { options, complete: true })
    }

    pub(crate) fn for_each_option(
        &self,
        position: &Position,
        mut visit: impl FnMut(Position) -> Result<()>,
    ) -> Result<()> {
        let mut result = Ok(());
        self.game().for_each_option(position.heaps(), &mut |option| {
            if result.is_ok() {
                result = visit(Position::sorting(option));
            }
        });
        result
    }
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
