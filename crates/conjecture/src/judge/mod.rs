//! Decides a claim of any form, with all that is at hand.

mod family;
mod refute;
mod rule;

use moore_proof::{Claim, Form, ProofError};
use moore_rules::Limits;

use crate::{ConjectureError, Reasons, Verdict};

/// Proves or refutes `claim`, if that can be done within `limits`. When the time or the memory runs
/// out the claim is undecided. Cancellation is an error.
pub fn judge(claim: &Claim, limits: &Limits<'_>) -> Result<Verdict, ConjectureError> {
    match claim.form() {
        Form::Rule(form) => rule::judge(claim, form, limits),
        Form::Family(form) => family::judge(claim, form, limits),
        Form::Diagram(_) | Form::Automaton(_) => by_its_checker(claim, limits),
    }
}

/// For a form whose checker decides every claim, given time and memory.
fn by_its_checker(claim: &Claim, limits: &Limits<'_>) -> Result<Verdict, ConjectureError> {
    let claim = claim.clone();
    match claim.prove(limits) {
        Ok(theorem) => Ok(Verdict::Proved(theorem)),
        Err(ProofError::Inconsistent(position)) => Ok(Verdict::Inconsistent { claim, position }),
        Err(ProofError::Undecided(reason)) => {
            Ok(Verdict::Undecided { claim, reasons: Reasons::distinct(vec![reason]) })
        }
        Err(error) => Err(error.into()),
    }
}
