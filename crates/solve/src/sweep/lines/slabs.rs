//! The largest heap, and the threads.
//!
//! A *task* is the positions with given sizes of the two largest heaps. The lines of the largest heap
//! are cut by the size of the second, and a task reads only its own cut. So each thread takes a whole
//! slab, and follows the thread of the slab before, a task behind.
//!
//! On three heaps a whole slab is one task, so one thread solves them all.

use std::{
    io::{self, Read, Write},
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{
            AtomicBool, AtomicUsize,
            Ordering::{Acquire, Relaxed, Release},
        },
    },
};

use moore_rules::{Board, Heap, Observer};
use rayon::prelude::*;

use super::{
    levels::{Context, Task, Worker, has_cuts, workers},
    table::Table,
};
use crate::{
    SolveError, index, lock,
    run::{Piece, Sink, Values},
    sweep::{
        Problem,
        kernel::{Step, Sweep, read_number},
    },
    vector::Simd,
};

pub(super) struct LinesSweep<S, T> {
    board: Board,
    context: Context<S>,
    positions_per_step: u64,
    has_cuts: bool,
    /// The lines of the largest heap, for each size of the second that has been reached.
    cuts: Vec<Mutex<T>>,
    workers: Vec<Worker<T>>,
    next_size: usize,
}

impl<S: Simd, T: Table<S>> LinesSweep<S, T> {
    pub(super) fn new(simd: S, problem: &Problem) -> Self {
        let context = Context::new(simd, problem);
        let threads = workers(problem);
        Self {
            board: problem.board.clone(),
            positions_per_step: threads as u64 * problem.tuning.positions_per_step,
            has_cuts: has_cuts(problem),
            cuts: Vec::new(),
            workers: (0..threads).map(|_| Worker::new(&context, problem)).collect(),
            context,
            next_size: 0,
        }
    }

    /// Makes the cuts that the slabs before `next_size` use.
    fn grow_cuts(&mut self) {
        let Context { shape, second, .. } = &self.context;
        for size in self.cuts.len()..self.next_size.min(shape.limit(*second) + 1) {
            self.cuts.push(Mutex::new(T::new(shape.tuples(*second, size))));
        }
    }

    /// Solves the slabs from `start` to `next_size`, on a board of three heaps.
    fn solve_uncut(&mut self, start: usize, sink: Sink<'_>) -> ControlFlow<()> {
        let Context { shape, second, .. } = &self.context;
        (start..self.next_size).try_for_each(|size| {
            let task =
                Task { largest: shape.limit(*second), second: size, cut: None, last_cut: None };
            let values = Values::Losses(self.workers[0].solve(&self.context, task));
            let first_rank = shape.offset(*second, size) as u64;
            sink(&[Piece { first_rank, len: shape.tuples(*second, size), values }])
        })
    }

    /// The end of the step from `start`, in which each thread has as many slabs as the others.
    fn step_end(&self, start: usize) -> usize {
        let offset = |size: usize| self.board.offset(self.board.heaps() - 1, size as Heap);
        let end = index(self.board.max()) + 1;
        let is_enough = |&size: &usize| offset(size) - offset(start) >= self.positions_per_step;
        (start..end).step_by(self.workers.len()).find(is_enough).unwrap_or(end)
    }
}

impl<S: Simd, T: Table<S>> Sweep for LinesSweep<S, T> {
    /// A step is some consecutive slabs.
    fn advance(&mut self, sink: Sink<'_>, _: &dyn Observer) -> Result<Step<'_>, SolveError> {
        let start = self.next_size;
        self.next_size = self.step_end(start);
        if self.next_size == start {
            return Ok(Step::Finished);
        }
        if !self.has_cuts {
            let _ = self.solve_uncut(start, sink);
            return Ok(Step::SentToSink);
        }
        self.grow_cuts();
        let relay = Relay {
            board: &self.board,
            context: &self.context,
            cuts: &self.cuts,
            sink,
            start,
            tasks_done: (start..self.next_size).map(|_| AtomicUsize::new(0)).collect(),
            taken: AtomicUsize::new(0),
            is_stopped: AtomicBool::new(false),
        };
        self.workers.par_iter_mut().for_each(|worker| relay.work(worker));
        Ok(Step::SentToSink)
    }

    /// The state is the next size of the largest heap, and that heap's lines.
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_size as u64).to_le_bytes())?;
        if !self.has_cuts {
            return out.write_all(self.workers[0].only_table().bytes());
        }
        self.cuts.iter().try_for_each(|cut| out.write_all(lock(cut).bytes()))
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        self.next_size = index(read_number(input, self.board.max() + 1)?);
        if !self.has_cuts {
            return Ok(input.read_exact(self.workers[0].only_table_mut().bytes_mut())?);
        }
        self.cuts.clear();
        self.grow_cuts();
        Ok(self.cuts.iter().try_for_each(|cut| input.read_exact(lock(cut).bytes_mut()))?)
    }
}

/// The slabs of one step. They are taken in order, so a thread only ever waits for one that is running.
struct Relay<'a, S, T> {
    board: &'a Board,
    context: &'a Context<S>,
    cuts: &'a [Mutex<T>],
    sink: Sink<'a>,
    /// The size of the largest heap in the first slab.
    start: usize,
    /// For each slab.
    tasks_done: Vec<AtomicUsize>,
    taken: AtomicUsize,
    is_stopped: AtomicBool,
}

/// Stops the relay when a thread leaves in the middle of a slab, even by a panic in the sink.
struct StopUnlessDone<'a>(Option<&'a AtomicBool>);

impl Drop for StopUnlessDone<'_> {
    fn drop(&mut self) {
        if let Some(is_stopped) = self.0 {
            is_stopped.store(true, Relaxed);
        }
    }
}

impl<S: Simd, T: Table<S>> Relay<'_, S, T> {
    fn work(&self, worker: &mut Worker<T>) {
        let mut guard = StopUnlessDone(Some(&self.is_stopped));
        loop {
            let slab = self.taken.fetch_add(1, Relaxed);
            if slab >= self.tasks_done.len() {
                guard.0 = None;
                return;
            }
            if self.solve_slab(worker, slab).is_break() {
                return;
            }
        }
    }

    fn solve_slab(&self, worker: &mut Worker<T>, slab: usize) -> ControlFlow<()> {
        let Context { shape, second, .. } = self.context;
        let largest = self.start + slab;
        for size in 0..=largest.min(shape.limit(*second)) {
            if slab > 0 && size < largest {
                self.wait_for(slab - 1, size)?;
            }
            let losses = {
                let mut cut = lock(&self.cuts[size]);
                let mut last_cut = self.cuts.get(largest).filter(|_| size < largest).map(lock);
                worker.solve(
                    self.context,
                    Task {
                        largest,
                        second: size,
                        cut: Some(&mut cut),
                        last_cut: last_cut.as_deref_mut(),
                    },
                )
            };
            self.tasks_done[slab].store(size + 1, Release);
            let first_rank =
                self.board.offset(second + 1, largest as Heap) + shape.offset(*second, size) as u64;
            let len = shape.tuples(*second, size);
            (self.sink)(&[Piece { first_rank, len, values: Values::Losses(losses) }])?;
        }
        ControlFlow::Continue(())
    }

    fn wait_for(&self, slab: usize, task: usize) -> ControlFlow<()> {
        while !self.is_stopped.load(Relaxed) {
            if self.tasks_done[slab].load(Acquire) > task {
                return ControlFlow::Continue(());
            }
            std::thread::yield_now();
        }
        ControlFlow::Break(())
    }
}
