//! Finite views of a position.

use std::ops::RangeInclusive;

use moore_rules::{Heap, Position};

use crate::region::Region;

/// A guard's margin must be below this.
const MAX_MARGIN: i128 = 1 << 16;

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
        let up: i128 = over_heaps().map(|c| c.max(0)).sum();
        let down: i128 = over_heaps().map(|c| (-c).max(0)).sum();
        up.max(down).saturating_mul(cap.into())
    }

    /// The cuts within the margin of one of this guard's, as ascending ranges that do not overlap.
    fn widened_cuts(&self, cap: Heap) -> impl Iterator<Item = RangeInclusive<i128>> {
        let margin = self.margin(cap);
        self.cuts.iter().scan(i128::MIN, move |unused, cut| {
            let first = (cut - margin).max(*unused);
            *unused = cut + margin + 1;
            Some(first..=cut + margin)
        })
    }

    /// How many cuts those are, or `None` if the margin is too large.
    fn widened_cut_count(&self, cap: Heap) -> Option<usize> {
        (self.margin(cap) < MAX_MARGIN).then(|| self.widened_cuts(cap).map(Iterator::count).sum())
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

    /// The number of cells of [`Pattern::widened`], or `None` if it is too large to make.
    pub(crate) fn profile_count(&self, cap: Heap) -> Option<usize> {
        let reach = usize::try_from(cap).ok()?;
        let gaps = self.axes().take(self.periods.len()).map(|size| size.checked_add(reach));
        let classes = self.guards.iter().map(|guard| Some(guard.widened_cut_count(cap)? + 1));
        gaps.chain(classes).try_fold(1, |count: usize, size| count.checked_mul(size?))
    }

    /// The memory that the cuts of [`Pattern::widened`] take.
    pub(crate) fn widened_bytes(&self, cap: Heap) -> u64 {
        let cuts: usize = self.guards.iter().filter_map(|guard| guard.widened_cut_count(cap)).sum();
        (cuts * size_of::<i128>()) as u64
    }

    /// The pattern whose cells, the *profiles*, decide which moves there are and in which cell of
    /// this pattern each of them ends; or `None` if it is too large to make.
    pub(crate) fn widened(&self, cap: Heap) -> Option<Self> {
        self.profile_count(cap)?;
        let reach = usize::try_from(cap).ok()?;
        let widen = |guard: &Guard| {
            let mut cuts = Vec::with_capacity(guard.widened_cut_count(cap)?);
            cuts.extend(guard.widened_cuts(cap).flatten());
            Some(Guard { coefficients: guard.coefficients.clone(), cuts })
        };
        Some(Self {
            thresholds: self.thresholds.iter().map(|threshold| threshold + reach).collect(),
            periods: self.periods.clone(),
            guards: self.guards.iter().map(widen).collect::<Option<_>>()?,
        })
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

    /// The cell with these coordinates.
    #[inline]
    pub(crate) fn cell(&self, coordinates: impl Iterator<Item = usize>) -> usize {
        let mut cell = 0;
        let mut stride = 1;
        for (coordinate, size) in coordinates.zip(self.axes()) {
            cell += coordinate * stride;
            stride *= size;
        }
        cell
    }

    /// The cell in which a position lies.
    pub(crate) fn cell_of(&self, position: &Position) -> usize {
        let gaps = position.gaps();
        let folded = gaps.iter().enumerate().map(|(gap, &size)| {
            let threshold = self.thresholds[gap] as Heap;
            let beyond = size.saturating_sub(threshold) % self.periods[gap] as Heap;
            usize::try_from(size.min(threshold) + beyond).expect("it is below the axis's size")
        });
        let classes = self.guards.iter().map(|guard| {
            let terms = guard.coefficients.iter().zip(&gaps);
            guard.class_of(terms.map(|(coefficient, &gap)| coefficient * i128::from(gap)).sum())
        });
        self.cell(folded.chain(classes))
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
