//! Finite views of a position.

use moore_rules::{Heap, Position};
use serde::Serialize;

use crate::{Guard, profiles::cell::Cell};

/// A way to sort all positions into finitely many *cells*.
///
/// It reads gap `i` exactly below `thresholds[i]`, and from there on modulo `periods[i]`. Of each
/// guard it reads between which two cuts the value lies.
#[derive(Debug, Clone, PartialEq, Eq, Serialize)]
#[non_exhaustive]
pub struct Pattern {
    /// One for each gap.
    pub thresholds: Vec<usize>,
    /// One for each gap.
    pub periods: Vec<usize>,
    /// The linear comparisons.
    pub guards: Vec<Guard>,
}

impl Pattern {
    /// The pattern with a single cell.
    pub(crate) fn blind(heaps: usize) -> Self {
        Self { thresholds: vec![0; heaps], periods: vec![1; heaps], guards: Vec::new() }
    }

    /// The memory that its lists take.
    pub(crate) fn bytes(&self) -> u64 {
        let guard_bytes = |guard: &Guard| {
            size_of::<Guard>() + (guard.coefficients.len() + guard.cuts.len()) * size_of::<i128>()
        };
        let gap_bytes = size_of_val(&self.thresholds[..]) + size_of_val(&self.periods[..]);
        (gap_bytes + self.guards.iter().map(guard_bytes).sum::<usize>()) as u64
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

    pub(crate) fn cell_count(&self) -> usize {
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

    /// The number of the cell with these coordinates.
    #[inline]
    pub(crate) fn cell_number(&self, coordinates: impl Iterator<Item = usize>) -> usize {
        let mut cell = 0;
        let mut stride = 1;
        for (coordinate, size) in coordinates.zip(self.axes()) {
            cell += coordinate * stride;
            stride *= size;
        }
        cell
    }

    /// The number of the cell in which a position lies.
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
        self.cell_number(folded.chain(classes))
    }

    /// The coordinate of gap `gap` when it is `size`.
    #[inline]
    pub(crate) fn fold(&self, gap: usize, size: usize) -> usize {
        let threshold = self.thresholds[gap];
        if size < threshold { size } else { threshold + (size - threshold) % self.periods[gap] }
    }

    /// The cell with these coordinates.
    pub(crate) fn cell(&self, coordinates: &[usize]) -> Cell<'_> {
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
        Cell {
            start: gaps.iter().map(|&gap| gap as i128).collect(),
            steps: (0..gaps.len()).map(step).collect(),
            guards: &self.guards,
            ranges: self.guards.iter().zip(classes).map(range).collect(),
        }
    }
}
