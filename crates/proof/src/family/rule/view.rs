//! The two finite ways to look at a number that has no bound.

use super::setting::{Found, Halt, checked};
use crate::Reason;

/// The most values that a view may count through.
const MAX_WIDTH: i128 = 2_000;

/// What is seen of a number.
#[derive(Debug, Clone, Copy)]
pub(super) enum View {
    /// Its remainder on division by this positive number.
    Modulo(i128),
    /// The nearest number to it from the first of these to the second, which is larger.
    Clamp(i128, i128),
}

impl View {
    pub(super) fn of(self, number: i128) -> i128 {
        match self {
            Self::Modulo(modulus) => number.rem_euclid(modulus),
            Self::Clamp(low, high) => number.clamp(low, high),
        }
    }

    /// A view that sees at least as much, and in which [`View::add`] is right.
    pub(super) fn for_adding(self) -> Found<Self> {
        Ok(match self {
            Self::Modulo(_) => self,
            Self::Clamp(low, high) => {
                let reach = checked(low.checked_neg())?.max(high);
                Self::Clamp(-reach, reach)
            }
        })
    }

    /// What is seen of `a + factor * b`, from what is seen of `a` and `b`. A clamp forgets how far a
    /// number is past its end, so it can only add numbers of one sign.
    pub(super) fn add(self, a: i128, factor: i128, b: i128) -> Found<i128> {
        let term = checked(factor.checked_mul(b))?;
        if matches!(self, Self::Clamp(..)) && a.signum() * term.signum() < 0 {
            return Err(Halt::OppositeSigns);
        }
        Ok(self.of(checked(a.checked_add(term))?))
    }

    /// The modulus or the upper end of a view [for adding](View::for_adding), if one can count so far.
    pub(super) fn width(self) -> Found<usize> {
        let (Self::Modulo(width) | Self::Clamp(_, width)) = self;
        let small = usize::try_from(width).ok().filter(|_| width <= MAX_WIDTH);
        small.ok_or_else(|| Reason::AutomatonTooLarge.into())
    }
}
