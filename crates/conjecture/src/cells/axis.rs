//! How a model reads one gap.

/// A gap counts exactly below the threshold, and from there on modulo the period.
#[derive(Debug, Clone, Copy, PartialEq, Eq)]
pub(super) struct Axis {
    pub threshold: i64,
    pub period: i64,
}

impl Axis {
    pub(super) fn size(self) -> i64 {
        self.threshold + self.period
    }

    pub(super) fn fold(self, gap: i64) -> i64 {
        if gap < self.size() { gap } else { self.threshold + (gap - self.threshold) % self.period }
    }
}
