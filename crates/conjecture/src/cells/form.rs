//! Linear forms in the gaps.

use std::fmt;

/// A sum of multiples of the gaps.
#[derive(Debug, Clone, PartialEq, Eq, PartialOrd, Ord)]
pub(super) struct Form(pub Vec<i64>);

impl Form {
    pub(super) fn of(heaps: usize, terms: &[(usize, i64)]) -> Self {
        let mut coefficients = vec![0; heaps];
        terms.iter().for_each(|&(gap, coefficient)| coefficients[gap] = coefficient);
        Self(coefficients)
    }

    #[inline]
    pub(super) fn at(&self, gaps: &[i64]) -> i64 {
        self.0.iter().zip(gaps).map(|(coefficient, gap)| coefficient * gap).sum()
    }

    /// The gap that the form is, if it is just one.
    pub(super) fn single_gap(&self) -> Option<usize> {
        self.0
            .iter()
            .position(|&c| c == 1)
            .filter(|_| self.0.iter().filter(|&&c| c != 0).count() == 1)
    }
}

impl fmt::Display for Form {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for (place, (gap, &coefficient)) in
            self.0.iter().enumerate().filter(|&(_, &c)| c != 0).enumerate()
        {
            let sign = match (place, coefficient < 0) {
                (0, false) => "",
                (0, true) => "-",
                (_, false) => " + ",
                (_, true) => " - ",
            };
            match coefficient.abs() {
                1 => write!(f, "{sign}g[{gap}]")?,
                size => write!(f, "{sign}{size}*g[{gap}]")?,
            }
        }
        Ok(())
    }
}
