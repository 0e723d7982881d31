//! Why a formula has no circuit.

use moore_rules::Stop;

use crate::FormulaError;

#[derive(Debug)]
pub(crate) enum Halt {
    /// An error at every position that gets to the part in hand.
    Error(FormulaError),
    /// An error of the whole formula, whether or not a position gets to that part.
    Refused(FormulaError),
    /// The formula is valid, but has to be interpreted.
    Unsupported(&'static str),
}

pub(super) type Step<T> = Result<T, Halt>;

pub(super) const VARYING_LENGTH: Halt =
    Halt::Unsupported("it uses a list whose length depends on the position");

impl Halt {
    /// The halt of a part that some positions may skip. Only the interpreter can say which.
    pub(super) fn if_reached(self) -> Self {
        match self {
            Self::Error(_) => Self::Unsupported("a part of it fails wherever it is evaluated"),
            other => other,
        }
    }
}

impl From<FormulaError> for Halt {
    fn from(error: FormulaError) -> Self {
        if error.stop().is_some() { Self::Refused(error) } else { Self::Error(error) }
    }
}

impl From<Stop> for Halt {
    fn from(stop: Stop) -> Self {
        FormulaError::from(stop).into()
    }
}
