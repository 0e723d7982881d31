//! Holds the automata against the interpreter and the move generator, so that no verdict rests on
//! the translation alone.

use std::ops::ControlFlow;

use moore_formula::ErrorKind;
use moore_rules::{Limits, Outcome, Play, Position, Ruleset};

use super::{claim::FamilyRule, rule::Automaton, samples};
use crate::{ProofError, Reason, error::Difference, samples::near};

/// The most heaps, over all options of one position, that are listed to confirm a contradiction.
const HEAPS_LISTED_TO_CONFIRM: usize = 5_000_000;

/// After a proof, the smallest positions of the first few games are tried by listing their moves.
const GAMES_TRIED: usize = 3;
const POSITIONS_TRIED: usize = 130;
const HEAPS_LISTED_TO_TRY: usize = 2_000;

/// Fails at a sample where the interpreter does not give the automaton's outcome.
pub(super) fn compare(
    claim: &FamilyRule,
    rule: &Automaton,
    limits: &Limits<'_>,
) -> Result<(), ProofError> {
    for heaps in samples::heap_counts(claim.family(), rule) {
        for position in samples::positions(heaps, rule, limits)? {
            let by_interpreter = match claim.outcome(&position, limits) {
                Err(error) if error.stop().is_some() => return Err(error.into()),
                // Nested loops can pass the interpreter's limit of steps, but only on many heaps.
                Err(error) if error.kind() == ErrorKind::Limit => {
                    let is_compared = heaps > claim.family().least_heaps() + GAMES_TRIED;
                    return if is_compared { Ok(()) } else { Err(error.into()) };
                }
                outcome => outcome.ok().flatten(),
            };
            let by_proof = rule.outcome_at(&position.gaps());
            if by_interpreter.is_none() || by_interpreter != by_proof {
                return Err(difference(by_proof, by_interpreter).at(position));
            }
        }
    }
    Ok(())
}

/// Fails if the move generator finds the rule inconsistent at one of the smallest positions.
pub(super) fn try_small_positions(
    claim: &FamilyRule,
    limits: &Limits<'_>,
) -> Result<(), ProofError> {
    for heaps in (claim.family().least_heaps()..).take(GAMES_TRIED) {
        for position in near(heaps, POSITIONS_TRIED) {
            let claimed = claim.outcome(&position, limits)?;
            let by_definition = by_definition(claim, &position, HEAPS_LISTED_TO_TRY, limits)?;
            if by_definition.is_some() && by_definition != claimed {
                return Err(difference(claimed, by_definition).at(position));
            }
        }
    }
    Ok(())
}

/// What to make of it that the automata find a failure at `position`. They are taken at their word
/// only if it has too many options to list.
pub(super) fn confirm(
    claim: &FamilyRule,
    rule: &Automaton,
    position: &Position,
    limits: &Limits<'_>,
) -> Result<(), ProofError> {
    let claimed = claim.outcome(position, limits)?;
    let by_proof = rule.outcome_at(&position.gaps());
    let may_raise =
        Reason::NoAutomaton("an item that `all`, `any` or `in` skips would raise an error");
    if by_proof.is_none() {
        return Err(may_raise.into());
    }
    if by_proof != claimed {
        return Err(difference(by_proof, claimed).at(position.clone()));
    }
    match by_definition(claim, position, HEAPS_LISTED_TO_CONFIRM, limits)? {
        outcome if outcome != claimed && outcome.is_some() => Ok(()),
        // The automata do not count an option as a loss if it may raise an error.
        _ if rule.may_raise_errors() => Err(may_raise.into()),
        None => Ok(()),
        Some(_) => Err(Difference::Consistency("the automaton").at(position.clone())),
    }
}

/// The outcome that follows from the rule's outcomes at the options, unless those are too many.
fn by_definition(
    claim: &FamilyRule,
    position: &Position,
    most_heaps: usize,
    limits: &Limits<'_>,
) -> Result<Option<Outcome>, ProofError> {
    let heaps = position.heaps();
    let Some(game) = claim.family().game(heaps.len()) else { return Ok(None) };
    let is_won_at_once = game.play() == Play::Misere && game.is_terminal(heaps);
    let mut found = Ok(Some(if is_won_at_once { Outcome::Win } else { Outcome::Loss }));
    let mut listed = 0;
    _ = game.try_for_each_option(heaps, &mut |option| {
        listed += heaps.len();
        // The move generator may remember each option.
        let left = limits.holding((4 * listed * size_of_val(&heaps[0])) as u64);
        let outcome = left
            .map_err(ProofError::from)
            .and_then(|left| Ok(claim.outcome(&Position::sorting(option), &left)?));
        found = match outcome {
            Ok(Some(Outcome::Loss)) => Ok(Some(Outcome::Win)),
            Ok(_) if listed <= most_heaps => return ControlFlow::Continue(()),
            Ok(_) => Ok(None),
            Err(error) => Err(error),
        };
        ControlFlow::Break(())
    });
    found
}

fn difference(by_proof: Option<Outcome>, by_interpreter: Option<Outcome>) -> Difference {
    let value = |outcome: Option<Outcome>| outcome.map(|outcome| (outcome == Outcome::Win).into());
    Difference::Values { by_proof: value(by_proof), by_interpreter: value(by_interpreter) }
}
