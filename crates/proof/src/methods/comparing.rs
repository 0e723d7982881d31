//! Compares two automata at every position.

use moore_formula::{Circuit, Compiled, Formula};
use moore_rules::{Limits, Position};

use crate::{HeapAutomaton, ProofError, Reason, digits::Truth};

impl HeapAutomaton {
    /// The smallest position of both regions at which the two give different values, or `None` if they
    /// agree on heaps of every size. With a `condition`, only the positions at which that is true
    /// count. Both automata must read as many heaps, and both labelled ones or both ascending ones.
    pub fn smallest_difference(
        &self,
        other: &Self,
        condition: Option<&Formula>,
        limits: &Limits<'_>,
    ) -> Result<Option<Position>, ProofError> {
        if self.heaps() != other.heaps() {
            return Err(Reason::NoDigitAutomaton("the numbers of heaps differ").into());
        }
        if self.game().is_labelled() != other.game().is_labelled() {
            return Err(Reason::NoDigitAutomaton("only one game has labelled heaps").into());
        }
        let mut formulas: Vec<Formula> = condition.into_iter().cloned().collect();
        for region in [self.region(), other.region()].into_iter().filter(|it| !it.is_all()) {
            formulas.push(Formula::parse(&region.to_string())?);
        }
        let compile = |formula: &Formula| {
            let compiled = formula.compile_within(self.game(), self.heaps(), None, limits)?;
            compiled.expect_number().map(|()| compiled)
        };
        let compiled: Vec<Compiled> = formulas.iter().map(compile).collect::<Result<_, _>>()?;
        let circuits: Result<Vec<&Circuit>, _> = compiled.iter().map(Compiled::circuit).collect();
        let circuits = circuits.map_err(Reason::UnreadableRegion)?;
        let Some(truth) = Truth::of_agreement([self, other], &circuits, *limits)? else {
            return Ok(None);
        };
        let found = truth.smallest_exception()?;
        // The interpreter says what is wrong with a condition that fails there.
        if let Some((position, condition)) = found.as_ref().zip(compiled.first()) {
            condition.number(position.heaps(), limits)?;
        }
        Ok(found)
    }
}
