//! Finite views of a position.

use moore_rules::Heap;

use crate::region::Region;

/// A way to sort all positions into finitely many *cells*.
///
/// It reads gap `i` exactly below `thresholds[i]`, and from there on modulo `periods[i]`. Of each
/// guard it reads between which two cuts the value lies.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Pattern {
    /// One for each gap.
    pub thresholds: Vec<usize>,
    /// One for each gap.
    pub periods: Vec<usize>,
    /// The linear comparisons.
    pub guards: Vec<Guard>,
}

/// A linear form in the gaps, and the values at which it is compared.
#[derive(Debug, Clone, PartialEq, Eq)]
#[non_exhaustive]
pub struct Guard {
    /// One for each gap.
    pub coefficients: Vec<i128>,
    /// Ascending. A cut `c` tells values below `c` from the others.
    pub cuts: Vec<i128>,
}

impl Guard {
    /// How much the form grows when heap `heap` does by one.
    pub(crate) fn heap_coefficient(&self, heap: usize) -> i128 {
        self.coefficients[heap] - self.coefficients.get(heap + 1).unwrap_or(&0)
    }

    /// The most that a move changes the form, given that it lowers each sorted heap by 0 to `cap`.
    pub fn margin(&self, cap: Heap) -> i128 {
        let over_heaps = || (0..self.coefficients.len()).map(|heap| self.heap_coefficient(heap));
        let (up, down): (i128, i128) =
            (over_heaps().map(|c| c.max(0)).sum(), over_heaps().map(|c| (-c).max(0)).sum());
        up.max(down).saturating_mul(cap.into())
    }

    #[inline]
    pub(crate) fn class_of(&self, value: i128) -> usize {
        self.cuts.partition_point(|&cut| cut <= value)
    }

    /// Some value in a class.
    #[inline]
    pub(crate) fn member_of(&self, class: usize) -> i128 {
        if class == 0 { self.cuts[0] - 1 } else { self.cuts[class - 1] }
    }
}

impl Pattern {
    /// The pattern with a single cell.
    pub(crate) fn blind(heaps: usize) -> Self {
        Self { thresholds: vec![0; heaps], periods: vec![1; heaps], guards: Vec::new() }
    }

    /// The pattern whose cells, the *profiles*, decide which moves there are and in which cell of
    /// this pattern each of them ends; or `None` if it would have more than `most_cells`.
    pub(crate) fn widened(&self, cap: Heap, most_cells: usize) -> Option<Self> {
        let reach = usize::try_from(cap).ok().filter(|&reach| reach < most_cells)?;
        let widen = |guard: &Guard| {
            let margin = Some(guard.margin(cap)).filter(|&margin| margin < 1 << 16)?;
            let mut cuts: Vec<i128> =
                guard.cuts.iter().flat_map(|cut| cut - margin..=cut + margin).collect();
            cuts.sort_unstable();
            cuts.dedup();
            Some(Guard { coefficients: guard.coefficients.clone(), cuts })
        };
        let widened = Self {
            thresholds: self
                .thresholds
                .iter()
                .map(|threshold| threshold.checked_add(reach))
                .collect::<Option<_>>()?,
            periods: self.periods.clone(),
            guards: self.guards.iter().map(widen).collect::<Option<_>>()?,
        };
        let cells = widened.axes().try_fold(1, usize::checked_mul)?;
        (cells <= most_cells).then_some(widened)
    }

    /// The number of values of each coordinate of a cell: the gaps, and then the guards' classes.
    pub(crate) fn axes(&self) -> impl Iterator<Item = usize> + '_ {
        let gaps = self.thresholds.iter().zip(&self.periods).map(|(t, p)| t.saturating_add(*p));
        gaps.chain(self.guards.iter().map(|guard| guard.cuts.len() + 1))
    }

    pub(crate) fn cells(&self) -> usize {
        self.axes().product()
    }

    /// The coordinates of a cell. The first changes fastest.
    pub(crate) fn coordinates(&self, mut cell: usize) -> Vec<usize> {
        let digit = |size| {
            let digit = cell % size;
            cell /= size;
            digit
        };
        self.axes().map(digit).collect()
    }

    /// The coordinate of gap `gap` when it is `size`.
    #[inline]
    pub(crate) fn fold(&self, gap: usize, size: usize) -> usize {
        let threshold = self.thresholds[gap];
        if size < threshold { size } else { threshold + (size - threshold) % self.periods[gap] }
    }

    /// The positions in the cell with these coordinates.
    pub(crate) fn region(&self, coordinates: &[usize]) -> Region<'_> {
        let (gaps, classes) = coordinates.split_at(self.periods.len());
        let step = |gap: usize| {
            if gaps[gap] < self.thresholds[gap] { 0 } else { self.periods[gap] as i128 }
        };
        let range = |(guard, &class): (&Guard, &usize)| {
            (
                class.checked_sub(1).map(|below| guard.cuts[below]),
                guard.cuts.get(class).map(|cut| cut - 1),
            )
        };
        Region {
            start: gaps.iter().map(|&gap| gap as i128).collect(),
            steps: (0..gaps.len()).map(step).collect(),
            guards: &self.guards,
            ranges: self.guards.iter().zip(classes).map(range).collect(),
        }
    }
}
