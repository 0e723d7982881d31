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
    sweep::{
        Problem,
        planes::{self, Plane},
        shape::Shape,
    },
};

/// What stays the same throughout a sweep.
pub(super) struct Context<C> {
    pub carry: C,
    pub shape: Shape,
    pub isa: Isa,
    pub base: Option<Base>,
    /// Whether the smallest heap is solved as a [`row`].
    pub has_rows: bool,
}

/// The span of a plane of `heap`.
pub(super) fn span_of<C: Carry>(problem: &Problem, heap: usize, plane: Plane) -> Span {
    let span = Span::new(problem, problem.board.ceiling().heaps()[heap]);
    span.of_plane(problem, plane, !C::IS_ONE_WORD)
}

impl<C: Carry> Context<C> {
    /// The [`planes::forerunner`] of a plane, if it has a window of the same kind.
    pub(super) fn forerunner(
        &self,
        problem: &Problem,
        by_heap: &[Vec<Plane>],
        heap: usize,
        plane: usize,
    ) -> Option<usize> {
        let without_windows = self.base.as_ref().map_or(self.has_rows.into(), |base| base.heaps);
        let span = |heap: usize, plane: usize| span_of::<C>(problem, heap, by_heap[heap][plane]);
        planes::forerunner(problem, by_heap, heap, plane)
            .filter(|&other| heap > without_windows && span(heap - 1, other) == span(heap, plane))
    }
}

/// The working memory of one heap.
pub(super) struct Level<C: Carry> {
    planes: Vec<Plane>,
    span: Span,
    /// For each plane, its [`Context::forerunner`].
    forerunners: Vec<Option<usize>>,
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
        by_heap: &[Vec<Plane>],
    ) -> Self {
        let planes = &by_heap[heap];
        let limit = problem.board.ceiling().heaps()[heap];
        let lines = context.shape.tuples(heap, crate::index(limit));
        let zeros = || vec![C::Word::zeroed(); lines * context.carry.width()];
        let forerunner = |plane| context.forerunner(problem, by_heap, heap, plane);
        let window =
            |&plane| Window::new(problem, context.carry, span_of::<C>(problem, heap, plane), lines);
        Self {
            planes: planes.clone(),
            span: Span::new(problem, limit),
            forerunners: (0..planes.len()).map(forerunner).collect(),
            reach: planes.iter().map(|_| zeros()).collect(),
            windows: planes.iter().map(window).collect(),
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
    let tied = if heap == 0 { values.len() } else { shape.offset(heap - 1, size) }..values.len();
    let untied = tied.start * width;

    for ((plane, reach), window) in level.planes.iter().zip(&mut level.reach).zip(&level.windows) {
        let kept = if size == 0 { plane.if_empty } else { plane.if_kept };
        window.read(size, &mut reach[..words], untied, above.plane(kept, words));
    }

    let reach = Reach::new(&level.reach);
    match below {
        [] => values[0] = carry.decide(&level.reach[0]),
        [last] if context.has_rows => {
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

    let windows = level.windows.iter_mut().zip(&level.forerunners);
    for (plane, (window, forerunner)) in level.planes.iter().zip(windows) {
        let must_open = !tied.is_empty() && forerunner.is_none();
        let further = above.plane(plane.if_lowered, words);
        let needs_cells = match window.span {
            Span::Distinct(_) => false,
            Span::Unbounded => !plane.may_end || must_open && further.is_some(),
            Span::Short(_) | Span::Long(_) => true,
        };
        if !needs_cells {
            if must_open {
                window.open_values((*carry, shape), heap, size, tied.clone(), values);
            }
            window.push_values(*carry, size, values);
            if let Some(further) = further {
                window.add_to_newest(further);
            }
        } else {
            let onward = &mut level.spare[..words];
            if plane.may_end {
                carry.start_and_mark(onward, further, values)
            } else {
                C::start_from(onward, further)
            }
            if must_open && heap == 1 {
                window.open_one_line(size, width, onward);
            } else if must_open {
                window.open(shape, width, heap, size, untied..words, &Cells(*carry, onward));
            }
            window.push(size, &mut level.spare, words);
        }
        if let (Some(forerunner), false) = (*forerunner, tied.is_empty()) {
            window.inherit(&below[heap - 1].windows[forerunner], size, tied.clone(), width);
        }
    }
}
