//! Saved tables and checkpoints.

use std::{
    fs,
    path::Path,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use moore_rules::{Board, Game, Measure, Observer, Play};
use moore_solve::{Engine, SavedTable, Search, SolveError};
use xxhash_rust::xxh3::xxh3_64_with_seed;

fn search(heaps: usize, max: u64, k: u64, cap: Option<u64>, measure: Measure) -> Search<'static> {
    Search::new(Game::new(k, cap).unwrap(), Board::new(heaps, max).unwrap()).with_measure(measure)
}

fn saved(search: &Search<'_>) -> Result<Vec<u8>, SolveError> {
    let mut bytes = Vec::new();
    search.save(&mut bytes, "a test").map(|_| bytes)
}

fn open(folder: &Path, bytes: &[u8]) -> Result<SavedTable, SolveError> {
    fs::write(folder.join("table"), bytes).unwrap();
    SavedTable::open(&folder.join("table"))
}

#[test]
fn a_saved_table_gives_back_every_value_at_every_width() {
    let folder = tempfile::tempdir().unwrap();
    let misere = Game::touching([1, 3], Some(2)).unwrap().with_play(Play::Misere);
    for search in [
        search(5, 0, 2, Some(2), Measure::Outcome),
        search(5, 40, 2, Some(2), Measure::Outcome),
        search(3, 80, 2, Some(3), Measure::Grundy),
        search(2, 300, 2, None, Measure::Grundy),
        search(1, 70_000, 1, Some(1), Measure::Remoteness),
        search(4, 30, 1, None, Measure::Remoteness).with_game(misere),
    ] {
        let table = open(folder.path(), &saved(&search).unwrap()).unwrap();
        let expected = search.table().unwrap();
        for position in search.board().iter().step_by(3) {
            assert_eq!(table.value(position.heaps()).unwrap(), expected.value(position.heaps()));
        }
        assert_eq!(
            table.first_error(|search| search.with_engine(Engine::ScalarSweep)).unwrap(),
            None
        );
        // A smaller board, and outcomes, are in the table too.
        let smaller =
            search.clone().with_board(search.board().up_to(search.board().max() * 9 / 10));
        for search in [smaller.clone(), smaller.with_measure(Measure::Outcome), search] {
            assert_eq!(
                search.clone().with_table(table.clone()).tally().unwrap(),
                search.tally().unwrap()
            );
        }
    }
}

#[test]
fn no_truncation_or_flipped_bit_gives_an_answer() {
    let folder = tempfile::tempdir().unwrap();
    let search = search(5, 9, 2, Some(1), Measure::Outcome);
    let bytes = saved(&search).unwrap();
    let read =
        |bytes: &[u8]| open(folder.path(), bytes).and_then(|table| table.value(&[0, 0, 1, 1, 1]));
    assert_eq!(read(&bytes).unwrap(), Some(0));
    for at in 0..bytes.len() {
        let mut flipped = bytes.clone();
        flipped[at] ^= 1 << (at % 8);
        for damaged in [&flipped[..], &bytes[..at]] {
            assert!(
                matches!(
                    read(damaged),
                    Err(SolveError::Damaged(_) | SolveError::NewerVersion { .. })
                ),
                "byte {at}"
            );
        }
    }
}

#[test]
fn a_wrong_value_under_a_right_checksum_breaks_the_recurrence() {
    let folder = tempfile::tempdir().unwrap();
    let search = search(5, 9, 2, Some(1), Measure::Outcome);
    // This follows docs/files.md, and so tests that too.
    let mut bytes = saved(&search).unwrap();
    let header_end = 16 + u32::from_le_bytes(bytes[12..16].try_into().unwrap()) as usize;
    let header: serde_json::Value = serde_json::from_slice(&bytes[16..header_end]).unwrap();
    let (body, checksum) = bytes[header_end + 8..].split_at_mut(2002usize.div_ceil(64) * 8);
    body[2001 / 8] ^= 1 << (2001 % 8);
    checksum.copy_from_slice(
        &xxh3_64_with_seed(body, header["seed"].as_u64().unwrap() << 32).to_le_bytes(),
    );
    let wrong = open(folder.path(), &bytes).unwrap().first_error(|search| search).unwrap();
    assert_eq!(wrong.unwrap().heaps(), [9; 5]);
}

/// The first slabs are so small that a report from within a step may name the end of one.
const SHORTER_THAN_A_STEP: u64 = 10_000;

/// Cancels once it has been told of progress this many times, and notes where a run resumes.
#[derive(Default)]
struct Impatient {
    steps_left: AtomicU64,
    resumed_at: AtomicU64,
    /// Saving also reports from within a step, so there only the end of a slab of this board counts.
    saved_board: Option<Board>,
}

impl Observer for Impatient {
    fn progress(&self, done: u64, total: u64) {
        let ends_a_slab = |board: &Board| {
            let mut ends = (1..=board.max()).map(|size| board.offset(board.heaps() - 1, size));
            total == board.positions()
                && done > self.resumed_at.load(Relaxed) + SHORTER_THAN_A_STEP
                && ends.any(|end| end == done)
        };
        let is_step = done < total && self.saved_board.as_ref().is_none_or(ends_a_slab);
        self.steps_left.fetch_sub(u64::from(is_step && !self.cancelled()), Relaxed);
    }

    fn resumed(&self, done: u64, _: u64) {
        assert!(self.resumed_at.swap(done, Relaxed) < done, "the last run made no progress");
    }

    fn cancelled(&self) -> bool {
        self.steps_left.load(Relaxed) == 0
    }
}

/// Runs `job` to its end, cancelling it every `steps` steps, on one thread and three in turn.
fn interrupted<T: Send>(
    search: &Search<'_>,
    steps: u64,
    saved_board: Option<&Board>,
    job: impl Fn(&Search<'_>) -> Result<T, SolveError> + Sync,
) -> T {
    let folder = tempfile::tempdir().unwrap();
    let observer = Impatient { saved_board: saved_board.cloned(), ..Impatient::default() };
    let search = search.clone().with_checkpoints(folder.path(), "").with_observer(&observer);
    for threads in [1, 3].into_iter().cycle() {
        observer.steps_left.store(steps, Relaxed);
        match rayon::ThreadPoolBuilder::new()
            .num_threads(threads)
            .build()
            .unwrap()
            .install(|| job(&search))
        {
            Err(SolveError::Cancelled) => {}
            result => {
                assert!(observer.resumed_at.load(Relaxed) > 0, "{search:?} was never resumed");
                return result.unwrap();
            }
        }
    }
    unreachable!()
}

#[test]
fn interrupted_jobs_go_on_and_end_as_whole_ones_do() {
    let by = |kernel: &str, search: Search<'static>| {
        let candidates = search.plan().unwrap().candidates;
        search.with_kernel(candidates.iter().find(|candidate| candidate.name == kernel).unwrap())
    };
    for (search, steps) in [
        (search(4, 70, 2, Some(3), Measure::Outcome), 29),
        (by("values", search(4, 55, 3, Some(2), Measure::Grundy)), 29),
        (by("values", search(4, 55, 3, Some(2), Measure::Remoteness)), 29),
        (by("lines", search(5, 140, 2, None, Measure::Outcome)), 2),
        (by("scalar", search(4, 55, 3, Some(2), Measure::Grundy)), 1),
        (by("scalar", search(3, 130, 2, Some(7), Measure::Grundy)), 1),
        (search(2, 900, 2, Some(9), Measure::Remoteness), 1),
        (by("scalar", search(4, 55, 2, None, Measure::Outcome)), 1),
        (search(1, 300_000, 1, Some(2), Measure::Outcome), 1),
    ] {
        let count =
            |search: &Search<'_>| search.tally_each(&[20, search.board().max()], true, None);
        assert_eq!(interrupted(&search, steps, None, count), count(&search).unwrap());
        if steps == 1 {
            assert!(
                interrupted(&search, steps, Some(search.board()), saved) == saved(&search).unwrap()
            );
        }
    }
    for cap in [Some(2), None] {
        let several_stretches = search(4, 170, 2, cap, Measure::Outcome);
        assert!(
            interrupted(&several_stretches, 1, Some(several_stretches.board()), saved)
                == saved(&several_stretches).unwrap()
        );
    }
}

#[test]
fn a_damaged_checkpoint_is_refused_and_another_job_ignores_it() {
    let folder = tempfile::tempdir().unwrap();
    let search = search(4, 70, 2, Some(2), Measure::Outcome);
    let search = search.with_checkpoints(folder.path(), "");
    let observer = Impatient { steps_left: 50.into(), ..Impatient::default() };
    assert!(matches!(search.clone().with_observer(&observer).tally(), Err(SolveError::Cancelled)));
    let mut files = fs::read_dir(folder.path()).unwrap().map(|file| file.unwrap().path());
    let path = files.find(|path| path.extension().unwrap() == "checkpoint").unwrap();
    let mut bytes = fs::read(&path).unwrap();
    let middle = bytes.len() / 2;
    bytes[middle] ^= 1;
    fs::write(&path, bytes).unwrap();
    assert!(matches!(search.tally(), Err(SolveError::Damaged(_))));
    let misere = Game::new(2, Some(3)).unwrap().with_play(Play::Misere);
    assert_eq!(search.with_game(misere).tally().unwrap().losses, 69_998);
}
