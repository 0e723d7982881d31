//! Decides a family's rule by its automata, or else tries its first games one by one.

use moore_proof::{Claim, FamilyRule, GameRule, ProofError, Reason};
use moore_rules::{Board, Limits};

use super::{refute::refute_below, rule};
use crate::{ConjectureError, Reasons, Verdict};

/// The games that are tried one by one when the automata decide nothing.
const GAMES_TRIED: usize = 3;

/// Judges `claim`, whose form is `family`.
pub(super) fn judge(
    claim: &Claim,
    family: &FamilyRule,
    limits: &Limits<'_>,
) -> Result<Verdict, ConjectureError> {
    match claim.prove(limits) {
        Ok(theorem) => Ok(Verdict::Proved(theorem)),
        Err(ProofError::Inconsistent(position)) => {
            match single_rule(family, position.heaps().len(), limits)? {
                Some(single) => refute_below(claim, &single, position, limits),
                None => Ok(Verdict::Inconsistent { claim: claim.clone(), position }),
            }
        }
        Err(ProofError::Undecided(reason)) => {
            try_first_games(claim.clone(), family, reason, limits)
        }
        Err(error) => Err(error.into()),
    }
}

fn try_first_games(
    claim: Claim,
    family: &FamilyRule,
    reason: Reason,
    limits: &Limits<'_>,
) -> Result<Verdict, ConjectureError> {
    let mut proved = Vec::new();
    for heaps in (family.family().least_heaps()..).take(GAMES_TRIED) {
        let Some(single) = single_rule(family, heaps, limits)? else { break };
        match rule::judge(&single.clone().into(), &single, limits)? {
            Verdict::Refuted { counterexample, .. } => {
                return Ok(Verdict::Refuted { claim, counterexample });
            }
            Verdict::Inconsistent { position, .. } => {
                return Ok(Verdict::Inconsistent { claim, position });
            }
            Verdict::Proved(_) => proved.push(heaps),
            Verdict::Undecided { .. } => {}
        }
    }
    Ok(Verdict::Undecided { claim, reasons: Reasons::of_family(reason, proved) })
}

/// The rule for one game, unless that is past a limit.
fn single_rule(
    family: &FamilyRule,
    heaps: usize,
    limits: &Limits<'_>,
) -> Result<Option<GameRule>, ConjectureError> {
    if heaps > Board::MAX_HEAPS {
        return Ok(None);
    }
    match family.for_heaps(heaps, limits).map_err(ConjectureError::from) {
        Err(error) if error.is_limit() => Ok(None),
        single => single,
    }
}
