//! The steps of a proof for every number of heaps.

use moore_rules::Limits;

use super::{
    budget::Budget, claim::FamilyClaim, crosscheck, options::Options, pairs::Pairs,
    rule::Automaton, witness,
};
use crate::{Guard, ProofError};

/// A [`FamilyClaim`] that has been proved. Only a proof can make one.
#[derive(Debug, Clone)]
pub struct FamilyTheorem {
    claim: FamilyClaim,
    guards: Vec<Guard>,
    rule_states: usize,
    pairs: usize,
}

impl FamilyClaim {
    /// Proves the claim, or says why not. A position at which the rule is inconsistent has as few
    /// heaps as any that the method can name.
    pub fn prove(&self, limits: &Limits<'_>) -> Result<FamilyTheorem, ProofError> {
        limits.check()?;
        let budget = Budget::new(limits);
        let rule = Automaton::new(self.family(), self.rule(), &budget)?;
        let options = Options::new(self.family(), &rule, &budget)?;
        let pairs = Pairs::new(&rule, &options, self.family().play(), &budget)?;
        if let Some(position) = witness::find(&rule, &options, &pairs, &budget)? {
            crosscheck::confirm(self, &rule, &position, &budget.left()?)?;
            return Err(ProofError::Inconsistent(position));
        }
        crosscheck::compare(self, &rule, &budget.left()?)?;
        crosscheck::try_small_positions(self, &budget.left()?)?;
        Ok(FamilyTheorem {
            claim: self.clone(),
            rule_states: rule.states(),
            pairs: pairs.next.len(),
            guards: rule.setting.guards,
        })
    }
}

impl FamilyTheorem {
    /// The name of the method of proof.
    pub const METHOD: &str = "automata";

    /// What was proved.
    pub fn claim(&self) -> &FamilyClaim {
        &self.claim
    }

    /// The comparisons of the first gaps that the rule's automaton was told, and did not count.
    pub fn guards(&self) -> &[Guard] {
        &self.guards
    }

    /// The number of states of the rule's automaton.
    pub fn rule_states(&self) -> usize {
        self.rule_states
    }

    /// How many pairs, of a state of the rule and a set of states of its options, were checked.
    pub fn pairs(&self) -> usize {
        self.pairs
    }
}
