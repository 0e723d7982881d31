//! Integers of any size, most of which are small.

use moore_rules::{Heap, Meter, Stop};
use num_bigint::BigInt;

/// What an allocator adds to a block, and the spare digit of a number that has grown.
const BYTES_PER_BLOCK: usize = 24;

/// An integer that allocates only once it passes 64 bits.
#[derive(Debug, Clone)]
pub(super) enum Number {
    Small(i64),
    Large(Box<BigInt>),
}

/// Whether a number is added or taken away.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) enum Sign {
    Plus,
    Minus,
}

impl Number {
    pub(super) const ZERO: Self = Self::Small(0);
    pub(super) const ONE: Self = Self::Small(1);

    pub(super) fn is_zero(&self) -> bool {
        match self {
            Self::Small(small) => *small == 0,
            Self::Large(large) => **large == BigInt::ZERO,
        }
    }

    #[inline]
    pub(super) fn add(&mut self, sign: Sign, other: &Self) {
        if let (Self::Small(own), Self::Small(other)) = (&mut *self, other) {
            let sum = match sign {
                Sign::Plus => own.checked_add(*other),
                Sign::Minus => own.checked_sub(*other),
            };
            if let Some(sum) = sum {
                *own = sum;
                return;
            }
        }
        self.add_large(sign, other);
    }

    fn add_large(&mut self, sign: Sign, other: &Self) {
        let mut own = match std::mem::replace(self, Self::ZERO) {
            Self::Small(small) => Box::new(small.into()),
            Self::Large(large) => large,
        };
        match (sign, other) {
            (Sign::Plus, Self::Small(other)) => *own += *other,
            (Sign::Minus, Self::Small(other)) => *own -= *other,
            (Sign::Plus, Self::Large(other)) => *own += &**other,
            (Sign::Minus, Self::Large(other)) => *own -= &**other,
        }
        *self = Self::Large(own);
    }

    /// This times `factor` over `divisor`, which must be an integer.
    pub(super) fn scaled(&self, factor: u32, divisor: u32) -> Self {
        if let Self::Small(small) = self
            && let Some(product) = small.checked_mul(factor.into())
        {
            return Self::Small(product / i64::from(divisor));
        }
        Self::Large(Box::new(self.to_big() * factor / divisor))
    }

    pub(super) fn to_big(&self) -> BigInt {
        match self {
            Self::Small(small) => (*small).into(),
            Self::Large(large) => (**large).clone(),
        }
    }

    /// The memory that it takes besides its own size.
    #[inline]
    pub(super) fn heap_bytes(&self) -> usize {
        match self {
            Self::Small(_) => 0,
            Self::Large(large) => size_of::<BigInt>() + BYTES_PER_BLOCK + digit_bytes(large),
        }
    }
}

/// The memory of a number's digits, in a list that doubles as it grows.
pub(super) fn digit_bytes(number: &BigInt) -> usize {
    BYTES_PER_BLOCK + 2 * size_of::<u64>() * number.iter_u64_digits().len()
}

/// A size as an index. One too large for that is past the end of every list.
pub(super) fn as_index(size: Heap) -> usize {
    usize::try_from(size).unwrap_or(usize::MAX)
}

/// Accounts for one pass over a working list, and for a copy of it.
pub(super) fn count_pass(numbers: &[Number], meter: &Meter<'_>) -> Result<(), Stop> {
    meter.spend(numbers.len())?;
    let digits: usize = numbers.iter().map(Number::heap_bytes).sum();
    meter.room_for(2 * (size_of_val(numbers) + digits))
}

/// Cuts a working list to `len`, or fills it up with zeros, if that fits.
pub(super) fn resize(numbers: &mut Vec<Number>, len: usize, meter: &Meter<'_>) -> Result<(), Stop> {
    meter.room_for(len.saturating_mul(2 * size_of::<Number>()))?;
    numbers.resize(len, Number::ZERO);
    Ok(())
}
