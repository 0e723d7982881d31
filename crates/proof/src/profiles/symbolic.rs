//! Evaluates a rule on all positions of a cell at once.
//!
//! The cell's gaps are `start + steps * t`. Each node is found as an affine function of `t`, or
//! else the evaluation says what the pattern would have to read for that to be possible. So a value
//! that comes out is right for the whole cell, wherever the pattern came from.

use moore_formula::{Circuit, Node, Op};
use num_integer::Integer;

use crate::profiles::cell::Cell;

/// `constant + slopes * t`. The slopes are empty if they are all 0.
#[derive(Debug, Clone)]
pub(crate) struct Affine {
    pub constant: i128,
    pub slopes: Vec<i128>,
}

/// Why a node is not affine on the cell.
#[derive(Debug, Clone)]
pub(crate) enum Obstacle {
    /// The remainder of this function modulo this number varies.
    Remainder(Affine, i128),
    /// This function may be negative at some positions and not at others.
    Sign(Affine),
    /// The rule's value is constant, and does not fit a table.
    ValueTooLarge,
    /// No pattern would help; holds why.
    Unsupported(&'static str),
}

/// Shared, since one obstacle spreads to every node that depends on it.
pub(crate) type Found<T> = Result<T, std::sync::Arc<Obstacle>>;

fn checked<T>(result: Option<T>) -> Found<T> {
    result.ok_or_else(|| Obstacle::Unsupported("its numbers pass 127 bits").into())
}

impl Affine {
    fn number(constant: i128) -> Self {
        Self { constant, slopes: Vec::new() }
    }

    fn new(constant: i128, slopes: impl Iterator<Item = Option<i128>>) -> Found<Self> {
        let mut slopes: Vec<i128> =
            checked(slopes.map(|slope| slope.filter(|&s| s != i128::MIN)).collect())?;
        if slopes.iter().all(|&slope| slope == 0) {
            slopes.clear();
        }
        Ok(Self { constant, slopes })
    }

    pub(crate) fn as_number(&self) -> Option<i128> {
        self.slopes.is_empty().then_some(self.constant)
    }

    /// A sum or a difference.
    fn combine(&self, op: Op, other: &Self) -> Found<Self> {
        let slope = |of: &Self, at: usize| of.slopes.get(at).copied().unwrap_or(0);
        let slopes = (0..self.slopes.len().max(other.slopes.len()))
            .map(|at| op.apply(slope(self, at), slope(other, at)));
        Self::new(checked(op.apply(self.constant, other.constant))?, slopes)
    }

    /// A product, or a quotient or remainder by a number that divides the slopes.
    fn scale(&self, op: Op, number: i128) -> Found<Self> {
        Self::new(
            checked(op.apply(self.constant, number))?,
            self.slopes.iter().map(|&slope| op.apply(slope, number)),
        )
    }

    /// The fraction, with a positive denominator, that gives these slopes when it multiplies `other`.
    pub(crate) fn ratio_to(&self, other: &[i128]) -> Option<(i128, i128)> {
        let (&top, &bottom) = self.slopes.iter().zip(other).find(|&(_, &bottom)| bottom != 0)?;
        let matches = |(&own, &other): (&i128, &i128)| {
            own.checked_mul(bottom).is_some_and(|p| Some(p) == other.checked_mul(top))
        };
        self.slopes.iter().zip(other).all(matches).then(|| (top * bottom.signum(), bottom.abs()))
    }
}

/// The most memory that [`evaluate`] takes: for each node its slopes, in a list that grew, and an
/// obstacle.
pub(crate) fn bytes(circuit: &Circuit, heaps: usize) -> u64 {
    let slopes = heaps.next_power_of_two().max(4) * size_of::<i128>();
    let obstacle = size_of::<Obstacle>() + 2 * size_of::<usize>();
    (circuit.nodes().len() * (size_of::<Found<Affine>>() + slopes + obstacle)) as u64
}

/// The value of every node on `cell`, put in `values`.
pub(crate) fn evaluate(circuit: &Circuit, cell: &Cell<'_>, values: &mut Vec<Found<Affine>>) {
    let sum_of_gaps = |gaps: std::ops::RangeInclusive<usize>| {
        let slopes = cell
            .steps
            .iter()
            .enumerate()
            .map(|(gap, &step)| Some(if gaps.contains(&gap) { step } else { 0 }));
        Affine::new(cell.start[gaps.clone()].iter().sum(), slopes)
    };
    values.clear();
    values.reserve_exact(circuit.nodes().len());
    for &node in circuit.nodes() {
        let number = |id: usize| values[id].as_ref().ok().and_then(Affine::as_number);
        let is_bit = |id: usize| matches!(circuit.bounds()[id].finite(), Some((0..=1, 0..=1)));
        let value = match node {
            Node::Constant(constant) => Ok(Affine::number(constant)),
            Node::Heap(heap) => sum_of_gaps(0..=heap),
            Node::Gap(gap) => sum_of_gaps(gap..=gap),
            Node::Select(condition, a, b) => is_zero(&values[condition], cell)
                .and_then(|is_zero| values[if is_zero { b } else { a }].clone()),
            // One operand may settle the result, whatever is in the way of the other.
            Node::Binary(Op::And | Op::Multiply, a, b)
                if number(a) == Some(0) || number(b) == Some(0) =>
            {
                Ok(Affine::number(0))
            }
            Node::Binary(Op::Or, a, b)
                if is_bit(a) && is_bit(b) && (number(a) == Some(1) || number(b) == Some(1)) =>
            {
                Ok(Affine::number(1))
            }
            Node::Binary(op, a, b) => match (&values[a], &values[b]) {
                (Ok(a), Ok(b)) => binary(op, a, b, cell),
                (Err(obstacle), _) | (_, Err(obstacle)) => Err(obstacle.clone()),
            },
            _ => {
                Err(Obstacle::Unsupported("it has an operation that this checker does not know")
                    .into())
            }
        };
        values.push(value);
    }
}

fn binary(op: Op, a: &Affine, b: &Affine, cell: &Cell<'_>) -> Found<Affine> {
    let truth = |truth: bool| Affine::number(truth.into());
    let is_less = || is_negative(&a.combine(Op::Subtract, b)?, cell);
    match (op, a.as_number(), b.as_number()) {
        (_, Some(a), Some(b)) => checked(op.apply(a, b)).map(Affine::number),
        (Op::Add | Op::Subtract, ..) => a.combine(op, b),
        (Op::Multiply, Some(number), _) => b.scale(op, number),
        (Op::Multiply, _, Some(number)) => a.scale(op, number),
        (Op::FloorDivide | Op::Modulo, _, Some(divisor)) => {
            if a.slopes.iter().any(|&slope| Op::Modulo.apply(slope, divisor) != Some(0)) {
                return Err(Obstacle::Remainder(a.clone(), divisor).into());
            }
            a.scale(op, divisor)
        }
        (Op::Less, ..) => is_less().map(truth),
        (Op::Equal, ..) => is_zero(&a.combine(Op::Subtract, b), cell).map(truth),
        (Op::Min | Op::Max, ..) => Ok(if is_less()? == (op == Op::Min) { a } else { b }.clone()),
        _ => Err(Obstacle::Unsupported("it is not linear in the heaps").into()),
    }
}

/// Whether `value` is 0, if that is the same throughout the cell.
pub(crate) fn is_zero(value: &Found<Affine>, cell: &Cell<'_>) -> Found<bool> {
    let value = value.as_ref().map_err(Clone::clone)?;
    match value.slopes.iter().fold(0, |divisor, slope| slope.gcd(&divisor)) {
        0 => Ok(value.constant == 0),
        divisor if value.constant % divisor != 0 => Ok(false),
        _ => match (is_negative(value, cell), is_negative(&value.scale(Op::Multiply, -1)?, cell)) {
            (Ok(true), _) | (_, Ok(true)) => Ok(false),
            (below, above) => Ok(!below? && !above?),
        },
    }
}

/// Whether `value` is negative, if that is the same throughout the cell.
fn is_negative(value: &Affine, cell: &Cell<'_>) -> Found<bool> {
    let at_start = value.constant < 0;
    if value.slopes.iter().all(|&slope| if at_start { slope <= 0 } else { slope >= 0 }) {
        return Ok(at_start);
    }
    for (guard, &(low, high)) in cell.guards.iter().zip(&cell.ranges) {
        let (guard_at_start, slopes) = cell.along(guard);
        let Some((top, bottom)) = value.ratio_to(&slopes) else { continue };
        // `bottom * value`, as a function of the guard.
        let scaled = |guard: i128| {
            bottom
                .checked_mul(value.constant)?
                .checked_add(top.checked_mul(guard - guard_at_start)?)
        };
        let (least, most) = if top > 0 { (low, high) } else { (high, low) };
        if least.and_then(scaled).is_some_and(|least| least >= 0) {
            return Ok(false);
        }
        if most.and_then(scaled).is_some_and(|most| most < 0) {
            return Ok(true);
        }
    }
    Err(Obstacle::Sign(value.clone()).into())
}
