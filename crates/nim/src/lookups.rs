//! The values behind `loss`, `grundy` and `remoteness` in formulas.
//!
//! Which positions a formula will ask for cannot be told beforehand. So there is a table for each
//! measure and number of heaps, and a position outside it is answered by solving a larger one.

use std::{
    collections::HashMap,
    sync::{
        PoisonError, RwLock,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
    thread,
};

use moore_formula::{Lookup, Unsolved};
use moore_rules::{Board, Game, Heap, Limits, Measure, Observer, Position, Ruleset};
use moore_solve::{Engine, Search, Table};

use crate::{
    error::{Error, Result},
    machine::Machine,
};

/// A full board is solved if it has at most this many times the positions of the job's own, or is
/// small anyway. It seldom has to grow again.
const FULL_BOARD_FACTOR: u64 = 8;
const SMALL_BOARD: u64 = 1 << 20;

/// The tables of one game.
#[derive(Debug)]
pub(crate) struct Lookups {
    game: Game,
    engine: Engine,
    /// The board of the job.
    board: Board,
    /// The bytes for all tables, and for the search of one.
    room: u64,
    /// By measure and number of heaps.
    tables: RwLock<HashMap<(Measure, usize), Solved>>,
    /// Set when a table gives way to one that lacks some of its positions.
    pub has_forgotten: AtomicBool,
}

#[derive(Debug)]
struct Solved {
    table: Table,
    bytes: u64,
    /// The least ceiling of the positions that made it grow.
    asked: Vec<Heap>,
}

impl Lookups {
    pub(crate) fn new(search: &Search<'_>, room: u64) -> Self {
        Self {
            game: search.game().clone(),
            engine: search.engine(),
            board: search.board().clone(),
            room,
            tables: RwLock::default(),
            has_forgotten: AtomicBool::new(false),
        }
    }

    fn grow_to_hold(&self, measure: Measure, heaps: &[Heap], limits: &Limits<'_>) -> Result<u64> {
        let key = (measure, heaps.len());
        let mut tables = self.tables.write().unwrap_or_else(PoisonError::into_inner);
        // Another thread may have been first.
        if let Some(value) = tables.get(&key).and_then(|solved| solved.table.value(heaps)) {
            return Ok(value);
        }
        let earlier = tables.get(&key).map(|solved| solved.table.board().ceiling().clone());
        let mut asked = tables.remove(&key).map_or(heaps.to_vec(), |solved| solved.asked);
        asked.iter_mut().zip(heaps).for_each(|(most, &heap)| *most = heap.max(*most));
        let stopper = Stopper(limits);
        let limits = Limits::default().with_memory(self.room).with_observer(&stopper);
        let limits = limits.holding(tables.values().map(|solved| solved.bytes).sum())?;
        let search = self.search(measure, &asked, limits)?;
        let table = on_other_threads(|| Ok(search.table()?))?;
        let value = table.value(heaps).ok_or_else(|| Error::internal("a table lacks its root"))?;
        if earlier.is_some_and(|ceiling| table.value(ceiling.heaps()).is_none()) {
            self.has_forgotten.store(true, Relaxed);
        }
        let bytes = search.table_bytes() + Board::bytes_below(table.board().ceiling());
        tables.insert(key, Solved { table, bytes, asked });
        Ok(value)
    }

    /// A search that holds `asked`, with some to spare if that fits.
    fn search<'a>(
        &self,
        measure: Measure,
        asked: &[Heap],
        limits: Limits<'a>,
    ) -> Result<Search<'a>> {
        let below = |ceiling: &[Heap]| -> Result<Search<'a>> {
            let ceiling = self.game.order().position(ceiling);
            limits.holding(Board::bytes_below(&ceiling))?;
            let search = Search::new(self.game.clone(), self.game.board_below(&ceiling)?);
            let search = search.with_measure(measure).with_engine(self.engine).with_limits(limits);
            search.table_memory_needed()?;
            Ok(search)
        };
        // Each growth multiplies the positions by about e, so all of them cost little more than the last.
        let widened = |&heap: &Heap| heap.saturating_add(heap / asked.len() as Heap + 1);
        let wider: Vec<Heap> = asked.iter().map(widened).collect();
        let full = vec![wider.iter().copied().fold(self.board.max(), Heap::max); asked.len()];
        let most = SMALL_BOARD.max(FULL_BOARD_FACTOR * self.board.positions());
        let roomy = below(&full).ok().filter(|search| search.board().positions() <= most);
        roomy.or_else(|| below(&wider).ok()).map_or_else(|| below(asked), Ok)
    }
}

impl Lookup for Lookups {
    fn value(
        &self,
        measure: Measure,
        position: &Position,
        limits: &Limits<'_>,
    ) -> Result<u64, Unsolved> {
        let own = position.heaps().len();
        if self.game.is_labelled() && own != self.board.heaps() {
            let heaps = self.board.heaps();
            return Err(Unsolved::Refused(format!(
                "this game has {heaps} labelled heaps, and the list has {own}"
            )));
        }
        // Empty heaps change no value, so one table serves all positions of up to `n` heaps.
        let heaps =
            position.padded_to(if self.game.is_by_counts() { self.board.heaps() } else { own });
        let tables = self.tables.read().unwrap_or_else(PoisonError::into_inner);
        let solved = tables.get(&(measure, heaps.len()));
        if let Some(value) = solved.and_then(|solved| solved.table.value(&heaps)) {
            return Ok(value);
        }
        drop(tables);
        self.grow_to_hold(measure, &heaps, limits).map_err(|error| match limits.check() {
            Err(stop) => Unsolved::Stopped(stop),
            Ok(()) => Unsolved::Refused(format!(
                "cannot solve {position} in the half of the memory that is kept for such values: {error}"
            )),
        })
    }

    fn fill_known(&self, measure: Measure, lists: &[Heap], values: &mut [Option<u64>]) {
        let own = lists.len() / values.len();
        let mut padded = vec![0; own.max(self.board.heaps())];
        let tables = self.tables.read().unwrap_or_else(PoisonError::into_inner);
        let Some(Solved { table, .. }) = tables.get(&(measure, padded.len())) else { return };
        let empty = padded.len() - own;
        for (value, heaps) in values.iter_mut().zip(lists.chunks_exact(own)) {
            *value = table.value(if empty == 0 {
                heaps
            } else {
                padded[empty..].copy_from_slice(heaps);
                &padded
            });
        }
    }
}

/// Passes on when to stop, and keeps a table's progress from being shown as the job's.
struct Stopper<'a>(&'a Limits<'a>);

impl Observer for Stopper<'_> {
    fn cancelled(&self) -> bool {
        self.0.cancelled()
    }
}

/// The threads of the caller's pool may all be waiting for the table. And a thread that waits for
/// another pool takes up its own pool's work meanwhile, which would ask for the lock that it holds.
fn on_other_threads<T: Send>(work: impl FnOnce() -> Result<T> + Send) -> Result<T> {
    let builder = rayon::ThreadPoolBuilder::new().num_threads(rayon::current_num_threads());
    let pool = builder.stack_size(Machine::STACK).build().map_err(std::io::Error::other)?;
    thread::scope(|scope| {
        let waiter = thread::Builder::new().spawn_scoped(scope, || pool.install(work))?;
        waiter.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic))
    })
}
