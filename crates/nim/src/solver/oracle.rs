//! The ways to know the value of a position and of its options.

use moore_proof::Claim;
use moore_rules::{Board, Game, Heap, Limits, Measure, Outcome, Position};
use moore_solve::{SavedTable, Table};
use moore_theory::ClosedForm;

use super::{
    answer::Method,
    family::FamilyRule,
    options::{move_bytes, sifted},
    plan,
    reading::Reading,
};
use crate::{
    engine::Engine,
    error::{Error, Result, require},
    proved::Proved,
    shipped,
};

/// Up to about this many positions a search is as quick as the atlas's rule.
const QUICK_SEARCH: f64 = 1e6;

/// Up to this many options are put to a closed form one by one.
const FEW_OPTIONS: u64 = 10_000_000;

/// Knows the value of some position and of its options.
pub(super) enum Oracle {
    ClosedForm(Game, ClosedForm),
    /// A proved rule, which may be for more or fewer empty heaps than the positions have.
    Rule(Game, Claim),
    Family(FamilyRule),
    Diagram(Reading),
    Searched(Table, Engine),
    Picked(Picked),
    Saved(Game, SavedTable),
}

/// The values that were picked from a board as it streamed by.
pub(super) struct Picked {
    pub game: Game,
    pub board: Board,
    pub measure: Measure,
    pub engine: Engine,
    /// Ascending.
    pub ranks: Vec<u64>,
    pub values: Vec<u32>,
}

impl Oracle {
    /// An oracle that needs no search, if there is one for `root`.
    pub(super) fn formula(game: &Game, measure: Measure, root: &Position) -> Option<Self> {
        if let Some(form) = ClosedForm::find(game, measure, root) {
            return Some(Self::ClosedForm(game.clone(), form));
        }
        let below: f64 =
            (1..).zip(root.heaps()).map(|(i, &heap)| heap as f64 / f64::from(i) + 1.0).product();
        if below <= QUICK_SEARCH && root.heaps().len() <= Board::MAX_HEAPS {
            return None;
        }
        let gives = |own| measure == own || measure == Measure::Outcome;
        let claim = shipped::rule(game, root.non_empty().len());
        if let Some(claim) = claim.filter(|claim| gives(claim.measure())) {
            return Some(Self::Rule(game.clone(), claim.clone()));
        }
        FamilyRule::shipped(game, root).filter(|_| gives(Measure::Outcome)).map(Self::Family)
    }

    /// The oracle of a certificate, or why it does not answer for `root`.
    pub(super) fn proved(
        proved: &Proved,
        game: &Game,
        measure: Measure,
        root: &Position,
    ) -> Result<Self> {
        let in_play = root.non_empty().len();
        let require_cover = |own_game: &Game, most_heaps: usize| {
            require!(
                in_play <= most_heaps
                    && game.plays_like(own_game, in_play)
                    && (measure == proved.measure() || measure == Measure::Outcome),
                "the certificate gives the {} of up to {most_heaps} heaps, and not the {measure} of {root}",
                proved.measure(),
            );
            Ok(())
        };
        match proved {
            Proved::Family(theorem) => {
                let rule = FamilyRule::certified(theorem, game, root);
                rule.filter(|_| measure == Measure::Outcome).map(Self::Family).ok_or_else(|| {
                    Error::input(format!(
                        "the certificate gives outcomes where {}, and not the {measure} of {root} where {game}",
                        theorem.claim().family()
                    ))
                })
            }
            Proved::Rule(theorem) => {
                require_cover(theorem.claim().game(), theorem.claim().heaps())?;
                Ok(Self::Rule(game.clone(), theorem.claim().clone()))
            }
            Proved::Diagram(theorem) => {
                require_cover(theorem.game(), theorem.heaps())?;
                let reading = Reading::Certified(game.clone(), theorem.claim().clone());
                require!(
                    reading.value(root).is_some(),
                    "{} is outside the certificate's region, where {}",
                    Position::sorting(root.padded_to(theorem.heaps())),
                    theorem.claim().region()
                );
                Ok(Self::Diagram(reading))
            }
        }
    }

    pub(super) fn game(&self) -> &Game {
        match self {
            Self::ClosedForm(game, _) | Self::Rule(game, _) | Self::Saved(game, _) => game,
            Self::Family(rule) => &rule.game,
            Self::Diagram(reading) => reading.game(),
            Self::Searched(table, _) => table.game(),
            Self::Picked(picked) => &picked.game,
        }
    }

    pub(super) fn method(&self) -> Method {
        let searched =
            |board: &Board, engine| Method::Search { engine, positions: board.positions() };
        match self {
            Self::ClosedForm(_, form) => Method::ClosedForm(form.clone()),
            Self::Rule(_, claim) => Method::Rule(claim.clone()),
            Self::Family(rule) => rule.method(),
            Self::Diagram(reading) => reading.method(),
            Self::Saved(_, table) => Method::Table(table.clone()),
            Self::Searched(table, engine) => searched(table.board(), *engine),
            Self::Picked(picked) => searched(&picked.board, picked.engine),
        }
    }

    pub(super) fn value(&self, position: &Position, limits: &Limits<'_>) -> Result<u128> {
        match self {
            Self::ClosedForm(_, form) => form.value(position),
            Self::Rule(_, claim) => {
                claim.value_within(&position.padded_to(claim.heaps()), limits)?.try_into().ok()
            }
            Self::Family(rule) => Some((rule.outcome(position, limits)? == Outcome::Win).into()),
            Self::Diagram(reading) => reading.value(position).map(u128::from),
            Self::Saved(_, table) => {
                table.value(&position.padded_to(table.board().heaps()))?.map(u128::from)
            }
            Self::Searched(table, _) => table.value(position.heaps()).map(u128::from),
            Self::Picked(picked) => picked.value(position).map(u128::from),
        }
        .ok_or_else(|| out_of_reach(position))
    }

    pub(super) fn outcome(&self, position: &Position, limits: &Limits<'_>) -> Result<Outcome> {
        let measure = match self {
            Self::ClosedForm(_, form) => {
                return form.outcome(position).ok_or_else(|| out_of_reach(position));
            }
            Self::Rule(_, claim) => claim.measure(),
            Self::Family(_) => Measure::Outcome,
            Self::Diagram(reading) => reading.measure(),
            Self::Saved(_, table) => table.measure(),
            Self::Searched(table, _) => table.measure(),
            Self::Picked(picked) => picked.measure,
        };
        // Only a rule can give a larger value, and then all that matters is that it is not 0.
        let value = self.value(position, limits)?.try_into().unwrap_or(u64::MAX);
        Ok(measure.outcome(value, self.game().play()))
    }

    /// The losing options, smallest first, and whether they are all. A closed form, a family or
    /// a diagram stops at `most`.
    pub(super) fn winning_moves(
        &self,
        position: &Position,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<(Vec<Position>, bool)> {
        if let Self::ClosedForm(game, form) = self {
            admit_moves(game, position, most, limits)?;
            let moves = form.winning_moves(position, most).ok_or_else(|| out_of_reach(position))?;
            return Ok((moves.options, moves.complete));
        }
        if self.outcome(position, limits)? == Outcome::Loss {
            return Ok((Vec::new(), true));
        }
        match self {
            Self::Family(rule) => rule.losing_options(position, most, limits),
            Self::Diagram(reading) => reading.options_of_value(position, 0, most, limits),
            _ => {
                let is_loss = |option: &_| Ok(self.outcome(option, limits)? == Outcome::Loss);
                Ok((sifted(self.game(), position, limits, is_loss)?, true))
            }
        }
    }

    /// The options of one Grundy value, in the way of [`Oracle::winning_moves`].
    pub(super) fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<(Vec<Position>, bool)> {
        if let Self::ClosedForm(game, form) = self {
            admit_moves(game, position, most, limits)?;
            if let Some(moves) = form.options_of_value(position, value, most) {
                return Ok((moves.options, moves.complete));
            }
        }
        if let Self::Diagram(reading) = self {
            return reading.options_of_value(position, value, most, limits);
        }
        let has_value = |option: &_| Ok(self.value(option, limits)? == value.into());
        Ok((sifted(self.game(), position, limits, has_value)?, true))
    }

    /// Whether [`Oracle::options_of_value`] answers, and soon.
    pub(super) fn finds_options_of_value(&self, position: &Position, value: Heap) -> bool {
        let Self::ClosedForm(game, form) = self else { return true };
        form.options_of_value(position, value, 0).is_some()
            || form.gives_every_value() && plan::most_options(game, position) <= FEW_OPTIONS
    }
}

/// Fails unless up to `most` moves from `position` fit.
fn admit_moves(game: &Game, position: &Position, most: usize, limits: &Limits<'_>) -> Result<()> {
    let bytes = move_bytes(position);
    // Counting the options takes `n * n` steps, so it is done only if it matters.
    if limits.holding(bytes * most as u64).is_err() {
        limits.holding(bytes * plan::most_options(game, position).min(most as u64))?;
    }
    Ok(())
}

impl Picked {
    fn value(&self, position: &Position) -> Option<u32> {
        let at = self.ranks.binary_search(&self.board.rank(position.heaps())?).ok()?;
        Some(self.values[at])
    }
}

fn out_of_reach(position: &Position) -> Error {
    Error::input(format!("{position} is not on the board that was solved"))
}
