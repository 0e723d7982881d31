//! The integer types that a machine computes in.

use num_traits::{PrimInt, Signed, WrappingAdd, WrappingMul, WrappingShr, WrappingSub};

pub(super) trait Lane:
    PrimInt + Signed + WrappingAdd + WrappingSub + WrappingMul + WrappingShr + Into<i128> + Send
{
    /// A number that is known to fit.
    fn narrow(number: i128) -> Self;

    /// Its remainder modulo 2^16.
    fn low_bits(self) -> u16;

    /// The function that divides naturals by `divisor`, which is at least 2.
    fn divider(divisor: Self) -> impl Fn(Self) -> Self {
        move |number| number / divisor
    }
}

macro_rules! lanes {
    ($($lane:ty $(: $wide:ty)?),*) => {$(
        #[allow(clippy::cast_possible_truncation, reason = "the circuit's bounds chose this width")]
        impl Lane for $lane {
            #[inline]
            fn narrow(number: i128) -> Self {
                number as Self
            }
            #[inline]
            fn low_bits(self) -> u16 {
                self.cast_unsigned() as u16
            }
            $(
            /// Multiplies by the reciprocal, rounded up. The error is below `divisor / 2^shift`
            /// for each unit of the number, too little to reach the next multiple.
            #[inline]
            fn divider(divisor: Self) -> impl Fn(Self) -> Self {
                let divisor = <$wide>::from(divisor.cast_unsigned());
                let shift = Self::BITS - 1 + divisor.next_power_of_two().ilog2();
                // It fits a lane, and vector instructions give the high half of such a product.
                let reciprocal = (<$wide>::div_ceil(1 << shift, divisor) as Self).cast_unsigned();
                let rest = shift - Self::BITS;
                move |number| {
                    let product = <$wide>::from(number.cast_unsigned()).wrapping_mul(reciprocal.into());
                    ((product >> Self::BITS) as Self).wrapping_shr(rest)
                }
            }
            )?
        }
    )*};
}

lanes!(i16: u32, i32: u64, i64, i128);

#[cfg(test)]
mod tests {
    use super::Lane;

    #[test]
    fn dividing_by_a_reciprocal_is_exact() {
        for divisor in (2..300).chain([1000, 16_383, 16_385, i16::MAX]) {
            let divide = i16::divider(divisor);
            assert!((0..=i16::MAX).all(|number| divide(number) == number / divisor), "{divisor}");
        }
        for divisor in (2..300).chain([65_537, (1 << 30) + 1, i32::MAX]) {
            let divide = i32::divider(divisor);
            assert!(
                (i32::MAX - 70_000..=i32::MAX).all(|number| divide(number) == number / divisor),
                "{divisor}"
            );
        }
    }
}
