//! The arithmetic of estimates.

/// The number of ways to choose `k` of `n`, for estimates.
pub(super) fn binomial(n: f64, k: usize) -> f64 {
    (0..k).map(|i| (n - i as f64) / (i + 1) as f64).product()
}

/// An estimate as a whole number.
#[expect(clippy::cast_possible_truncation, clippy::cast_sign_loss, reason = "the cast saturates")]
pub(super) fn saturating_count(estimate: f64) -> u64 {
    estimate.ceil() as u64
}
