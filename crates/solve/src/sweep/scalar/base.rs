//! The smallest heaps under a small cap, whose slabs are too short to be worth a loop each.

use super::{
    carry::Carry,
    pair::{Pair, Rows},
    reach::Reach,
    window::Span,
};
use crate::{
    isa::Isa,
    sweep::{
        Problem,
        low::{self, Boundary, LowMoves, MAX_PLANES, Rings},
        planes::{self, Plane},
        shape::Shape,
    },
    vector::with_simd_up_to_avx2,
};

/// The most ranks of a table, which should stay in the processor's cache.
const MAX_RANKS: f64 = 100_000.0;

/// How many of the smallest heaps to solve together, if any.
pub(super) fn heaps(problem: &Problem, width: usize) -> Option<usize> {
    let heaps = problem.board.heaps();
    let is_plain = problem.take.is_none() && !problem.touches_all;
    if width > 1 || !is_plain || problem.reach() > Span::LONGEST_SHORT as u64 {
        return None;
    }
    let mean_slab = |low: usize| {
        (0..low).map(|i| 1.0 + problem.board.max() as f64 / (heaps - i) as f64).product::<f64>()
    };
    let fits = |&low: &usize| {
        low == 2 || low::planes(problem, low) <= MAX_PLANES && problem.tuples(low) <= MAX_RANKS
    };
    let choices: Vec<usize> =
        (2..=heaps.saturating_sub(2).min(low::MAX_HEAPS)).filter(fits).collect();
    let enough = choices.iter().find(|&&low| mean_slab(low) >= problem.tuning.worthwhile_slab);
    enough.or(choices.last()).copied()
}

pub(super) struct Base {
    pub heaps: usize,
    /// Two heaps are solved as a [`Pair`], which needs no table.
    moves: Option<LowMoves>,
    cap: u64,
    may_end: [bool; 2],
    /// For each number of these heaps touched, the plane of the next larger heap to go on with.
    planes: [Option<usize>; MAX_PLANES],
}

pub(super) struct Scratch<C: Carry> {
    rings: Rings<C::Word>,
    rows: Rows<C::Word>,
    /// Stands in for a plane that does not exist.
    nothing: Vec<C::Word>,
}

impl<C: Carry> Default for Scratch<C> {
    fn default() -> Self {
        Self { rings: Rings::default(), rows: Vec::new(), nothing: Vec::new() }
    }
}

impl Base {
    pub(super) fn new(
        problem: &Problem,
        shape: &Shape,
        heaps: usize,
        by_heap: &[Vec<Plane>],
    ) -> Self {
        let planes = std::array::from_fn(|touched| planes::after(&by_heap[..heaps], touched));
        let moves = (heaps > 2).then(|| LowMoves::new(problem, shape, heaps));
        Self {
            heaps,
            moves,
            cap: problem.reach(),
            may_end: [1, 2].map(|count| problem.allows(count)),
            planes,
        }
    }

    /// Solves the block in which no heap exceeds `top`.
    #[inline(never)]
    pub(super) fn solve<C: Carry>(
        &self,
        (carry, shape, isa): (&C, &Shape, &Isa),
        scratch: &mut Scratch<C>,
        top: usize,
        above: Reach<'_, C::Word>,
        values: &mut [C::Value],
    ) {
        let len = values.len();
        if scratch.nothing.len() < len {
            scratch.nothing.resize(len, C::NOTHING);
        }
        let above =
            self.planes.map(|plane| above.plane(plane, len).unwrap_or(&scratch.nothing[..len]));
        if let Some(moves) = &self.moves {
            let block = Block { carry: *carry, above, values };
            return with_simd_up_to_avx2!(*isa, simd => scratch.rings.solve(simd, moves, 0..len, block));
        }
        let pair = Pair {
            carry: *carry,
            shape,
            above: [above[0], above[1], above[2]],
            may_end: self.may_end,
        };
        let rows = &mut scratch.rows;
        isa.run(
            #[inline(always)]
            move || match self.cap {
                1 => pair.solve::<1>(top, rows, values),
                2 => pair.solve::<2>(top, rows, values),
                3 => pair.solve::<3>(top, rows, values),
                _ => pair.solve::<{ Span::LONGEST_SHORT }>(top, rows, values),
            },
        );
    }
}

struct Block<'a, C: Carry> {
    carry: C,
    above: [&'a [C::Word]; MAX_PLANES],
    values: &'a mut [C::Value],
}

impl<C: Carry> Boundary for Block<'_, C> {
    type Cell = C::Word;
    const NOTHING: C::Word = C::NOTHING;
    /// Two are a [`Pair`].
    const LEAST_HEAPS: usize = 3;

    #[inline(always)]
    fn join(&self, a: C::Word, b: C::Word) -> C::Word {
        C::join(a, b)
    }

    #[inline(always)]
    fn above(&self, touched: usize, step: usize) -> C::Word {
        self.above[touched][step]
    }

    #[inline(always)]
    fn decide(&mut self, step: usize, reached: C::Word) -> C::Word {
        let own;
        (self.values[step], own) = self.carry.settle(reached);
        own
    }
}
