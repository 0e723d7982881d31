//! Evaluation and compilation keep to their limits of memory and time.

use std::{
    sync::atomic::{AtomicU32, Ordering},
    time::Duration,
};

use moore_formula::{Compiled, ErrorKind, Formula, FormulaError};
use moore_rules::{Board, Game, Heap, Limits, Observer, Stop};

const HEAPS: [Heap; 3] = [1, 2, 50];

fn game() -> Game {
    Game::new(2, Some(3)).unwrap()
}

fn compile(text: &str) -> Compiled {
    Formula::parse(text).unwrap().compile(&game(), 3, Some(50)).unwrap()
}

fn run_batch(compiled: &Compiled, limits: Limits<'_>, wanted: &[bool]) -> Result<(), FormulaError> {
    let board = Board::new(3, 50).unwrap();
    let start = board.cursor(board.positions() - wanted.len() as u64).unwrap();
    compiled.evaluator_within(limits).keys(&start, wanted, |_, _| {})
}

/// Cancels once it has been asked a few times, and so while the work is under way.
#[derive(Default)]
struct Impatient(AtomicU32);

impl Observer for Impatient {
    fn cancelled(&self) -> bool {
        self.0.fetch_add(1, Ordering::Relaxed) >= 3
    }
}

#[track_caller]
fn assert_cancelled<T>(work: impl FnOnce(Limits<'_>) -> Result<T, FormulaError>) {
    let error = work(Limits::default().with_observer(&Impatient::default())).err().unwrap();
    assert_eq!((error.kind(), error.stop()), (ErrorKind::Limit, Some(Stop::Cancelled)));
}

#[test]
fn every_phase_can_be_cancelled() {
    let long = compile("sum(i for i in range(x[2] * 5000))");
    assert_cancelled(|limits| long.evaluate_within(&HEAPS, &limits));
    let sort = compile("sorted(range(x[2] * 200))");
    assert_cancelled(|limits| sort.evaluate_within(&HEAPS, &limits));
    let short = compile("len(range(x[0]))");
    assert_cancelled(|limits| run_batch(&short, limits, &[true; 20_000]));
    let large = compile("x[0] > 1 and sum(x[1] ^ i for i in range(20000))");
    assert!(large.circuit().is_ok());
    assert_cancelled(|limits| run_batch(&large, limits, &[true; 100]));
    assert_cancelled(|limits| large.formula().compile_within(&game(), 3, None, &limits));
}

#[test]
fn time_that_is_up_stops_even_a_short_evaluation() {
    let limits = Limits::default().with_time(Duration::ZERO);
    assert_eq!(compile("1").number_within(&HEAPS, &limits).unwrap_err().stop(), Some(Stop::Time));
}

/// Checks that `work` stays within `memory`, and says whether that was enough.
#[track_caller]
fn fits<T>(
    text: &str,
    memory: u64,
    work: impl FnOnce(Limits<'_>) -> Result<T, FormulaError>,
) -> bool {
    let mut stop = None;
    let allocated = allocation_counter::measure(|| {
        stop = work(Limits::default().with_memory(memory)).err().map(|error| error.stop());
    });
    assert!(allocated.bytes_max <= memory, "{text} took {} bytes of {memory}", allocated.bytes_max);
    assert!(matches!(stop, None | Some(Some(Stop::Memory { .. }))), "{text}");
    stop.is_none()
}

#[test]
fn the_peak_of_memory_is_within_the_limit() {
    for text in [
        "range(x[2] * 400)",
        "sorted(-i for i in range(x[2] * 200))",
        "[[i] * 3 for i in range(x[2] * 100)][::-1]",
        "len([0] * 9000 + [1] * 9000)",
        "columns(range(x[2] * 200), 2)",
        "sum(x[1] ^ i for i in range(5000))",
        "[x[0] + i for i in range(3000) if x[1] > i % 7] and 1 or 0",
        "columns([x[1] * i for i in range(300)], 3)",
        "[x[0]] * 20000",
    ] {
        let compiled = compile(text);
        let outcomes: Vec<[bool; 3]> = (13..=26)
            .map(|bits| {
                let memory = 1 << bits;
                [
                    fits(text, memory, |limits| compiled.evaluate_within(&HEAPS, &limits)),
                    fits(text, memory, |limits| run_batch(&compiled, limits, &[true; 3])),
                    fits(text, memory, |limits| {
                        compiled.formula().compile_within(&game(), 3, Some(50), &limits)
                    }),
                ]
            })
            .collect();
        assert!(!outcomes[0][0], "{text}");
        assert_eq!(outcomes.last(), Some(&[true; 3]), "{text}");
    }
}

#[test]
fn a_small_formula_needs_only_kilobytes_however_long_it_runs() {
    let rule = compile("columns([h % (m+1) for h in x], k+1)");
    assert!(fits("the rule", 32 << 10, |limits| rule.formula().compile_within(
        &game(),
        3,
        Some(50),
        &limits
    )));
    assert!(fits("the rule", 8 << 10, |limits| run_batch(&rule, limits, &[true; 2000])));
    let long = compile("sum(sum(range(x[2])) for i in range(x[2]) for j in range(x[2]))");
    assert!(fits("the loop", 8 << 10, |limits| long.evaluate_within(&HEAPS, &limits)));
}

#[test]
fn a_compiled_formula_knows_what_it_keeps() {
    let formula = Formula::parse("sum(x[1] ^ i for i in range(5000))").unwrap();
    let mut compiled = None;
    let allocated =
        allocation_counter::measure(|| compiled = formula.compile(&game(), 3, None).ok());
    let kept = allocated.bytes_current.unsigned_abs();
    assert!((kept - 1000..kept + 1000).contains(&compiled.unwrap().bytes()));
}
