//! The ways to receive a solved board, to stop early, and to be refused.

use std::{
    ops::ControlFlow::{Break, Continue},
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use moore_rules::{Board, Game, Heap, Measure, Observer, Outcome};
use moore_solve::{Engine, Run, Search, SolveError, Table};

const ENGINES: [Engine; 3] = [Engine::Sweep, Engine::ScalarSweep, Engine::Memo];

/// The game with `k = 2` and `m = 2`.
fn search<'a>(heaps: usize, max: Heap) -> Search<'a> {
    Search::new(Game::new(2, Some(2)).unwrap(), Board::new(heaps, max).unwrap())
}

/// For each engine, a search that takes it many steps.
fn long_searches<'a>() -> impl Iterator<Item = Search<'a>> {
    ENGINES.into_iter().zip([100, 60, 20]).map(|(engine, max)| search(5, max).with_engine(engine))
}

type Solve = fn(&Search<'_>) -> Result<(), SolveError>;

const JOBS: [Solve; 4] = [
    |search| search.tally().map(drop),
    |search| search.table().map(drop),
    |search| search.fold(|| (), |(), _| Continue(())).map(drop),
    |search| search.in_rank_order(|_| Continue(())),
];

/// Asserts that `in_rank_order` and `fold` each deliver every rank once, with values that `agree`.
fn check_streams(search: &Search<'_>, agree: impl Fn(&Run<'_>) + Sync) {
    let ranks = |run: &Run<'_>| (run.first_rank(), run.first_rank() + run.positions() as u64);
    let mut ordered = Vec::new();
    let in_order = search.in_rank_order(|run| {
        agree(run);
        ordered.push(ranks(run));
        Continue(())
    });
    in_order.unwrap();
    let lists = search.fold(Vec::new, |list, run| {
        agree(run);
        list.push(ranks(run));
        Continue(())
    });
    let mut folded = lists.unwrap().concat();
    folded.sort_unstable();
    for runs in [ordered, folded] {
        let end = runs
            .iter()
            .try_fold(0, |next, &(start, end)| (start == next && start < end).then_some(end));
        assert_eq!(end, Some(search.board().positions()), "{search:?}");
    }
}

fn assert_same_values(run: &Run<'_>, table: &Table) {
    let mut losses = Vec::new();
    run.for_each(|heaps, value| {
        assert_eq!(table.value(heaps), Some(value), "{heaps:?} in {table:?}");
        if table.outcome(heaps) == Some(Outcome::Loss) {
            losses.push(heaps.to_vec());
        }
    });
    assert_eq!(run.losses(), losses.len() as u64);
    let mut listed = Vec::new();
    run.for_each_loss(|heaps, _| listed.push(heaps.to_vec()));
    assert_eq!(listed, losses);
}

#[test]
fn streams_and_tables_agree_on_every_engine() {
    for measure in [Measure::Outcome, Measure::Grundy, Measure::Remoteness] {
        let search = search(4, 24).with_measure(measure);
        let reference = search.clone().with_engine(Engine::Memo).table().unwrap();
        for engine in ENGINES {
            let search = search.clone().with_engine(engine);
            let table = search.table().unwrap();
            check_streams(&search, |run| {
                assert_same_values(run, &reference);
                assert_same_values(run, &table);
            });
        }
    }
}

#[test]
fn streams_and_tables_agree_over_several_stretches() {
    let search = search(5, 85);
    assert!(search.board().positions() > 40_000_000);
    let table = search.table().unwrap();
    let bits = table.loss_bits().unwrap();
    check_streams(&search, |run| {
        let start = usize::try_from(run.first_rank()).unwrap();
        assert!(run.loss_bits().unwrap() == bits[start..][..run.positions()], "at rank {start}");
    });
}

/// Remembers the furthest progress, and cancels once that reaches `cancel_at`.
struct Watcher {
    done: AtomicU64,
    cancel_at: u64,
}

impl Watcher {
    fn cancelling_at(cancel_at: u64) -> Self {
        Self { done: AtomicU64::new(0), cancel_at }
    }
}

impl Observer for Watcher {
    fn progress(&self, done: u64, total: u64) {
        assert!(done <= total);
        self.done.fetch_max(done, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.done.load(Relaxed) >= self.cancel_at
    }
}

#[test]
fn break_stops_early() {
    for search in long_searches() {
        let watcher = Watcher::cancelling_at(u64::MAX);
        let search = search.with_observer(&watcher);
        let mut calls = 0;
        let in_order = search.in_rank_order(|_| {
            calls += 1;
            Break(())
        });
        in_order.unwrap();
        assert_eq!(calls, 1, "{search:?}");
        let seen = search.fold(u64::default, |seen, run| {
            *seen += run.positions() as u64;
            Break(())
        });
        let half = search.board().positions() / 2;
        assert!((1..half).contains(&seen.unwrap().iter().sum()), "{search:?}");
        assert!(watcher.done.load(Relaxed) < half, "{search:?}");
    }
}

#[test]
fn an_observer_cancels() {
    for search in long_searches() {
        for solve in JOBS {
            let watcher = Watcher::cancelling_at(1);
            let result = solve(&search.clone().with_observer(&watcher));
            assert!(matches!(result, Err(SolveError::Cancelled)), "{search:?}: {result:?}");
            assert!(watcher.done.load(Relaxed) < search.board().positions(), "{search:?}");
        }
    }
}

#[test]
fn progress_reaches_the_total() {
    for (engine, max) in ENGINES.into_iter().zip([50, 20, 10]) {
        for solve in JOBS {
            let watcher = Watcher::cancelling_at(u64::MAX);
            let search = search(5, max).with_engine(engine).with_observer(&watcher);
            solve(&search).unwrap();
            assert_eq!(watcher.done.load(Relaxed), search.board().positions(), "{search:?}");
        }
    }
}

#[test]
fn a_refusal_names_a_board_that_fits() {
    const LIMIT: u64 = 2 << 20;
    for (engine, measure) in ENGINES.into_iter().flat_map(|engine| {
        [Measure::Outcome, Measure::Grundy, Measure::Remoteness].map(|measure| (engine, measure))
    }) {
        let up_to =
            |max| search(5, max).with_engine(engine).with_measure(measure).with_memory_limit(LIMIT);
        for solve in JOBS {
            let error = solve(&up_to(1000)).unwrap_err();
            assert!(error.is_limit());
            let SolveError::Memory { needed, limit: LIMIT, largest_max: Some(max), .. } = error
            else {
                panic!("{:?}: {error:?}", up_to(1000));
            };
            assert!(needed > LIMIT);
            let fitting = up_to(max);
            let next = up_to(max + 1);
            solve(&fitting).unwrap_or_else(|error| panic!("{fitting:?}: {error}"));
            assert!(matches!(solve(&next), Err(SolveError::Memory { .. })), "{next:?}");
        }
    }
}
