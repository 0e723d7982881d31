//! The proof of a claim that an automaton gives a game's values.

use moore_rules::{Limits, Meter};

use super::{
    capped,
    claim::HeapAutomaton,
    patterned,
    subject::{Subject, Test},
    uncapped,
    walk::{Failure, Findings, Wanted},
};
use crate::{Argument, ProofError, Reason, spot::Valued};

impl Subject<'_> {
    /// Looks for a position, with heaps of any size, at which `test` fails.
    pub(crate) fn examine(
        &self,
        test: Test,
        wanted: Wanted,
        meter: &Meter<'_>,
    ) -> Result<Findings, ProofError> {
        if let Some(patterns) = self.game.patterns() {
            return patterned::examine(
                self,
                &patterns.on(self.reader.heaps()),
                test,
                wanted,
                meter,
            );
        }
        if !self.game.is_by_counts() {
            return Err(Reason::OwnRuleset.into());
        }
        match self.game.reach() {
            Some(reach) => capped::examine(self, reach, test, wanted, meter),
            None => uncapped::examine(self, test, wanted, meter),
        }
    }
}

impl HeapAutomaton {
    /// Proves the claim for every heap size, or says why not. The claim's own memory counts against
    /// `limits`.
    pub(crate) fn check(&self, limits: &Limits<'_>) -> Result<Argument, ProofError> {
        limits.check()?;
        let meter = Meter::new(limits.holding(2 * self.bytes())?);
        // This is a copy, minimised: equal tuples are then seen to be equal.
        let reader = self.reader().mapped(|value| value, &meter)?;
        let subject = Subject {
            game: self.game(),
            measure: self.measure(),
            bounds: self.region(),
            outside: None,
            reader: &reader,
        };
        let findings = subject.examine(Test::Consistency, Wanted::Nearest, &meter)?;
        let valued = Valued {
            game: self.game(),
            heaps: self.heaps(),
            measure: self.measure(),
            region: self.region(),
            value: &|heaps| self.value(heaps),
        };
        if let Some(Failure { position, .. }) = findings.failure {
            // With no cap the fault may show only when the heaps are read in another order.
            if self.game().reach().is_some() || self.game().is_labelled() {
                valued.confirm(&position, *limits)?;
            }
            return Err(ProofError::Inconsistent(position));
        }
        valued.check_small_positions(*limits)?;
        let states = reader.states_between_columns() as u64;
        Ok(Argument::Automaton { states, checked: findings.states })
    }
}
