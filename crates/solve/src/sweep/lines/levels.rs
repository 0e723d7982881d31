//! The recursion over the heaps between the two smallest and the largest.

use moore_rules::Play;

use super::{
    bits::{self, Bits},
    marks::Marker,
    pair::{self, Block, Pair, Terminal},
    table::Table,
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

/// What stays the same throughout a sweep.
pub(super) struct Context<S> {
    pub simd: S,
    pub shape: Shape,
    pub marker: Marker,
    /// The index of the second largest heap.
    pub second: usize,
    planes: Vec<Vec<Plane>>,
    pair: Pair,
    /// The plane of the first level for each number of smaller heaps touched.
    pair_planes: [Option<usize>; 3],
    /// In misère play, the heap that is empty exactly when there is no move.
    terminal_heap: Option<usize>,
}

impl<S: Simd> Context<S> {
    pub(super) fn new(simd: S, problem: &Problem) -> Self {
        let second = problem.board.heaps() - 2;
        let shape = Shape::new(&problem.board, second + 1);
        let planes = planes::planes(problem);
        Self {
            simd,
            marker: Marker::new(&shape, second, index(problem.reach())),
            shape,
            second,
            pair: Pair::new(problem),
            pair_planes: [0, 1, 2].map(|touched| planes::after(&planes[..FIRST_LEVEL], touched)),
            planes,
            terminal_heap: problem.terminal_heap().filter(|_| problem.play == Play::Misere),
        }
    }

    /// The most positions in a slab of `heap`.
    pub(super) fn longest_slab(&self, heap: usize) -> usize {
        self.shape.tuples(heap, self.shape.limit(heap))
    }

    /// What the terminal positions are below `heap` at this size, if they are `above` for larger heaps.
    #[inline(always)]
    pub(super) fn terminal(&self, heap: usize, size: usize, above: Terminal) -> Terminal {
        if size == 0 && self.terminal_heap == Some(heap) { Terminal::First } else { above }
    }

    /// What the terminal positions are in every block.
    pub(super) fn terminal_in_pair(&self) -> Terminal {
        match self.terminal_heap {
            Some(0) => Terminal::FirstOfEachRow,
            Some(1) => Terminal::First,
            _ => Terminal::None,
        }
    }
}

/// The working memory of one heap. Both lists have an entry for each plane.
struct Level<T> {
    tables: Vec<T>,
    /// The positions of the current slab that reach a loss by lowering this heap or larger ones.
    reach: Vec<Vec<u64>>,
}

/// One thread's working memory.
pub(super) struct Worker<T> {
    levels: Vec<Level<T>>,
    pair: pair::Scratch,
    /// The single plane of the largest heap, for the task in hand.
    pub reach: [Vec<u64>; 1],
    /// The losses of that task.
    pub losses: Vec<u64>,
}

/// A slab, or a block, within its task.
#[derive(Clone, Copy)]
struct Place<'a> {
    /// The planes of the next larger heap, and where this lies in them.
    above: &'a [Vec<u64>],
    start_above: usize,
    start_in_task: usize,
    terminal: Terminal,
}

impl<'a> Place<'a> {
    #[inline(always)]
    fn plane(self, plane: Option<usize>) -> Option<Bits<'a>> {
        Some(Bits { words: &self.above[plane?], start: self.start_above })
    }
}

impl<T: Table> Worker<T> {
    pub(super) fn new<S: Simd>(context: &Context<S>) -> Self {
        let words = |heap| vec![0; bits::words_for(context.longest_slab(heap))];
        let level = |heap: usize| {
            let planes = || context.planes[heap].iter();
            Level {
                tables: planes().map(|_| T::new(context.longest_slab(heap))).collect(),
                reach: planes().map(|_| words(heap)).collect(),
            }
        };
        Self {
            levels: (FIRST_LEVEL..=context.second).map(level).collect(),
            pair: pair::Scratch::new(&context.shape),
            reach: [words(context.second)],
            losses: words(context.second),
        }
    }

    /// Solves the task in which the second largest heap has `size` counters, and may go up to `top`.
    /// Sizes must come in order from 0, each with `reach` filled and `losses` empty.
    pub(super) fn solve<S: Simd>(
        &mut self,
        context: &Context<S>,
        size: usize,
        top: usize,
        terminal: Terminal,
    ) {
        let place = Place { above: &self.reach, start_above: 0, start_in_task: 0, terminal };
        let mut solver = Solver { context, pair: &mut self.pair, losses: &mut self.losses };
        solver.slabs(&mut self.levels, size..size + 1, top, place);
    }
}

struct Solver<'a, S> {
    context: &'a Context<S>,
    pair: &'a mut pair::Scratch,
    losses: &'a mut [u64],
}

impl<S: Simd> Solver<'_, S> {
    /// Solves the slabs, from `place` on, in which the heap of the last of `levels` has these sizes.
    #[inline(never)]
    fn slabs<T: Table>(
        &mut self,
        levels: &mut [Level<T>],
        sizes: std::ops::Range<usize>,
        top: usize,
        mut place: Place<'_>,
    ) {
        let context = self.context;
        let (level, below) = levels.split_last_mut().expect("a slab belongs to a heap");
        let heap = FIRST_LEVEL + below.len();
        context.simd.run(
            #[inline(always)]
            || {
                if sizes.start == 0 {
                    let lines = context.shape.tuples(heap, top);
                    level.tables.iter_mut().for_each(|table| table.clear(lines));
                }
                for size in sizes {
                    let len = context.shape.tuples(heap, size);
                    self.read(level, heap, size, len, place);
                    let terminal = context.terminal(heap, size, place.terminal);
                    let within = Place { above: &level.reach, start_above: 0, terminal, ..place };
                    if below.is_empty() {
                        self.block::<T>(size, within);
                    } else {
                        let top = size.min(context.shape.limit(heap - 1));
                        self.slabs(below, 0..top + 1, top, within);
                    }
                    if size < top {
                        self.enter(level, heap, size, place);
                    }
                    place.start_above += len;
                    place.start_in_task += len;
                }
            },
        );
    }

    #[inline(always)]
    fn read<T: Table>(&self, level: &mut Level<T>, heap: usize, size: usize, len: usize, place: Place<'_>) {
        let planes = self.context.planes[heap].iter();
        for ((plane, table), reach) in planes.zip(&level.tables).zip(&mut level.reach) {
            let words = reach[..len.div_ceil(bits::WORD_BITS)].iter_mut();
            let words = words.zip(table.live(self.context.simd, size));
            match place.plane(plane.if_kept) {
                Some(kept) => {
                    for ((reach, lowered), kept) in words.zip(kept.words(len)) {
                        *reach = lowered | kept;
                    }
                }
                None => {
                    for (reach, lowered) in words {
                        *reach = lowered;
                    }
                }
            }
        }
    }

    #[inline(always)]
    fn block<T: Table>(&mut self, top: usize, place: Place<'_>) {
        let Context { shape, pair, pair_planes: [none, one, two], .. } = self.context;
        let block = Block {
            top,
            above: [place.plane(*none), place.plane(*one), place.plane(*two)],
            terminal: place.terminal,
            losses: self.losses,
            start: place.start_in_task,
        };
        if T::IS_CAPPED {
            pair.solve::<true>(shape, block, self.pair);
        } else {
            pair.solve::<false>(shape, block, self.pair);
        }
    }

    /// Enters what a move reaches if it lowers this heap into the slab that has just been solved.
    #[inline(always)]
    fn enter<T: Table>(&self, level: &mut Level<T>, heap: usize, size: usize, place: Place<'_>) {
        let Context { shape, marker, planes, .. } = self.context;
        for (plane, table) in planes[heap].iter().zip(&mut level.tables) {
            let losses = plane.may_end.then_some(Bits { words: self.losses, start: place.start_in_task });
            for members in [place.plane(plane.if_lowered), losses].into_iter().flatten() {
                marker.enter(shape, table, heap, size, members);
            }
        }
    }
}
