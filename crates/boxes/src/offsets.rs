//! Where the boxes of a halo lie.

use std::collections::BTreeSet;

use moore_rules::Heap;

use crate::{
    error::{BoxesError, MAX_HALO},
    problem::Problem,
};

/// In an offset, stands for every distance past the farthest exact one.
pub(crate) const FAR: Heap = Heap::MAX;

/// How many boxes lie between one and another below it, along each axis.
pub(crate) type Offset = Vec<Heap>;

/// The offsets of one level. With one they have all that are nearer.
#[derive(Clone)]
pub(crate) struct Offsets {
    /// Ascending. The first is all zeros, and stands for the box itself.
    all: Vec<Offset>,
    /// Along each axis, the farthest distance that is not [`FAR`].
    exact: Vec<Heap>,
}

impl Offsets {
    /// Those of level 0: all by which a move can lower the heaps.
    pub(crate) fn of_cells(problem: &Problem) -> Result<Self, BoxesError> {
        let heaps = problem.heaps;
        let Some(patterns) = problem.game.patterns() else {
            return Self::by_counts(problem);
        };
        let patterns = patterns.on(heaps);
        let exact = |axis: usize| {
            let entries = patterns.iter().map(|pattern| pattern[axis].clone().into_inner());
            let farthest = |(least, most): (Heap, Heap)| {
                if most == FAR { least.saturating_sub(1) } else { most }
            };
            entries.map(farthest).max().unwrap_or(0)
        };
        let exact: Vec<Heap> = (0..heaps).map(exact).collect();
        let mut open: Vec<Offset> =
            patterns.iter().map(|it| it.iter().map(|entry| *entry.end()).collect()).collect();
        let mut all = BTreeSet::new();
        while let Some(offset) = open.pop() {
            if all.insert(offset.clone()) {
                open.extend((0..heaps).filter(|&axis| offset[axis] > 0).map(|axis| {
                    let mut nearer = offset.clone();
                    nearer[axis] = exact[axis].min(offset[axis] - 1);
                    nearer
                }));
            }
            if all.len() > MAX_HALO {
                return Err(BoxesError::HaloTooLarge);
            }
        }
        Ok(Self { all: all.into_iter().collect(), exact })
    }

    /// Sorted heaps may all fall in one move, but by no more in all than the move takes.
    fn by_counts(problem: &Problem) -> Result<Self, BoxesError> {
        let reach = problem.reach().unwrap_or(1);
        let total = reach.saturating_mul(problem.most_touched() as Heap);
        let scale = if problem.reach().is_some() { 1 } else { FAR };
        let mut all = Vec::new();
        let mut offset = vec![0; problem.heaps];
        loop {
            all.push(offset.iter().map(|by| by * scale).collect());
            if all.len() > MAX_HALO {
                return Err(BoxesError::HaloTooLarge);
            }
            let may_grow = |&axis: &usize| {
                offset[axis] < reach && offset[..=axis].iter().sum::<Heap>() < total
            };
            let Some(axis) = (0..problem.heaps).rev().find(may_grow) else {
                return Ok(Self { all, exact: vec![problem.reach().unwrap_or(0); problem.heaps] });
            };
            offset[axis] += 1;
            offset[axis + 1..].fill(0);
        }
    }

    /// Those of the next level, whose boxes are twice as long along `axis`.
    pub(crate) fn doubled(&self, axis: usize) -> Self {
        // An offset within the lower half is the farther, and those within the upper are among them.
        let mut all: Vec<Offset> = self.all.iter().map(|inner| outer(inner, axis, 0).0).collect();
        all.sort_unstable();
        all.dedup();
        let mut exact = self.exact.clone();
        exact[axis] = exact[axis].div_ceil(2);
        Self { all, exact }
    }

    pub(crate) fn all(&self) -> &[Offset] {
        &self.all
    }

    /// The farthest distance along `axis` that is not [`FAR`].
    pub(crate) fn exact(&self, axis: usize) -> Heap {
        self.exact[axis]
    }

    pub(crate) fn index(&self, offset: &Offset) -> usize {
        self.all.binary_search(offset).expect("the halo has every box that a move reaches")
    }
}

/// For what lies at `inner` from one `half` of a box: the offset of the box that holds it, and
/// which half of that it is. What is far has the same in both halves.
pub(crate) fn outer(inner: &Offset, axis: usize, half: usize) -> (Offset, usize) {
    let mut offset = inner.clone();
    if inner[axis] != FAR {
        offset[axis] = (inner[axis] + 1 - half as Heap) / 2;
    }
    (offset, usize::from(inner[axis] % 2 == 1) ^ half)
}

/// The number of heaps that are lower at this offset.
pub(crate) fn lowered(offset: &[Heap]) -> usize {
    offset.iter().filter(|&&by| by > 0).count()
}
