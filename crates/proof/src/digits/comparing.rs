//! Compares two automata at every position.

use moore_formula::Formula;
use moore_rules::{Limits, Measure, Meter, Position};

use super::{
    automaton::Automaton,
    context::{Context, Reading},
    on_heaps::smallest_where,
    order,
    values::{Entry, entries_of},
};
use crate::{HeapAutomaton, ProofError, Reason, profiles::table::INVALID};

impl HeapAutomaton {
    /// The smallest position of both regions at which the two give different values, or `None` if they
    /// agree on heaps of every size. With a `condition`, only the positions at which that is true
    /// count. Heaps are read in ascending order, and both automata must read as many.
    pub fn smallest_difference(
        &self,
        other: &Self,
        condition: Option<&Formula>,
        limits: &Limits<'_>,
    ) -> Result<Option<Position>, ProofError> {
        if self.heaps() != other.heaps() {
            return Err(Reason::NoDigitAutomaton("the numbers of heaps differ").into());
        }
        let context = Context::new(self.heaps(), Reading::Heaps, Meter::new(*limits));
        let compare = |own: &u32, others: &u32| -> Entry { Ok((own == others).into()) };
        // As for a rule, the entry 0 says that it is true that they differ.
        let mut differs =
            self.as_function(&context)?.zip(&other.as_function(&context)?, compare, &context)?;
        let bounded = [self.region(), other.region()].into_iter().filter(|it| !it.is_all());
        let bounds: Result<Vec<Formula>, _> =
            bounded.map(|it| Formula::parse(&it.to_string())).collect();
        let condition =
            condition.map(|it| it.compile_within(self.game(), self.heaps(), None, limits));
        let condition = condition.transpose()?;
        let bounds = bounds?
            .into_iter()
            .map(|it| it.compile_within(self.game(), self.heaps(), None, limits));
        for narrower in condition.iter().chain(&bounds.collect::<Result<Vec<_>, _>>()?) {
            narrower.expect_number()?;
            let circuit = narrower.circuit().map_err(Reason::UnreadableRegion)?;
            let within = |holds: &Entry, rest: &Entry| if *holds == Ok(0) { *rest } else { *holds };
            differs =
                entries_of(circuit, Measure::Outcome, &context)?.zip(&differs, within, &context)?;
        }
        let differs = order::only_ascending(&differs, &Ok(1), &context)?;
        if let Some(obstacle) = differs.outputs().iter().find_map(|entry| entry.err()) {
            return Err(Reason::UnreadableRegion(obstacle).into());
        }
        let found = smallest_where(&differs, |entry| matches!(entry, Ok(0 | INVALID)), &context)?;
        // The interpreter says what is wrong with a condition that fails there.
        if let Some((position, condition)) = found.as_ref().zip(condition) {
            condition.number(position.heaps(), limits)?;
        }
        Ok(found)
    }

    pub(super) fn as_function(&self, context: &Context<'_>) -> Result<Automaton<u32>, ProofError> {
        let states = self.states();
        let step = |state: u32, _, digit| states[state as usize].next[usize::from(digit)];
        Automaton::in_columns(0, step, |state| states[state as usize].value, context)
    }
}
