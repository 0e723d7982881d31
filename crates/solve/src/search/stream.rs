//! Drives an admitted method over a board, and hands out what it solves. It names no kernel.

use std::{
    io,
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use moore_rules::{Heap, Measure, Meter, Observer, Silent};
use rayon::{ThreadPool, ThreadPoolBuilder, prelude::*};

use super::{
    Search,
    batches::Batches,
    planning::{Admitted, Method},
};
use crate::{
    SolveError,
    checkpoint::Checkpointer,
    index,
    memo::Memo,
    run::{Deliver, Piece, Sink},
    saved::SavedTable,
    store::{SharedStore, Store},
    sweep::{Choice, Step, Sweep},
};

/// The threads of a plan: the current pool if it has as many, and otherwise one of their own.
pub(super) struct Threads(Option<ThreadPool>);

impl Threads {
    pub(super) fn new(count: usize) -> Result<Self, SolveError> {
        let build = || ThreadPoolBuilder::new().num_threads(count).build();
        let pool = (count != rayon::current_num_threads()).then(build).transpose();
        Ok(Self(pool.map_err(io::Error::other)?))
    }

    pub(super) fn run<R: Send>(&self, work: impl FnOnce() -> R + Send) -> R {
        match &self.0 {
            Some(pool) => pool.install(work),
            None => work(),
        }
    }
}

impl Search<'_> {
    /// Solves the board into `sink`, on all threads and in any order.
    pub(super) fn stream(
        &self,
        admitted: &Admitted<'_>,
        checkpointer: &mut Checkpointer<'_>,
        sink: Sink<'_>,
    ) -> Result<(), SolveError> {
        let threads = Threads::new(admitted.plan.threads)?;
        self.drive(admitted, &threads, checkpointer, sink, &mut |piece| {
            let chunks: Vec<_> = piece.chunks().collect();
            threads.run(|| chunks.par_chunks(1).try_for_each(sink))
        })
    }

    /// Solves the board in rank order. If the method does not keep that order, it gathers
    /// stretches of up to `stretch_bits`.
    pub(super) fn stream_in_order(
        &self,
        admitted: &Admitted<'_>,
        stretch_bits: u64,
        checkpointer: &mut Checkpointer<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        if let Method::Sweep(choice) = admitted.method
            && !choice.kernel.keeps_rank_order()
        {
            self.announce(&admitted.plan);
            return self.stream_stretches(
                choice,
                &admitted.plan,
                stretch_bits,
                checkpointer,
                deliver,
            );
        }
        let threads = Threads::new(admitted.plan.threads)?;
        let no_sink = |_: &[Piece<'_>]| unreachable!("the kernel says that it keeps rank order");
        self.drive(admitted, &threads, checkpointer, &no_sink, deliver)
    }

    /// Keeps the values of `ranks`, which run to the end of the board.
    pub(super) fn gather(
        &self,
        admitted: &Admitted<'_>,
        ranks: Range<u64>,
    ) -> Result<Store, SolveError> {
        let checkpointer = &mut Checkpointer::unsaved();
        // Numbers that come in order can start narrow, and widen only if they must.
        if self.measure != Measure::Outcome
            && admitted.method.keeps_rank_order()
            && ranks.start == 0
        {
            let mut store = Store::with_capacity(self.measure, index(ranks.end));
            self.stream_in_order(admitted, 0, checkpointer, &mut |piece| {
                self.run(piece).for_each_value(|value| store.push(value));
                ControlFlow::Continue(())
            })?;
            return Ok(store);
        }
        let store = SharedStore::new(ranks, self.value_bits_on(&self.board));
        self.stream(admitted, checkpointer, &|pieces| {
            pieces.iter().for_each(|piece| store.write(piece));
            ControlFlow::Continue(())
        })?;
        Ok(store.into_store())
    }

    /// Runs the method once. What it solves in rank order goes to `deliver`, and the rest to `sink`.
    fn drive(
        &self,
        admitted: &Admitted<'_>,
        threads: &Threads,
        checkpointer: &mut Checkpointer<'_>,
        sink: Sink<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        self.announce(&admitted.plan);
        let driven = match admitted.method {
            Method::Memo => self.stream_memo(deliver),
            Method::Tuples => self.stream_tuples(deliver),
            Method::Given(values) => self.stream_each(deliver, |heaps| Ok(values(heaps).into())),
            Method::Saved(table) if self.game.is_labelled() && table.board() != &self.board => {
                self.stream_corner(table, deliver)
            }
            Method::Saved(table) => {
                table.stream(self.board.positions(), self.measure, &mut |piece| {
                    let flow = deliver(piece);
                    self.report(piece.first_rank + piece.len as u64).map(|()| flow)
                })
            }
            Method::Sweep(choice) => self.sweep(choice, threads, checkpointer, sink, deliver),
        };
        // An engine knows only that its observer told it to stop.
        driven.map_err(
            |error| if matches!(error, SolveError::Cancelled) { self.stopped() } else { error },
        )
    }

    /// Takes a kernel through its steps.
    fn sweep(
        &self,
        choice: Choice,
        threads: &Threads,
        checkpointer: &mut Checkpointer<'_>,
        sink: Sink<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        let problem = self.problem(&self.board);
        let mut sweep = threads.run(|| choice.kernel.start(&problem, choice.setting))?;
        let done = AtomicU64::new(checkpointer.restore(Some(&mut *sweep))?);
        let stopped = AtomicBool::new(false);
        let cancelled = AtomicBool::new(false);
        // Only the end of a step can be checkpointed, so a job that keeps checkpoints stops only there.
        let within_steps: &dyn Observer = if checkpointer.saves() { &Silent } else { &self.limits };
        let counting_sink = |pieces: &[Piece<'_>]| {
            if within_steps.cancelled() {
                cancelled.store(true, Relaxed);
                return ControlFlow::Break(());
            }
            done.fetch_add(pieces.iter().map(|piece| piece.len as u64).sum(), Relaxed);
            let flow = sink(pieces);
            stopped.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        loop {
            match threads.run(|| sweep.advance(&counting_sink, within_steps))? {
                Step::Finished => return Ok(()),
                Step::InRankOrder(piece) => {
                    done.store(piece.first_rank + piece.len as u64, Relaxed);
                    stopped.store(deliver(piece).is_break(), Relaxed);
                }
                Step::SentToSink => {}
            }
            if stopped.load(Relaxed) {
                return Ok(());
            }
            if cancelled.load(Relaxed) {
                return Err(self.stopped());
            }
            self.pause(checkpointer, done.load(Relaxed), Some(&*sweep))?;
        }
    }

    fn stream_memo(&self, deliver: Deliver<'_>) -> Result<(), SolveError> {
        let game = self.game();
        let board = self.board();
        let mut memo = Memo::new(game, game.play(), self.measure(), board.ceiling())?
            .with_memory_limit(self.memory_limit())
            .with_observer(&self.limits);
        self.stream_each(deliver, |heaps| memo.value_at(heaps))
    }

    fn stream_each(
        &self,
        deliver: Deliver<'_>,
        mut value: impl FnMut(&[Heap]) -> Result<u64, SolveError>,
    ) -> Result<(), SolveError> {
        let mut batches = Batches::new(self, deliver);
        let mut cursor = self.board.cursor(0).expect("no board is empty");
        while batches.push(value(cursor.heaps())?).is_continue() {
            cursor.advance(1);
        }
        batches.finish()
    }

    fn stream_tuples(&self, deliver: Deliver<'_>) -> Result<(), SolveError> {
        let tuples = self.tuples(&self.board).expect("it was planned");
        let mut batches = Batches::new(self, deliver);
        let mut rows = |row: &[u32]| row.iter().try_for_each(|&value| batches.push(value.into()));
        tuples.run(&Meter::new(self.limits), &mut rows).map_err(|_| SolveError::Cancelled)?;
        batches.finish()
    }

    /// Reads a smaller board of labelled heaps, which is no prefix of the table's.
    fn stream_corner(&self, table: &SavedTable, deliver: Deliver<'_>) -> Result<(), SolveError> {
        let mut batches = Batches::new(self, deliver);
        let whole = self.clone().with_board(table.board().clone());
        let max = self.board.max();
        table.stream(table.board().positions(), self.measure, &mut |piece| {
            let mut flow = ControlFlow::Continue(());
            whole.run(piece).for_each(|heaps, value| {
                if flow.is_continue() && heaps.iter().all(|&heap| heap <= max) {
                    flow = batches.push(value);
                }
            });
            Ok(flow)
        })?;
        batches.finish()
    }

    /// A moment at which exactly `done` positions have been handed out, and the work could be resumed.
    pub(super) fn pause(
        &self,
        checkpointer: &mut Checkpointer<'_>,
        done: u64,
        sweep: Option<&dyn Sweep>,
    ) -> Result<(), SolveError> {
        let reported = self.report(done);
        if reported.is_err() || checkpointer.is_due() {
            checkpointer.save(done, sweep)?;
        }
        reported
    }

    pub(super) fn report(&self, done: u64) -> Result<(), SolveError> {
        self.limits.progress(done, self.board().positions());
        if self.limits.cancelled() { Err(self.stopped()) } else { Ok(()) }
    }
}
