//! The largest heap, and the threads of the scalar kernel.
//!
//! Each slab of the largest heap is one worker's job. It goes through the sizes of the second
//! largest heap in order, and for each needs only the same lines of the slabs before. So the top
//! window is cut by that size, and consecutive slabs follow one another through it a stage apart.

use std::{
    io::{self, Read, Write},
    ops::Range,
};

use bytemuck::Zeroable;
use moore_rules::{Board, Observer};
use rayon::prelude::*;

use super::{
    base::{self, Base},
    carry::Carry,
    levels::{Context, Level, solve_slabs, span_of},
    reach::Reach,
    row,
    tiers::{LEAST_HEAPS, Tiers},
    window::Window,
};
use crate::{
    index,
    run::Values,
    sweep::{
        Problem,
        planes::{self, Plane},
        shape::Shape,
    },
};

/// Before less work than this, asking whether to stop would cost a share that can be measured.
const WORDS_WORTH_A_CHECK: usize = 1 << 12;

pub(super) struct Pipeline<C: Carry> {
    problem: Problem,
    context: Context<C>,
    planes: Vec<Vec<Plane>>,
    /// The top window, cut by the size of the second largest heap.
    windows: Vec<Window<C>>,
    /// That of the top window.
    forerunner: Option<usize>,
    workers: Vec<Worker<C>>,
    values: Vec<C::Value>,
}

struct Worker<C: Carry> {
    levels: Vec<Level<C>>,
    /// The single plane of the largest heap.
    reach: [Vec<C::Word>; 1],
}

impl<C: Carry> Pipeline<C> {
    pub(super) fn new(problem: &Problem, carry: C) -> Self {
        let shape = Shape::new(&problem.board, problem.board.heaps() - 1);
        let planes = planes::planes(problem);
        let base = base::heaps(problem, carry.width())
            .map(|heaps| Base::new(problem, &shape, heaps, &planes));
        let has_rows = row::applies(problem, carry.width());
        let context = Context { carry, shape, isa: problem.isa, base, has_rows };
        Self {
            problem: problem.clone(),
            forerunner: context.forerunner(problem, &planes, planes.len() - 1, 0),
            context,
            planes,
            windows: Vec::new(),
            workers: Vec::new(),
            values: Vec::new(),
        }
    }

    /// Adds workers until there are this many.
    fn ensure_workers(&mut self, workers: usize) {
        let heaps = self.planes.len();
        let levels = if heaps < LEAST_HEAPS { heaps } else { heaps - 1 };
        while self.workers.len() < workers {
            let level = |heap| Level::new(&self.problem, &self.context, heap, &self.planes);
            let levels = (0..levels).map(level).collect();
            self.workers.push(Worker { levels, reach: [Vec::new()] });
        }
    }

    /// Makes the cuts of the top window that slabs below `end` use.
    fn grow_windows(&mut self, end: usize) {
        let Context { carry, shape, .. } = &self.context;
        let second = self.planes.len() - 2;
        let span = span_of::<C>(&self.problem, second + 1, self.planes[second + 1][0]);
        for size in self.windows.len()..end.min(shape.limit(second) + 1) {
            self.windows.push(Window::new(&self.problem, *carry, span, shape.tuples(second, size)));
        }
    }

    fn solve_in_parallel(&mut self, sizes: Range<usize>, observer: &dyn Observer) {
        let top = Top {
            context: &self.context,
            planes: &self.planes,
            forerunner: self.forerunner,
            observer,
        };
        let second = self.planes.len() - 2;
        let mut stages: Vec<(usize, &mut [Window<C>])> = Vec::new();
        let mut first = 0;
        let mut rest = &mut self.windows[..];
        while !rest.is_empty() {
            let offset = |size| top.context.shape.offset(second, size);
            let enough = |&len: &usize| {
                offset(first + len) - offset(first) >= self.problem.tuning.positions_per_stage
            };
            let len = (1..rest.len()).find(enough).unwrap_or(rest.len());
            stages.push((first, rest.split_off_mut(..len).expect("within the rest")));
            first += len;
        }
        let slabs = slabs(&self.problem.board, sizes, &mut self.values);
        let mut jobs: Vec<_> = self.workers.iter_mut().zip(slabs).collect();
        for step in 0..stages.len() + jobs.len() - 1 {
            // Job `j` is at stage `step - j`.
            let active = (step + 1).saturating_sub(stages.len())..jobs.len().min(step + 1);
            let their_stages = &mut stages[step + 1 - active.end..=step - active.start];
            jobs[active].par_iter_mut().zip(their_stages.par_iter_mut().rev()).for_each(
                |((worker, (size, values)), (first, windows))| {
                    top.solve(worker, *size, *first, windows, values);
                },
            );
        }
    }
}

impl<C: Carry> Tiers for Pipeline<C> {
    fn solve(&mut self, sizes: Range<usize>, in_parallel: bool, observer: &dyn Observer) -> bool {
        let board = self.problem.board.clone();
        let offset = |size: usize| board.offset(board.heaps() - 1, size as u64);
        let positions = index(offset(sizes.end) - offset(sizes.start));
        if self.values.capacity() < positions {
            // The old values go first, so that the two are never held together.
            self.values = Vec::new();
            self.values.reserve_exact(positions);
        }
        self.values.resize(positions, C::Value::zeroed());
        self.ensure_workers(if in_parallel { sizes.len() } else { 1 });
        if board.heaps() < LEAST_HEAPS {
            let levels = &mut self.workers[0].levels;
            solve_slabs(&self.context, levels, sizes, Reach::new(&[]), &mut self.values);
        } else if in_parallel {
            self.grow_windows(sizes.end);
            self.solve_in_parallel(sizes, observer);
        } else {
            self.grow_windows(sizes.end);
            let top = Top {
                context: &self.context,
                planes: &self.planes,
                forerunner: self.forerunner,
                observer,
            };
            for (size, values) in slabs(&board, sizes, &mut self.values) {
                top.solve(&mut self.workers[0], size, 0, &mut self.windows, values);
            }
        }
        let capacity = self.context.carry.capacity();
        capacity == u64::MAX
            || self.values.iter().copied().max().is_none_or(|v| v.into() < capacity)
    }

    fn values(&self) -> Values<'_> {
        C::as_values(&self.values)
    }

    fn write_windows(&self, out: &mut dyn Write) -> io::Result<()> {
        let top = self.workers[0].levels.get(self.planes.len() - 1);
        top.map_or(&self.windows, |level| &level.windows)
            .iter()
            .try_for_each(|window| window.write(out))
    }

    fn read_windows(&mut self, end: usize, input: &mut dyn Read) -> io::Result<()> {
        self.ensure_workers(1);
        if self.planes.len() >= LEAST_HEAPS {
            self.grow_windows(end);
        }
        let top = self.workers[0].levels.get_mut(self.planes.len() - 1);
        top.map_or(&mut self.windows, |level| &mut level.windows)
            .iter_mut()
            .try_for_each(|window| window.fill_from(input))
    }
}

/// Cuts the values of a tier into those of each size of the largest heap.
fn slabs<'a, V>(
    board: &'a Board,
    sizes: Range<usize>,
    mut values: &'a mut [V],
) -> impl Iterator<Item = (usize, &'a mut [V])> {
    let offset = |size: usize| board.offset(board.heaps() - 1, size as u64);
    sizes.map(move |size| {
        let len = index(offset(size + 1) - offset(size));
        (size, values.split_off_mut(..len).expect("the tier holds its slabs"))
    })
}

struct Top<'a, C> {
    context: &'a Context<C>,
    planes: &'a [Vec<Plane>],
    forerunner: Option<usize>,
    observer: &'a dyn Observer,
}

impl<C: Carry> Top<'_, C> {
    /// Solves the positions of slab `size` whose second largest heap is `first` or one of the next
    /// sizes, one for each of `windows`. `values` is the whole slab, solved up to those.
    fn solve(
        &self,
        worker: &mut Worker<C>,
        size: usize,
        first: usize,
        windows: &mut [Window<C>],
        values: &mut [C::Value],
    ) {
        let Context { carry, shape, isa, .. } = self.context;
        let second = self.planes.len() - 2;
        let width = carry.width();
        let may_end = self.planes[second + 1][0].may_end;
        isa.run(
            #[inline(always)]
            || {
                for (second_size, window) in (first..=size).zip(windows) {
                    let ranks =
                        shape.offset(second, second_size)..shape.offset(second, second_size + 1);
                    let words = ranks.len() * width;
                    if words >= WORDS_WORTH_A_CHECK && self.observer.cancelled() {
                        return;
                    }
                    let [reach] = &mut worker.reach;
                    if reach.len() < words {
                        reach.reserve_exact(words - reach.len());
                        reach.resize(words, C::NOTHING);
                    }
                    let untied = if second_size < size && may_end { words } else { 0 };
                    window.read(size, &mut reach[..words], untied, None);
                    let above = Reach::new(&worker.reach);
                    let own_values = &mut values[ranks.clone()];
                    let sizes = second_size..second_size + 1;
                    solve_slabs(self.context, &mut worker.levels, sizes, above, own_values);
                    if second_size == size {
                        let lines = 0..ranks.len();
                        if let Some(plane) = self.forerunner {
                            window.inherit(
                                &worker.levels[second].windows[plane],
                                size,
                                lines,
                                width,
                            );
                            continue;
                        }
                        window.open_values((*carry, shape), second + 1, size, lines, values);
                    }
                    window.push_values(*carry, size, &values[ranks]);
                }
            },
        );
    }
}
