//! Which summaries each heap needs.
//!
//! What can be reached by lowering heap `i` and larger ones depends on how many smaller heaps the
//! move has touched, but only through the counts that are then still open. Each distinct set of open
//! counts is a *plane*. Most coincide, so a heap has few planes.
//!
//! A move of all heaps is one more open count, that of the heaps left. It lapses once a heap is left
//! alone, unless that heap is empty.

use super::Problem;

/// How a plane of one heap follows from the planes of the next larger heap.
#[derive(Debug, Clone, Copy)]
pub(super) struct Plane {
    /// The plane to go on with when this heap is left alone.
    pub if_kept: Option<usize>,
    /// The one in its place if this heap is empty, and so every smaller one.
    pub if_empty: Option<usize>,
    /// The plane to go on with, from the lowered position, when this heap is lowered.
    pub if_lowered: Option<usize>,
    /// Whether the move may end once this heap is lowered.
    pub may_end: bool,
}

impl Plane {
    /// Whether a move must end with this heap, so that it reaches the lowered position alone.
    pub(super) fn is_last_touch(self) -> bool {
        self.may_end && self.if_lowered.is_none()
    }
}

/// The planes of each heap. The smallest heap and the largest have exactly one.
pub(super) fn planes(problem: &Problem) -> Vec<Vec<Plane>> {
    let heaps = problem.board.heaps();
    // Bit `j` says that `j` more heaps may be touched, for `j` from 1 to the number left.
    let restrict = |open: u128, heap: usize| open & ((2 << (heaps - heap)) - 2);
    let after_empty =
        |empty: usize| problem.counts | u128::from(problem.touches_all) << (heaps - empty);
    let mut open_counts = vec![after_empty(0)];
    (0..heaps)
        .map(|heap| {
            let mut next: Vec<u128> = Vec::new();
            let mut plane_for = |open: u128| {
                let open = Some(restrict(open, heap + 1)).filter(|&open| open != 0)?;
                next.iter().position(|&known| known == open).or_else(|| {
                    next.push(open);
                    Some(next.len() - 1)
                })
            };
            let planes = (open_counts.iter())
                .map(|&open| Plane {
                    if_kept: plane_for(open),
                    if_lowered: plane_for(open >> 1),
                    if_empty: plane_for(if problem.touches_all {
                        after_empty(heap + 1)
                    } else {
                        open
                    }),
                    may_end: open & 2 != 0,
                })
                .collect();
            open_counts = if next.is_empty() { vec![0] } else { next };
            planes
        })
        .collect()
}

/// The plane of the heap above those of `by_heap`, once `touched` of those have been lowered.
pub(super) fn after(by_heap: &[Vec<Plane>], touched: usize) -> Option<usize> {
    by_heap.iter().enumerate().try_fold(0, |plane, (heap, planes)| {
        if heap < touched { planes[plane].if_lowered } else { planes[plane].if_kept }
    })
}

/// A plane of the next smaller heap whose lines will do for `plane` of `heap`, where the two heaps are
/// equal. They have the same past, which then need not be gathered again.
///
/// With nothing touched so far, that plane also lets the move go on with `heap` itself. Such a move is legal too.
pub(super) fn forerunner(
    problem: &Problem,
    by_heap: &[Vec<Plane>],
    heap: usize,
    plane: usize,
) -> Option<usize> {
    let smaller = heap.checked_sub(1)?;
    if by_heap[heap][plane].is_last_touch() {
        return by_heap[smaller].iter().position(|plane| plane.is_last_touch());
    }
    let serves = |&touched: &usize| after(&by_heap[..heap], touched) == Some(plane);
    let is_untouched = !problem.touches_all && (0..=heap).filter(serves).eq([0]);
    after(&by_heap[..smaller], 0).filter(|_| is_untouched)
}
