//! Operations on two integers.

/// An operation on two integers, with Python's meaning. A comparison gives 0 or 1.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Op {
    /// `+`
    Add,
    /// `-`
    Subtract,
    /// `*`
    Multiply,
    /// `//`
    FloorDivide,
    /// `%`
    Modulo,
    /// `**`
    Power,
    /// `&`
    And,
    /// `|`
    Or,
    /// `^`
    Xor,
    /// `<<`
    ShiftLeft,
    /// `>>`
    ShiftRight,
    /// `min`
    Min,
    /// `max`
    Max,
    /// `<`
    Less,
    /// `==`
    Equal,
}

impl Op {
    /// The result, or `None` if it overflows. Where Python would raise an error, for a zero divisor
    /// or a negative exponent or shift, it is 0, and [`Circuit::fault`](crate::Circuit::fault) tells.
    #[inline]
    pub fn apply(self, a: i128, b: i128) -> Option<i128> {
        let power = |base: i128| match base {
            // These never overflow, however large the exponent.
            -1..=1 if b > 0 => Some(if b % 2 == 0 { base * base } else { base }),
            _ => base.checked_pow(b.try_into().ok()?),
        };
        match self {
            Self::FloorDivide | Self::Modulo if b == 0 => Some(0),
            Self::Power | Self::ShiftLeft | Self::ShiftRight if b < 0 => Some(0),
            Self::Add => a.checked_add(b),
            Self::Subtract => a.checked_sub(b),
            Self::Multiply => a.checked_mul(b),
            Self::FloorDivide => {
                Some(a.checked_div(b)? - i128::from(a % b != 0 && (a < 0) != (b < 0)))
            }
            Self::Modulo => {
                let remainder = a.wrapping_rem(b);
                Some(if remainder != 0 && (remainder < 0) != (b < 0) {
                    remainder + b
                } else {
                    remainder
                })
            }
            Self::Power => power(a),
            Self::And => Some(a & b),
            Self::Or => Some(a | b),
            Self::Xor => Some(a ^ b),
            Self::ShiftLeft if a == 0 => Some(0),
            Self::ShiftLeft => a.checked_mul(power(2)?),
            Self::ShiftRight => Some(a >> b.min(127)),
            Self::Min => Some(a.min(b)),
            Self::Max => Some(a.max(b)),
            Self::Less => Some((a < b).into()),
            Self::Equal => Some((a == b).into()),
        }
    }
}
