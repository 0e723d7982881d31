//! The public items of `moore-solve` 0.1.0.

use std::{
    error::Error,
    fmt::{Debug, Display},
    hash::Hash,
    io,
    ops::ControlFlow,
    panic::{RefUnwindSafe, UnwindSafe},
    path::{Path, PathBuf},
};

use bitvec::{order::Lsb0, slice::BitSlice};
use moore_rules::{
    Board, Cursor, Game, Heap, Measure, Observer, Outcome, Play, Position, RulesError, Ruleset,
};
use moore_solve::{
    DEFAULT_MEMORY_LIMIT, Engine, Memo, Run, SavedTable, Search, Selection, SolveError, Table,
    Tally,
};

use crate::is;

fn engine_type(value: Engine) {
    implements!(Engine: Debug + Clone + Copy + PartialEq + Eq + Hash + Default);
    implements!(Engine: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    match value {
        Engine::Sweep => {}
        Engine::ScalarSweep => {}
        Engine::Memo => {}
        _ => {}
    }
}

fn memo_type<'a, R: Ruleset>() {
    implements!(Memo<'a, Game>: Debug);
    implements!(Memo<'a, Game>: Send + Sync + Unpin);
    let _: fn(R, Play, Measure, &Position) -> Result<Memo<'a, R>, SolveError> = Memo::new;
    let _: fn(Memo<'a, R>, u64) -> Memo<'a, R> = Memo::with_memory_limit;
    let _: fn(Memo<'a, R>, &'a dyn Observer) -> Memo<'a, R> = Memo::with_observer;
    let _: fn(&mut Memo<'a, R>, &Position) -> Result<Outcome, SolveError> = Memo::outcome;
    let _: fn(&mut Memo<'a, R>, &Position) -> Result<u64, SolveError> = Memo::value;
}

fn memo_of_any_type<R>() {
    implements!(Memo<'_, R>: Debug);
}

fn run_type<'a>() {
    implements!(Run<'a>: Debug + Clone + Copy);
    implements!(Run<'a>: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Run<'a>) -> u64 = Run::first_rank;
    let _: fn(&Run<'a>) -> usize = Run::positions;
    let _: fn(&Run<'a>) -> Cursor<'a> = Run::cursor;
    let _: fn(&Run<'a>, usize) -> u64 = Run::value;
    let _: fn(&Run<'a>, usize, &mut [u64]) = Run::copy_values;
    let _: fn(&Run<'a>) -> Option<&'a BitSlice<u64, Lsb0>> = Run::loss_bits;
    let _: fn(&Run<'a>) -> u64 = Run::losses;
}

fn run_for_each<'a>(this: &Run<'a>, visit: impl FnMut(&[Heap], u64)) {
    Run::for_each(this, visit)
}

fn run_for_each_loss<'a>(this: &Run<'a>, visit: impl FnMut(&[Heap], u64)) {
    Run::for_each_loss(this, visit)
}

fn run_for_each_value<'a>(this: &Run<'a>, visit: impl FnMut(u64)) {
    Run::for_each_value(this, visit)
}

fn saved_table_type() {
    implements!(SavedTable: Debug + Clone);
    implements!(SavedTable: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&[u8]) -> bool = SavedTable::is_labelled;
    let _: fn(&Path) -> Result<SavedTable, SolveError> = SavedTable::open;
    let _: fn(&SavedTable) -> &Game = SavedTable::game;
    let _: fn(&SavedTable) -> &Board = SavedTable::board;
    let _: fn(&SavedTable) -> Measure = SavedTable::measure;
    let _: fn(&SavedTable) -> &str = SavedTable::made_by;
    let _: fn(&SavedTable, &[Heap]) -> Result<Option<u64>, SolveError> = SavedTable::value;
}

fn saved_table_first_error<'a>(
    this: &SavedTable,
    configure: impl FnOnce(Search<'a>) -> Search<'a>,
) -> Result<Option<Position>, SolveError> {
    SavedTable::first_error(this, configure)
}

fn search_type<'a>() {
    implements!(Search<'a>: Clone + Debug);
    implements!(Search<'a>: Send + Sync + Unpin);
    let _: fn(&Search<'a>) -> Result<u64, SolveError> = Search::saved_bytes;
    let _: fn(&Search<'a>, &mut dyn io::Write, &str) -> Result<Tally, SolveError> = Search::save;
    let _: fn(Game, Board) -> Search<'a> = Search::new;
    let _: fn(Search<'a>, Measure) -> Search<'a> = Search::with_measure;
    let _: fn(Search<'a>, Engine) -> Search<'a> = Search::with_engine;
    let _: fn(Search<'a>, u64) -> Search<'a> = Search::with_memory_limit;
    let _: fn(Search<'a>, &'a dyn Observer) -> Search<'a> = Search::with_observer;
    let _: fn(Search<'a>, SavedTable) -> Search<'a> = Search::with_table;
    let _: fn(Search<'a>, Board) -> Search<'a> = Search::with_board;
    let _: fn(Search<'a>, Game) -> Search<'a> = Search::with_game;
    let _: fn(&Search<'a>) -> Engine = Search::engine;
    let _: for<'s> fn(&'s Search<'a>) -> &'s Game = Search::game;
    let _: for<'s> fn(&'s Search<'a>) -> &'s Board = Search::board;
    let _: fn(&Search<'a>) -> Measure = Search::measure;
    let _: fn(&Search<'a>) -> u64 = Search::memory_limit;
    let _: fn(&Search<'a>) -> Result<u64, SolveError> = Search::memory_needed;
    let _: fn(&Search<'a>) -> Result<Option<Vec<usize>>, SolveError> = Search::batches_per_wave;
    let _: fn(&Search<'a>) -> Result<u64, SolveError> = Search::table_memory_needed;
    let _: fn(&Search<'a>) -> Result<Table, SolveError> = Search::table;
    let _: fn(&Search<'a>) -> Result<Tally, SolveError> = Search::tally;
    let _: fn(&Search<'a>, &[Heap], bool, Option<Selection<'_>>) -> Result<Vec<Tally>, SolveError> =
        Search::tally_each;
    let _: fn(&Search<'a>, usize, bool) -> Result<(), SolveError> = Search::admit_tallies;
}

fn search_with_checkpoints<'a>(
    this: Search<'a>,
    folder: impl Into<PathBuf>,
    label: &str,
) -> Search<'a> {
    Search::with_checkpoints(this, folder, label)
}

fn search_fold<'a, A: Send>(
    this: &Search<'a>,
    new_accumulator: impl Fn() -> A + Sync,
    visit: impl Fn(&mut A, &Run<'_>) -> ControlFlow<()> + Sync,
) -> Result<Vec<A>, SolveError> {
    Search::fold(this, new_accumulator, visit)
}

fn search_in_rank_order<'a>(
    this: &Search<'a>,
    visit: impl FnMut(&Run<'_>) -> ControlFlow<()>,
) -> Result<(), SolveError> {
    Search::in_rank_order(this, visit)
}

fn selection<'a>(
    alias: *mut Selection<'a>,
) -> *mut &'a (dyn Fn(&Run<'_>, &mut [bool]) -> ControlFlow<()> + Sync) {
    alias
}

fn solve_error_type(value: SolveError) {
    implements!(SolveError: Debug + Error + Display + From<RulesError> + From<io::Error>);
    implements!(SolveError: Send + Sync + Unpin);
    match value {
        SolveError::Rules(field) => is::<RulesError>(&field),
        SolveError::Memory { needed, limit, largest_max, .. } => {
            is::<u64>(&needed);
            is::<u64>(&limit);
            is::<Option<Heap>>(&largest_max);
        }
        SolveError::Allocation(field) => is::<u64>(&field),
        SolveError::KeyOverflow(field) => is::<Position>(&field),
        SolveError::ValueOverflow { bound, limit, .. } => {
            is::<u64>(&bound);
            is::<u64>(&limit);
        }
        SolveError::TooManyTuples => {}
        SolveError::NotBelowRoot(field) => is::<Position>(&field),
        SolveError::BrokenRuleset { position, option, .. } => {
            is::<Position>(&position);
            is::<Position>(&option);
        }
        SolveError::Io(field) => is::<io::Error>(&field),
        SolveError::Damaged(field) => is::<String>(&field),
        SolveError::NewerVersion { found, known, .. } => {
            is::<u32>(&found);
            is::<u32>(&known);
        }
        SolveError::Unsuitable(field) => is::<String>(&field),
        SolveError::Cancelled => {}
        _ => {}
    }
    let _: fn(&SolveError) -> bool = SolveError::is_limit;
}

fn table_type() {
    implements!(Table: Clone + Debug);
    implements!(Table: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    let _: fn(&Table) -> &Game = Table::game;
    let _: fn(&Table) -> &Board = Table::board;
    let _: fn(&Table) -> Measure = Table::measure;
    let _: fn(&Table, &[Heap]) -> Option<u64> = Table::value;
    let _: fn(&Table, &[Heap]) -> Option<Outcome> = Table::outcome;
    let _: fn(&Table) -> Option<&BitSlice<u64, Lsb0>> = Table::loss_bits;
}

fn tally_type(value: Tally) {
    implements!(Tally: Debug + Clone + Default + PartialEq + Eq);
    implements!(Tally: Send + Sync + Unpin + UnwindSafe + RefUnwindSafe);
    is::<u64>(&value.positions);
    is::<u64>(&value.losses);
    is::<Option<u128>>(&value.losing_tuples);
    is::<Vec<u64>>(&value.histogram);
    let _: fn(&Tally) -> Option<u64> = Tally::value_max;
    let _: fn(&Tally) -> u128 = Tally::value_sum;
}

fn free_items() {
    const _: u64 = DEFAULT_MEMORY_LIMIT;
}
