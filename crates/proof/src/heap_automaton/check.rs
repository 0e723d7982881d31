//! The proof of a claim that an automaton gives a game's values.

use moore_rules::{Limits, Meter, Position};

use super::{capped, claim::HeapAutomaton, uncapped};
use crate::{Argument, ProofError, Reason, spot::Valued};

impl HeapAutomaton {
    /// Proves the claim for every heap size, or says why not. The claim's own memory counts against
    /// `limits`.
    pub(crate) fn check(&self, limits: &Limits<'_>) -> Result<Argument, ProofError> {
        limits.check()?;
        let meter = Meter::new(limits.holding(2 * self.bytes())?);
        // This is a copy, minimised: equal tuples are then seen to be equal.
        let empty = self.reader().emptied();
        let reader = self.reader().combined(&empty, |value, _| value, &meter)?;
        let (checked, word) = match self.game().reach() {
            Some(reach) => capped::inconsistency(self, &reader, reach, &meter)?,
            None => uncapped::inconsistency(self, &reader, &meter)?,
        };
        let valued = Valued {
            game: self.game(),
            heaps: self.heaps(),
            measure: self.measure(),
            region: self.region(),
            value: &|heaps| self.value(heaps),
        };
        if let Some(word) = word {
            let heaps = reader.spelled_by(&word).ok_or(Reason::FailsPast64Bits)?;
            let position = Position::sorting(heaps);
            // With no cap the fault may show only when the heaps are read in another order.
            if self.game().reach().is_some() {
                valued.confirm(&position, *limits)?;
            }
            return Err(ProofError::Inconsistent(position));
        }
        valued.check_small_positions(*limits)?;
        let states = reader.states_between_columns() as u64;
        Ok(Argument::Automaton { states, checked: checked as u64 })
    }
}
