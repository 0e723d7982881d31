//! Finds a rule for every number of heaps, from the rules of consecutive games.

use moore_formula::Formula;
use moore_proof::{Claim, FamilyRule, ProofError, Reason, Theorem};
use moore_rules::{Family, HeapsTouched, Limits, Measure, Stop};

use super::{
    discovered::{Discovered, Extension, NoTheorem, Tried},
    ways::{self, GameSearch},
};
use crate::{
    error::Result,
    machine::lacks_only_a_higher_limit,
    theorems::{Budget, at_most},
};

/// The most games whose rules are looked for, and the most of those that may have none.
const GAMES_TRIED: usize = 4;
const GAMES_WITHOUT_RULE: usize = 2;

/// Rules are cheap to find for few heaps. So the first game that is tried has at most this many
/// beside those that every move spares or may touch, even if the family begins later.
const MOST_OTHER_HEAPS: u64 = 4;

/// A theorem and the least number of heaps that it covers, or why there is none.
type Proof = Result<(Theorem, usize), ProofError>;

/// What is asked of a family.
pub(super) struct FamilySearch<'a> {
    pub family: &'a Family,
    pub budget: Budget,
}

impl FamilySearch<'_> {
    /// Discovers the rules of consecutive games, extends each to every number of heaps, and stops at
    /// the first guess that is proved.
    pub(super) fn run(&self, limits: Limits<'_>) -> Result<Discovered> {
        let mut found = Discovered::nothing(NoTheorem::NoExtension);
        // The formula of each game so far, if it has one.
        let mut rules: Vec<(usize, Option<String>)> = Vec::new();
        for heaps in (self.first_heaps()..).take(GAMES_TRIED) {
            let rule = self.rule_for(heaps, limits)?;
            if matches!(rule, Err(NoTheorem::Memory)) {
                found.theorem = Err(NoTheorem::Memory);
            }
            let rule = rule.ok();
            let guess = rule.as_ref().and_then(|rule| moore_conjecture::extend_rule(rule, heaps));
            let extension = match (&rule, guess) {
                (None, _) => Extension::NoFormula,
                (Some(_), None) => Extension::NoPattern,
                (Some(_), Some(guess)) => match self.best_theorem(&guess, heaps, &rules, limits)? {
                    Ok((theorem, least)) => return Ok(self.ending(found, heaps, theorem, least)),
                    Err(fault) => Extension::Unproved(fault),
                },
            };
            if let Extension::Unproved(ProofError::Undecided(Reason::Stopped(stop))) = &extension
                && matches!(stop, Stop::Memory { .. })
                && lacks_only_a_higher_limit(stop)
            {
                found.theorem = Err(NoTheorem::Memory);
            }
            found.tried.push(Tried::Game { heaps, extension });
            rules.push((heaps, rule));
            if limits.check() == Err(Stop::Time) {
                found.theorem = Err(NoTheorem::Time);
                break;
            }
            if rules.iter().filter(|(_, rule)| rule.is_none()).count() == GAMES_WITHOUT_RULE {
                break;
            }
        }
        Ok(found)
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

    fn rule_for(&self, heaps: usize, limits: Limits<'_>) -> Result<Result<String, NoTheorem>> {
        let game = &self.family_from(heaps)?.game(heaps).expect("it is the family's first");
        let budget = self.budget;
        let search = GameSearch { game, heaps, measure: Measure::Outcome, condition: None, budget };
        // A game with no rule must leave time for the next.
        let time = limits.time_left().map_or(budget.time, |left| left / 2);
        let theorem = search.run(ways::ON_GAPS, at_most(limits, time))?.theorem;
        Ok(theorem.and_then(|theorem| {
            theorem.claim().formula().map(Formula::one_line).ok_or(NoTheorem::NoRule)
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
    ) -> Result<Proof> {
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
    fn prove(&self, rule: &str, least: usize, limits: Limits<'_>) -> Result<Proof> {
        let rule = FamilyRule::new(self.family_from(least)?, &Formula::parse(rule)?, &limits);
        match rule.map_err(ProofError::from).and_then(|rule| Claim::from(rule).prove(&limits)) {
            Err(fault @ (ProofError::Cancelled | ProofError::Internal(_))) => Err(fault.into()),
            proof => Ok(proof.map(|theorem| (theorem, least))),
        }
    }

    /// Ends the search with a theorem from `least` heaps on, which the game on `heaps` heaps gave.
    fn ending(
        &self,
        mut found: Discovered,
        heaps: usize,
        theorem: Theorem,
        least: usize,
    ) -> Discovered {
        found.tried.push(Tried::Game { heaps, extension: Extension::HoldsFrom(least) });
        let is_whole = least == self.family.least_heaps();
        found.theorem = if is_whole { Ok(theorem) } else { Err(NoTheorem::BeginsLater(least)) };
        found
    }
}
