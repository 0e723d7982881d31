//! Chooses vector instructions at run time, so that one build runs on any machine.
//!
//! The kernels are written once, in plain Rust, and compiled twice: whatever is inlined into the
//! closure given to [`Isa::run`] exists in a portable copy and in one that may use AVX2.

/// The instruction set that kernels may use.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Isa {
    /// True only if the processor has every feature that `with_avx2` enables.
    #[cfg_attr(not(target_arch = "x86_64"), expect(dead_code))]
    avx2: bool,
}

impl Isa {
    #[cfg(any(test, not(target_arch = "x86_64")))]
    pub(crate) const PORTABLE: Self = Self { avx2: false };

    #[cfg(target_arch = "x86_64")]
    pub(crate) fn detect() -> Self {
        let avx2 = is_x86_feature_detected!("avx2")
            && is_x86_feature_detected!("bmi1")
            && is_x86_feature_detected!("bmi2")
            && is_x86_feature_detected!("popcnt");
        Self { avx2 }
    }

    #[cfg(not(target_arch = "x86_64"))]
    pub(crate) fn detect() -> Self {
        Self::PORTABLE
    }

    #[cfg(target_arch = "x86_64")]
    pub(crate) fn has_avx2(self) -> bool {
        self.avx2
    }

    /// Runs `kernel`, which should be marked `#[inline(always)]`, as should all that it calls.
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if self.avx2 {
            #[target_feature(enable = "avx2,bmi1,bmi2,popcnt")]
            fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
                kernel()
            }
            #[expect(
                unsafe_code,
                reason = "there is no safe call into code for a newer processor"
            )]
            // SAFETY: `detect` is the only source of a true `avx2`, and it saw all four features.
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
