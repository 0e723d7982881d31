//! The operations on 64 bytes at a time that kernels are written in, for each instruction set.
//!
//! A vector is 16 *words* of 32 bits, or 32 *shorts* of 16. `portable.rs` says what each operation
//! means, and the others are tested against it.

#[cfg(target_arch = "x86_64")]
mod avx2;
#[cfg(target_arch = "x86_64")]
mod avx512;
mod portable;
mod shuffle;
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
