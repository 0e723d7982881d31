//! The steps that decide a rule as an automaton on the digits of the heaps. This needs no cap.
//!
//! Below the smallest position at which a rule is inconsistent, it is right. So that position is its
//! smallest counterexample, and the rule's own values at the options give the true value there.

use moore_formula::Circuit;
use moore_rules::{Limits, Measure, Meter, Region};

use super::{crosscheck, region::of_the_region};
use crate::{
    Argument, GameRule, HeapAutomaton, ProofError, Reason,
    digits::{Reading, Values},
    error::Difference,
    heap_automaton::{Failure, expect_few_offsets},
    profiles::table::{INVALID, valid},
};

/// A counterexample's value is confirmed by the interpreter if it has at most so many options.
const MOST_OPTIONS_LISTED: u64 = 200_000;

impl GameRule {
    /// The smallest automaton that gives the rule's values. This does not prove them right.
    ///
    /// It gives a win, or the Grundy value 1, to a word of which [it claims nothing](HeapAutomaton).
    /// Any region must be bounds `x[j] <= c`, joined by `and`.
    pub fn automaton(&self, limits: &Limits<'_>) -> Result<HeapAutomaton, ProofError> {
        let circuit = self.circuit_for_an_automaton()?;
        let limits = self.left_of(limits)?;
        let bounds = self.region().map(|region| region.formula().region(self.game(), self.heaps()));
        let region = match bounds.transpose()? {
            None => Region::all(),
            Some(bounds) if bounds.is_exact => bounds.region,
            Some(_) => return Err(Reason::UnreadableRegion("an automaton has only bounds").into()),
        };
        crosscheck::rule_out_overflow(self, &limits)?;
        let values = Values::new(self, Some(circuit), Reading::Heaps, Meter::new(limits))?;
        if let Some(position) = values.smallest_invalid()? {
            self.value_within(position.heaps(), &limits)?;
            return Err(Reason::NoDigitAutomaton("it gives a negative value").into());
        }
        crosscheck::compare_automaton(self, circuit, &values)?;
        let (game, states) = (self.game().clone(), values.digit_states()?);
        let automaton = HeapAutomaton::new(game, self.heaps(), self.measure(), region, states);
        Ok(automaton.expect("the heaps and the measure have been checked"))
    }

    /// Undecided once the automata have taken `steps`, in the region or for the rule.
    pub(crate) fn check_by_automaton(
        &self,
        steps: u64,
        limits: &Limits<'_>,
    ) -> Result<Argument, ProofError> {
        let circuit = self.circuit_for_an_automaton()?;
        expect_few_offsets(self.game(), self.heaps())?;
        let limits = self.left_of(limits)?;
        let meter = || Meter::new(limits).allowing(steps);
        self.prove_region_by_automaton(meter())?;
        let values = Values::new(self, Some(circuit), Reading::Heaps, meter())?;
        let (states, findings) = values.smallest_inconsistency()?;
        match findings.failure {
            Some(failure) => Err(self.refutation(circuit, &values, failure)?),
            None => {
                crosscheck::argument_by_automaton(self, circuit, &values, states, findings.states)
            }
        }
    }

    fn circuit_for_an_automaton(&self) -> Result<&Circuit, Reason> {
        let circuit = self.circuit()?;
        if self.game().ruleset_name().is_some() {
            return Err(Reason::OwnRuleset);
        }
        if self.measure() == Measure::Grundy && !self.game().has_finite_moves() {
            return Err(Reason::UnboundedValues);
        }
        Ok(circuit)
    }

    /// Succeeds if the region, if any, is inhabited and closed.
    fn prove_region_by_automaton(&self, meter: Meter<'_>) -> Result<(), ProofError> {
        if self.region().is_none() {
            return Ok(());
        }
        let region = Values::new(self, None, Reading::Heaps, meter).map_err(of_the_region)?;
        if region.is_empty() {
            return Err(Reason::EmptyRegion.into());
        }
        let Some(from) = region.smallest_leak()? else { return Ok(()) };
        let limits = region.left()?;
        if self.game().reach().is_some() || self.game().is_labelled() {
            return Err(self.leaving(from, "the automaton", &limits));
        }
        // With no cap the options may be too many to list.
        let is_inside = self.covers(from.heaps(), &limits)?;
        match region.option_outside(&from)? {
            Some(to) if is_inside && !self.covers(to.heaps(), &limits)? => {
                Err(Reason::LeavesRegion { from, to }.into())
            }
            _ => Err(Difference::Closure("the automaton").at(from)),
        }
    }

    /// What to make of the smallest position at which `values` are inconsistent.
    fn refutation(
        &self,
        circuit: &Circuit,
        values: &Values<'_>,
        Failure { position, due }: Failure,
    ) -> Result<ProofError, ProofError> {
        let limits = values.left()?;
        let claimed = self.value_within(position.heaps(), &limits)?;
        let read = values.at(&position);
        let by_proof = valid(read).map(i128::from);
        if by_proof != Some(claimed) && !(read == INVALID && claimed < 0) {
            return Err(Difference::Values { by_proof, by_interpreter: Some(claimed) }.at(position));
        }
        if self
            .value_due(&position, MOST_OPTIONS_LISTED, &limits)?
            .is_some_and(|it| it != due.into())
        {
            return Err(Difference::Checker.at(position));
        }
        // A rule that fails somewhere differs from its automaton there.
        if !self.rule().may_overflow() && !values.has_invalid() {
            crosscheck::compare_automaton(self, circuit, values)?;
        }
        Ok(ProofError::Wrong { position, value: due.into(), claimed })
    }
}
