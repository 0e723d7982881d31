//! Where the boxes of a halo lie.

use moore_rules::Heap;

use crate::{
    error::{BoxesError, MAX_HALO},
    problem::Problem,
};

/// How many boxes lie between one and another below it, along each axis. With no cap, 1 stands for
/// any number.
pub(crate) type Offset = Vec<Heap>;

/// The offsets of one level, ascending. The first is all zeros, and stands for the box itself.
#[derive(Clone)]
pub(crate) struct Offsets(Vec<Offset>);

impl Offsets {
    /// Those of level 0: all by which a move can lower the heaps, and all that are smaller.
    pub(crate) fn of_cells(problem: &Problem) -> Result<Self, BoxesError> {
        let reach = problem.reach().unwrap_or(1);
        let total = reach.saturating_mul(problem.most_touched() as Heap);
        let mut offsets = Vec::new();
        let mut offset = vec![0; problem.heaps];
        loop {
            offsets.push(offset.clone());
            if offsets.len() > MAX_HALO {
                return Err(BoxesError::HaloTooLarge);
            }
            let may_grow = |&axis: &usize| {
                offset[axis] < reach && offset[..=axis].iter().sum::<Heap>() < total
            };
            let Some(axis) = (0..problem.heaps).rev().find(may_grow) else {
                return Ok(Self(offsets));
            };
            offset[axis] += 1;
            offset[axis + 1..].fill(0);
        }
    }

    /// Those of the next level, whose boxes are twice as long along `axis`.
    pub(crate) fn doubled(&self, axis: usize) -> Self {
        // An offset within the lower half is the farther, and those within the upper are among them.
        let mut offsets: Vec<Offset> = self.0.iter().map(|inner| outer(inner, axis, 0).0).collect();
        offsets.sort_unstable();
        offsets.dedup();
        Self(offsets)
    }

    pub(crate) fn all(&self) -> &[Offset] {
        &self.0
    }

    pub(crate) fn index(&self, offset: &Offset) -> usize {
        self.0.binary_search(offset).expect("the halo has every box that a move reaches")
    }
}

/// For what lies at `inner` from one `half` of a box: the offset of the box that holds it, and
/// which half of that it is.
pub(crate) fn outer(inner: &Offset, axis: usize, half: usize) -> (Offset, usize) {
    let mut offset = inner.clone();
    offset[axis] = (inner[axis] + 1 - half as Heap) / 2;
    (offset, usize::from(inner[axis] % 2 == 1) ^ half)
}

/// The number of heaps that are lower at this offset.
pub(crate) fn lowered(offset: &[Heap]) -> usize {
    offset.iter().filter(|&&by| by > 0).count()
}
