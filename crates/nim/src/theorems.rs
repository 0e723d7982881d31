//! Rules for every heap size: stating a claim, and proving it.

use std::time::Duration;

use moore_conjecture::Judgement;
use moore_formula::Formula;
use moore_proof::{Claim, Reason, Theorem};
use moore_rules::{Board, Game, Limits, Measure, Position};

use crate::{
    error::{Doing, Result, require},
    proved::Proved,
};

/// A claim, and what became of it.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Judged {
    /// The claim.
    pub claim: Claim,
    /// The verdict, with its evidence.
    pub judgement: Judgement,
    /// A position of the claim's region and an option outside it, if that is why it is undecided.
    pub leaving_move: Option<[Position; 2]>,
}

impl Judged {
    /// The theorem, if the claim was proved.
    pub fn theorem(&self) -> Option<&Theorem> {
        match &self.judgement {
            Judgement::Proved(theorem) => Some(theorem),
            _ => None,
        }
    }

    /// The same theorem, as one of any kind.
    pub fn proved(&self) -> Option<Proved> {
        self.theorem().map(|theorem| Proved::Rule(theorem.clone().into()))
    }
}

/// The claim that `rule` gives `measure` for `game` on `heaps` heaps of any size. A rule for
/// outcomes is true exactly at the losses. With a `region`, the claim is only about the positions at
/// which that is true, and says also that no move leaves them.
pub fn claim(
    game: Game,
    heaps: usize,
    measure: Measure,
    rule: &Formula,
    region: Option<&Formula>,
    limits: Limits<'_>,
) -> Result<Claim> {
    require!(
        measure != Measure::Remoteness,
        "`prove` takes rules for outcomes or Grundy values, not remoteness"
    );
    // The smallest board checks the number of heaps.
    Board::new(heaps, 0)?;
    let claim = Claim::new_within(game, heaps, measure, rule, &limits)?;
    let Some(region) = region else { return Ok(claim) };
    let left = limits.holding(claim.bytes())?;
    Ok(claim.with_region(region, &left)?)
}

/// Proves or refutes a claim: by the built-in methods, by search, and by z3 if that is on the `PATH`.
/// When the time or the memory runs out the claim is undecided, which is no error.
///
/// ```
/// use moore_nim::{Formula, Game, Limits, Measure};
///
/// let rule = Formula::parse("all(h % 3 == x[0] % 3 for h in x)")?;
/// let game = Game::new(3, Some(2))?;
/// let claim = moore_nim::claim(game, 4, Measure::Outcome, &rule, None, Limits::default())?;
/// assert!(moore_nim::prove(claim, Limits::default())?.theorem().is_some());
/// # Ok::<(), moore_nim::Error>(())
/// ```
pub fn prove(claim: Claim, limits: Limits<'_>) -> Result<Judged> {
    let judgement = moore_conjecture::judge(&claim, &limits)?;
    let leaving_move = match &judgement {
        Judgement::Undecided(reasons) => match reasons.as_slice() {
            [Reason::LeavesRegion { from, to, .. }] => Some([from.clone(), to.clone()]),
            _ => None,
        },
        _ => None,
    };
    Ok(Judged { claim, judgement, leaving_move })
}

/// An SMT-LIB problem that is unsatisfiable exactly if the claim holds.
pub fn smt(claim: &Claim, limits: Limits<'_>) -> Result<String> {
    claim.smt(&limits).doing(|| "there is no SMT problem to write")
}

/// What the search for one game's rule may spend.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Budget {
    /// The most positions of a board that is searched for a rule.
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
