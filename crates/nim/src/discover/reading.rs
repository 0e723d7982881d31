//! Reads a portrait and a formula off what has been proved of a whole capped game.

use moore_conjecture::Reading;
use moore_proof::Theorem;
use moore_rules::Limits;

use super::discovered::{Discovered, Tried, unless_limited};
use crate::error::{Error, Result};

/// A formula with more characters than this does not lead.
const LONGEST_LEADING_RULE: usize = 500;

/// What making an automaton of a formula, for its portrait, may take. Long periods soon pass it.
const BYTES_FOR_A_FORMULA: u64 = 32 << 20;

/// Adds the portrait. If that is past a limit, the theorem stands without.
pub(super) fn add_portrait(found: &mut Discovered, limits: Limits<'_>) -> Result<()> {
    let (theorem, limits) = match (&found.automaton, &found.theorem) {
        (Some(automaton), _) => (automaton, limits),
        (None, Ok(rule)) => (rule, limits.with_memory(limits.memory().min(BYTES_FOR_A_FORMULA))),
        (None, Err(_)) => return Ok(()),
    };
    let portrait = moore_conjecture::portrait(theorem, &limits).map_err(Error::from);
    found.portrait = unless_limited(portrait)?.ok().flatten();
    Ok(())
}

/// Adds an exact formula for the automaton, unless a formula leads already.
pub(super) fn add_rule(found: &mut Discovered, limits: Limits<'_>) -> Result<()> {
    let has_formula = found.theorem.as_ref().is_ok_and(|theorem| length(theorem).is_some());
    let Some(automaton) = found.automaton.as_ref().filter(|_| !has_formula) else { return Ok(()) };
    let reading = moore_conjecture::exact_rule(automaton, &limits).map_err(Error::from);
    let reading = unless_limited(reading)?;
    match &reading {
        Ok(Reading::Proved(rule)) if length(rule) <= Some(LONGEST_LEADING_RULE) => {
            found.theorem = Ok(rule.clone());
        }
        Ok(Reading::Proved(rule)) => found.long_rule = Some(rule.clone()),
        _ => {}
    }
    found.tried.push(Tried::Cones(reading));
    Ok(())
}

fn length(theorem: &Theorem) -> Option<usize> {
    theorem.claim().formula().map(|formula| formula.text().len())
}
