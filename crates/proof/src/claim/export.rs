//! Hands a claim to another judge: an SMT solver, or Lean.

use moore_rules::Limits;

use super::{Claim, Form};
use crate::{LeanError, LeanProject, ProofError, export::smt};

impl Claim {
    /// An SMT-LIB problem that is unsatisfiable exactly if the claim holds. Only a rule on one
    /// number of heaps has one. The error is [`ProofError::Undecided`] or [`ProofError::Cancelled`],
    /// unless the claim's region raises one.
    pub fn smt(&self, limits: &Limits<'_>) -> Result<String, ProofError> {
        self.require_rule()?.smt(limits)
    }

    /// Whether a text that begins with `start` is a problem that [`Claim::smt`] gave.
    pub fn is_smt_problem(start: &str) -> bool {
        start.starts_with(smt::LABEL)
    }
}

impl LeanProject {
    /// The project for a claim of any form.
    pub fn of_claim(claim: &Claim, made_by: &str, limits: &Limits<'_>) -> Result<Self, LeanError> {
        match claim.form() {
            Form::Rule(rule) => Self::of_rule(rule, made_by, limits),
            Form::Family(rule) => Self::of_family(rule.family(), rule.rule(), made_by, limits),
            Form::Diagram(diagram) => Self::of_diagram(diagram, made_by, limits),
            Form::Automaton(automaton) => Self::of_automaton(automaton, made_by, limits),
        }
    }
}
