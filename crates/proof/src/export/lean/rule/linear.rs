//! Linear forms in the gaps, and their least values on a box.

/// A linear form in the number of heaps, the item of a loop, and the gaps.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Linear {
    pub constant: i128,
    pub count: i128,
    pub item: i128,
    /// The coefficient of each gap, without trailing zeros.
    pub gaps: Vec<i128>,
}

/// Bounds on some of the gaps, each with the gap's index. Of two for one gap, the first counts.
#[derive(Debug, Clone, Default)]
pub struct GapBox {
    pub low: Vec<(usize, i128)>,
    pub high: Vec<(usize, i128)>,
}

impl Linear {
    pub fn is_constant(&self) -> bool {
        self.gaps.is_empty() && self.count == 0 && self.item == 0
    }

    pub fn coefficient(&self, gap: usize) -> i128 {
        self.gaps.get(gap).copied().unwrap_or(0)
    }

    pub fn plus(&self, other: &Self) -> Self {
        let width = self.gaps.len().max(other.gaps.len());
        Self {
            constant: self.constant + other.constant,
            count: self.count + other.count,
            item: self.item + other.item,
            gaps: trimmed((0..width).map(|gap| self.coefficient(gap) + other.coefficient(gap))),
        }
    }

    pub fn times(&self, factor: i128) -> Self {
        Self {
            constant: factor * self.constant,
            count: factor * self.count,
            item: factor * self.item,
            gaps: trimmed(self.gaps.iter().map(|coefficient| factor * coefficient)),
        }
    }

    pub fn minus(&self, other: &Self) -> Self {
        self.plus(&other.times(-1))
    }

    /// Whether the form is at least `bound` throughout the box.
    pub fn is_at_least(&self, within: &GapBox, bound: i128) -> bool {
        let least_of = |(gap, &coefficient): (usize, &i128)| {
            let find = |bounds: &[(usize, i128)]| {
                bounds.iter().find(|(index, _)| *index == gap).map(|&(_, size)| size)
            };
            let corner =
                if coefficient >= 0 { find(&within.low).unwrap_or(0) } else { find(&within.high)? };
            Some(coefficient * corner)
        };
        let least: Option<i128> = self.gaps.iter().enumerate().map(least_of).sum();
        self.count >= 0
            && self.item >= 0
            && least.is_some_and(|least| bound <= self.constant + least)
    }
}

fn trimmed(coefficients: impl Iterator<Item = i128>) -> Vec<i128> {
    let mut coefficients: Vec<i128> = coefficients.collect();
    while coefficients.last() == Some(&0) {
        coefficients.pop();
    }
    coefficients
}
