//! A rule on one number of heaps, and what the interpreter makes of it.

mod consistency;

pub(crate) use consistency::try_each_option;

use std::sync::Arc;

use moore_formula::{Circuit, Compiled, Formula, FormulaError};
use moore_rules::{Game, Heap, Limits, Measure, Stop};

use crate::Reason;

/// A formula for the losses, or the Grundy values, of a game on some number of heaps: at every
/// position, or [in a region](GameRule::with_region). It is one [`Form`](crate::Form) of a claim.
#[derive(Debug, Clone)]
pub struct GameRule {
    game: Game,
    heaps: usize,
    measure: Measure,
    rule: Arc<Compiled>,
    region: Option<Arc<Compiled>>,
}

impl GameRule {
    /// Compiles `rule`. For outcomes, it is to be true exactly at the losses.
    pub fn new(
        game: Game,
        heaps: usize,
        measure: Measure,
        rule: &Formula,
        limits: &Limits<'_>,
    ) -> Result<Self, FormulaError> {
        let rule = rule.compile_within(&game, heaps, None, limits)?;
        rule.expect_number()?;
        Ok(Self { game, heaps, measure, rule: Arc::new(rule), region: None })
    }

    /// The same rule for just the positions at which `condition` is true, in place of any earlier
    /// region. A proof also shows that there is such a position, and that no move leaves them.
    pub fn with_region(
        mut self,
        condition: &Formula,
        limits: &Limits<'_>,
    ) -> Result<Self, FormulaError> {
        let region = condition.compile_within(self.game(), self.heaps(), None, limits)?;
        region.expect_number()?;
        self.region = Some(Arc::new(region));
        Ok(self)
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// What the rule gives.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The rule. It says nothing of positions outside [the region](GameRule::region).
    pub fn rule(&self) -> &Compiled {
        &self.rule
    }

    /// The condition of its region, or `None` if it is about every position.
    pub fn region(&self) -> Option<&Compiled> {
        self.region.as_deref()
    }

    /// The limits that are left beside it.
    pub(crate) fn left_of<'a>(&self, limits: &Limits<'a>) -> Result<Limits<'a>, Stop> {
        limits.check()?;
        limits.holding(self.bytes())
    }

    /// The rule as straight-line arithmetic, if it is of a kind that can be proved.
    pub(crate) fn circuit(&self) -> Result<&Circuit, Reason> {
        if self.heaps == 0 || !matches!(self.measure, Measure::Outcome | Measure::Grundy) {
            return Err(Reason::OtherKindOfClaim);
        }
        self.rule.circuit().map_err(Reason::NotUnrolled)
    }

    /// The region as straight-line arithmetic that means just what the interpreter makes of it.
    pub(crate) fn region_circuit(&self) -> Result<Option<&Circuit>, Reason> {
        let Some(region) = self.region() else { return Ok(None) };
        let circuit = region.circuit().map_err(Reason::UnreadableRegion)?;
        if region.may_overflow() {
            return Err(Reason::UnreadableRegion(
                "its numbers may pass 127 bits on heaps of 64 bits",
            ));
        }
        Ok(Some(circuit))
    }

    /// Whether these heaps, of which there are [`GameRule::heaps`], are in its region.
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

    /// [`GameRule::value`], within `limits`.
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
