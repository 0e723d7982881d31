//! One request to solve a board, and the ways to receive the answer.

use std::{
    fmt,
    ops::ControlFlow,
    path::PathBuf,
    sync::{
        Mutex, PoisonError,
        atomic::{AtomicU32, Ordering::Relaxed},
    },
};

use moore_rules::{Board, Game, Heap, Limits, Measure, Observer};

use crate::{
    DEFAULT_MEMORY_LIMIT, Run, SavedTable, SolveError, Table, index,
    journal::Course,
    lock,
    memo::BYTES_PER_POSITION,
    run::Piece,
    sweep::{self, Isa, Kernel, Problem},
    table::Store,
};

/// The most outcomes that wait in memory to be handed out in rank order.
const REORDERED_POSITIONS: u64 = 1 << 31;

/// The caller's board, the one without its empty heaps, and the smaller one of a stretch.
const BOARD_COPIES: u64 = 3;

/// The bytes of small things that no estimate counts, and of the buffers of a checkpoint's file.
const BUFFERS: u64 = 32 << 10;
const CHECKPOINT_BUFFERS: u64 = 160 << 10;

/// How a board is searched.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Hash, Default)]
#[non_exhaustive]
pub enum Engine {
    /// One heap at a time, listing no moves, with the kernel that should be fastest.
    #[default]
    Sweep,
    /// The sweep, kept to its scalar kernel.
    ScalarSweep,
    /// The definition, by [`Memo`](crate::Memo). Only this engine exercises a move generator.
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
    pub(crate) limits: Limits<'a>,
    table: Option<SavedTable>,
    /// The folder and the label.
    pub(crate) checkpoint: Option<(PathBuf, String)>,
}

/// How admitted work will be done.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Method<'a> {
    Memo,
    Saved(&'a SavedTable),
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
            limits: Limits::default().with_memory(DEFAULT_MEMORY_LIMIT),
            table: None,
            checkpoint: None,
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
        Self { limits: self.limits.with_memory(bytes), ..self }
    }

    /// Sets the memory, the time and the observer at once. When the time is up, the search ends
    /// with [`SolveError::Cancelled`].
    #[must_use]
    pub fn with_limits(self, limits: Limits<'a>) -> Self {
        Self { limits, ..self }
    }

    /// Sets who is told of progress, in positions, and may cancel.
    #[must_use]
    pub fn with_observer(self, observer: &'a dyn Observer) -> Self {
        Self { limits: self.limits.with_observer(observer), ..self }
    }

    /// Reads the values from `table` in place of an engine. It must be of this game, and hold this
    /// board, which must be full. Outcomes can be read from a table of any measure.
    #[must_use]
    pub fn with_table(self, table: SavedTable) -> Self {
        Self { table: Some(table), ..self }
    }

    /// Makes tallies and [`Search::save`] keep checkpoints in `folder`, and go on from any that they
    /// find there. Cancelling writes one at once. Jobs that differ in any way keep different files;
    /// only a [`Selection`](crate::Selection) cannot be seen, so `label` must tell those apart.
    #[must_use]
    pub fn with_checkpoints(self, folder: impl Into<PathBuf>, label: &str) -> Self {
        Self { checkpoint: Some((folder.into(), label.to_owned())), ..self }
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
        self.limits.memory().min(isize::MAX as u64)
    }

    /// Whether [`Search::with_checkpoints`] has been called.
    pub fn keeps_checkpoints(&self) -> bool {
        self.checkpoint.is_some()
    }

    /// The limits.
    pub fn limits(&self) -> Limits<'a> {
        self.limits
    }

    /// The bytes that streaming the board needs, or the error that would refuse it. Solves nothing.
    pub fn memory_needed(&self) -> Result<u64, SolveError> {
        self.admit(|_| 0)?;
        Ok(self.method_on(&self.board, 0).1)
    }

    /// If the vector kernel would be used, how many batches each of its waves has. A wave's batches
    /// can run on different threads, and where they are too few, up to eight waves overlap.
    pub fn batches_per_wave(&self) -> Result<Option<Vec<usize>>, SolveError> {
        let Method::Sweep(Kernel::Wavefront(plan)) = self.admit(|_| 0)? else {
            return Ok(None);
        };
        Ok(Some(sweep::batches_per_wave(&self.problem(&self.board), plan)))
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
        let idle = Mutex::new(Vec::new());
        self.fold_into(&idle, self.admit(|_| 0)?, &mut Course::unsaved(), new_accumulator, visit)?;
        Ok(idle.into_inner().unwrap_or_else(PoisonError::into_inner))
    }

    /// Between two steps of the engine, all accumulators are in `idle`.
    pub(crate) fn fold_into<A: Send>(
        &self,
        idle: &Mutex<Vec<A>>,
        method: Method<'_>,
        course: &mut Course<'_>,
        new_accumulator: impl Fn() -> A + Sync,
        visit: impl Fn(&mut A, &Run<'_>) -> ControlFlow<()> + Sync,
    ) -> Result<(), SolveError> {
        self.stream(method, course, &|pieces| {
            let reused = lock(idle).pop();
            let mut accumulator = reused.unwrap_or_else(&new_accumulator);
            let flow =
                pieces.iter().try_for_each(|&piece| visit(&mut accumulator, &self.run(piece)));
            lock(idle).push(accumulator);
            flow
        })
    }

    /// Streams the board to `visit` in rank order, on the calling thread, until it says `Break`.
    pub fn in_rank_order(
        &self,
        mut visit: impl FnMut(&Run<'_>) -> ControlFlow<()>,
    ) -> Result<(), SolveError> {
        let stretch = REORDERED_POSITIONS.min(self.memory_limit());
        self.stream_in_order(
            self.admit_in_order(stretch, |_| 0)?,
            stretch,
            &mut Course::unsaved(),
            &mut |piece| piece.parts().try_for_each(|part| visit(&self.run(part))),
        )
    }

    /// The bytes that [`Search::table`] needs, or the error that would refuse it. Solves nothing.
    pub fn table_memory_needed(&self) -> Result<u64, SolveError> {
        self.admit(|board| self.table_bytes_on(board))?;
        Ok(self.method_on(&self.board, self.table_bytes()).1)
    }

    /// The most bytes that the [`Table`] itself takes.
    pub fn table_bytes(&self) -> u64 {
        self.table_bytes_on(&self.board)
    }

    fn table_bytes_on(&self, board: &Board) -> u64 {
        Store::bytes(self.measure, board.positions(), self.value_bound_on(board))
    }

    /// Solves the board and keeps it.
    pub fn table(&self) -> Result<Table, SolveError> {
        let method = self.admit(|board| self.table_bytes_on(board))?;
        let store = self.gather(method, 0..self.board.positions())?;
        Ok(Table {
            game: self.game.clone(),
            board: self.board.clone(),
            measure: self.measure,
            store,
        })
    }

    /// The values at `ranks`, which ascend. The board is streamed, and nothing else of it is kept.
    ///
    /// # Panics
    ///
    /// If the ranks do not ascend, or pass the end of the board.
    pub fn values_at(&self, ranks: &[u64]) -> Result<Vec<u32>, SolveError> {
        assert!(ranks.is_sorted() && ranks.last() < Some(&self.board.positions()), "bad ranks");
        let method = self.admit(|_| size_of::<u32>() as u64 * ranks.len() as u64)?;
        let values: Vec<AtomicU32> = ranks.iter().map(|_| AtomicU32::new(0)).collect();
        self.stream(method, &mut Course::unsaved(), &|pieces| {
            for piece in pieces {
                let first = ranks.partition_point(|&rank| rank < piece.first_rank);
                let places = ranks[first..].iter().map(|rank| rank - piece.first_rank);
                let inside = places.take_while(|&at| at < piece.len as u64);
                for (at, slot) in inside.zip(&values[first..]) {
                    let value = u32::try_from(piece.values.get(index(at)));
                    slot.store(value.expect("values are stored in 32 bits at most"), Relaxed);
                }
            }
            ControlFlow::Continue(())
        })?;
        Ok(values.into_iter().map(AtomicU32::into_inner).collect())
    }

    pub(crate) fn run<'r>(&'r self, piece: Piece<'r>) -> Run<'r> {
        Run { board: &self.board, measure: self.measure, play: self.game.play(), piece }
    }

    pub(crate) fn problem(&self, board: &Board) -> Problem {
        Problem::new(&self.game, board, self.measure, Isa::detect())
    }

    pub(crate) fn value_bound_on(&self, board: &Board) -> u64 {
        self.problem(board).value_bound()
    }

    /// The best method for `board` when `kept` bytes are spoken for, and all the bytes needed.
    pub(crate) fn method_on(&self, board: &Board, kept: u64) -> (Method<'_>, u64) {
        let kept = kept.saturating_add(self.overhead(board));
        if let Some(table) = &self.table {
            return (Method::Saved(table), kept.saturating_add(SavedTable::STREAMING_BYTES));
        }
        let problem = self.problem(board);
        let kernel = match self.engine {
            Engine::Memo => {
                // Beside the map, the options of one position: at most one for each position.
                let bytes = board.positions() * (BYTES_PER_POSITION + 16);
                return (Method::Memo, bytes.saturating_add(kept));
            }
            Engine::ScalarSweep => Kernel::Scalar,
            Engine::Sweep => Kernel::choose(&problem, self.memory_limit().saturating_sub(kept)),
        };
        (Method::Sweep(kernel), kernel.memory(&problem).saturating_add(kept))
    }

    /// What every method needs: the board, in the copies that are made of it, and buffers.
    fn overhead(&self, board: &Board) -> u64 {
        let buffers =
            if self.checkpoint.is_some() { BUFFERS + CHECKPOINT_BUFFERS } else { BUFFERS };
        BOARD_COPIES * Board::bytes_below(board.ceiling()) + buffers
    }

    /// Picks a method, or refuses. `kept` says what the caller will hold besides, on a given board.
    pub(crate) fn admit(&self, kept: impl Fn(&Board) -> u64) -> Result<Method<'_>, SolveError> {
        self.table.iter().try_for_each(|table| table.check_serves(self))?;
        let bound = self.value_bound_on(&self.board);
        if bound > sweep::MAX_VALUE {
            return Err(SolveError::ValueOverflow { bound, limit: sweep::MAX_VALUE });
        }
        let (method, needed) = self.method_on(&self.board, kept(&self.board));
        if needed <= self.memory_limit() {
            return Ok(method);
        }
        let (mut fitting, mut too_large) = (0, self.board.max());
        while fitting < too_large {
            let middle = fitting + (too_large - fitting) / 2;
            let board = self.board.up_to(middle);
            if self.method_on(&board, kept(&board)).1 <= self.memory_limit() {
                fitting = middle + 1;
            } else {
                too_large = middle;
            }
        }
        let largest_max = fitting.checked_sub(1);
        Err(self.too_large(needed, largest_max))
    }

    /// The refusal of work that needs `bytes`, in terms of the whole limit that the user set.
    pub(crate) fn too_large(&self, bytes: u64, largest_max: Option<Heap>) -> SolveError {
        let held = self.limits.held();
        SolveError::Memory {
            needed: bytes.saturating_add(held),
            limit: self.memory_limit() + held,
            largest_max,
        }
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Search({}; {}; {:?}; {:?})", self.game, self.measure, self.board, self.engine)
    }
}
