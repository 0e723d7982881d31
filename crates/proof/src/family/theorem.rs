//! The steps of a proof for every number of heaps.

use std::sync::Arc;

use moore_rules::Limits;

use super::{
    claim::FamilyClaim,
    crosscheck,
    pairs::Pairs,
    strategy::{FamilyStrategy, metered},
    witness,
};
use crate::{Guard, ProofError};

/// A [`FamilyClaim`] that has been proved. Only a proof can make one.
#[derive(Debug, Clone)]
pub struct FamilyTheorem {
    strategy: Arc<FamilyStrategy>,
    pairs: usize,
}

impl FamilyClaim {
    /// Proves the claim, or says why not. A position at which the rule is inconsistent has as few
    /// heaps as any that the method can name.
    pub fn prove(&self, limits: &Limits<'_>) -> Result<FamilyTheorem, ProofError> {
        limits.check()?;
        let meter = metered(limits);
        let strategy = FamilyStrategy::new(self, &meter)?;
        let FamilyStrategy { rule, options, .. } = &strategy;
        let pairs = Pairs::new(rule, options, self.family().play(), &meter)?;
        if let Some(position) = witness::find(rule, options, &pairs, &meter)? {
            crosscheck::confirm(self, rule, &position, &meter.left()?)?;
            return Err(ProofError::Inconsistent(position));
        }
        crosscheck::compare(self, rule, &meter.left()?)?;
        crosscheck::try_small_positions(self, &meter.left()?)?;
        Ok(FamilyTheorem { pairs: pairs.next.len(), strategy: Arc::new(strategy) })
    }
}

impl FamilyTheorem {
    /// The name of the method of proof.
    pub const METHOD: &str = "automata";

    /// What was proved.
    pub fn claim(&self) -> &FamilyClaim {
        self.strategy.claim()
    }

    /// The automata of the proof, which also find winning moves.
    pub fn strategy(&self) -> &FamilyStrategy {
        &self.strategy
    }

    /// The comparisons of the first gaps that the rule's automaton was told, and did not count.
    pub fn guards(&self) -> &[Guard] {
        &self.strategy.rule.setting.guards
    }

    /// The number of states of the rule's automaton.
    pub fn rule_states(&self) -> usize {
        self.strategy.rule.states()
    }

    /// How many pairs, of a state of the rule and a set of states of its options, were checked.
    pub fn pairs(&self) -> usize {
        self.pairs
    }
}
