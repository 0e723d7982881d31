//! Linear functions of the gaps, and of bitwise operations on such functions.

use std::{cell::RefCell, collections::BTreeMap, rc::Rc};

use foldhash::HashMap;
use moore_formula::Op;
use moore_rules::Order;
use num_integer::Integer;

/// No number of a function is larger in size, so that the sum of them all is far from overflow.
const MAX_NUMBER: u128 = 1 << 118;
const MAX_BITWISE_TERMS: usize = 64;

/// An automaton has a state for each remainder, at least.
const MAX_MODULUS: i128 = 1 << 16;

/// `(slopes * g + bitwise + constant) / denominator` in lowest terms, with a positive denominator. It
/// is used only at gaps where it is a whole number.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Linear {
    slopes: Rc<[i128]>,
    /// The numbers of some [`Gates`], ascending, each with its weight, which is not 0.
    bitwise: Rc<[(usize, i128)]>,
    constant: i128,
    denominator: i128,
}

/// A value in one piece of the positions, or what is in the way of finding it.
pub(super) type Piece = Result<Linear, &'static str>;

pub(super) const TOO_LARGE: &str = "its coefficients or moduli are too large";

/// What must be known of a position before an operation's result is linear.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Question {
    /// The sign of the function, as -1, 0 or 1.
    Sign(Linear),
    /// The remainder of a function with no constant and no denominator, modulo this number.
    Remainder(Linear, i128),
}

impl Linear {
    /// `None`, here and below, means that a number is too large.
    pub(super) fn new(slopes: &[i128], constant: i128, denominator: i128) -> Option<Self> {
        Self::reduced(slopes, &[], constant, denominator)
    }

    fn reduced(
        slopes: &[i128],
        bitwise: &[(usize, i128)],
        constant: i128,
        denominator: i128,
    ) -> Option<Self> {
        let bitwise = || bitwise.iter().copied().filter(|&(_, weight)| weight != 0);
        let weights = || slopes.iter().copied().chain(bitwise().map(|(_, weight)| weight));
        let numbers = || weights().chain([constant, denominator]);
        if numbers().any(|number| number.unsigned_abs() > MAX_NUMBER)
            || bitwise().count() > MAX_BITWISE_TERMS
        {
            return None;
        }
        let divisor = numbers().fold(0, |all, number| number.gcd(&all)) * denominator.signum();
        Some(Self {
            slopes: slopes.iter().map(|slope| slope / divisor).collect(),
            bitwise: bitwise().map(|(gate, weight)| (gate, weight / divisor)).collect(),
            constant: constant / divisor,
            denominator: denominator / divisor,
        })
    }

    /// The function with `change` of each slope and weight, and with this constant and denominator.
    fn reweighted(
        &self,
        change: impl Fn(i128) -> Option<i128>,
        constant: i128,
        denominator: i128,
    ) -> Option<Self> {
        let slopes: Option<Vec<_>> = self.slopes.iter().map(|&slope| change(slope)).collect();
        let bitwise: Option<Vec<_>> =
            self.bitwise.iter().map(|&(gate, weight)| Some((gate, change(weight)?))).collect();
        Self::reduced(&slopes?, &bitwise?, constant, denominator)
    }

    /// The constant function, of as many gaps as this one.
    pub(super) fn with_value(&self, number: i128) -> Option<Self> {
        Self::new(&vec![0; self.slopes.len()], number, 1)
    }

    pub(super) fn slopes(&self) -> &[i128] {
        &self.slopes
    }

    /// The slope of the numerator along one heap, while the other heaps stay.
    pub(super) fn slope_of_heap(&self, heap: usize) -> i128 {
        self.slopes[heap] - self.slopes.get(heap + 1).unwrap_or(&0)
    }

    pub(super) fn bitwise(&self) -> &[(usize, i128)] {
        &self.bitwise
    }

    pub(super) fn constant(&self) -> i128 {
        self.constant
    }

    pub(super) fn denominator(&self) -> i128 {
        self.denominator
    }

    pub(super) fn as_number(&self) -> Option<i128> {
        let is_constant = self.bitwise.is_empty() && self.slopes.iter().all(|&slope| slope == 0);
        is_constant.then(|| self.constant / self.denominator)
    }

    /// Whether it is plainly never negative, since no gap is. Of labelled heaps that is true only of the heaps.
    pub(super) fn is_natural(&self, order: Order) -> bool {
        let slope = |at| match order {
            Order::Ascending => self.slopes[at],
            Order::Labelled => self.slope_of_heap(at),
        };
        self.bitwise.is_empty()
            && self.constant >= 0
            && (0..self.slopes.len()).all(|at| slope(at) >= 0)
    }

    /// A sum or a difference.
    pub(super) fn combine(&self, op: Op, other: &Self) -> Option<Self> {
        let term = |a: i128, b: i128| {
            op.apply(a.checked_mul(other.denominator)?, b.checked_mul(self.denominator)?)
        };
        let slopes = self.slopes.iter().zip(&*other.slopes).map(|(&a, &b)| term(a, b));
        let mut weights: BTreeMap<usize, [i128; 2]> = BTreeMap::new();
        for (side, function) in [self, other].into_iter().enumerate() {
            for &(gate, weight) in function.bitwise() {
                weights.entry(gate).or_default()[side] = weight;
            }
        }
        let bitwise = weights.into_iter().map(|(gate, [a, b])| Some((gate, term(a, b)?)));
        Self::reduced(
            &slopes.collect::<Option<Vec<_>>>()?,
            &bitwise.collect::<Option<Vec<_>>>()?,
            term(self.constant, other.constant)?,
            self.denominator.checked_mul(other.denominator)?,
        )
    }

    /// The function times `top / bottom`, where `bottom` is not 0.
    pub(super) fn scale(&self, top: i128, bottom: i128) -> Option<Self> {
        let constant = self.constant.checked_mul(top)?;
        let denominator = self.denominator.checked_mul(bottom)?;
        self.reweighted(|weight| weight.checked_mul(top), constant, denominator)
    }

    /// The function times its denominator.
    pub(super) fn numerator(&self) -> Self {
        Self { denominator: 1, ..self.clone() }
    }

    /// The question that settles the function's remainder by `divisor`, which is not 0.
    pub(super) fn remainder_question(&self, divisor: i128) -> Option<Question> {
        let modulus = divisor.abs().checked_mul(self.denominator).filter(|&m| m <= MAX_MODULUS)?;
        let function = self.reweighted(|weight| Some(weight.rem_euclid(modulus)), 0, 1)?;
        Some(Question::Remainder(function, modulus))
    }

    /// That remainder, given the `answer`. The numerator is known modulo `divisor * denominator`.
    pub(super) fn remainder(&self, divisor: i128, answer: i128) -> Option<i128> {
        Op::Modulo.apply((answer + self.constant) / self.denominator, divisor)
    }
}

/// The least power of two by which all `functions` get odd denominators, as its exponent, and the
/// functions times that. Digits can be divided by an odd number as they come, from the lowest.
pub(super) fn with_odd_denominators(functions: &[&Linear]) -> Option<(u32, Vec<Linear>)> {
    let twos = functions.iter().map(|function| function.denominator.trailing_zeros()).max()?;
    let scaled = functions.iter().map(|function| function.scale(1 << twos, 1));
    Some((twos, scaled.collect::<Option<_>>()?))
}

/// `&`, `|` or `^` of two functions with odd denominators.
#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Gate {
    pub op: Op,
    pub operands: Vec<Linear>,
}

/// The gates of one proof, by number. A gate reads only earlier ones.
#[derive(Default)]
pub(super) struct Gates {
    list: RefCell<Vec<Gate>>,
    numbers: RefCell<HashMap<Gate, usize>>,
}

impl Gates {
    /// `a op b`, for a bitwise operation.
    pub(super) fn apply(&self, op: Op, a: &Linear, b: &Linear) -> Option<Linear> {
        let (twos, operands) = with_odd_denominators(&[a, b])?;
        let mut list = self.list.borrow_mut();
        let number =
            *self.numbers.borrow_mut().entry(Gate { op, operands }).or_insert_with_key(|gate| {
                list.push(gate.clone());
                list.len() - 1
            });
        Linear::reduced(&vec![0; a.slopes.len()], &[(number, 1)], 0, 1 << twos)
    }

    pub(super) fn get(&self, number: usize) -> Gate {
        self.list.borrow()[number].clone()
    }

    pub(super) fn len(&self) -> usize {
        self.list.borrow().len()
    }
}
