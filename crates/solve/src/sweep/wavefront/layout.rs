//! What is fixed for a whole sweep: the sizes of blocks, their planes, and the crossings.

use moore_rules::Play;

use super::lanes::LANES;
use crate::{
    index,
    sweep::{Isa, Problem, low, shape::Shape},
};

pub(super) struct Layout {
    pub low_heaps: usize,
    pub high_heaps: usize,
    pub max: usize,
    pub cap: usize,
    pub shape: Shape,
    pub isa: Isa,
    /// The most high heaps that a move touches.
    pub high_touches: usize,
    /// For each high heap, where the planes of [`Layout::stored_touches`] start.
    /// Plane 0 holds the losses.
    pub first_plane: Vec<usize>,
    pub planes: usize,
    /// For each number of low heaps touched, the numbers of high heaps that complete a move.
    pub completions: Vec<Vec<usize>>,
    /// In misère play, a high heap that is empty exactly when there is no move.
    pub terminal_heap: Option<usize>,
    /// In misère play, the low ranks that have no move whatever the high heaps are, ascending.
    pub terminal_ranks: Vec<usize>,
    /// Indexed by [`Layout::crossing`].
    crossings: Vec<Vec<BitRun>>,
}

/// Bits that are ORed from one block into another.
#[derive(Debug, Clone, Copy)]
pub(super) struct BitRun {
    pub target: usize,
    pub source: usize,
    pub len: usize,
}

/// For how many numbers of heaps touched a block stores what it reaches by high heap `heap` and
/// larger ones. Only a move that has touched a smaller high heap asks.
pub(super) fn stored_touches(high_touches: usize, high_heaps: usize, heap: usize) -> usize {
    if heap == 0 { 0 } else { (high_touches - 1).min(high_heaps - heap) }
}

impl Layout {
    pub(super) fn new(problem: &Problem, low_heaps: usize) -> Self {
        let heaps = problem.board.heaps();
        let (high_heaps, max) = (heaps - low_heaps, index(problem.board.max()));
        let cap = index(problem.reach());
        let shape = Shape::new(&problem.board, heaps - 1);
        let high_touches = problem.most_touched().min(high_heaps);
        let (mut first_plane, mut planes) = (Vec::new(), 1);
        for heap in 0..high_heaps {
            first_plane.push(planes);
            planes += stored_touches(high_touches, high_heaps, heap);
        }
        let completions = (0..low::planes(problem, low_heaps))
            .map(|low| (1..=high_touches).filter(|high| problem.allows(low + high)).collect())
            .collect();
        let crossings = (0..=max)
            .flat_map(|risen| (1..cap).map(move |depth| (risen, depth)))
            .map(|(risen, depth)| crossing_runs(&shape, low_heaps, risen, depth))
            .collect();
        // There is no move exactly when this heap is empty.
        let needed = (problem.play == Play::Misere)
            .then(|| heaps - problem.counts.trailing_zeros() as usize);
        Self {
            terminal_heap: needed.and_then(|heap| heap.checked_sub(low_heaps)),
            terminal_ranks: needed
                .map_or(Vec::new(), |heap| ranks_with_empty(&shape, low_heaps, heap)),
            isa: problem.isa,
            low_heaps,
            high_heaps,
            max,
            cap,
            shape,
            high_touches,
            first_plane,
            planes,
            completions,
            crossings,
        }
    }

    /// The positions in a block whose smallest high heap is `floor`.
    #[inline(always)]
    pub(super) fn positions(&self, floor: usize) -> usize {
        self.shape.tuples(self.low_heaps, floor)
    }

    /// The vectors in a plane of a block whose smallest high heap is `floor`.
    #[inline(always)]
    pub(super) fn vectors(&self, floor: usize) -> usize {
        self.positions(floor).div_ceil(LANES)
    }

    #[inline(always)]
    pub(super) fn stored_touches(&self, heap: usize) -> usize {
        stored_touches(self.high_touches, self.high_heaps, heap)
    }

    /// Where bits go when a high heap drops to `sunk`, below a largest low heap of `risen`, and the
    /// two change sides.
    #[inline(always)]
    pub(super) fn crossing(&self, risen: usize, sunk: usize) -> &[BitRun] {
        &self.crossings[risen * (self.cap - 1) + (risen - sunk - 1)]
    }
}

fn crossing_runs(shape: &Shape, low_heaps: usize, risen: usize, depth: usize) -> Vec<BitRun> {
    let mut runs = Vec::new();
    if let Some(sunk) = risen.checked_sub(depth) {
        let slab = shape.offset(low_heaps - 1, risen);
        shape.for_each_insertion(low_heaps - 1, risen, sunk, &mut |target, source, len| {
            runs.push(BitRun { target: slab + target, source, len });
        });
    }
    runs
}

/// The low ranks at which `heap` is empty: each is the start of a block of that heap.
fn ranks_with_empty(shape: &Shape, low_heaps: usize, heap: usize) -> Vec<usize> {
    if heap >= low_heaps {
        return Vec::new();
    }
    let mut blocks = vec![(0, shape.limit(heap))];
    for larger in (heap + 1..low_heaps).rev() {
        let slabs = |(start, top): (usize, usize)| {
            (0..=top).map(move |size| (start + shape.offset(larger, size), size))
        };
        blocks = blocks.into_iter().flat_map(slabs).collect();
    }
    blocks.into_iter().map(|(start, _)| start).collect()
}
