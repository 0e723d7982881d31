//! Finds the smallest counterexample of a rule on one number of heaps.

use moore_formula::Compiled;
use moore_proof::{Claim, GameRule, ProofError};
use moore_rules::{Heap, Limits, Order, Position, Ruleset, Stop};
use moore_solve::Search;

use crate::{ConjectureError, Counterexample, Function, Survey, Verdict, boards};

/// The most positions that are searched for a counterexample near the origin, up to a total at which
/// a rule is known to fail, and below a position at which it contradicts itself.
const NEAR_POSITIONS: u64 = 300_000;
const TOTAL_POSITIONS: u64 = 10_000_000;
const FAR_POSITIONS: u64 = 100_000_000;

/// What automata may spend on making a counterexample the smallest.
const STEPS_TO_THE_SMALLEST: u64 = 200_000_000;

pub(super) enum Searched {
    Found(Counterexample),
    /// The rule is right on the board, or the board is too large.
    Nothing,
    /// The time or the memory ran out.
    Stopped(Stop),
}

/// Looks for a counterexample on a small board. If there is one, it gives the smallest of all.
pub(super) fn search_near(
    rule: &GameRule,
    limits: &Limits<'_>,
) -> Result<Searched, ConjectureError> {
    let max = match rule.game().order() {
        Order::Ascending => boards::largest_max(rule.heaps(), NEAR_POSITIONS),
        Order::Labelled => boards::largest_max_of_tuples(rule.heaps(), NEAR_POSITIONS),
    };
    let ceiling = Position::sorting(vec![max; rule.heaps()]);
    Ok(match search(rule, &ceiling, FAR_POSITIONS, limits)? {
        // A position with a smaller total may have a heap that is off the board.
        Searched::Found(found) if found.position.total() > max.into() => {
            match smallest_up_to(rule, found.position.total(), limits) {
                Err(error) if error.stop() == Some(Stop::Cancelled) => return Err(error),
                smallest => Searched::Found(smallest.ok().flatten().unwrap_or(found)),
            }
        }
        searched => searched,
    })
}

/// Refutes `claim`, which contradicts itself at `position` and is `rule` on so many heaps: by the
/// smallest counterexample, or else by one below that position, if search reaches it.
pub(super) fn refute_below(
    claim: &Claim,
    rule: &GameRule,
    position: Position,
    limits: &Limits<'_>,
) -> Result<Verdict, ConjectureError> {
    let claim = claim.clone();
    if let Some(counterexample) = smallest_up_to(rule, position.total(), limits)? {
        return Ok(Verdict::Refuted { claim, counterexample });
    }
    Ok(match search(rule, &position, FAR_POSITIONS, limits)? {
        Searched::Found(counterexample) => Verdict::Refuted { claim, counterexample },
        _ => Verdict::Inconsistent { claim, position },
    })
}

/// The smallest counterexample of a rule that has one with at most this total, unless that is past
/// both search and automata.
fn smallest_up_to(
    rule: &GameRule,
    total: u128,
    limits: &Limits<'_>,
) -> Result<Option<Counterexample>, ConjectureError> {
    let sharing = |heaps: usize| if rule.game().is_labelled() { 1 } else { heaps as u128 };
    let share = |heaps: usize| Heap::try_from(total / sharing(heaps)).unwrap_or(Heap::MAX);
    let ceiling = Position::sorting((1..=rule.heaps()).map(share).collect::<Vec<Heap>>());
    if let Searched::Found(found) = search(rule, &ceiling, TOTAL_POSITIONS, limits)? {
        return Ok(Some(found));
    }
    match Claim::from(rule.clone()).prove_by_automaton_in(STEPS_TO_THE_SMALLEST, limits) {
        Ok(_) | Err(ProofError::Undecided(_)) => Ok(None),
        Err(error) => by_automaton(error).map(Some),
    }
}

/// The counterexample that an automaton found, if that is why it proved nothing.
pub(super) fn by_automaton(error: ProofError) -> Result<Counterexample, ConjectureError> {
    match error {
        ProofError::Wrong { position, value, claimed, .. } => {
            Ok(Counterexample { position, value, claimed, is_searched: false })
        }
        other => Err(other.into()),
    }
}

/// Looks for the smallest counterexample below `ceiling`, in the rule's region, unless the board has
/// more than `most` positions.
fn search(
    rule: &GameRule,
    ceiling: &Position,
    most: u64,
    limits: &Limits<'_>,
) -> Result<Searched, ConjectureError> {
    // The board holds a full board of the two largest heaps, up to the smaller of them.
    let second = ceiling.heaps().iter().rev().nth(1).copied().unwrap_or(0);
    if boards::positions(2, second) > most {
        return Ok(Searched::Nothing);
    }
    let look = || -> Result<Option<Counterexample>, ConjectureError> {
        let (board, limits) = boards::below(rule.game(), ceiling, &limits.holding(rule.bytes())?)?;
        if board.positions() > most {
            return Ok(None);
        }
        let for_the_board = |compiled: &Compiled| {
            let max = Some(board.max());
            compiled.formula().compile_within(rule.game(), rule.heaps(), max, &limits)
        };
        let values = for_the_board(rule.rule())?;
        let region = rule.region().map(for_the_board).transpose()?.map(Function::from);
        let search = Search::new(rule.game().clone(), board).with_measure(rule.measure());
        let mut survey = Survey::new(search.with_limits(limits));
        if let Some(region) = &region {
            survey = survey.only_where(region);
        }
        let score = survey.check(&values.into(), 1)?;
        Ok(score.counterexamples.into_iter().next())
    };
    match look() {
        Ok(found) => Ok(found.map_or(Searched::Nothing, Searched::Found)),
        Err(error) => match error.stop() {
            Some(Stop::Cancelled) => Err(error),
            Some(stop) => Ok(Searched::Stopped(stop)),
            None if matches!(&error, ConjectureError::Solve(error) if error.is_limit()) => {
                Ok(Searched::Nothing)
            }
            None => Err(error),
        },
    }
}
