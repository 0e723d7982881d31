//! The steps of each method of proof, in order.
//!
//! A rule is *consistent* at a position if it gives there what the definition makes of the rule's own
//! values at the options. Every move lowers the total, so by induction a rule that is consistent
//! everywhere is right everywhere. All proofs here show that, for all positions or for a region that
//! no move leaves.

use moore_formula::Circuit;
use moore_rules::{Heap, Limits, Measure};

use crate::{Claim, ProofError, Reason, Theorem, checker, crosscheck, digits, smt, tabulate, z3};

impl Claim {
    /// Proves the claim on its profiles, or says why not. The claim's own memory counts
    /// against `limits`.
    pub fn prove(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        self.prove_on_cells(u64::MAX, limits)
    }

    /// [`Claim::prove`], but undecided as soon as the rule is seen to need more than `most_cells`.
    pub fn prove_on_cells(
        &self,
        most_cells: u64,
        limits: &Limits<'_>,
    ) -> Result<Theorem, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        self.prove_region(cap, &limits)?;
        let subject = tabulate::Subject { region: self.region_circuit()?, rule: Some(circuit) };
        let table = tabulate::tabulate_on_cells(self, subject, cap, most_cells, &limits)?;
        let limits = limits.holding(table.bytes())?;
        let Some(position) = checker::check(self, &table, cap, &limits)? else {
            return crosscheck::theorem_by_table(self, circuit, table, &limits);
        };
        self.confirm(&position, "the checker", &limits)?;
        Err(ProofError::Inconsistent(position))
    }

    /// Proves the claim on automata that read the binary digits of the gaps, or says why not. This
    /// copes with rules that have too many profiles, but leaves no [`Evidence`](crate::Evidence).
    pub fn prove_by_digits(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        self.prove_region_by_digits(cap, &limits)?;
        let values = digits::Values::new(self, Some(circuit), limits)?;
        let Some(position) = values.inconsistency(cap)? else {
            return crosscheck::theorem_by_digits(self, circuit, &values);
        };
        self.confirm(&position, "the automaton", &values.left()?)?;
        Err(ProofError::Inconsistent(position))
    }

    /// Proves the claim by running `z3` from the `PATH`, or says why not.
    pub fn prove_with_z3(&self, limits: &Limits<'_>) -> Result<Theorem, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        // With the region settled first, a position that z3 names can only be inconsistent.
        self.prove_region_with_z3(cap, &limits)?;
        let problem = smt::problem(self, circuit, cap, &limits)?;
        let Some(position) = z3::solve(problem, self.heaps(), &limits)? else {
            return crosscheck::theorem_by_z3(self, circuit, &limits);
        };
        self.confirm(&position, "z3", &limits)?;
        Err(ProofError::Inconsistent(position))
    }

    /// An SMT-LIB problem that is unsatisfiable exactly if the claim holds. The error is
    /// [`ProofError::Undecided`] or [`ProofError::Cancelled`], unless the claim's region raises one.
    pub fn smt(&self, limits: &Limits<'_>) -> Result<String, ProofError> {
        let (circuit, cap) = self.circuit_and_cap()?;
        let limits = self.left_of(limits)?;
        if self.region().is_some() {
            self.expect_a_position(cap, &limits)?;
        }
        smt::problem(self, circuit, cap, &limits)
    }

    /// Whether a text that begins with `start` is a problem that [`Claim::smt`] gave.
    pub fn is_smt_problem(start: &str) -> bool {
        start.starts_with(smt::LABEL)
    }

    /// The limits that are left beside the claim itself.
    fn left_of<'a>(&self, limits: &Limits<'a>) -> Result<Limits<'a>, ProofError> {
        limits.check()?;
        Ok(limits.holding(self.bytes())?)
    }

    /// For a subtraction set, the cap is its largest amount.
    fn circuit_and_cap(&self) -> Result<(&Circuit, Heap), Reason> {
        let cap = self.game().reach().ok_or(Reason::NoCap)?;
        if self.heaps() == 0 || !matches!(self.measure(), Measure::Outcome | Measure::Grundy) {
            return Err(Reason::OtherKindOfClaim);
        }
        Ok((self.rule().circuit().map_err(Reason::NotUnrolled)?, cap))
    }
}
