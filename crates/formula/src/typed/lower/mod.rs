//! From the syntax tree to the typed core. This is where Python's `:=`, short circuits, chains,
//! truth values, indices and slices get their meaning for all who read the core.

mod calls;
mod conditions;
mod lists;
mod lowering;
mod numbers;
mod value;

pub use lowering::{Style, Typed};
pub use value::Unsupported;

use self::lowering::Lowering;
use super::{
    facts::Games,
    term::{Condition, Term},
};
use crate::Formula;

impl Formula {
    /// Where the formula is true, in the typed core.
    pub fn to_condition(
        &self,
        games: Games,
        style: Style,
    ) -> Result<Typed<Condition>, Unsupported> {
        let mut lowering = Lowering::new(self, games, style)?;
        let body = lowering.condition(&self.parsed.0)?;
        Ok(lowering.finish(body))
    }

    /// The number that the formula gives, in the typed core.
    pub fn to_term(&self, games: Games, style: Style) -> Result<Typed<Term>, Unsupported> {
        let mut lowering = Lowering::new(self, games, style)?;
        let body = lowering.term(&self.parsed.0)?;
        Ok(lowering.finish(body))
    }
}
