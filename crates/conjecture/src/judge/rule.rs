//! Decides a rule on one number of heaps: profiles, search for a counterexample, automata, and z3.

use std::time::Duration;

use moore_formula::Compiled;
use moore_proof::{Claim, GameRule, ProofError, Reason, Theorem};
use moore_rules::{Limits, Position, Stop};
use moore_solve::Search;

use crate::{ConjectureError, Counterexample, Function, Reasons, Survey, Verdict, boards};

/// The most positions that are searched for a counterexample near the origin, and below a
/// position at which a rule contradicts itself.
const NEAR_POSITIONS: u64 = 300_000;
const FAR_POSITIONS: u64 = 100_000_000;

/// More cells than this could take all the time, so automata are tried before them.
const QUICK_CELLS: u64 = 1_000_000;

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
    let built_in = match claim.prove_on_cells(QUICK_CELLS, limits) {
        Ok(theorem) => return Ok(Verdict::Proved(theorem)),
        Err(ProofError::Inconsistent(position)) => Ok(position),
        Err(ProofError::Undecided(reason)) if rejects_the_region(&reason) => {
            return Ok(undecided(vec![reason]));
        }
        Err(ProofError::Undecided(reason)) => Err(reason),
        Err(error) => return Err(error.into()),
    };
    let near = vec![boards::largest_max(rule.heaps(), NEAR_POSITIONS); rule.heaps()];
    let near = search(rule, &Position::sorting(near), limits)?;
    let mut reasons = match (near, built_in) {
        (Searched::Found(counterexample), _) => {
            return Ok(Verdict::Refuted { claim: claim.clone(), counterexample });
        }
        (_, Ok(position)) => return refute_below(claim, rule, position, limits),
        (Searched::Nothing, Err(reason)) => vec![reason],
        (Searched::Stopped(stop), Err(reason)) => vec![reason, Reason::Stopped(stop)],
    };
    let methods: &[Method] = match reasons[0] {
        Reason::TooManyCells(_) => &[by_digits, Claim::prove, Claim::prove_with_z3],
        _ => &[by_digits, Claim::prove_with_z3],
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
            // These would only say again what is wrong with the rule's form.
            Err(ProofError::Undecided(Reason::NoDigitAutomaton(_) | Reason::NoSmtProblem(_))) => {}
            Err(ProofError::Undecided(reason)) if rejects_the_region(&reason) => {
                return Ok(undecided(vec![reason]));
            }
            Err(ProofError::Undecided(reason)) => reasons.push(reason),
            Err(error) => return Err(error.into()),
        }
    }
    Ok(undecided(reasons))
}

/// [`Claim::prove_by_digits`], leaving some of the time unused.
fn by_digits(claim: &Claim, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
    let share = |left: Duration| limits.with_time(left - left / PARTS_OF_THE_TIME);
    claim.prove_by_digits(&limits.time_left().map_or(*limits, share))
}

/// Whether no rule at all could be proved for the claim's region.
fn rejects_the_region(reason: &Reason) -> bool {
    matches!(reason, Reason::LeavesRegion { .. } | Reason::EmptyRegion)
}

/// Refutes `claim`, which contradicts itself at `position` and is `rule` on so many heaps: by a
/// counterexample below that, if search reaches one.
pub(super) fn refute_below(
    claim: &Claim,
    rule: &GameRule,
    position: Position,
    limits: &Limits<'_>,
) -> Result<Verdict, ConjectureError> {
    let claim = claim.clone();
    // The board holds a full board of the two largest heaps, up to the smaller of them.
    let second = position.heaps().iter().rev().nth(1).copied().unwrap_or(0);
    if boards::positions(2, second) <= FAR_POSITIONS
        && let Searched::Found(counterexample) = search(rule, &position, limits)?
    {
        return Ok(Verdict::Refuted { claim, counterexample });
    }
    Ok(Verdict::Inconsistent { claim, position })
}

enum Searched {
    Found(Counterexample),
    /// The rule is right on the board, or the board is too large.
    Nothing,
    /// The time or the memory ran out.
    Stopped(Stop),
}

/// Looks for the smallest counterexample below `ceiling`, in the rule's region.
fn search(
    rule: &GameRule,
    ceiling: &Position,
    limits: &Limits<'_>,
) -> Result<Searched, ConjectureError> {
    let look = || -> Result<Option<Counterexample>, ConjectureError> {
        let (board, limits) = boards::below(ceiling, &limits.holding(rule.bytes())?)?;
        if board.positions() > FAR_POSITIONS {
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
