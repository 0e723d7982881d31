//! Asks whether any rule that reads only a statistic can decide a game.

use moore_conjecture::{Class, Separation};
use moore_formula::{Compiled, Formula, Value};
use moore_rules::{Limits, Measure};

use crate::{error::Result, place::Place, scope::Scope};

/// Sorts each board of a scope into classes, by the value of a statistic.
#[derive(Debug, Clone)]
pub struct Separate<'a> {
    scope: &'a Scope,
    statistic: &'a Formula,
}

/// How a statistic divides one board.
#[derive(Debug)]
#[non_exhaustive]
pub struct Separated<'a> {
    /// The board and the game.
    pub place: Place,
    /// What the classes should agree on.
    pub measure: Measure,
    /// The classes and the figures.
    pub separation: Separation,
    /// The value of the statistic in the class of the witness, if a class is split.
    pub witness_class: Option<Value>,
    statistic: Compiled,
    limits: Limits<'a>,
}

impl<'a> Separate<'a> {
    /// The classes of `statistic` on the boards of `scope`.
    pub fn new(scope: &'a Scope, statistic: &'a Formula) -> Self {
        Self { scope, statistic }
    }

    /// The boards.
    pub fn scope(&self) -> &'a Scope {
        self.scope
    }

    /// The statistic.
    pub fn statistic(&self) -> &'a Formula {
        self.statistic
    }

    /// Each row, worked out as it is asked for. Fails at once if the statistic is faulty or any row would be refused.
    pub fn rows(
        self,
        limits: Limits<'a>,
    ) -> Result<impl Iterator<Item = Result<Separated<'a>>> + 'a> {
        let Self { scope, statistic } = self;
        for place in scope.places() {
            let setup = scope.setup(&place, [statistic], limits)?;
            setup.compile(statistic)?;
            scope.vet_condition(&setup)?;
            scope.admit(&setup.search)?;
        }
        Ok(scope.places().map(move |place| self.row(place, limits)))
    }

    fn row(&self, place: Place, limits: Limits<'a>) -> Result<Separated<'a>> {
        let setup = self.scope.setup(&place, [self.statistic], limits)?;
        let function = setup.compile(self.statistic)?.into();
        let separation = self.scope.survey(&setup, |survey| Ok(survey.separate(&function)?))?;
        drop(function);
        let statistic = setup.compile(self.statistic)?;
        let witness = separation.witness.as_ref().map(|(smallest, _)| smallest.position.heaps());
        let witness_class =
            witness.map(|heaps| statistic.evaluate_within(heaps, &limits)).transpose()?;
        let measure = self.scope.measure;
        Ok(Separated { place, measure, separation, witness_class, statistic, limits })
    }
}

impl Separated<'_> {
    /// Whether no class is split, so that on this board some rule on the statistic is exact.
    pub fn holds(&self) -> bool {
        self.separation.split == 0
    }

    /// Each class with the value of the statistic in it, which is worked out as it is asked for.
    pub fn classes(&self) -> impl Iterator<Item = Result<(Value, &Class)>> {
        self.separation.classes.iter().map(|class| {
            self.limits.check()?;
            Ok((
                self.statistic.evaluate_within(class.smallest.position.heaps(), &self.limits)?,
                class,
            ))
        })
    }
}
