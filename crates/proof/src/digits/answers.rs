//! The automata for the signs and the remainders of linear functions.

use super::{
    automaton::Automaton,
    context::{Context, Reading},
    linear::{Linear, Question},
    transducer::{Listener, composed},
};
use crate::ProofError;

impl Question {
    /// The automaton that answers it. Only one that reads the heaps takes a bitwise operation.
    pub(super) fn answers(&self, context: &Context<'_>) -> Result<Automaton<i128>, ProofError> {
        match (self, context.reading) {
            (Self::Sign(function), Reading::Gaps) => signs_of_gaps(function, context),
            (Self::Remainder(function, modulus), Reading::Gaps) => {
                remainders_of_gaps(function.slopes(), *modulus, context)
            }
            (Self::Sign(function), Reading::Heaps) => {
                let value = |state: Option<u32>| state.map_or(0, |state| i128::from(state) - 1);
                composed(&[function.numerator()], &Signs, value, context)
            }
            (Self::Remainder(function, modulus), Reading::Heaps) => {
                remainders_of_heaps(function, *modulus, context)
            }
        }
    }
}

/// Adds up the numerator as on paper. After `j` digits of each gap, what has been read sums to
/// `carry * 2^j` plus a part from 0 to `2^j - 1`, of which it matters only whether it is 0.
fn signs_of_gaps(function: &Linear, context: &Context<'_>) -> Result<Automaton<i128>, ProofError> {
    let step = |(gap, carry, has_part): (usize, i128, bool), digit| {
        let carry = carry + if digit { function.slopes()[gap] } else { 0 };
        if gap + 1 < context.heaps {
            (gap + 1, carry, has_part)
        } else {
            (0, carry >> 1, has_part || carry & 1 == 1)
        }
    };
    let sign = |(_, carry, has_part): (usize, i128, bool)| match carry {
        0 => i128::from(has_part),
        _ => carry.signum(),
    };
    Automaton::explore((0, function.constant(), false), step, sign, context)
}

/// Keeps the sum so far and the worth of a digit, both modulo `modulus`.
fn remainders_of_gaps(
    weights: &[i128],
    modulus: i128,
    context: &Context<'_>,
) -> Result<Automaton<i128>, ProofError> {
    let step = |(gap, sum, worth): (usize, i128, i128), digit| {
        let sum = if digit { (sum + weights[gap] * worth) % modulus } else { sum };
        if gap + 1 < context.heaps { (gap + 1, sum, worth) } else { (0, sum, 2 * worth % modulus) }
    };
    Automaton::explore((0, 0, 1), step, |(_, sum, _)| sum, context)
}

/// Without a bitwise operation no carry matters: each column doubles the sum, and adds to it.
fn remainders_of_heaps(
    function: &Linear,
    modulus: i128,
    context: &Context<'_>,
) -> Result<Automaton<i128>, ProofError> {
    if !function.bitwise().is_empty() {
        let listener = Remainders(modulus.try_into().expect("a modulus is small"));
        let value = |state: Option<u32>| state.unwrap_or(0).into();
        return composed(std::slice::from_ref(function), &listener, value, context);
    }
    let step = |sum: i128, heap, digit| {
        let sum = if heap + 1 == context.heaps { 2 * sum } else { sum };
        (sum + i128::from(digit) * function.slope_of_heap(heap)).rem_euclid(modulus)
    };
    Automaton::in_columns(0, step, |sum| sum, context)
}

/// Its state is one more than the sign of a number.
struct Signs;

impl Listener for Signs {
    fn start(&self, has_negative: bool) -> Option<u32> {
        Some(u32::from(!has_negative))
    }

    fn after(&self, state: u32, digit: bool) -> u32 {
        if state == 1 && digit { 2 } else { state }
    }
}

/// Its state is the remainder of a number by this modulus.
struct Remainders(u32);

impl Listener for Remainders {
    fn start(&self, has_negative: bool) -> Option<u32> {
        Some(if has_negative { self.0 - 1 } else { 0 })
    }

    fn after(&self, state: u32, digit: bool) -> u32 {
        (2 * state + u32::from(digit)) % self.0
    }
}
