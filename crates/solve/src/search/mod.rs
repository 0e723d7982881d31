//! One request to solve a board: its settings here, and in the files beside this one its plan, the
//! driver of the engines, and the ways to receive the answer.

mod batches;
mod count;
pub mod migration;
mod planning;
mod receive;
mod resume;
mod save;
mod shared_count;
mod sharing;
mod stream;
mod stretches;
mod tallies;
mod verify;

use std::{fmt, num::NonZero, path::PathBuf, sync::Arc, time::Duration};

use moore_rules::{Board, Game, Heap, Limits, Measure, Observer};

pub use self::sharing::Sharing;
use crate::{
    DEFAULT_MEMORY_LIMIT, SolveError,
    format::Subject,
    plan::{Candidate, Engine},
    run::{Piece, Run},
    saved::SavedTable,
    store::value_bits,
    sweep::{KernelId, Problem},
    team::Team,
    tuples::Tuples,
};

/// The value of ascending heaps.
pub type GivenValues = dyn Fn(&[Heap]) -> u32 + Send + Sync;

/// A board of a game, ready to be solved. Each method that solves starts afresh, and first refuses
/// work that would not fit the memory limit.
#[derive(Clone)]
pub struct Search<'a> {
    game: Game,
    board: Board,
    measure: Measure,
    engine: Engine,
    kernel: Option<KernelId>,
    threads: Option<NonZero<usize>>,
    limits: Limits<'a>,
    table: Option<SavedTable>,
    given: Option<Arc<GivenValues>>,
    /// The folder and the label.
    pub(crate) checkpoint: Option<(PathBuf, String)>,
    /// The team and the label.
    team: Option<(Arc<Team>, String)>,
}

impl<'a> Search<'a> {
    /// A search for outcomes, by the sweep.
    pub fn new(game: Game, board: Board) -> Self {
        Self {
            game,
            board,
            measure: Measure::Outcome,
            engine: Engine::Sweep,
            kernel: None,
            limits: Limits::default().with_memory(DEFAULT_MEMORY_LIMIT),
            threads: None,
            table: None,
            given: None,
            checkpoint: None,
            team: None,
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

    /// Makes the sweep run this candidate of a [`Plan`](crate::Plan) wherever it applies, in place of
    /// the one that should be fastest. It is for timing kernels.
    #[must_use]
    pub fn with_kernel(self, candidate: &Candidate) -> Self {
        let id = KernelId { name: candidate.name.to_string(), low_heaps: candidate.low_heaps };
        Self { kernel: Some(id), ..self }
    }

    /// Sets the number of threads. The default, and 0, mean those of the `rayon` pool that is current
    /// when the search is planned. Given another number than that, the search starts its own pool.
    #[must_use]
    pub fn with_threads(self, threads: usize) -> Self {
        Self { threads: NonZero::new(threads), ..self }
    }

    /// Sets the memory limit, in bytes.
    #[must_use]
    pub fn with_memory_limit(self, bytes: u64) -> Self {
        Self { limits: self.limits.with_memory(bytes), ..self }
    }

    /// Sets the memory, the time and the observer at once. When the time is up, the search ends
    /// with [`SolveError::Time`].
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

    /// Takes the value of ascending heaps from `values`, in place of an engine. They are trusted to be
    /// those of the game in this measure.
    #[must_use]
    pub fn with_values(self, values: impl Fn(&[Heap]) -> u32 + Send + Sync + 'static) -> Self {
        Self { given: Some(Arc::new(values)), ..self }
    }

    /// What [`Search::with_values`] gave. It answers for one position without the rest of the board.
    pub fn given_values(&self) -> Option<&GivenValues> {
        self.given.as_deref()
    }

    /// Makes tallies and [`Search::save`] keep checkpoints in `folder`, and go on from any that they
    /// find there. Cancelling writes one at once. Jobs that differ in any way keep different files;
    /// only a [`Selection`](crate::Selection) cannot be seen, so `label` must tell those apart.
    #[must_use]
    pub fn with_checkpoints(self, folder: impl Into<PathBuf>, label: &str) -> Self {
        Self { checkpoint: Some((folder.into(), label.to_owned())), ..self }
    }

    /// Makes tallies share the board among the ranks of `team`, each of which gets the whole result. They
    /// refuse what no wavefront solves. `label` is as for [`Search::with_checkpoints`].
    #[must_use]
    pub fn with_team(self, team: Arc<Team>, label: &str) -> Self {
        Self { team: Some((team, label.to_owned())), ..self }
    }

    /// Whether [`Search::with_team`] has been called.
    pub fn has_team(&self) -> bool {
        self.team.is_some()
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

    /// The engine. Only [`Engine::Memo`] plays a game that is given [by a ruleset](Game::by_ruleset).
    pub fn engine(&self) -> Engine {
        if self.game.ruleset_name().is_some() { Engine::Memo } else { self.engine }
    }

    /// The number of threads that a plan made here would count on.
    pub fn threads(&self) -> usize {
        self.threads.map_or_else(rayon::current_num_threads, NonZero::get)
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

    #[inline]
    fn run<'r>(&'r self, piece: Piece<'r>) -> Run<'r> {
        Run { board: &self.board, measure: self.measure, play: self.game.play(), piece }
    }

    /// Why the search must end, once its limits say that it must.
    fn stopped(&self) -> SolveError {
        if self.limits.time_left() == Some(Duration::ZERO) {
            SolveError::Time
        } else {
            SolveError::Cancelled
        }
    }

    fn problem(&self, board: &Board) -> Problem {
        Problem::new(&self.game, board, self.measure, self.threads())
    }

    pub(crate) fn subject(&self) -> Subject {
        Subject::new(&self.game, &self.board, self.measure)
    }

    fn value_bound_on(&self, board: &Board) -> u64 {
        if self.game.is_by_counts() {
            return self.problem(board).value_bound();
        }
        let total = u64::try_from(board.ceiling().total()).unwrap_or(u64::MAX);
        match self.measure {
            Measure::Outcome => 1,
            Measure::Grundy => total.min(self.game.most_options(board.ceiling().heaps())) + 1,
            _ => total + 1,
        }
    }

    /// The sweep of `board`, if the game is given by patterns.
    fn tuples(&self, board: &Board) -> Option<Tuples> {
        let (patterns, bound) = (self.game.patterns()?, self.value_bound_on(board));
        Some(Tuples::new(patterns, self.game.play(), board, self.measure, bound))
    }

    fn value_bits_on(&self, board: &Board) -> u64 {
        value_bits(self.measure, self.value_bound_on(board))
    }
}

impl fmt::Debug for Search<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Search({}; {}; {:?}; {:?})", self.game, self.measure, self.board, self.engine)
    }
}
