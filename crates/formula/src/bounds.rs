//! Interval arithmetic. It picks the width of the integers, and must never be too tight.

use crate::Op;

/// The least and the greatest value that something can have. `None` means that none is known.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
#[non_exhaustive]
pub struct Bounds {
    /// No value is smaller.
    pub low: Option<i128>,
    /// No value is larger.
    pub high: Option<i128>,
}

impl Bounds {
    const UNKNOWN: Self = Self { low: None, high: None };

    /// Those of the true value of a position.
    pub(crate) const LOOKED_UP: Self = Self { low: Some(0), high: Some(u64::MAX as i128) };

    pub(crate) fn between(low: i128, high: i128) -> Self {
        Self { low: Some(low), high: Some(high) }
    }

    /// Both ends, if both are known.
    pub fn finite(self) -> Option<(i128, i128)> {
        self.low.zip(self.high)
    }

    /// The least value, and how many there can be, if those can be counted.
    pub(crate) fn least_and_count(self) -> Option<(i128, usize)> {
        let (low, high) = self.finite()?;
        Some((low, usize::try_from(high.checked_sub(low)?).ok()?.checked_add(1)?))
    }

    pub(crate) fn is_within(self, low: i128, high: i128) -> bool {
        self.finite().is_some_and(|ends| low <= ends.0 && ends.1 <= high)
    }

    pub(crate) fn is_at_least(self, least: i128) -> bool {
        self.low.is_some_and(|low| low >= least)
    }

    fn is_below(self, other: Self) -> bool {
        self.high.zip(other.low).is_some_and(|(high, low)| high < low)
    }

    pub(crate) fn hull(self, other: Self) -> Self {
        Self { low: both(Op::Min, self.low, other.low), high: both(Op::Max, self.high, other.high) }
    }

    pub(crate) fn of(op: Op, a: Self, b: Self) -> Self {
        let either = |op, a: Option<i128>, b: Option<i128>| both(op, a, b).or(a).or(b);
        let naturals = a.is_at_least(0) && b.is_at_least(0);
        match op {
            Op::Add => Self { low: both(op, a.low, b.low), high: both(op, a.high, b.high) },
            Op::Subtract => Self { low: both(op, a.low, b.high), high: both(op, a.high, b.low) },
            Op::Min => Self { low: both(op, a.low, b.low), high: either(op, a.high, b.high) },
            Op::Max => Self { low: either(op, a.low, b.low), high: both(op, a.high, b.high) },
            Op::Less if a.is_below(b) => Self::between(1, 1),
            Op::Less if b.high.is_some_and(|high| a.is_at_least(high)) => Self::between(0, 0),
            Op::Equal if a.is_below(b) || b.is_below(a) => Self::between(0, 0),
            Op::Less | Op::Equal => Self::between(0, 1),
            Op::Multiply => corners(op, a, b),
            Op::FloorDivide if b.is_at_least(1) => corners(op, a, b),
            Op::ShiftLeft | Op::ShiftRight if b.is_at_least(0) => corners(op, a, b),
            Op::FloorDivide | Op::ShiftRight => symmetric(a.magnitude()),
            Op::Modulo if b.is_at_least(1) => {
                Self { low: Some(0), high: b.high.map(|high| high - 1) }
            }
            Op::Modulo => symmetric(b.magnitude()),
            Op::Power => {
                let base = both(Op::Max, a.magnitude(), Some(1));
                symmetric(both(op, base, b.high.map(|high| high.max(0))))
            }
            Op::ShiftLeft => symmetric(both(op, a.magnitude(), b.high.map(|high| high.max(0)))),
            Op::And if a.is_at_least(0) || b.is_at_least(0) => {
                let high = |side: Self| side.high.filter(|_| side.is_at_least(0));
                Self { low: Some(0), high: either(Op::Min, high(a), high(b)) }
            }
            Op::And | Op::Or | Op::Xor => {
                let largest = both(Op::Max, a.magnitude(), b.magnitude());
                let all_ones =
                    largest.map(|largest| i128::MAX >> (largest.leading_zeros() - 1).min(127));
                Self {
                    low: if naturals { Some(0) } else { all_ones.map(|ones| !ones) },
                    high: all_ones,
                }
            }
        }
    }

    /// [`Bounds::of`], but exact on single numbers, and sharper where an operand has no end.
    pub(crate) fn sharp(op: Op, a: Self, b: Self) -> Self {
        let is_single = |bounds: Self| bounds.low.is_some() && bounds.low == bounds.high;
        let rises = match op {
            _ if is_single(a) && is_single(b) => true,
            Op::Multiply | Op::FloorDivide if is_single(b) && b.is_at_least(1) => true,
            Op::Multiply | Op::ShiftLeft => a.is_at_least(0) && b.is_at_least(0),
            Op::Power => {
                a.is_at_least(0) && b.is_at_least(1) || a.is_at_least(1) && b.is_at_least(0)
            }
            _ => false,
        };
        if rises {
            Self { low: both(op, a.low, b.low), high: both(op, a.high, b.high) }
        } else {
            Self::of(op, a, b)
        }
    }

    fn magnitude(self) -> Option<i128> {
        let (low, high) = self.finite()?;
        Some(low.checked_abs()?.max(high.checked_abs()?))
    }
}

fn both(op: Op, a: Option<i128>, b: Option<i128>) -> Option<i128> {
    op.apply(a?, b?)
}

fn symmetric(magnitude: Option<i128>) -> Bounds {
    magnitude.map_or(Bounds::UNKNOWN, |magnitude| Bounds::between(-magnitude, magnitude))
}

/// The bounds of an operation that is monotone in each operand, and keeps naturals natural.
fn corners(op: Op, a: Bounds, b: Bounds) -> Bounds {
    let corners = [(a.low, b.low), (a.low, b.high), (a.high, b.low), (a.high, b.high)];
    match corners.map(|(a, b)| both(op, a, b)) {
        [Some(p), Some(q), Some(r), Some(s)] => {
            Bounds::between(p.min(q).min(r).min(s), p.max(q).max(r).max(s))
        }
        _ if a.is_at_least(0) && b.is_at_least(0) => Bounds { low: Some(0), high: None },
        _ => Bounds::UNKNOWN,
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Op::*;

    #[test]
    fn bounds_hold_every_result_on_all_small_intervals() {
        let ends = || [None].into_iter().chain((-4..=4).map(Some));
        let intervals: Vec<Bounds> =
            ends().flat_map(|low| ends().map(move |high| Bounds { low, high })).collect();
        let values = |bounds: Bounds| bounds.low.unwrap_or(-9)..=bounds.high.unwrap_or(9);
        let ops = [
            Add,
            Subtract,
            Multiply,
            FloorDivide,
            Modulo,
            Power,
            And,
            Or,
            Xor,
            ShiftLeft,
            ShiftRight,
            Min,
            Max,
            Less,
            Equal,
        ];
        for op in ops {
            for (&a, &b) in intervals.iter().flat_map(|a| intervals.iter().map(move |b| (a, b))) {
                let found = [Bounds::of(op, a, b), Bounds::sharp(op, a, b)];
                for result in
                    values(a).flat_map(|a| values(b).map(move |b| op.apply(a, b).unwrap()))
                {
                    let inside = found.iter().all(|Bounds { low, high }| {
                        low.is_none_or(|low| low <= result)
                            && high.is_none_or(|high| result <= high)
                    });
                    assert!(inside, "{op:?} of {a:?} and {b:?} can be {result}");
                }
            }
        }
    }
}
