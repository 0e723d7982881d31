//! Sets of positions that are given by bounds on the smaller heaps.

use std::fmt;

use crate::{Heap, Position};

/// The positions whose ascending heaps obey some bounds `x[index] <= max`.
///
/// No move leaves a region: lowering some heaps raises none of the sorted ones.
///
/// ```
/// use moore_rules::Region;
///
/// let region = Region::all().with_bound(1, 9).with_bound(0, 20);
/// assert_eq!(region.to_string(), "x[1] <= 9");
/// assert!(region.contains(&[2, 9, 1_000_000]));
/// assert_eq!(region.free_heaps(3), 1);
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub struct Region {
    bounds: Vec<(usize, Heap)>,
}

impl Region {
    /// Every position.
    pub fn all() -> Self {
        Self::default()
    }

    /// The positions that are, heap by heap, at most `ceiling`.
    pub fn below(ceiling: &Position) -> Self {
        let bounds = ceiling.heaps().iter().enumerate();
        bounds.fold(Self::all(), |region, (index, &max)| region.with_bound(index, max))
    }

    /// The part of this region in which `x[index] <= max`.
    #[must_use]
    pub fn with_bound(mut self, index: usize, max: Heap) -> Self {
        if self.bound(index).is_none_or(|known| max < known) {
            self.bounds.retain(|&(other, other_max)| other > index || other_max < max);
            let place = self.bounds.partition_point(|&(other, _)| other < index);
            self.bounds.insert(place, (index, max));
        }
        self
    }

    /// Each index with its bound, but for those that others imply. Both ascend strictly.
    pub fn bounds(&self) -> &[(usize, Heap)] {
        &self.bounds
    }

    /// The largest that `x[index]` can be, if it is bounded.
    pub fn bound(&self, index: usize) -> Option<Heap> {
        let place = self.bounds.partition_point(|&(other, _)| other < index);
        self.bounds.get(place).map(|&(_, max)| max)
    }

    /// Whether it holds these ascending heaps. A position that lacks a bounded heap is outside.
    pub fn contains(&self, heaps: &[Heap]) -> bool {
        self.bounds.iter().all(|&(index, max)| heaps.get(index).is_some_and(|&heap| heap <= max))
    }

    /// Whether it has no bound.
    pub fn is_all(&self) -> bool {
        self.bounds.is_empty()
    }

    /// How many of `heaps` heaps may be of any size.
    pub fn free_heaps(&self, heaps: usize) -> usize {
        self.bounds
            .last()
            .map_or(heaps, |&(index, _)| heaps.saturating_sub(index).saturating_sub(1))
    }
}

/// A formula that is true exactly in the region.
impl fmt::Display for Region {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.is_all() {
            return f.write_str("True");
        }
        let bounds = self.bounds.iter().map(|(index, max)| format!("x[{index}] <= {max}"));
        f.write_str(&bounds.collect::<Vec<_>>().join(" and "))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::Board;

    #[test]
    fn dropping_implied_bounds_changes_no_position() {
        let board = Board::new(3, 3).unwrap();
        let bounds = || (0..3).flat_map(|index| (0..3).map(move |max| (index, max)));
        let triples =
            bounds().flat_map(|a| bounds().flat_map(move |b| bounds().map(move |c| [a, b, c])));
        for given in triples {
            let region = given
                .iter()
                .fold(Region::all(), |region, &(index, max)| region.with_bound(index, max));
            assert!(region.bounds().is_sorted_by(|a, b| a.0 < b.0 && a.1 < b.1), "{given:?}");
            for position in board.iter() {
                let heaps = position.heaps();
                assert_eq!(
                    region.contains(heaps),
                    given.iter().all(|&(index, max)| heaps[index] <= max)
                );
            }
        }
    }
}
