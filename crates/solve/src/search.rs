//! One request to solve a board, and the ways to receive the answer.

use std::{
    fmt,
    ops::{ControlFlow, Range},
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicBool, AtomicU64, Ordering::Relaxed},
    },
};

use moore_rules::{Board, Game, Heap, Measure, Observer, Silent};
use rayon::prelude::*;

use crate::{
    DEFAULT_MEMORY_LIMIT, Memo, Run, SolveError, Table, index,
    memo::BYTES_PER_POSITION,
    run::{Piece, Sink},
    sweep::{self, Isa, Kernel, Problem},
    table::{SharedBits, Store},
};

/// The most outcomes that wait in memory to be handed out in rank order.
const REORDERED_POSITIONS: u64 = 1 << 31;

/// How a board is searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Engine {
    /// One heap at a time, listing no moves, with the kernel that should be fastest.
    #[default]
    Sweep,
    /// The sweep, kept to its scalar kernel.
    ScalarSweep,
    /// The definition, by [`Memo`]. Only this engine exercises a move generator.
    Memo,
}

/// A board of a game, ready to be solved. Each method that solves starts afresh, and first refuses
/// work that would not fit the memory limit.
#[derive(Clone)]
pub struct Search<'a> {
    game: Game,
    board: Board,
    measure: Measure,
    engine: Engine,
    memory_limit: u64,
    observer: &'a dyn Observer,
}

/// How admitted work will be done.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Method {
    Memo,
    Sweep(Kernel),
}

impl<'a> Search<'a> {
    /// A search for outcomes, by the sweep.
    pub fn new(game: Game, board: Board) -> Self {
        Self {
            game,
            board,
            measure: Measure::Outcome,
            engine: Engine::Sweep,
            memory_limit: DEFAULT_MEMORY_LIMIT,
            observer: &Silent,
        }
    }

    /// Sets what is computed.
    #[must_use]
    pub fn with_measure(self, measure: Measure) -> Self {
        Self { measure, ..self }
    }

    /// Sets the engine.
    #[must_use]
    pub fn with_engine(self, engine: Engine) -> Self {
        Self { engine, ..self }
    }

    /// Sets the memory limit, in bytes.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { memory_limit: bytes.min(isize::MAX as u64), ..self }
    }

    /// Sets who is told of progress, in positions, and may cancel.
    #[must_use]
    pub fn with_observer(self, observer: &'a dyn Observer) -> Self {
        Self { observer, ..self }
    }

    /// The same search on another board.
    #[must_use]
    pub fn with_board(self, board: Board) -> Self {
        Self { board, ..self }
    }

    /// The same search of another game.
    #[must_use]
    pub fn with_game(self, game: Game) -> Self {
        Self { game, ..self }
    }

    /// The engine.
    pub fn engine(&self) -> Engine {
        self.engine
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The board.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What is computed.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The memory limit, in bytes.
    pub fn memory_limit(&self) -> u64 {
        self.memory_limit
    }

    /// The bytes that streaming the board needs, or the error that would refuse it. Solves nothing.
    pub fn memory_needed(&self) -> Result<u64, SolveError> {
        self.admit(|_| 0)?;
        Ok(self.method_on(&self.board, 0).1)
    }

    /// If the vector kernel would be used, how many batches each of its waves has. A wave's batches
    /// can run on different threads, and the waves come one after another.
    pub fn batches_per_wave(&self) -> Result<Option<Vec<usize>>, SolveError> {
        let Method::Sweep(Kernel::Wavefront { low_heaps }) = self.admit(|_| 0)? else {
            return Ok(None);
        };
        Ok(Some(sweep::batches_per_wave(&self.problem(&self.board), low_heaps)))
    }

    /// Streams the board to `visit` on all threads, in no fixed order, without keeping it.
    ///
    /// Each call is lent an accumulator that no other thread holds, and all are returned at the end
    /// for the caller to merge. After a `Break` the search ends soon, with what it has.
    pub fn fold<A: Send>(
        &self,
        new_accumulator: impl Fn() -> A + Sync,
        visit: impl Fn(&mut A, &Run<'_>) -> ControlFlow<()> + Sync,
    ) -> Result<Vec<A>, SolveError> {
        let method = self.admit(|_| 0)?;
        let idle = Mutex::new(Vec::new());
        let lock = || idle.lock().unwrap_or_else(PoisonError::into_inner);
        self.stream(method, &|pieces| {
            let reused = lock().pop();
            let mut accumulator = reused.unwrap_or_else(&new_accumulator);
            let flow =
                pieces.iter().try_for_each(|&piece| visit(&mut accumulator, &self.run(piece)));
            lock().push(accumulator);
            flow
        })?;
        Ok(std::mem::take(&mut lock()))
    }

    /// Streams the board to `visit` in rank order, on the calling thread, until it says `Break`.
    pub fn in_rank_order(
        &self,
        mut visit: impl FnMut(&Run<'_>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let mut deliver =
            |piece: Piece<'_>| piece.parts().try_for_each(|part| visit(&self.run(part)));
        // The wavefront finishes positions out of order, so stretches of the board are gathered
        // first. They double in length, which starts the output at once and at most doubles the work.
        let stretch = |board: &Board| {
            let largest_slab = board.positions() - board.offset(board.heaps() - 1, board.max());
            board.positions().min(REORDERED_POSITIONS.min(self.memory_limit).max(largest_slab))
        };
        // One admission covers the stretch too, so that a refusal names a board that really fits.
        let method = self.admit(|board| {
            if self.method_on(board, 0).0.keeps_rank_order() { 0 } else { stretch(board) / 8 }
        })?;
        if method.keeps_rank_order() {
            return self.stream_in_order(method, &mut deliver);
        }
        let longest = stretch(&self.board);
        let positions_below = |max: Heap| self.board.offset(self.board.heaps() - 1, max);
        let mut next_max = 0;
        while next_max <= self.board.max() {
            let start = positions_below(next_max);
            let most = start + longest.min(start.max(1 << 24));
            next_max += 1;
            while next_max <= self.board.max() && positions_below(next_max + 1) <= most {
                next_max += 1;
            }
            let ranks = start..positions_below(next_max);
            let part = self.clone().with_board(self.board.up_to(next_max - 1));
            let store =
                part.with_observer(&Cancelling(self.observer)).gather(method, ranks.clone())?;
            let len = index(ranks.end - start);
            if deliver(Piece { first_rank: start, len, values: store.values() }).is_break() {
                break;
            }
            self.observer.progress(ranks.end, self.board.positions());
        }
        Ok(())
    }

    /// The bytes that [`Search::table`] needs, or the error that would refuse it. Solves nothing.
    pub fn table_memory_needed(&self) -> Result<u64, SolveError> {
        self.admit(|board| self.table_bytes(board))?;
        Ok(self.method_on(&self.board, self.table_bytes(&self.board)).1)
    }

    fn table_bytes(&self, board: &Board) -> u64 {
        Store::bytes(self.measure, board.positions(), self.value_bound_on(board))
    }

    /// Solves the board and keeps it.
    pub fn table(&self) -> Result<Table, SolveError> {
        let method = self.admit(|board| self.table_bytes(board))?;
        let store = self.gather(method, 0..self.board.positions())?;
        Ok(Table {
            game: self.game.clone(),
            board: self.board.clone(),
            measure: self.measure,
            store,
        })
    }

    /// Keeps the values of `ranks`, which run from the first rank with some largest heap to the end.
    fn gather(&self, method: Method, ranks: Range<u64>) -> Result<Store, SolveError> {
        if self.measure == Measure::Outcome && (ranks.start > 0 || !method.keeps_rank_order()) {
            let bits = SharedBits::new(ranks);
            self.stream(method, &|pieces| {
                pieces.iter().for_each(|piece| bits.write(piece));
                ControlFlow::Continue(())
            })?;
            return Ok(bits.into_store());
        }
        let mut store = Store::with_capacity(self.measure, index(ranks.end));
        self.stream_in_order(method, &mut |piece| {
            self.run(piece).for_each_value(|value| store.push(value));
            ControlFlow::Continue(())
        })?;
        Ok(store)
    }

    fn stream(&self, method: Method, sink: Sink<'_>) -> Result<(), SolveError> {
        let Method::Sweep(Kernel::Wavefront { low_heaps }) = method else {
            return self.stream_in_order(method, &mut |piece| {
                let parts: Vec<Piece<'_>> = piece.parts().collect();
                parts.par_chunks(1).try_for_each(sink)
            });
        };
        let mut wavefront = sweep::Wavefront::new(&self.problem(&self.board), low_heaps)?;
        let (done, stopped) = (AtomicU64::new(0), AtomicBool::new(false));
        let counting_sink = |pieces: &[Piece<'_>]| {
            done.fetch_add(pieces.iter().map(|piece| piece.len as u64).sum(), Relaxed);
            let flow = sink(pieces);
            stopped.fetch_or(flow.is_break(), Relaxed);
            flow
        };
        while !stopped.load(Relaxed) && wavefront.advance(&counting_sink)? {
            self.report(done.load(Relaxed))?;
        }
        Ok(())
    }

    /// Runs a method that [`Method::keeps_rank_order`].
    fn stream_in_order(
        &self,
        method: Method,
        deliver: &mut dyn FnMut(Piece<'_>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        if let Method::Memo = method {
            return self.stream_memo(deliver);
        }
        let mut scalar = sweep::Scalar::new(self.problem(&self.board));
        while let Some(piece) = scalar.advance() {
            if deliver(piece).is_break() {
                break;
            }
            self.report(piece.first_rank + piece.len as u64)?;
        }
        Ok(())
    }

    fn stream_memo(
        &self,
        deliver: &mut dyn FnMut(Piece<'_>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        const PIECE: usize = 1 << 10;
        let mut memo = Memo::new(&self.game, self.game.play(), self.measure, self.board.ceiling())?
            .with_memory_limit(self.memory_limit)
            .with_observer(self.observer);
        let mut positions = self.board.iter();
        for first_rank in (0..self.board.positions()).step_by(PIECE) {
            let (mut store, mut len) = (Store::with_capacity(self.measure, PIECE), 0);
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

    fn report(&self, done: u64) -> Result<(), SolveError> {
        self.observer.progress(done, self.board.positions());
        if self.observer.cancelled() { Err(SolveError::Cancelled) } else { Ok(()) }
    }

    fn run<'r>(&'r self, piece: Piece<'r>) -> Run<'r> {
        Run { board: &self.board, measure: self.measure, play: self.game.play(), piece }
    }

    fn problem(&self, board: &Board) -> Problem {
        Problem::new(&self.game, board, self.measure, Isa::detect())
    }

    pub(crate) fn value_bound_on(&self, board: &Board) -> u64 {
        self.problem(board).value_bound()
    }

    /// The best method for `board` when `kept` bytes are spoken for, and all the bytes needed.
    fn method_on(&self, board: &Board, kept: u64) -> (Method, u64) {
        let problem = self.problem(board);
        let kernel = match self.engine {
            Engine::Memo => {
                // Beside the map, the options of one position: at most one for each position.
                let bytes = board.positions() * (BYTES_PER_POSITION + 16);
                return (Method::Memo, bytes.saturating_add(kept));
            }
            Engine::ScalarSweep => Kernel::Scalar,
            Engine::Sweep => Kernel::choose(&problem, self.memory_limit.saturating_sub(kept)),
        };
        (Method::Sweep(kernel), kernel.memory(&problem).saturating_add(kept))
    }

    /// Picks a method, or refuses. `kept` says what the caller will hold besides, on a given board.
    pub(crate) fn admit(&self, kept: impl Fn(&Board) -> u64) -> Result<Method, SolveError> {
        let bound = self.value_bound_on(&self.board);
        if bound > sweep::MAX_VALUE {
            return Err(SolveError::ValueOverflow { bound, limit: sweep::MAX_VALUE });
        }
        let (method, needed) = self.method_on(&self.board, kept(&self.board));
        if needed <= self.memory_limit {
            return Ok(method);
        }
        let (mut fitting, mut too_large) = (0, self.board.max());
        while fitting < too_large {
            let middle = fitting + (too_large - fitting) / 2;
            let board = self.board.up_to(middle);
            if self.method_on(&board, kept(&board)).1 <= self.memory_limit {
                fitting = middle + 1;
            } else {
                too_large = middle;
            }
        }
        let largest_max = fitting.checked_sub(1);
        Err(SolveError::Memory { needed, limit: self.memory_limit, largest_max })
    }
}

impl Method {
    fn keeps_rank_order(self) -> bool {
        !matches!(self, Self::Sweep(Kernel::Wavefront { .. }))
    }
}

/// Passes on cancellation but not progress, for a search that is a step of a larger one.
struct Cancelling<'a>(&'a dyn Observer);

impl Observer for Cancelling<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Search({}; {}; {:?}; {:?})", self.game, self.measure, self.board, self.engine)
    }
}
