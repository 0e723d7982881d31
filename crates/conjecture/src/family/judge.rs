//! Decides a claim for a family by its automata, or else tries its first games one by one.

use moore_proof::{Claim, FamilyClaim, FamilyTheorem, ProofError, Reason};
use moore_rules::{Board, Limits, Position};

use crate::{ConjectureError, Counterexample, Judgement, prove};

/// The games that are tried one by one when the automata decide nothing.
const GAMES_TRIED: usize = 3;

/// What became of a claim for every number of heaps.
#[derive(Debug, Clone)]
pub enum FamilyJudgement {
    /// It holds for every number of heaps in the family, and every heap size.
    Proved(Box<FamilyTheorem>),
    /// Search found the rule wrong here.
    Refuted(Counterexample),
    /// The rule contradicts itself at a position that is beyond search, so it is wrong there or one
    /// move below.
    Inconsistent(Position),
    /// Neither could be shown, for this reason.
    Undecided(String),
}

/// Proves or refutes `claim`, if that can be done within `limits`. When the time or the memory runs
/// out the claim is undecided. Cancellation is an error.
pub fn judge_family(
    claim: &FamilyClaim,
    limits: &Limits<'_>,
) -> Result<FamilyJudgement, ConjectureError> {
    match claim.prove(limits) {
        Ok(theorem) => Ok(FamilyJudgement::Proved(Box::new(theorem))),
        Err(ProofError::Inconsistent(position)) => {
            let found = refute_below(claim, &position, limits)?;
            Ok(found.map_or(FamilyJudgement::Inconsistent(position), FamilyJudgement::Refuted))
        }
        Err(ProofError::Undecided(reason)) => try_first_games(claim, &reason, limits),
        Err(error) => Err(error.into()),
    }
}

/// A counterexample below a position at which the rule contradicts itself, if search reaches it.
fn refute_below(
    claim: &FamilyClaim,
    position: &Position,
    limits: &Limits<'_>,
) -> Result<Option<Counterexample>, ConjectureError> {
    let Some(single) = single_claim(claim, position.heaps().len(), limits)? else {
        return Ok(None);
    };
    Ok(match prove::refute_below(&single, position.clone(), limits)? {
        Judgement::Refuted(found) => Some(found),
        _ => None,
    })
}

fn try_first_games(
    claim: &FamilyClaim,
    reason: &Reason,
    limits: &Limits<'_>,
) -> Result<FamilyJudgement, ConjectureError> {
    let mut proved = Vec::new();
    for heaps in (claim.family().least_heaps()..).take(GAMES_TRIED) {
        let Some(single) = single_claim(claim, heaps, limits)? else { break };
        match prove::judge(&single, limits)? {
            Judgement::Refuted(found) => return Ok(FamilyJudgement::Refuted(found)),
            Judgement::Inconsistent(position) => {
                return Ok(FamilyJudgement::Inconsistent(position));
            }
            Judgement::Proved(_) => proved.push(heaps.to_string()),
            Judgement::Undecided(_) => {}
        }
    }
    Ok(FamilyJudgement::Undecided(if proved.is_empty() {
        reason.to_string()
    } else {
        format!("{reason}; one game at a time, it is proved for n = {}", proved.join(", "))
    }))
}

/// The claim for one game, unless that is past a limit.
fn single_claim(
    claim: &FamilyClaim,
    heaps: usize,
    limits: &Limits<'_>,
) -> Result<Option<Claim>, ConjectureError> {
    if heaps > Board::MAX_HEAPS {
        return Ok(None);
    }
    match claim.for_heaps(heaps, limits).map_err(ConjectureError::from) {
        Err(error) if error.is_limit() => Ok(None),
        single => single,
    }
}
