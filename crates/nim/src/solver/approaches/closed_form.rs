//! Answers by a formula of `theory`.

use std::sync::Arc;

use moore_rules::{Game, Heap, Limits, Measure, Outcome, Position};
use moore_theory::ClosedForm;

use crate::{
    error::{Error, Result},
    solver::{
        approach::{Approach, Attempt, Bid, Effort, Solved},
        method::Method,
        options::{Options, admit_options, sifted},
        oracle::{Oracle, out_of_reach},
        question::Question,
    },
};

/// Up to this many options are put to a closed form one by one.
const FEW_OPTIONS: u64 = 10_000_000;

pub(in crate::solver) struct ByClosedForm<'a>(pub Question<'a>);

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

    /// The oracle of such a form, which knows every position below `root`.
    pub(in crate::solver) fn oracle(&self, root: &Position) -> Option<Arc<dyn Oracle>> {
        let Question { game, measure, .. } = self.0;
        Some(Arc::new(Formula { game: game.clone(), measure, form: self.find(root)? }))
    }
}

impl Approach for ByClosedForm<'_> {
    fn bid(&self, position: &Position, _: Limits<'_>) -> Result<Bid> {
        Ok(Bid::at_once_if(self.find(position).is_some()))
    }

    fn attempt(&mut self, position: &Position, _: Effort, _: Limits<'_>) -> Result<Attempt> {
        let oracle =
            self.oracle(position).ok_or_else(|| Error::internal("a closed form was lost"))?;
        Ok(Attempt::Answered(Solved::By(oracle)))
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

    fn covers(&self, position: &Position) -> bool {
        self.form.gives_every_value() && self.form.value(position).is_some()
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
