//! Evaluation and compilation stop when they are cancelled, or their time or steps run out.

mod common;

use std::{
    sync::atomic::{AtomicU32, Ordering},
    time::Duration,
};

use common::{HEAPS, compile, game, run_batch};
use moore_formula::{ErrorKind, FormulaError};
use moore_rules::{Limits, Observer, Stop};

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
    assert_eq!(compile("1").number(&HEAPS, &limits).unwrap_err().stop(), Some(Stop::Time));
}

#[test]
fn the_guess_at_a_type_gives_up_on_a_long_evaluation() {
    let looping = |side: u32| {
        compile(&format!("sum(i ^ j for i in range({side} + x[0]) for j in range({side}))"))
    };
    let short = looping(10);
    let long = looping(500);
    for formula in [&short, &long] {
        assert!(formula.circuit().is_err());
        assert_eq!(formula.evaluate(&[0, 0, 0]).unwrap().as_truth(), None);
    }
    assert!(short.can_give_a_number());
    assert!(!long.can_give_a_number());
}
