//! The steps of each method that decides a rule on one number of heaps, in order.
//!
//! A rule is *consistent* at a position if it gives there what the definition makes of the rule's own
//! values at the options. Every move lowers the total, so by induction a rule that is consistent
//! everywhere is right everywhere. All proofs here show that, for all positions or for a region that
//! no move leaves.

mod automaton;
mod comparing;
mod crosscheck;
mod region;
mod z3;

use moore_formula::Circuit;
use moore_rules::{Heap, Limits, Meter};

use crate::{
    Argument, GameRule, ProofError, Reason,
    digits::{Reading, Values},
    export::smt,
    profiles::{checker, tabulate},
};

impl GameRule {
    /// Undecided as soon as the rule is seen to need more than `most_cells`.
    pub(crate) fn check_on_profiles(
        &self,
        most_cells: u64,
        limits: &Limits<'_>,
    ) -> Result<Argument, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        self.prove_region(cap, &limits)?;
        let subject = tabulate::Subject { region: self.region_circuit()?, rule: Some(circuit) };
        let table = tabulate::tabulate_on_cells(self, subject, cap, most_cells, &limits)?;
        let limits = limits.holding(table.bytes())?;
        let Some(position) = checker::check(self, &table, cap, &limits)? else {
            return crosscheck::argument_by_table(self, circuit, table, &limits);
        };
        self.confirm(&position, "the checker", &limits)?;
        Err(ProofError::Inconsistent(position))
    }

    pub(crate) fn check_by_digits(&self, limits: &Limits<'_>) -> Result<Argument, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        self.prove_region_by_digits(cap, &limits)?;
        let values = Values::new(self, Some(circuit), Reading::Gaps, Meter::new(limits))?;
        let Some(position) = values.inconsistency(cap)? else {
            return crosscheck::argument_by_digits(self, circuit, &values);
        };
        self.confirm(&position, "the automaton", &values.left()?)?;
        Err(ProofError::Inconsistent(position))
    }

    pub(crate) fn check_with_z3(&self, limits: &Limits<'_>) -> Result<Argument, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        // With the region settled first, a position that z3 names can only be inconsistent.
        self.prove_region_with_z3(cap, &limits)?;
        let problem = smt::problem(self, circuit, cap, &limits)?;
        let Some(position) = z3::solve(problem, self.heaps(), &limits)? else {
            return crosscheck::argument_by_z3(self, circuit, &limits);
        };
        self.confirm(&position, "z3", &limits)?;
        Err(ProofError::Inconsistent(position))
    }

    pub(crate) fn smt(&self, limits: &Limits<'_>) -> Result<String, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        if self.region().is_some() {
            self.expect_a_position(cap, &limits)?;
        }
        smt::problem(self, circuit, cap, &limits)
    }

    /// For a subtraction set, the cap is its largest amount.
    fn circuit_and_cap(&self) -> Result<(&Circuit, Heap), Reason> {
        let cap = self.game().reach().ok_or(Reason::NoCap)?;
        Ok((self.circuit()?, cap))
    }
}
