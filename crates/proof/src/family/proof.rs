//! The steps of a proof for every number of heaps.

use std::sync::Arc;

use moore_rules::Limits;

use super::{
    claim::FamilyRule,
    crosscheck,
    pairs::Pairs,
    strategy::{FamilyStrategy, metered},
    witness,
};
use crate::{Guard, ProofError};

/// What the proof of a [`FamilyRule`] found.
#[derive(Debug, Clone)]
pub struct FamilyProof {
    strategy: Arc<FamilyStrategy>,
    pairs: usize,
}

impl FamilyRule {
    /// Proves the claim, or says why not. A position at which the rule is inconsistent has as few
    /// heaps as any that the method can name.
    pub(crate) fn check(&self, limits: &Limits<'_>) -> Result<FamilyProof, ProofError> {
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
        Ok(FamilyProof { pairs: pairs.next.len(), strategy: Arc::new(strategy) })
    }
}

impl FamilyProof {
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
