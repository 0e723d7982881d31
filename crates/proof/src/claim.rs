//! A rule, and what it is said to give.

use std::sync::Arc;

use moore_formula::{Compiled, Formula, FormulaError};
use moore_rules::{Game, Heap, Limits, Measure};

use crate::{Domain, HeapCount, Statement};

/// That a formula gives the losses, or the Grundy values, of a game on some number of heaps:
/// at every position, or [in a region](Claim::with_region).
#[derive(Debug, Clone)]
pub struct Claim {
    statement: Statement,
    rule: Arc<Compiled>,
    region: Option<Arc<Compiled>>,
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
        Ok(Self { statement, rule: Arc::new(rule), region: None })
    }

    /// The same claim for just the positions at which `condition` is true, in place of any earlier
    /// region. A proof also shows that there is such a position, and that no move leaves them.
    pub fn with_region(
        mut self,
        condition: &Formula,
        limits: &Limits<'_>,
    ) -> Result<Self, FormulaError> {
        let region = condition.compile_within(self.game(), self.heaps(), None, limits)?;
        region.expect_number()?;
        self.statement.domain = Domain::Where(condition.text().to_owned());
        self.region = Some(Arc::new(region));
        Ok(self)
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

    /// The rule. It says nothing of positions outside [the region](Claim::region).
    pub fn rule(&self) -> &Compiled {
        &self.rule
    }

    /// The condition of its region, or `None` if it is about every position.
    pub fn region(&self) -> Option<&Compiled> {
        self.region.as_deref()
    }

    /// Whether these heaps, of which there are [`Claim::heaps`], are in its region.
    pub fn covers(&self, heaps: &[Heap], limits: &Limits<'_>) -> Result<bool, FormulaError> {
        self.region().map_or(Ok(true), |region| Ok(region.number(heaps, limits)? != 0))
    }

    /// The memory of its rule and its region, as [`Compiled::bytes`] counts it.
    pub fn bytes(&self) -> u64 {
        self.rule.bytes() + self.region().map_or(0, Compiled::bytes)
    }

    /// The value that the rule claims for these heaps. An outcome is 0 for a loss and 1 for a win.
    /// Outside the region it claims none, and that is an error.
    pub fn value(&self, heaps: &[Heap]) -> Result<i128, FormulaError> {
        self.value_within(heaps, &Limits::default())
    }

    /// [`Claim::value`], within `limits`.
    pub fn value_within(&self, heaps: &[Heap], limits: &Limits<'_>) -> Result<i128, FormulaError> {
        if let Some(region) = self.region() {
            region.expect_inside(heaps, limits)?;
        }
        Ok(value_of(self.measure(), self.rule.number(heaps, limits)?))
    }
}

/// The value that a rule claims by giving `number`.
pub(crate) fn value_of(measure: Measure, number: i128) -> i128 {
    if measure == Measure::Outcome { (number == 0).into() } else { number }
}
