//! Claims for every heap size: stating one, and deciding it.

use std::time::Duration;

use moore_conjecture::Verdict;
use moore_formula::Formula;
use moore_proof::{Claim, FamilyRule, GameRule, Games};
use moore_rules::{Limits, Measure};

use crate::error::{Doing, Result, require};

/// The attempt to prove a rule for heaps of every size, in one game or in every game of a family.
///
/// ```
/// use moore_nim::{Family, Formula, Game, Games, HeapsTouched, Limits, Prove};
///
/// let rule = Formula::parse("all(h % 3 == x[0] % 3 for h in x)")?;
/// let one = Games::One { game: Game::new(3, Some(2))?, heaps: 4 };
/// let every = Games::Family(Family::new(2, HeapsTouched::AllBut(1), 2)?);
/// for games in [one, every] {
///     assert!(Prove::new(games, rule.clone()).run(Limits::default())?.theorem().is_some());
/// }
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Prove {
    /// The game and its number of heaps, or the family.
    pub games: Games,
    /// The rule. For outcomes it is to be true exactly at the losses.
    pub rule: Formula,
    /// Outcomes, or for one game Grundy values.
    pub measure: Measure,
    /// For one game, narrows the claim to the positions at which this is true. It then says also
    /// that no move leaves them.
    pub condition: Option<Formula>,
}

impl Prove {
    /// The attempt to prove that `rule` gives all the losses.
    pub fn new(games: Games, rule: Formula) -> Self {
        Self { games, rule, measure: Measure::Outcome, condition: None }
    }

    /// The claim, for a caller that wants it before it is given to [`prove`].
    pub fn claim(&self, limits: Limits<'_>) -> Result<Claim> {
        let (game, heaps) = match &self.games {
            Games::One { game, heaps } => (game.clone(), *heaps),
            Games::Family(family) => {
                require_only_losses(self.measure, self.condition.as_ref())?;
                return Ok(FamilyRule::new(family.clone(), &self.rule, &limits)?.into());
            }
        };
        require!(
            self.measure != Measure::Remoteness,
            "`prove` takes rules for outcomes or Grundy values, not remoteness"
        );
        // The smallest board checks the number of heaps.
        game.board(heaps, 0)?;
        let rule = GameRule::new(game, heaps, self.measure, &self.rule, &limits)?;
        let Some(condition) = &self.condition else { return Ok(rule.into()) };
        let left = limits.holding(rule.bytes())?;
        Ok(rule.with_region(condition, &left)?.into())
    }

    /// States the claim, and gives it to [`prove`].
    pub fn run(&self, limits: Limits<'_>) -> Result<Verdict> {
        prove(self.claim(limits)?, limits)
    }
}

/// Fails unless no more is asked of a family than all its losses.
pub(crate) fn require_only_losses(measure: Measure, condition: Option<&Formula>) -> Result<()> {
    require!(measure == Measure::Outcome, "a theorem for every number of heaps is about outcomes");
    require!(condition.is_none(), "a theorem for every number of heaps is about whole games");
    Ok(())
}

/// Proves or refutes a claim of any form: by the built-in methods, by search, and by z3 if that is
/// on the `PATH`.
/// When the time or the memory runs out the claim is undecided, which is no error.
pub fn prove(claim: Claim, limits: Limits<'_>) -> Result<Verdict> {
    Ok(moore_conjecture::judge(&claim, &limits)?)
}

/// An SMT-LIB problem that is unsatisfiable exactly if the claim holds.
pub fn smt(claim: &Claim, limits: Limits<'_>) -> Result<String> {
    claim.smt(&limits).doing(|| "there is no SMT problem to write")
}

/// What the search for one game's rule may spend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The most positions of the board on which the atlas counts an open game. More than the default
    /// also gives a diagram of all the outcomes more steps, five for each position.
    pub max_positions: u64,
    /// The time for one game. Any limit on the whole work holds as well.
    pub time: Duration,
}

impl Budget {
    /// Ten million positions, and a minute.
    pub const DEFAULT: Self = Self { max_positions: 10_000_000, time: Duration::from_secs(60) };
}

/// The limits, ending `time` from now if they would end later.
pub(crate) fn at_most(limits: Limits<'_>, time: Duration) -> Limits<'_> {
    if limits.time_left().is_some_and(|left| left < time) { limits } else { limits.with_time(time) }
}
