//! Decides a rule on one number of heaps: profiles, search for a counterexample, automata, and z3.

use std::time::Duration;

use moore_proof::{Claim, GameRule, ProofError, Reason, Theorem};
use moore_rules::Limits;

use super::refute::{Searched, by_automaton, refute_below, search_near};
use crate::{ConjectureError, Reasons, Verdict};

/// More cells than this could take all the time, so automata are tried before them.
const QUICK_CELLS: u64 = 1_000_000;

/// What an automaton on the heaps may spend before the search for a counterexample, with no cap, and
/// before the other methods have their turn, with one.
const QUICK_STEPS: u64 = 2_000_000;
const FIRST_STEPS: u64 = 1_000_000_000;

/// Automata leave one part in this many of the time to the methods after them.
const PARTS_OF_THE_TIME: u32 = 4;

type Method = fn(&Claim, &Limits<'_>) -> Result<Theorem, ProofError>;

/// Judges `claim`, whose form is `rule`.
pub(super) fn judge(
    claim: &Claim,
    rule: &GameRule,
    limits: &Limits<'_>,
) -> Result<Verdict, ConjectureError> {
    let undecided =
        |reasons| Verdict::Undecided { claim: claim.clone(), reasons: Reasons::distinct(reasons) };
    let refuted = |counterexample| Verdict::Refuted { claim: claim.clone(), counterexample };
    let has_cap = rule.game().reach().is_some();
    let quick = if has_cap {
        claim.prove_on_cells(QUICK_CELLS, limits)
    } else {
        claim.prove_by_automaton_in(QUICK_STEPS, limits)
    };
    let failure = match quick {
        Ok(theorem) => return Ok(Verdict::Proved(theorem)),
        Err(ProofError::Undecided(reason)) if rejects_the_region(&reason) => {
            return Ok(undecided(vec![reason]));
        }
        Err(failure @ (ProofError::Inconsistent(_) | ProofError::Undecided(_))) => failure,
        Err(error) => return by_automaton(error).map(refuted),
    };
    let near = search_near(rule, limits)?;
    let mut reasons = match (near, failure) {
        (Searched::Found(counterexample), _) => return Ok(refuted(counterexample)),
        (Searched::Nothing, ProofError::Undecided(reason)) => vec![reason],
        (Searched::Stopped(stop), ProofError::Undecided(reason)) => {
            vec![reason, Reason::Stopped(stop)]
        }
        (_, ProofError::Inconsistent(position)) => {
            return refute_below(claim, rule, position, limits);
        }
        (_, error) => return Err(error.into()),
    };
    let methods: &[Method] = match reasons[0] {
        Reason::AutomatonTooLarge if !has_cap => {
            reasons.remove(0);
            &[Claim::prove_by_automaton]
        }
        _ if !has_cap => &[],
        Reason::TooManyCells(_) => &[on_the_heaps, on_the_gaps, Claim::prove, Claim::prove_with_z3],
        _ => &[on_the_heaps, on_the_gaps, Claim::prove_with_z3],
    };
    for method in methods {
        // No method can mend an overflow.
        if reasons.contains(&Reason::MayOverflow) {
            break;
        }
        match method(claim, limits) {
            Ok(theorem) => return Ok(Verdict::Proved(theorem)),
            Err(ProofError::Inconsistent(position)) => {
                return refute_below(claim, rule, position, limits);
            }
            Err(ProofError::Undecided(reason)) if rejects_the_region(&reason) => {
                return Ok(undecided(vec![reason]));
            }
            Err(ProofError::Undecided(reason)) if has_cap && is_about_the_form(&reason) => {}
            Err(ProofError::Undecided(reason)) => reasons.push(reason),
            Err(error) => return by_automaton(error).map(refuted),
        }
    }
    Ok(undecided(reasons))
}

fn on_the_heaps(claim: &Claim, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
    claim.prove_by_automaton_in(FIRST_STEPS, &leaving_some_time(limits))
}

fn on_the_gaps(claim: &Claim, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
    claim.prove_by_digits(&leaving_some_time(limits))
}

fn leaving_some_time<'a>(limits: &Limits<'a>) -> Limits<'a> {
    let share = |left: Duration| limits.with_time(left - left / PARTS_OF_THE_TIME);
    limits.time_left().map_or(*limits, share)
}

/// Whether no rule at all could be proved for the claim's region.
fn rejects_the_region(reason: &Reason) -> bool {
    matches!(reason, Reason::LeavesRegion { .. } | Reason::EmptyRegion)
}

/// Whether it would only say again what profiles found wrong with the rule, or that a method is not
/// made for the game.
fn is_about_the_form(reason: &Reason) -> bool {
    matches!(
        reason,
        Reason::NoDigitAutomaton(_) | Reason::NoSmtProblem(_) | Reason::TooManyOffsets(_)
    )
}
