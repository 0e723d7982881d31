//! Chooses vector instructions at run time, so that one build runs on any machine.
//!
//! A kernel is written once and compiled for each instruction set: whatever is inlined into the
//! closure given to a `run` exists in a copy that may use those instructions.

use std::sync::atomic::{AtomicBool, Ordering::Relaxed};

static MAY_USE_AVX512: AtomicBool = AtomicBool::new(true);

/// Makes this process solve as on a processor without AVX-512. It is for benchmarks.
pub fn forgo_avx512() {
    MAY_USE_AVX512.store(false, Relaxed);
}

/// The instruction set that kernels may use.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Isa {
    /// What every processor of the target has.
    Portable,
    #[cfg(target_arch = "x86_64")]
    Avx2(Avx2),
    #[cfg(target_arch = "x86_64")]
    Avx512(Avx512),
}

/// Proof that the processor has AVX2, BMI1, BMI2, LZCNT and POPCNT.
#[cfg(target_arch = "x86_64")]
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx2(());

/// Proof that it also has AVX-512, with the parts BW, CD, DQ and VL.
#[cfg(target_arch = "x86_64")]
#[derive(Debug, Clone, Copy)]
pub(crate) struct Avx512(Avx2);

impl Isa {
    /// The best that this processor has.
    pub(crate) fn detect() -> Self {
        #[cfg(target_arch = "x86_64")]
        {
            macro_rules! has {
                ($($feature:tt)*) => { $(is_x86_feature_detected!($feature))&&* };
            }
            if has!("avx2" "bmi1" "bmi2" "lzcnt" "popcnt") {
                let avx2 = Avx2(());
                let has_avx512 = MAY_USE_AVX512.load(Relaxed)
                    && has!("avx512f" "avx512bw" "avx512cd" "avx512dq" "avx512vl");
                return if has_avx512 { Self::Avx512(Avx512(avx2)) } else { Self::Avx2(avx2) };
            }
        }
        Self::Portable
    }

    /// All that this processor has, the best first.
    #[cfg(test)]
    pub(crate) fn available() -> Vec<Self> {
        let lesser = |isa: &Self| match *isa {
            Self::Portable => None,
            #[cfg(target_arch = "x86_64")]
            Self::Avx2(_) => Some(Self::Portable),
            #[cfg(target_arch = "x86_64")]
            Self::Avx512(Avx512(avx2)) => Some(Self::Avx2(avx2)),
        };
        std::iter::successors(Some(Self::detect()), lesser).collect()
    }

    #[cfg(target_arch = "x86_64")]
    #[inline(always)]
    pub(crate) fn avx2(self) -> Option<Avx2> {
        match self {
            Self::Portable => None,
            Self::Avx2(avx2) | Self::Avx512(Avx512(avx2)) => Some(avx2),
        }
    }

    /// Runs plain Rust with up to AVX2. `kernel` should be marked `#[inline(always)]`, as should all
    /// that it calls.
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[cfg(target_arch = "x86_64")]
        if let Some(avx2) = self.avx2() {
            return avx2.run(kernel);
        }
        kernel()
    }
}

#[cfg(target_arch = "x86_64")]
impl Avx2 {
    #[inline(always)]
    pub(crate) fn run<R>(self, kernel: impl FnOnce() -> R) -> R {
        #[target_feature(enable = "avx2,bmi1,bmi2,lzcnt,popcnt")]
        fn with_avx2<R>(kernel: impl FnOnce() -> R) -> R {
            kernel()
        }
        #[expect(unsafe_code, reason = "there is no safe call into code for a newer processor")]
        // SAFETY: `Isa::detect` is the only source of an `Avx2`, and it saw all these features.
        unsafe {
            with_avx2(kernel)
        }
    }
}

/// The number of set bits.
pub(crate) fn count_ones(words: &[u64]) -> u64 {
    Isa::detect().run(
        #[inline(always)]
        || words.iter().map(|word| u64::from(word.count_ones())).sum(),
    )
}
