//! Linear functions of the gaps, and the automata for their signs and remainders.

use std::rc::Rc;

use moore_formula::Op;
use num_integer::Integer;

use super::{automaton::Automaton, context::Context};
use crate::ProofError;

/// No number of a function is larger in size, so that sums of 64 of them are far from overflow.
const MAX_NUMBER: u128 = 1 << 118;

/// An automaton has a state for each remainder, at least.
const MAX_MODULUS: i128 = 1 << 16;

/// `(slopes * g + constant) / denominator` in lowest terms, with a positive denominator. It is used
/// only at gaps where it is a whole number.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    slopes: Rc<[i128]>,
    constant: i128,
    denominator: i128,
}

/// What must be known of a position before an operation's result is linear.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Question {
    /// The sign of the function, as -1, 0 or 1.
    Sign(Linear),
    /// The remainder of the sum of the gaps with these weights, modulo this number.
    Remainder(Rc<[i128]>, i128),
}

impl Linear {
    /// `None`, here and below, means that a number is too large.
    pub(super) fn new(slopes: &[i128], constant: i128, denominator: i128) -> Option<Self> {
        let numbers = || slopes.iter().copied().chain([constant, denominator]);
        if numbers().any(|number| number.unsigned_abs() > MAX_NUMBER) {
            return None;
        }
        let divisor = numbers().fold(0, |all, number| number.gcd(&all)) * denominator.signum();
        Some(Self {
            slopes: slopes.iter().map(|slope| slope / divisor).collect(),
            constant: constant / divisor,
            denominator: denominator / divisor,
        })
    }

    /// The constant function, of as many gaps as this one.
    pub(super) fn with_value(&self, number: i128) -> Option<Self> {
        Self::new(&vec![0; self.slopes.len()], number, 1)
    }

    pub(super) fn as_number(&self) -> Option<i128> {
        self.slopes.iter().all(|&slope| slope == 0).then(|| self.constant / self.denominator)
    }

    /// A sum or a difference.
    pub(super) fn combine(&self, op: Op, other: &Self) -> Option<Self> {
        let term = |a: i128, b: i128| {
            op.apply(a.checked_mul(other.denominator)?, b.checked_mul(self.denominator)?)
        };
        let slopes = self.slopes.iter().zip(&*other.slopes).map(|(&a, &b)| term(a, b));
        Self::new(
            &slopes.collect::<Option<Vec<_>>>()?,
            term(self.constant, other.constant)?,
            self.denominator.checked_mul(other.denominator)?,
        )
    }

    /// The function times `top / bottom`, where `bottom` is not 0.
    pub(super) fn scale(&self, top: i128, bottom: i128) -> Option<Self> {
        let slopes = self.slopes.iter().map(|slope| slope.checked_mul(top));
        Self::new(
            &slopes.collect::<Option<Vec<_>>>()?,
            self.constant.checked_mul(top)?,
            self.denominator.checked_mul(bottom)?,
        )
    }

    /// The question that settles the function's remainder by `divisor`, which is not 0.
    pub(super) fn remainder_question(&self, divisor: i128) -> Option<Question> {
        let modulus = divisor.abs().checked_mul(self.denominator).filter(|&m| m <= MAX_MODULUS)?;
        let weights = self.slopes.iter().map(|slope| slope.rem_euclid(modulus));
        Some(Question::Remainder(weights.collect(), modulus))
    }

    /// That remainder, given the `answer`. The numerator is known modulo `divisor * denominator`.
    pub(super) fn remainder(&self, divisor: i128, answer: i128) -> Option<i128> {
        Op::Modulo.apply((answer + self.constant) / self.denominator, divisor)
    }
}

impl Question {
    /// The automaton that answers it.
    pub(super) fn answers(&self, context: &Context<'_>) -> Result<Automaton<i128>, ProofError> {
        match self {
            Self::Sign(function) => signs(function, context),
            Self::Remainder(weights, modulus) => remainders(weights, *modulus, context),
        }
    }
}

/// Adds up the numerator as on paper. After `j` digits of each gap, what has been read sums to
/// `carry * 2^j` plus a part from 0 to `2^j - 1`, of which it matters only whether it is 0.
fn signs(function: &Linear, context: &Context<'_>) -> Result<Automaton<i128>, ProofError> {
    let step = |(gap, carry, has_part): (usize, i128, bool), digit| {
        let carry = carry + if digit { function.slopes[gap] } else { 0 };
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
    Automaton::explore((0, function.constant, false), step, sign, context)
}

/// Keeps the sum so far and the worth of a digit, both modulo `modulus`.
fn remainders(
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
