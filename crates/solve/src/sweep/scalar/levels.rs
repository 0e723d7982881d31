//! The recursion over heaps.
//!
//! Fix the heaps above heap `i`. The positions left are a *block*, a run of ranks; those among them
//! in which heap `i` has one size are a *slab*, and a slab is in turn a block of the heap below. So
//! each level joins whole slabs with whole rows of its windows, in loops that vectorise, and only
//! the smallest heap is solved position by position.

use std::ops::Range;

use bytemuck::Zeroable;

use super::{
    base::{self, Base},
    carry::Carry,
    reach::Reach,
    row,
    slab::Cells,
    window::{Span, Window},
};
use crate::{
    isa::Isa,
    sweep::{Problem, planes::Plane, shape::Shape},
};

/// What stays the same throughout a sweep.
pub(super) struct Context<C> {
    pub carry: C,
    pub shape: Shape,
    pub isa: Isa,
    pub base: Option<Base>,
}

/// The working memory of one heap.
pub(super) struct Level<C: Carry> {
    planes: Vec<Plane>,
    span: Span,
    /// For each plane, what the current slab reaches by lowering this heap or larger ones.
    reach: Vec<Vec<C::Word>>,
    pub windows: Vec<Window<C>>,
    /// As long as a row of a window.
    spare: Vec<C::Word>,
    row_scratch: row::Scratch<C>,
    base_scratch: base::Scratch<C>,
}

impl<C: Carry> Level<C> {
    pub(super) fn new(
        problem: &Problem,
        context: &Context<C>,
        heap: usize,
        planes: &[Plane],
    ) -> Self {
        let limit = problem.board.ceiling().heaps()[heap];
        let span = Span::new(problem, limit);
        let words = context.shape.tuples(heap, crate::index(limit)) * context.carry.width();
        let zeros = || vec![C::Word::zeroed(); words];
        Self {
            planes: planes.to_vec(),
            span,
            reach: planes.iter().map(|_| zeros()).collect(),
            windows: planes.iter().map(|_| Window::new(problem, span, words)).collect(),
            spare: zeros(),
            row_scratch: row::Scratch::new(problem),
            base_scratch: base::Scratch::default(),
        }
    }
}

/// Solves the slabs in which the heap of the last of `levels` has these `sizes`, which must come in
/// order from 0. `above` says what each of their positions reaches by larger heaps alone.
///
/// Kept out of line, so that all that a slab needs is compiled once.
#[inline(never)]
pub(super) fn solve_slabs<C: Carry>(
    context: &Context<C>,
    levels: &mut [Level<C>],
    sizes: Range<usize>,
    mut above: Reach<'_, C::Word>,
    mut values: &mut [C::Value],
) {
    context.isa.run(
        #[inline(always)]
        move || {
            for size in sizes {
                let len = context.shape.tuples(levels.len() - 1, size);
                let slab = values.split_off_mut(..len).expect("there is a value for each position");
                solve_slab(context, levels, size, above, slab);
                above.start += len * context.carry.width();
            }
        },
    );
}

#[inline(always)]
fn solve_slab<C: Carry>(
    context: &Context<C>,
    levels: &mut [Level<C>],
    size: usize,
    above: Reach<'_, C::Word>,
    values: &mut [C::Value],
) {
    let Context { carry, shape, .. } = context;
    let (level, below) = levels.split_last_mut().expect("a slab belongs to a heap");
    let heap = below.len();
    let width = carry.width();
    let words = values.len() * width;
    // On the lines past these the next smaller heap is as large, and is lowered in this one's place.
    let untied = if heap == 0 { words } else { shape.offset(heap - 1, size) * width };

    for ((plane, reach), window) in level.planes.iter().zip(&mut level.reach).zip(&level.windows) {
        window.read(size, &mut reach[..words], untied, above.plane(plane.if_kept, words));
    }

    let reach = Reach::new(&level.reach);
    match below {
        [] => values[0] = carry.decide(&level.reach[0]),
        [last] if C::IS_ONE_WORD => {
            row::solve(*carry, last.planes[0], last.span, &mut last.row_scratch, reach, values);
        }
        [.., last]
            if C::IS_ONE_WORD
                && let Some(base) = context.base.as_ref().filter(|base| base.heaps == heap) =>
        {
            base.solve(
                (&context.carry, &context.shape, &context.isa),
                &mut last.base_scratch,
                size,
                reach,
                values,
            );
        }
        _ => solve_slabs(context, below, 0..size.min(shape.limit(heap - 1)) + 1, reach, values),
    }

    for (plane, window) in level.planes.iter().zip(&mut level.windows) {
        let onward = &mut level.spare[..words];
        let further = above.plane(plane.if_lowered, words);
        if plane.may_end {
            carry.start_and_mark(onward, further, values)
        } else {
            C::start_from(onward, further)
        }
        if untied < words {
            window.open(
                &context.shape,
                context.carry.width(),
                heap,
                size,
                untied..words,
                &Cells(*carry, onward),
            );
        }
        window.push(size, &mut level.spare, words);
    }
}
