//! Drives an admitted method over a board, and hands out what it solves.

use std::{
    ops::{ControlFlow, Range},
    sync::atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
};

use moore_rules::{Board, Heap, Measure, Observer};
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
        let counting_sink = |pieces: &[Piece<'_>]| {
            done.fetch_add(pieces.iter().map(|piece| piece.len as u64).sum(), Relaxed);
            let flow = sink(pieces);
            stopped.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        while wavefront.advance(&counting_sink)? && !stopped.load(Relaxed) {
            self.pause(course, kernel, done.load(Relaxed), Some(&wavefront))?;
        }
        Ok(())
    }

    /// Admits a stream in rank order that gathers up to `stretch` outcomes at a time.
    pub(crate) fn admit_in_order(&self, stretch: u64) -> Result<Method<'_>, SolveError> {
        let gathered = |board: &Board| {
            let largest_slab = board.positions() - board.offset(board.heaps() - 1, board.max());
            board.positions().min(stretch.max(largest_slab)) / 8
        };
        self.admit(
            |board| if self.method_on(board, 0).0.keeps_rank_order() { 0 } else { gathered(board) },
        )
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
                while let Some(piece) = scalar.advance() {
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
            let quiet = Cancelling(&self.limits);
            let part = self.clone().with_board(board.up_to(end_max - 1)).with_observer(&quiet);
            // A board of empty heaps has no waves.
            let method = Method::Sweep(if end_max > 1 { kernel } else { Kernel::Scalar });
            let store = part.gather(method, ranks.clone())?;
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

/// Passes on cancellation but not progress, for a search that is a step of a larger one.
struct Cancelling<'a>(&'a dyn Observer);

impl Observer for Cancelling<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}
