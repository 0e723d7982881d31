//! Drives an admitted method over a board, and hands out what it solves.

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use moore_rules::{Board, Heap, Limits, Measure, Observer, Silent};
use rayon::prelude::*;

use crate::{
    Memo, Search, SolveError, index,
    journal::{Course, Resumable},
    run::{Piece, Sink},
    search::Method,
    sweep::{Kernel, Scalar, Wavefront},
    table::{SharedBits, Store},
};

/// Takes solved pieces in rank order, and says whether it wants more.
pub(crate) type Deliver<'a> = &'a mut dyn FnMut(Piece<'_>) -> ControlFlow<()>;

/// The first stretch that is gathered to be put in rank order.
const FIRST_STRETCH: u64 = 1 << 24;

impl Method<'_> {
    pub(crate) fn keeps_rank_order(self) -> bool {
        !matches!(self, Self::Sweep(Kernel::Wavefront(_)))
    }
}

impl Search<'_> {
    /// Solves the board into `sink`, on all threads and in any order.
    pub(crate) fn stream(
        &self,
        method: Method<'_>,
        course: &mut Course<'_>,
        sink: Sink<'_>,
    ) -> Result<(), SolveError> {
        let Method::Sweep(kernel @ Kernel::Wavefront(plan)) = method else {
            return self.stream_in_order(method, 0, course, &mut |piece| {
                piece.parts().collect::<Vec<_>>().par_chunks(1).try_for_each(sink)
            });
        };
        let mut wavefront = Wavefront::new(&self.problem(self.board()), plan)?;
        let (done, stopped) =
            (AtomicU64::new(course.restore(Some(&mut wavefront))?), AtomicBool::new(false));
        let cancelled = AtomicBool::new(false);
        let within_steps = self.observer_within_steps(course);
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
        while wavefront.advance(&counting_sink)? && !stopped.load(Relaxed) {
            if cancelled.load(Relaxed) {
                return Err(SolveError::Cancelled);
            }
            self.pause(course, kernel, done.load(Relaxed), Some(&wavefront))?;
        }
        Ok(())
    }

    /// Who may stop a kernel in the middle of a step. Only the end of a step can be checkpointed.
    fn observer_within_steps(&self, course: &Course<'_>) -> &dyn Observer {
        if course.journal.is_some() { &Silent } else { &self.limits }
    }

    /// Admits a stream in rank order that gathers up to `stretch` outcomes at a time. `kept` is
    /// as for [`Search::admit`].
    pub(crate) fn admit_in_order(
        &self,
        stretch: u64,
        kept: impl Fn(&Board) -> u64,
    ) -> Result<Method<'_>, SolveError> {
        let gathered = |board: &Board| {
            let largest_slab = board.positions() - board.offset(board.heaps() - 1, board.max());
            board.positions().min(stretch.max(largest_slab)) / 8
        };
        self.admit(|board| {
            kept(board)
                + if self.method_on(board, kept(board)).0.keeps_rank_order() {
                    0
                } else {
                    gathered(board)
                }
        })
    }

    /// Solves the board in rank order. Only the wavefront has a use for `stretch`.
    pub(crate) fn stream_in_order(
        &self,
        method: Method<'_>,
        stretch: u64,
        course: &mut Course<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        match method {
            Method::Memo => self.stream_memo(deliver),
            Method::Saved(table) => {
                table.stream(self.board().positions(), self.measure(), &mut |piece| {
                    let flow = deliver(piece);
                    self.report(piece.first_rank + piece.len as u64).map(|()| flow)
                })
            }
            Method::Sweep(Kernel::Scalar) => {
                let mut scalar = Scalar::new(self.problem(self.board()));
                course.restore(Some(&mut scalar))?;
                let within_steps = self.observer_within_steps(course);
                while let Some(piece) = scalar.advance(within_steps)? {
                    let done = piece.first_rank + piece.len as u64;
                    if deliver(piece).is_break() {
                        break;
                    }
                    self.pause(course, Kernel::Scalar, done, Some(&scalar))?;
                }
                Ok(())
            }
            Method::Sweep(kernel) => self.stream_stretches(kernel, stretch, course, deliver),
        }
    }

    /// The wavefront finishes positions out of order, so ever larger boards are solved, and from each
    /// the stretch that is new is gathered. Stretches double up to `longest`, which starts the output
    /// at once and until then at most doubles the work.
    fn stream_stretches(
        &self,
        kernel: Kernel,
        longest: u64,
        course: &mut Course<'_>,
        deliver: Deliver<'_>,
    ) -> Result<(), SolveError> {
        let board = self.board();
        let positions_below = |max: Heap| board.offset(board.heaps() - 1, max);
        let (mut start, mut end_max) = (course.restore(None)?, 0);
        while start < board.positions() {
            let most = start + longest.min(start.max(FIRST_STRETCH));
            while positions_below(end_max) <= start
                || end_max <= board.max() && positions_below(end_max + 1) <= most
            {
                end_max += 1;
            }
            let ranks = start..positions_below(end_max);
            let watcher =
                Stretching { limits: self.limits, ranks: ranks.clone(), total: board.positions() };
            let part = self.clone().with_board(board.up_to(end_max - 1)).with_observer(&watcher);
            // A board of empty heaps has no waves.
            let method = Method::Sweep(if end_max > 1 { kernel } else { Kernel::Scalar });
            let store = match part.gather(method, ranks.clone()) {
                Err(SolveError::Cancelled) => {
                    course.offer(kernel, start, None, true)?;
                    return Err(SolveError::Cancelled);
                }
                store => store?,
            };
            if deliver(Piece {
                first_rank: start,
                len: index(ranks.end - start),
                values: store.values(),
            })
            .is_break()
            {
                break;
            }
            start = ranks.end;
            self.pause(course, kernel, start, None)?;
        }
        Ok(())
    }

    /// Keeps the values of `ranks`, which run from the first rank with some largest heap to the end.
    /// They must start at 0 unless the method is the wavefront.
    pub(crate) fn gather(
        &self,
        method: Method<'_>,
        ranks: Range<u64>,
    ) -> Result<Store, SolveError> {
        if self.measure() == Measure::Outcome {
            let bits = SharedBits::new(ranks);
            self.stream(method, &mut Course::unsaved(), &|pieces| {
                pieces.iter().for_each(|piece| bits.write(piece));
                ControlFlow::Continue(())
            })?;
            return Ok(bits.into_store());
        }
        let mut store = Store::with_capacity(self.measure(), index(ranks.end));
        self.stream_in_order(method, 0, &mut Course::unsaved(), &mut |piece| {
            self.run(piece).for_each_value(|value| store.push(value));
            ControlFlow::Continue(())
        })?;
        Ok(store)
    }

    fn stream_memo(&self, deliver: Deliver<'_>) -> Result<(), SolveError> {
        const PIECE: usize = 1 << 10;
        let (game, board) = (self.game(), self.board());
        let mut memo = Memo::new(game, game.play(), self.measure(), board.ceiling())?
            .with_memory_limit(self.memory_limit())
            .with_observer(&self.limits);
        let mut positions = board.iter();
        for first_rank in (0..board.positions()).step_by(PIECE) {
            let (mut store, mut len) = (Store::with_capacity(self.measure(), PIECE), 0);
            for position in positions.by_ref().take(PIECE) {
                store.push(memo.value(&position)?);
                len += 1;
            }
            if deliver(Piece { first_rank, len, values: store.values() }).is_break() {
                break;
            }
            self.report(first_rank + len as u64)?;
        }
        Ok(())
    }

    /// A moment at which exactly `done` positions have been handed out, and the work could be resumed.
    fn pause(
        &self,
        course: &mut Course<'_>,
        kernel: Kernel,
        done: u64,
        engine: Option<&dyn Resumable>,
    ) -> Result<(), SolveError> {
        let reported = self.report(done);
        course.offer(kernel, done, engine, reported.is_err())?;
        reported
    }

    fn report(&self, done: u64) -> Result<(), SolveError> {
        self.limits.progress(done, self.board().positions());
        if self.limits.cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
    }
}

/// Reports the search for one stretch as progress through that stretch of the whole board.
struct Stretching<'a> {
    limits: Limits<'a>,
    ranks: Range<u64>,
    total: u64,
}

impl Observer for Stretching<'_> {
    fn progress(&self, done: u64, total: u64) {
        let Range { start, end } = self.ranks;
        // The end is reported once the stretch has been handed out.
        let through = u128::from(end - start - 1) * u128::from(done) / u128::from(total);
        self.limits.progress(start + u64::try_from(through).unwrap_or(0), self.total);
    }

    fn cancelled(&self) -> bool {
        self.limits.cancelled()
    }
}
