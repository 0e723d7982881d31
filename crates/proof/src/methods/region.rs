//! What a proof must show of a claim's region: that it holds a position, and that no move leaves it.
//!
//! Then the induction on the total stays inside the region, and the rule need be consistent only there.

use moore_rules::{Heap, Limits, Meter, Position};

use super::z3;
use crate::{
    GameRule, ProofError, Reason, SmtObstacle,
    digits::{Reading, Values},
    error::Difference,
    export::smt,
    profiles::{
        cell::{Content, position_with_gaps},
        checker,
        table::{OUTSIDE, Table},
        tabulate,
    },
    samples,
};

/// The positions near the origin among which a member of the region is looked for first.
const NEAR_POSITIONS: usize = 512;

impl GameRule {
    /// Succeeds if the built-in method shows the region, if any, to be inhabited and closed.
    pub(crate) fn prove_region(&self, cap: Heap, limits: &Limits<'_>) -> Result<(), ProofError> {
        if self.region().is_none() {
            return Ok(());
        }
        self.expect_a_position(cap, limits)?;
        let table = self.region_table(cap, limits)?;
        let limits = limits.holding(table.bytes())?;
        let leak = checker::leak(self, &table, cap, &limits)?;
        leak.map_or(Ok(()), |from| Err(self.leaving(from, "the checker", &limits)))
    }

    /// [`GameRule::prove_region`], asking an automaton whether a move leaves.
    pub(crate) fn prove_region_by_digits(
        &self,
        cap: Heap,
        limits: &Limits<'_>,
    ) -> Result<(), ProofError> {
        if self.region().is_none() {
            return Ok(());
        }
        self.expect_a_position(cap, limits)?;
        let leak = Values::new(self, None, Reading::Gaps, Meter::new(*limits))?.leak(cap)?;
        leak.map_or(Ok(()), |from| Err(self.leaving(from, "the automaton", limits)))
    }

    /// [`GameRule::prove_region`], asking z3 whether a move leaves.
    pub(crate) fn prove_region_with_z3(
        &self,
        cap: Heap,
        limits: &Limits<'_>,
    ) -> Result<(), ProofError> {
        let Some(region) = self.region_circuit()? else { return Ok(()) };
        self.expect_a_position(cap, limits)?;
        let problem = smt::closure_problem(self, region, cap, limits).map_err(of_the_region)?;
        let leak = z3::solve(problem, self.heaps(), limits)?;
        leak.map_or(Ok(()), |from| Err(self.leaving(from, "z3", limits)))
    }

    /// Fails unless the interpreter finds some position in the region. Of no position, anything holds.
    pub(crate) fn expect_a_position(
        &self,
        cap: Heap,
        limits: &Limits<'_>,
    ) -> Result<(), ProofError> {
        for position in samples::near(self.heaps(), NEAR_POSITIONS) {
            if self.covers(position.heaps(), limits)? {
                return Ok(());
            }
        }
        let table = self.region_table(cap, limits)?;
        let limits = limits.holding(table.bytes())?;
        let mut reason = Reason::EmptyRegion;
        for number in (0..table.values.len()).filter(|&number| table.values[number] != OUTSIDE) {
            limits.check()?;
            let cell = table.pattern.cell(&table.pattern.coordinates(number));
            let member = match cell.content(&limits)? {
                Content::Empty => continue,
                Content::Holds(gaps) => position_with_gaps(&gaps),
                Content::Unknown => None,
            };
            match member {
                Some(member) if self.covers(member.heaps(), &limits)? => return Ok(()),
                Some(member) => return Err(Difference::Region { is_inside: false }.at(member)),
                None => reason = Reason::UnreadableRegion("no position was found in it"),
            }
        }
        Err(reason.into())
    }

    fn region_table(&self, cap: Heap, limits: &Limits<'_>) -> Result<Table, ProofError> {
        let subject = tabulate::Subject { region: self.region_circuit()?, rule: None };
        tabulate::tabulate(self, subject, cap, limits).map_err(of_the_region)
    }

    /// What to make of it that `method` finds the region at fault at `from`.
    pub(super) fn leaving(
        &self,
        from: Position,
        method: &'static str,
        limits: &Limits<'_>,
    ) -> ProofError {
        match self.option_outside(&from, limits) {
            Ok(Some(to)) => Reason::LeavesRegion { from, to }.into(),
            Ok(None) => Difference::Closure(method).at(from),
            Err(error) => error,
        }
    }
}

/// Says of the region what a method would say of a rule.
pub(super) fn of_the_region(error: ProofError) -> ProofError {
    let ProofError::Undecided(reason) = &error else { return error };
    let obstacle = match reason {
        Reason::NotPeriodic(obstacle) | Reason::NoDigitAutomaton(obstacle) => obstacle,
        Reason::TooManyComparisons => "it makes too many different comparisons",
        Reason::CoefficientsTooLarge => "its coefficients or moduli are too large",
        Reason::NoSmtProblem(SmtObstacle::NotLinear) => "it is not linear in the heaps",
        Reason::NoSmtProblem(SmtObstacle::Overflow) => "its numbers pass 127 bits",
        _ => return error,
    };
    Reason::UnreadableRegion(obstacle).into()
}
