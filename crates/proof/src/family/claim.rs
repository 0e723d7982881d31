//! A rule that is said to give the losses of every game of a family.

use moore_formula::{Formula, FormulaError};
use moore_rules::{Family, Game, Limits, Measure, Outcome, Position};

use crate::GameRule;

/// A formula that is to be true exactly at the losses of a [`Family`], for every number of heaps from
/// its least on and for heaps of every size. It is one [`Form`](crate::Form) of a claim.
///
/// ```
/// use moore_formula::Formula;
/// use moore_proof::{Claim, FamilyRule, Limits};
/// use moore_rules::{Family, HeapsTouched};
///
/// let family = Family::new(2, HeapsTouched::AllBut(1), 2)?;
/// let rule = Formula::parse("all(h % 3 == x[0] % 3 for h in x)")?;
/// let limits = Limits::default();
/// assert!(Claim::from(FamilyRule::new(family, &rule, &limits)?).prove(&limits).is_ok());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug, Clone)]
pub struct FamilyRule {
    family: Family,
    rule: Formula,
}

impl FamilyRule {
    /// It fails if the rule gives no number or truth value in the family's first game.
    pub fn new(family: Family, rule: &Formula, limits: &Limits<'_>) -> Result<Self, FormulaError> {
        let claim = Self { family, rule: rule.clone() };
        let empty = Position::sorting(vec![0; claim.family.least_heaps()]);
        claim.outcome(&empty, limits)?;
        Ok(claim)
    }

    /// The games.
    pub fn family(&self) -> &Family {
        &self.family
    }

    /// The rule.
    pub fn rule(&self) -> &Formula {
        &self.rule
    }

    /// Whether it speaks of `game` on so many heaps.
    pub fn covers(&self, game: &Game, heaps: usize) -> bool {
        self.family.game(heaps).is_some_and(|own| own.plays_like(game, heaps))
    }

    /// What it claims for one number of heaps, or `None` if those are too few.
    pub fn for_heaps(
        &self,
        heaps: usize,
        limits: &Limits<'_>,
    ) -> Result<Option<GameRule>, FormulaError> {
        let claim = |game| GameRule::new(game, heaps, Measure::Outcome, &self.rule, limits);
        self.family.game(heaps).map(claim).transpose()
    }

    /// What the rule says of `position`, by the interpreter, or `None` if it has too few heaps.
    pub fn outcome(
        &self,
        position: &Position,
        limits: &Limits<'_>,
    ) -> Result<Option<Outcome>, FormulaError> {
        let Some(game) = self.family.game(position.heaps().len()) else { return Ok(None) };
        let rule = self.rule.interpreted(&game, position.heaps().len())?;
        let is_loss = rule.number(position.heaps(), limits)? != 0;
        Ok(Some(if is_loss { Outcome::Loss } else { Outcome::Win }))
    }
}
