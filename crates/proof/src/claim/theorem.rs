//! A claim that has been proved, and the only ways to get one.

use moore_rules::Limits;

use super::{Claim, Form, Statement};
use crate::{Argument, Evidence, ProofError};

/// A claim that has been proved. Only a proof can make one, and clones share their data.
#[derive(Debug, Clone)]
pub struct Theorem {
    claim: Claim,
    argument: Argument,
}

impl Claim {
    /// Proves the claim by the checker of its form, or says why not. For a rule on one number of
    /// heaps that works on profiles, or with no cap [on an automaton](Claim::prove_by_automaton). The
    /// claim's own memory counts against `limits`.
    pub fn prove(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        self.prove_on_cells(u64::MAX, limits)
    }

    /// [`Claim::prove`], but a proof on profiles gives up as soon as the rule is seen to need more
    /// than `most_cells`. With guards, its profiles count as cells once they are millions.
    pub fn prove_on_cells(
        &self,
        most_cells: u64,
        limits: &Limits<'_>,
    ) -> Result<Theorem, ProofError> {
        let argument = match self.form() {
            Form::Rule(rule) if rule.game().reach().is_none() => {
                rule.check_by_automaton(u64::MAX, limits)?
            }
            Form::Rule(rule) => rule.check_on_profiles(most_cells, limits)?,
            Form::Family(rule) => Argument::Automata(rule.check(limits)?),
            Form::Diagram(diagram) => {
                diagram.check(limits)?;
                if diagram.is_sum() { Argument::Sum } else { Argument::Diagram }
            }
            Form::Automaton(automaton) => automaton.check(limits)?,
        };
        Ok(self.proved_by(argument))
    }

    /// Proves a rule on automata that read the binary digits of the gaps, or says why not. This
    /// copes with rules that have too many profiles, but leaves no [`Evidence`].
    pub fn prove_by_digits(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        Ok(self.proved_by(self.require_rule()?.check_by_digits(limits)?))
    }

    /// Proves a rule as an automaton on the binary digits of the heaps, or says why not. This needs no
    /// cap, and takes `xor`, `columns` and the bitwise operators of whole heaps. A false rule gets its
    /// smallest counterexample, as [`ProofError::Wrong`].
    pub fn prove_by_automaton(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        self.prove_by_automaton_in(u64::MAX, limits)
    }

    /// [`Claim::prove_by_automaton`], but it gives up after so many `steps` of a
    /// [`Meter`](moore_rules::Meter), which are the same on every machine.
    pub fn prove_by_automaton_in(
        &self,
        steps: u64,
        limits: &Limits<'_>,
    ) -> Result<Theorem, ProofError> {
        Ok(self.proved_by(self.require_rule()?.check_by_automaton(steps, limits)?))
    }

    /// Proves a rule by running `z3` from the `PATH`, or says why not.
    pub fn prove_with_z3(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        Ok(self.proved_by(self.require_rule()?.check_with_z3(limits)?))
    }

    fn proved_by(&self, argument: Argument) -> Theorem {
        Theorem { claim: self.clone(), argument }
    }
}

impl Theorem {
    /// What was proved.
    pub fn claim(&self) -> &Claim {
        &self.claim
    }

    /// How it was proved.
    pub fn argument(&self) -> &Argument {
        &self.argument
    }

    /// What it is about.
    pub fn statement(&self) -> &Statement {
        self.claim.statement()
    }

    /// The table that was checked. Only a proof on profiles leaves one.
    pub fn evidence(&self) -> Option<&Evidence> {
        match &self.argument {
            Argument::Finite { evidence, .. } => Some(evidence),
            _ => None,
        }
    }

    /// The memory that it keeps: what its proof left, and [`Claim::bytes`].
    pub fn bytes(&self) -> u64 {
        size_of::<Self>() as u64 + self.claim.bytes() + self.argument.bytes()
    }
}
