//! The operations on 64 bytes at a time that kernels are written in, for each instruction set.
//!
//! A vector is 16 *words* of 32 bits, or 32 *shorts* of 16. `portable.rs` says what each operation
//! means, and the others are tested against it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod simd;
#[cfg(test)]
mod tests;

pub(crate) use portable::Portable;
pub(crate) use simd::{SHORTS, Simd, WORDS};

/// Evaluates `$body` with `$simd` bound to the [`Simd`] of an [`Isa`](crate::isa::Isa).
macro_rules! with_simd {
    ($isa:expr, $simd:ident => $body:expr) => {
        match $isa {
            $crate::isa::Isa::Portable => {
                let $simd = $crate::vector::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            $crate::isa::Isa::Avx2($simd) => $body,
            #[cfg(target_arch = "x86_64")]
            $crate::isa::Isa::Avx512($simd) => $body,
        }
    };
}
pub(crate) use with_simd;

/// The same, for work that gains nothing from more than AVX2.
macro_rules! with_simd_up_to_avx2 {
    ($isa:expr, $simd:ident => $body:expr) => {
        match $isa {
            $crate::isa::Isa::Portable => {
                let $simd = $crate::vector::Portable;
                $body
            }
            #[cfg(target_arch = "x86_64")]
            isa => {
                let $simd = isa.avx2().expect("all the others have it");
                $body
            }
        }
    };
}
pub(crate) use with_simd_up_to_avx2;

/// Transposes a square of `LANES` vectors, given the `zip` of its lanes. Each round is a perfect
/// shuffle, which moves one bit of a lane's row into its column.
#[inline(always)]
pub(crate) fn transpose<V: Copy, const LANES: usize>(
    square: &mut [V; LANES],
    zip: impl Fn(V, V) -> [V; 2],
) {
    let mut rows = *square;
    for _ in 0..LANES.ilog2() {
        let before = rows;
        for row in 0..LANES / 2 {
            [rows[2 * row], rows[2 * row + 1]] = zip(before[row], before[row + LANES / 2]);
        }
    }
    *square = rows;
}
