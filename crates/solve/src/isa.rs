//! Chooses vector instructions at run time, so that one build runs on any machine.
//!
//! The kernels are written once, in plain Rust, and compiled twice: whatever is inlined into the
//! closure given to [`Isa::run`] exists in a portable copy and in one that may use AVX2.

/// The instruction set that kernels may use.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Isa {
    /// What every processor of the target has.
    Portable,
    /// AVX2, with BMI1, BMI2 and POPCNT.
    #[cfg(target_arch = "x86_64")]
    Avx2(Detected),
}

/// Proof that the processor has an instruction set. Only [`Isa::detect`] makes one.
#[cfg(target_arch = "x86_64")]
#[derive(Debug, Clone, Copy)]
pub(crate) struct Detected(());

impl Isa {
    /// The best that this processor has.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        if is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt")
        {
            return Self::Avx2(Detected(()));
        }
        Self::Portable
    }

    /// Runs `kernel`, which should be marked `#[inline(always)]`, as should all that it calls.
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Self::Avx2(_) = self {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            #[expect(
                unsafe_code,
                reason = "there is no safe call into code for a newer processor"
            )]
            // SAFETY: `detect` is the only source of a `Detected`, and it saw all four features.
            return unsafe { with_avx2(kernel) };
        }
        kernel()
    }
}

/// The number of set bits.
pub(crate) fn count_ones(words: &[u64]) -> u64 {
    Isa::detect().run(
        #[inline(always)]
        || words.iter().map(|word| u64::from(word.count_ones())).sum(),
    )
}
