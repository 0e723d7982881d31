//! Answers by a formula of `theory`.

use moore_rules::{Game, Heap, Limits, Measure, Outcome, Position};
use moore_theory::ClosedForm;

use crate::{
    error::{Error, Result},
    solver::{
        approach::{Approach, Attempt, Bid, Effort},
        method::Method,
        options::{Options, admit_options, sifted},
        oracle::{Oracle, out_of_reach},
        question::Question,
    },
};

/// Up to this many options are put to a closed form one by one.
const FEW_OPTIONS: u64 = 10_000_000;

pub(super) struct ByClosedForm<'a>(pub Question<'a>);

impl ByClosedForm<'_> {
    /// A form that gives the value of `position`, and finds the winning options soon.
    pub(super) fn find(&self, position: &Position) -> Option<ClosedForm> {
        let Question { game, measure, winning_value, .. } = self.0;
        ClosedForm::find(game, measure, position).filter(|form| {
            winning_value == 0
                || form.options_of_value(position, winning_value, 0).is_some()
                || form.gives_every_value() && game.most_options(position.heaps()) <= FEW_OPTIONS
        })
    }
}

impl Approach for ByClosedForm<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        Ok(Bid::at_once_if(self.find(position).is_some()))
    }

    fn attempt(&mut self, position: &Position, _: Effort, _: Limits<'_>) -> Result<Attempt> {
        let form = self.find(position).ok_or_else(|| Error::internal("a closed form was lost"))?;
        Attempt::by(Formula { game: self.0.game.clone(), measure: self.0.measure, form })
    }
}

struct Formula {
    game: Game,
    measure: Measure,
    form: ClosedForm,
}

impl Oracle for Formula {
    fn game(&self) -> &Game {
        &self.game
    }

    fn method(&self) -> Method {
        Method::ClosedForm(self.form.clone())
    }

    fn measure(&self) -> Measure {
        self.measure
    }

    fn value(&self, position: &Position, _: &Limits<'_>) -> Result<u128> {
        self.form.value(position).ok_or_else(|| out_of_reach(position))
    }

    /// A form may know the outcome where it leaves the Grundy value open.
    fn outcome(&self, position: &Position, _: &Limits<'_>) -> Result<Outcome> {
        self.form.outcome(position).ok_or_else(|| out_of_reach(position))
    }

    fn options_of_value(
        &self,
        position: &Position,
        value: Heap,
        most: usize,
        limits: &Limits<'_>,
    ) -> Result<Options> {
        admit_options(&self.game, position, most, limits)?;
        match self.form.options_of_value(position, value, most) {
            Some(moves) => Ok(Options { positions: moves.options, is_complete: moves.complete }),
            None => sifted(&self.game, position, limits, |option| {
                Ok(self.value(option, limits)? == value.into())
            }),
        }
    }
}
