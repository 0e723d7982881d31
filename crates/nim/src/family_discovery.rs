//! Finds a rule for every number of heaps, from the rules of consecutive games.

use moore_formula::Formula;
use moore_proof::{FamilyClaim, FamilyTheorem, ProofError, Reason};
use moore_rules::{Family, HeapsTouched, Limits, Stop};

use crate::{
    discovery::{Discover, Unfound},
    error::Result,
    machine::lacks_only_a_higher_limit,
    proved::Proved,
    theorems::{Budget, at_most},
};

/// The most games whose rules are looked for, and the most of those that may have none.
const GAMES_TRIED: usize = 4;
const GAMES_WITHOUT_RULE: usize = 2;

/// Rules are cheap to find for few heaps. So the first game that is tried has at most this many
/// beside those that every move spares or may touch, even if the family begins later.
const MOST_OTHER_HEAPS: u64 = 4;

/// The search for a theorem about every game of a family.
///
/// ```
/// use moore_nim::{DiscoverFamily, Family, HeapsTouched, Limits};
///
/// let discover = DiscoverFamily::new(Family::new(2, HeapsTouched::AllBut(1), 2)?);
/// let theorem = discover.run(Limits::default())?.theorem.unwrap();
/// assert_eq!(theorem.claim().rule().text(), "all(v % 3 == 0 for v in g[1:])");
/// # Ok::<(), moore_nim::Error>(())
/// ```
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct DiscoverFamily {
    /// The games.
    pub family: Family,
    /// What the search may spend. Its time is for all games together.
    pub budget: Budget,
}

/// What [`DiscoverFamily`] found.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct FamilyFinding {
    /// The theorem, or why there is none.
    pub theorem: Result<FamilyTheorem, FamilyUnfound>,
    /// What came of each game that was tried, in words.
    pub notes: Vec<String>,
}

/// Why no theorem was found for a family.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub enum FamilyUnfound {
    /// No game's rule could be extended to the family.
    NoRule,
    /// A rule was proved, but only for this family, which begins later.
    BeginsLater(Box<FamilyTheorem>),
    /// The time ran out.
    Time,
    /// The memory ran out.
    Memory,
}

impl DiscoverFamily {
    /// The search within the default budget.
    pub fn new(family: Family) -> Self {
        Self { family, budget: Budget::DEFAULT }
    }

    /// Discovers the rules of consecutive games, extends each to every number of heaps, and stops at
    /// the first guess that is proved. To run out of time or memory is no error.
    pub fn run(&self, limits: Limits<'_>) -> Result<FamilyFinding> {
        let limits = at_most(limits, self.budget.time);
        let mut notes = Vec::new();
        let mut unfound = FamilyUnfound::NoRule;
        // The formula of each game so far, if it has one.
        let mut rules: Vec<(usize, Option<String>)> = Vec::new();
        for heaps in (self.first_heaps()..).take(GAMES_TRIED) {
            let rule = match self.rule_for(heaps, limits)? {
                Ok(rule) => Some(rule),
                Err(Unfound::Memory) => {
                    unfound = FamilyUnfound::Memory;
                    None
                }
                Err(_) => None,
            };
            let guess = rule.as_ref().and_then(|rule| moore_conjecture::extend_rule(rule, heaps));
            let sequel = match (&rule, guess) {
                (None, _) => "no formula was found".to_owned(),
                (Some(_), None) => {
                    "its formula does not end in a condition on each later gap".to_owned()
                }
                (Some(_), Some(guess)) => match self.best_theorem(&guess, heaps, &rules, limits)? {
                    Ok(theorem) => return Ok(self.finding(theorem, heaps, notes)),
                    Err(ProofError::Undecided(Reason::Stopped(stop @ Stop::Memory { .. }))) => {
                        if lacks_only_a_higher_limit(&stop) {
                            unfound = FamilyUnfound::Memory;
                        }
                        "the memory ran out on the extension of its formula".to_owned()
                    }
                    Err(fault) => format!("its formula does not extend to more heaps: {fault}"),
                },
            };
            notes.push(format!("With n = {heaps}, {sequel}."));
            rules.push((heaps, rule));
            if limits.check() == Err(Stop::Time) {
                unfound = FamilyUnfound::Time;
                break;
            }
            if rules.iter().filter(|(_, rule)| rule.is_none()).count() == GAMES_WITHOUT_RULE {
                break;
            }
        }
        Ok(FamilyFinding { theorem: Err(unfound), notes })
    }

    fn first_heaps(&self) -> usize {
        let few = match self.family.heaps_per_move() {
            HeapsTouched::Fixed(few) | HeapsTouched::AllBut(few) => few,
            _ => u64::MAX,
        };
        let most = usize::try_from(few.saturating_add(MOST_OTHER_HEAPS)).unwrap_or(usize::MAX);
        self.family.least_heaps().min(most)
    }

    /// The same moves, from another number of heaps.
    fn family_from(&self, heaps: usize) -> Result<Family> {
        let family = Family::new(heaps, self.family.heaps_per_move(), self.family.cap())?;
        Ok(family.with_play(self.family.play()))
    }

    fn rule_for(&self, heaps: usize, limits: Limits<'_>) -> Result<Result<String, Unfound>> {
        let game = self.family_from(heaps)?.game(heaps).expect("it is the family's first");
        let mut discover = Discover::new(game, heaps);
        discover.budget = self.budget;
        // A game with no rule must leave time for the next.
        discover.budget.time = limits.time_left().map_or(self.budget.time, |left| left / 2);
        Ok(discover.run_on_gaps(limits)?.theorem.and_then(|proved| match proved {
            Proved::Rule(theorem) => Ok(theorem.claim().rule().formula().one_line()),
            _ => Err(Unfound::NoRule),
        }))
    }

    /// The theorem that `guess`, made on `heaps` heaps, gives for as much of the family as can be.
    /// Earlier games keep their own `rules` if it fails in them.
    fn best_theorem(
        &self,
        guess: &str,
        heaps: usize,
        rules: &[(usize, Option<String>)],
        limits: Limits<'_>,
    ) -> Result<Result<FamilyTheorem, ProofError>> {
        let least = self.family.least_heaps();
        let from_here = self.prove(guess, least.max(heaps), limits)?;
        if from_here.is_err() || heaps <= least {
            return Ok(from_here);
        }
        let case = |(heaps, rule): &(usize, Option<String>)| {
            rule.as_ref().map(|rule| format!("({rule}) if n == {heaps} else "))
        };
        let cases: Option<String> =
            rules.iter().filter(|(heaps, _)| *heaps >= least).map(case).collect();
        for rule in [Some(guess.to_owned()), cases.map(|cases| cases + guess)].into_iter().flatten()
        {
            if let Ok(theorem) = self.prove(&rule, least, limits)? {
                return Ok(Ok(theorem));
            }
        }
        Ok(from_here)
    }

    /// Only cancellation and a fault in this program are errors here.
    fn prove(
        &self,
        rule: &str,
        least: usize,
        limits: Limits<'_>,
    ) -> Result<Result<FamilyTheorem, ProofError>> {
        let claim = FamilyClaim::new(self.family_from(least)?, &Formula::parse(rule)?, &limits);
        match claim.map_err(ProofError::from).and_then(|claim| claim.prove(&limits)) {
            Err(fault @ (ProofError::Cancelled | ProofError::Internal(_))) => Err(fault.into()),
            proof => Ok(proof),
        }
    }

    fn finding(
        &self,
        theorem: FamilyTheorem,
        heaps: usize,
        mut notes: Vec<String>,
    ) -> FamilyFinding {
        let least = theorem.claim().family().least_heaps();
        notes.push(format!("With n = {heaps}, its formula extends to every n from {least}."));
        let theorem = if least == self.family.least_heaps() {
            Ok(theorem)
        } else {
            Err(FamilyUnfound::BeginsLater(Box::new(theorem)))
        };
        FamilyFinding { theorem, notes }
    }
}
