//! The estimates of memory, against a counting allocator and against the resident peak.

use std::{io, ops::ControlFlow::Continue, sync::Mutex};

use moore_rules::{Board, Game, Measure, Position};
use moore_solve::{Engine, Search, SolveError};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// The allocator counts for the whole process, so tests take turns.
static TURN: Mutex<()> = Mutex::new(());

/// The most bytes that `work` held at once.
fn peak_of(work: impl FnOnce()) -> u64 {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    work();
    ALLOCATOR.peak_usage().saturating_sub(before) as u64
}

fn on_threads(threads: usize, work: impl FnOnce() + Send) {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
    pool.broadcast(|_| {});
    pool.install(work);
}

type Job = fn(&Search<'_>) -> Result<(), SolveError>;

const JOBS: [(&str, Job); 5] = [
    ("tally", |search| search.tally().map(drop)),
    ("table", |search| search.table().map(drop)),
    ("in order", |search| search.in_rank_order(|_| Continue(()))),
    ("save", |search| search.save(&mut io::sink(), "").map(drop)),
    ("checkpoint", |search| {
        let folder = tempfile::tempdir()?;
        search.clone().with_checkpoints(folder.path(), "").tally().map(drop)
    }),
];

/// Raises the limit from nothing to what each refusal asks for, and measures the run that is accepted.
fn assert_keeps_its_limit(search: &Search<'_>, name: &str, job: Job) {
    let mut limit = 0;
    loop {
        let mut result = Ok(());
        let peak = peak_of(|| result = job(&search.clone().with_memory_limit(limit)));
        match result {
            Ok(()) => return assert!(peak <= limit, "{name}, {search:?}: {peak} > {limit}"),
            Err(SolveError::Memory { needed, .. }) if needed > limit => limit = needed,
            Err(SolveError::Unsuitable(_)) => return,
            Err(error) => panic!("{name}, {search:?}: {error}"),
        }
    }
}

#[test]
fn a_search_stays_within_the_least_limit_that_it_accepts() {
    let _turn = TURN.lock();
    let ceilings: [&[u64]; 9] = [
        &[100_000],
        &[700, 700],
        &[150; 3],
        &[60; 4],
        &[30; 5],
        &[12; 8],
        &[4; 18],
        &[1, 2, 3, 30_000],
        &[0, 2, 600, 601],
    ];
    let games = [Game::new(2, Some(2)), Game::new(4, Some(7)), Game::touching([2], None)];
    for threads in [1, 3] {
        for (ceiling, game) in ceilings.iter().flat_map(|c| games.iter().map(move |g| (c, g))) {
            let game = game.clone().unwrap();
            let board = Board::below(&Position::sorting(*ceiling)).unwrap();
            for measure in [Measure::Outcome, Measure::Grundy, Measure::Remoteness] {
                // Without a cap, sets of Grundy values are as long as the heaps, and slow.
                if measure == Measure::Grundy && game.cap().is_none() && board.max() > 200 {
                    continue;
                }
                let search = Search::new(game.clone(), board.clone()).with_measure(measure);
                on_threads(threads, || {
                    JOBS.iter().for_each(|&(name, job)| assert_keeps_its_limit(&search, name, job));
                });
            }
        }
    }
    let others = [
        (Game::new(2, None).unwrap().with_take([1, 3, 4]), Board::new(5, 24)),
        (Game::touching_or_all([1], Some(2)), Board::new(5, 24)),
        (Game::new(2, Some(20)), Board::new(4, 36)),
    ];
    for (game, board) in others {
        let search = Search::new(game.unwrap(), board.unwrap());
        for measure in [Measure::Outcome, Measure::Grundy] {
            let (name, job) = JOBS[0];
            on_threads(2, || {
                assert_keeps_its_limit(&search.clone().with_measure(measure), name, job)
            });
        }
    }
    let small = Search::new(Game::new(2, Some(2)).unwrap(), Board::new(4, 25).unwrap());
    for (name, job) in JOBS {
        on_threads(1, || {
            assert_keeps_its_limit(&small.clone().with_engine(Engine::Memo), name, job)
        });
    }
}

/// The heaps, the largest heap, `k` and the cap of the benchmark's boards for outcomes.
const BENCHMARK: [(usize, u64, u64, Option<u64>); 8] = [
    (5, 255, 2, Some(2)),
    (6, 100, 3, Some(3)),
    (8, 40, 4, Some(2)),
    (12, 16, 6, Some(2)),
    (24, 6, 3, Some(1)),
    (5, 60, 2, Some(30)),
    (5, 60, 2, None),
    (5, 100, 2, Some(2)),
];

/// Memory that is reserved and never written would flatter the estimate, so it is also held
/// against the resident peak. That needs a fresh process, which runs this test again for one board.
#[cfg(target_os = "linux")]
#[test]
fn the_estimate_for_outcomes_is_at_most_twice_the_peak() {
    const CASE: &str = "MOORE_MEMORY_CASE";
    const RUNS: usize = 20;
    let resident_peak = || {
        let status = std::fs::read_to_string("/proc/self/status").unwrap();
        let line = status.lines().find(|line| line.starts_with("VmHWM")).unwrap();
        line.split_whitespace().nth(1).unwrap().parse::<u64>().unwrap() << 10
    };
    let Ok(case) = std::env::var(CASE) else {
        let _turn = TURN.lock();
        let mut faults = String::new();
        for case in 0..2 * BENCHMARK.len() {
            let mut child = std::process::Command::new(std::env::current_exe().unwrap());
            let output = child.arg("at_most_twice").env(CASE, case.to_string()).output().unwrap();
            let report = String::from_utf8(output.stdout).unwrap();
            if !report.contains("1 passed") {
                faults += &report;
            }
        }
        return assert!(faults.is_empty(), "{faults}");
    };
    let case: usize = case.parse().unwrap();
    let (heaps, max, k, cap) = BENCHMARK[case / 2];
    let search = Search::new(Game::new(k, cap).unwrap(), Board::new(heaps, max).unwrap());
    on_threads(1 + case % 2, || {
        let estimate = search.memory_needed().unwrap();
        let before = resident_peak();
        // A thread that is kept from its core allocates nothing, so the peak is that of several runs.
        let mut allocated = 0;
        let mut resident = 0;
        for _ in 0..RUNS {
            allocated = allocated.max(peak_of(|| drop(search.tally().unwrap())));
            resident = resident_peak() - before;
            if estimate <= 2 * allocated.min(resident) {
                break;
            }
        }
        assert!(
            allocated <= estimate && estimate <= 2 * allocated.min(resident),
            "case {case}: {estimate} estimated, {allocated} allocated, {resident} resident"
        );
    });
}
