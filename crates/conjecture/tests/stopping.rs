//! Cancellation is an error wherever it comes, a lack of time is told from it, and progress shows.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    time::Duration,
};

use moore_conjecture::{ConjectureError, Function, Survey, Verdict, exact_rule, judge, portrait};
use moore_formula::Formula;
use moore_proof::{Claim, Reason};
use moore_rules::{Board, Game, Limits, Measure, Observer, Stop};
use moore_solve::Search;

/// Cancels from one of its questions on, and records the progress that it is told.
#[derive(Default)]
struct Watcher {
    patience: u64,
    questions: AtomicU64,
    reports: Mutex<Vec<u64>>,
}

impl Observer for Watcher {
    fn progress(&self, done: u64, total: u64) {
        assert!(done <= total);
        self.reports.lock().unwrap().push(done);
    }

    fn cancelled(&self) -> bool {
        self.questions.fetch_add(1, Relaxed) >= self.patience
    }
}

type Job<'a> = &'a dyn Fn(&Limits<'_>) -> Result<(), ConjectureError>;

/// Cancels `job` ever later, until it ends before it is cancelled.
fn assert_cancellable(name: &str, job: Job<'_>) {
    let mut patience = 0;
    loop {
        let watcher = Watcher { patience, ..Watcher::default() };
        let result = job(&Limits::default().with_observer(&watcher));
        if watcher.questions.into_inner() <= patience {
            result.unwrap();
            assert!(patience > 0 && !watcher.reports.into_inner().unwrap().is_empty(), "{name}");
            return;
        }
        let stop = result.err().and_then(|error| error.stop());
        assert_eq!(stop, Some(Stop::Cancelled), "{name}, at question {patience}");
        patience += 1 + patience / 2;
    }
}

fn game() -> Game {
    Game::new(2, Some(1)).unwrap()
}

fn claim(rule: &str) -> Claim {
    Claim::new(game(), 3, Measure::Outcome, &Formula::parse(rule).unwrap()).unwrap()
}

fn survey<'a>(limits: &Limits<'a>) -> Survey<'a> {
    Survey::new(Search::new(game(), Board::new(3, 20).unwrap()).with_limits(*limits))
}

fn interpreted() -> Function<'static> {
    let formula = Formula::parse("sum(i for i in range(x[2])) % 2 == 0").unwrap();
    formula.compile(&game(), 3, None).unwrap().into()
}

fn for_each_survey(mut test: impl FnMut(&str, Job<'_>)) {
    let slow = interpreted();
    test("check", &|limits| survey(limits).check(&slow, 1).map(drop));
    test("separate", &|limits| survey(limits).separate(&slow).map(drop));
    test("tally", &|limits| survey(limits).only_where(&slow).tally_each(&[20], false).map(drop));
    test("list", &|limits| {
        survey(limits).only_where(&slow).in_rank_order(|_, _| ControlFlow::Continue(()))
    });
}

const TRUE_RULE: &str = "x[0] % 2 == x[1] % 2 == x[2] % 2";

#[test]
fn cancellation_is_never_swallowed() {
    for rule in [TRUE_RULE.to_owned(), format!("{TRUE_RULE} and x[0] != 30")] {
        assert_cancellable(&rule, &|limits| judge(&claim(&rule), limits).map(drop));
    }
    assert_cancellable("smt", &|limits| Ok(claim(TRUE_RULE).smt(limits).map(drop)?));
    let theorem = claim(TRUE_RULE).prove(&Limits::default()).unwrap();
    assert_cancellable("portrait", &|limits| portrait(&theorem, limits).map(drop));
    assert_cancellable("exact rule", &|limits| exact_rule(&theorem, limits).map(drop));
    for_each_survey(assert_cancellable);
}

#[test]
fn a_lack_of_time_or_of_memory_says_which() {
    let no_time = Limits::default().with_time(Duration::ZERO);
    let no_memory = Limits::default().with_memory(1000);
    assert_stops(&no_time, |stop| stop == Stop::Time);
    assert_stops(&no_memory, |stop| matches!(stop, Stop::Memory { .. }));
}

#[track_caller]
fn assert_stops(limits: &Limits<'_>, is_expected: fn(Stop) -> bool) {
    let verdict = judge(&claim(TRUE_RULE), limits).unwrap();
    let Verdict::Undecided { reasons, .. } = &verdict else { panic!("{verdict:?}") };
    assert!(
        matches!(reasons.as_slice(), &[Reason::Stopped(stop)] if is_expected(stop)),
        "{reasons:?}"
    );

    let theorem = claim(TRUE_RULE).prove(&Limits::default()).unwrap();
    assert!(portrait(&theorem, limits).unwrap_err().stop().is_some_and(is_expected));
    assert!(exact_rule(&theorem, limits).unwrap_err().stop().is_some_and(is_expected));
    for_each_survey(|name, job| {
        assert!(job(limits).unwrap_err().stop().is_some_and(is_expected), "{name}");
    });
}

#[test]
fn a_slow_formula_reports_progress_between_the_steps_of_the_engine() {
    for_each_survey(|name, job| {
        let watcher = Watcher { patience: u64::MAX, ..Watcher::default() };
        job(&Limits::default().with_observer(&watcher)).unwrap();
        let mut reports = watcher.reports.into_inner().unwrap();
        reports.push(0);
        reports.sort_unstable();
        assert_eq!(reports.last(), Some(&1771), "{name}");
        assert!(reports.windows(2).all(|pair| pair[1] - pair[0] <= 128), "{name}: {reports:?}");
    });
}
