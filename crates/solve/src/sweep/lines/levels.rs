//! The recursion over the heaps between the two smallest and the largest.

use std::ops::Range;

use moore_rules::Play;

use super::{
    bits::{self, Bits, WORD_BITS},
    marks::{LinesThrough, Marking, Slab},
    pair::{Block, Pair, Terminal},
    table::{Table, expiry},
};
use crate::{
    index,
    sweep::{
        Problem,
        planes::{self, Plane},
        shape::Shape,
    },
    vector::Simd,
};

/// The smallest heap that has a level.
const FIRST_LEVEL: usize = 2;

/// The largest heap that has a level: the second largest, or on three heaps the third.
pub(super) fn last_level(problem: &Problem) -> usize {
    (problem.board.heaps() - 2).max(FIRST_LEVEL)
}

/// Whether there is a heap above that one.
pub(super) fn has_cuts(problem: &Problem) -> bool {
    last_level(problem) + 1 < problem.board.heaps()
}

pub(super) fn workers(problem: &Problem) -> usize {
    if has_cuts(problem) { problem.threads } else { 1 }
}

/// What stays the same throughout a sweep.
pub(super) struct Context<S> {
    simd: S,
    pub shape: Shape,
    cap: usize,
    /// The [`last_level`].
    pub second: usize,
    planes: Vec<Vec<Plane>>,
    /// The plane of the first level for each number of smaller heaps touched.
    pair_planes: [Option<usize>; 3],
    /// In misère play, the heap that is empty exactly when there is no move.
    terminal_heap: Option<usize>,
}

impl<S: Simd> Context<S> {
    pub(super) fn new(simd: S, problem: &Problem) -> Self {
        let second = last_level(problem);
        let shape = Shape::new(&problem.board, second + 1);
        let planes = planes::planes(problem);
        Self {
            simd,
            cap: index(problem.reach()),
            shape,
            second,
            pair_planes: [0, 1, 2].map(|touched| planes::after(&planes[..FIRST_LEVEL], touched)),
            planes,
            terminal_heap: problem.terminal_heap().filter(|_| problem.play == Play::Misere),
        }
    }
}

/// One thread's working memory.
pub(super) struct Worker<T> {
    /// For each level and each of its planes, the lines of its heap.
    tables: Vec<Vec<T>>,
    /// For each level and each of its planes, the positions of the current slab that reach a loss by
    /// lowering its heap or larger ones.
    reach: Vec<Vec<Vec<u64>>>,
    /// The same for the largest heap, which has one plane.
    top_reach: [Vec<u64>; 1],
    /// The sizes of the heaps above the current block.
    sizes: Vec<usize>,
    pair: Pair,
    lines: LinesThrough,
    losses: Vec<u64>,
}

/// The positions with given sizes of the two largest heaps, and the lines of the largest that pass
/// through them. On three heaps a task is a slab, and there is no heap above its `second`.
pub(super) struct Task<'a, T> {
    pub largest: usize,
    pub second: usize,
    /// The lines on which the largest of the other heaps is the second, and those on which it is the
    /// largest, if there are such and they are others.
    pub cut: Option<&'a mut T>,
    pub last_cut: Option<&'a mut T>,
}

/// The planes of a heap, from some position onwards.
#[derive(Clone, Copy)]
struct Planes<'a> {
    planes: &'a [Vec<u64>],
    start: usize,
}

impl<'a> Planes<'a> {
    #[inline(always)]
    fn get(self, plane: Option<usize>) -> Option<Bits<'a>> {
        Some(Bits { words: &self.planes[plane?], start: self.start })
    }
}

impl<T> Worker<T> {
    pub(super) fn new<S: Simd>(context: &Context<S>, problem: &Problem) -> Self
    where
        T: Table<S>,
    {
        let longest_slab = |heap| context.shape.tuples(heap, context.shape.limit(heap));
        let words = |heap| vec![0; bits::words_for(longest_slab(heap))];
        let levels = || FIRST_LEVEL..=context.second;
        let planes = |heap: usize| context.planes[heap].iter();
        Self {
            tables: levels()
                .map(|heap| planes(heap).map(|_| T::new(longest_slab(heap))).collect())
                .collect(),
            reach: levels().map(|heap| planes(heap).map(|_| words(heap)).collect()).collect(),
            top_reach: [words(context.second)],
            sizes: vec![0; problem.board.heaps()],
            pair: Pair::new(problem, &context.shape),
            lines: LinesThrough::new(problem.board.heaps()),
            losses: words(context.second),
        }
    }

    /// The lines of the third heap, where that is the largest.
    pub(super) fn only_table(&self) -> &T {
        &self.tables[0][0]
    }

    pub(super) fn only_table_mut(&mut self) -> &mut T {
        &mut self.tables[0][0]
    }

    /// Returns the losses of a task. The tasks of a slab must come in order, to one worker.
    pub(super) fn solve<S: Simd>(&mut self, context: &Context<S>, task: Task<'_, T>) -> &[u64]
    where
        T: Table<S>,
    {
        let Self { tables, reach, top_reach, sizes, pair, lines, losses } = self;
        let Task { largest, second, .. } = task;
        let words = context.shape.tuples(context.second, second).div_ceil(WORD_BITS);
        if let Some(cut) = &task.cut {
            context.simd.run(
                #[inline(always)]
                || {
                    for (reach, lowered) in
                        top_reach[0][..words].iter_mut().zip(cut.live(context.simd, largest))
                    {
                        // Of two equal heaps it is the first that is lowered.
                        *reach = if second < largest { lowered } else { 0 };
                    }
                },
            );
        }
        let losses = &mut losses[..words];
        losses.fill(0);
        if let Some(size) = sizes.get_mut(context.second + 1) {
            *size = largest;
        }
        let top = largest.min(context.shape.limit(context.second));
        let mut solver = Solver { context, task, tables, sizes, pair, lines, losses };
        solver.slabs(reach, second..second + 1, top, Planes { planes: top_reach, start: 0 });
        losses
    }
}

struct Solver<'a, 't, S, T> {
    context: &'a Context<S>,
    task: Task<'t, T>,
    tables: &'a mut [Vec<T>],
    sizes: &'a mut [usize],
    pair: &'a mut Pair,
    lines: &'a mut LinesThrough,
    losses: &'a mut [u64],
}

impl<S: Simd, T: Table<S>> Solver<'_, '_, S, T> {
    /// Solves the slabs in which the heap of the last level of `reach` has these `sizes`, which go on
    /// to `top`. `above` are the planes of the next larger heap.
    #[inline(never)]
    fn slabs(
        &mut self,
        reach: &mut [Vec<Vec<u64>>],
        sizes: Range<usize>,
        top: usize,
        mut above: Planes<'_>,
    ) {
        let Context { simd, shape, .. } = self.context;
        let (own, below) = reach.split_last_mut().expect("a slab belongs to a heap");
        let heap = FIRST_LEVEL + below.len();
        simd.run(
            #[inline(always)]
            || {
                if sizes.start == 0 {
                    for table in &mut self.tables[below.len()] {
                        table.clear(shape.tuples(heap, top));
                    }
                }
                for size in sizes {
                    self.sizes[heap] = size;
                    self.read(heap, size, above, own);
                    let planes = Planes { planes: own, start: 0 };
                    if below.is_empty() {
                        self.block(size, planes);
                    } else {
                        let top = size.min(shape.limit(heap - 1));
                        self.slabs(below, 0..top + 1, top, planes);
                    }
                    if size < top {
                        self.enter(heap, size, above);
                    }
                    above.start += shape.tuples(heap, size);
                }
            },
        );
    }

    /// Fills the planes of `heap` for one slab.
    #[inline(always)]
    fn read(&self, heap: usize, size: usize, above: Planes<'_>, own: &mut [Vec<u64>]) {
        let Context { simd, shape, planes, .. } = self.context;
        let len = shape.tuples(heap, size);
        for ((plane, table), reach) in
            planes[heap].iter().zip(&self.tables[heap - FIRST_LEVEL]).zip(own)
        {
            let words = reach[..len.div_ceil(WORD_BITS)].iter_mut().zip(table.live(*simd, size));
            if let Some(kept) = above.get(plane.if_kept) {
                for ((reach, lowered), kept) in words.zip(kept.words(len)) {
                    *reach = lowered | kept;
                }
            } else {
                for (reach, lowered) in words {
                    *reach = lowered;
                }
            }
        }
    }

    /// Enters the positions of a slab from which a move can go on to a loss with larger heaps.
    #[inline(always)]
    fn enter(&mut self, heap: usize, size: usize, above: Planes<'_>) {
        let &Context { simd, ref shape, cap, ref planes, .. } = self.context;
        let least_size = (size + 1).saturating_sub(cap);
        for (plane, table) in planes[heap].iter().zip(&mut self.tables[heap - FIRST_LEVEL]) {
            if let Some(members) = above.get(plane.if_lowered) {
                Marking { simd, shape, cap, table, least_size }
                    .enter(Slab { heap, size, members }, 0);
            }
        }
    }

    #[inline(always)]
    fn block(&mut self, top: usize, above: Planes<'_>) {
        let Self { context, task, tables, sizes, pair, lines, losses } = self;
        let [none, one, two] = context.pair_planes;
        let terminal = match context.terminal_heap {
            Some(0) => Terminal::FirstOfEachRow,
            Some(heap) if heap == 1 || sizes[heap] == 0 => Terminal::First,
            _ => Terminal::None,
        };
        let block =
            Block { top, above: [above.get(none), above.get(one), above.get(two)], terminal };
        pair.solve::<S, T>(context.simd, &context.shape, block, |column, row| {
            sizes[..FIRST_LEVEL].copy_from_slice(&[column, row]);
            bits::insert(losses, enter_loss(context, sizes, lines, tables, task));
        });
    }
}

/// Enters the loss with heaps of these `sizes` wherever a move may end, and returns its rank in the task.
#[inline(never)]
fn enter_loss<S: Simd, T: Table<S>>(
    context: &Context<S>,
    sizes: &[usize],
    lines: &mut LinesThrough,
    tables: &mut [Vec<T>],
    task: &mut Task<'_, T>,
) -> usize {
    let Context { shape, cap, planes, .. } = context;
    lines.clear();
    sizes[..FIRST_LEVEL].iter().for_each(|&size| lines.push(shape, size, *cap));
    let mut rank = 0;
    for (heap, tables) in (FIRST_LEVEL..).zip(tables) {
        rank = lines.rank();
        lines.push(shape, sizes[heap], *cap);
        for (_, table) in planes[heap].iter().zip(tables).filter(|(plane, _)| plane.may_end) {
            lines.mark(table);
        }
    }
    let Some(own_cut) = &mut task.cut else { return rank };
    own_cut.mark_if(true, rank, expiry(task.largest, *cap));
    // Without any other heap, the largest takes the place of the second.
    match &mut task.last_cut {
        Some(cut) => lines.mark(*cut),
        None if task.second == task.largest => lines.mark(*own_cut),
        None => {}
    }
    rank
}
