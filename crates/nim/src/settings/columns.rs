//! The columns of a listing, as users name them.

use moore_formula::Formula;
use moore_rules::{Limits, Measure};

use super::files::FormulaText;
use crate::error::Result;

/// What a [`List`](crate::List) gives for each position, besides its outcome.
#[derive(Debug, Clone, Copy)]
pub struct Columns<'a> {
    /// One is the scope's measure. Of several, each but the outcome is a column.
    pub measures: &'a [Measure],
    /// A further column for each.
    pub formulas: &'a [FormulaText],
}

impl Columns<'_> {
    /// The measure of the scope.
    pub fn measure(&self) -> Measure {
        match self.measures {
            &[only] => only,
            _ => Measure::Outcome,
        }
    }

    /// Each column with its label. Their memory is then held in `limits`.
    pub fn read(&self, limits: &mut Limits<'_>) -> Result<Vec<(String, Formula)>> {
        let mut columns = Vec::new();
        for (at, &measure) in self.measures.iter().enumerate() {
            if measure != self.measure() && !self.measures[..at].contains(&measure) {
                let function = if measure == Measure::Grundy { "grundy" } else { "remoteness" };
                let formula = FormulaText::from(format!("{function}(x)")).read(limits)?;
                columns.push((function.to_owned(), formula));
            }
        }
        for text in self.formulas {
            columns.push((text.text.clone(), text.read(limits)?));
        }
        Ok(columns)
    }
}
