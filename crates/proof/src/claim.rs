//! A rule, and what it is said to give.

use std::sync::Arc;

use moore_formula::{Compiled, Formula, FormulaError};
use moore_rules::{Game, Heap, Limits, Measure};

use crate::{Domain, HeapCount, Statement};

/// That a formula gives the losses, or the Grundy values, of a game on some number of heaps.
#[derive(Debug, Clone)]
pub struct Claim {
    statement: Statement,
    rule: Arc<Compiled>,
}

impl Claim {
    /// For outcomes, the claim is that `rule` is true exactly at the losses.
    pub fn new(
        game: Game,
        heaps: usize,
        measure: Measure,
        rule: &Formula,
    ) -> Result<Self, FormulaError> {
        Self::new_within(game, heaps, measure, rule, &Limits::default())
    }

    /// [`Claim::new`], compiling the rule within `limits`.
    pub fn new_within(
        game: Game,
        heaps: usize,
        measure: Measure,
        rule: &Formula,
        limits: &Limits<'_>,
    ) -> Result<Self, FormulaError> {
        let rule = rule.compile_within(&game, heaps, None, limits)?;
        rule.expect_number()?;
        let statement =
            Statement { game, heaps: HeapCount::Exactly(heaps), measure, domain: Domain::All };
        Ok(Self { statement, rule: Arc::new(rule) })
    }

    /// What it is about.
    pub fn statement(&self) -> &Statement {
        &self.statement
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.statement.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        let HeapCount::Exactly(heaps) = self.statement.heaps;
        heaps
    }

    /// What the rule gives.
    pub fn measure(&self) -> Measure {
        self.statement.measure
    }

    /// The rule.
    pub fn rule(&self) -> &Compiled {
        &self.rule
    }

    /// The value that the rule claims for these heaps. An outcome is 0 for a loss and 1 for a win.
    pub fn value(&self, heaps: &[Heap]) -> Result<i128, FormulaError> {
        Ok(value_of(self.measure(), self.rule.number(heaps)?))
    }

    /// [`Claim::value`], within `limits`.
    pub fn value_within(&self, heaps: &[Heap], limits: &Limits<'_>) -> Result<i128, FormulaError> {
        Ok(value_of(self.measure(), self.rule.number_within(heaps, limits)?))
    }
}

/// The value that a rule claims by giving `number`.
pub(crate) fn value_of(measure: Measure, number: i128) -> i128 {
    if measure == Measure::Outcome { (number == 0).into() } else { number }
}
