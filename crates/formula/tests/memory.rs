//! Evaluation and compilation keep to their limit of memory. The count is of the whole process, so
//! this file has one test.

mod common;

use common::{HEAPS, compile, game, run_batch};
use moore_formula::{Formula, FormulaError};
use moore_rules::{Limits, Stop};
use peak_alloc::PeakAlloc;

#[global_allocator]
static ALLOCATOR: PeakAlloc = PeakAlloc;

/// Checks that `work` stays within `memory`, and says whether that was enough.
#[track_caller]
fn fits<T>(
    text: &str,
    memory: u64,
    work: impl FnOnce(Limits<'_>) -> Result<T, FormulaError>,
) -> bool {
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    let stop = work(Limits::default().with_memory(memory)).err().map(|error| error.stop());
    let peak = ALLOCATOR.peak_usage().saturating_sub(before) as u64;
    assert!(peak <= memory, "{text} took {peak} bytes of {memory}");
    assert!(matches!(stop, None | Some(Some(Stop::Memory { .. }))), "{text}");
    stop.is_none()
}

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

fn a_compiled_formula_knows_what_it_keeps() {
    let formula = Formula::parse("sum(x[1] ^ i for i in range(5000))").unwrap();
    let before = ALLOCATOR.current_usage();
    let compiled = formula.compile(&game(), 3, None).unwrap();
    let kept = (ALLOCATOR.current_usage() - before) as u64;
    assert!(compiled.bytes().abs_diff(kept) < 1000, "{} of {kept}", compiled.bytes());
}

#[test]
fn memory_is_accounted_for() {
    the_peak_of_memory_is_within_the_limit();
    a_small_formula_needs_only_kilobytes_however_long_it_runs();
    a_compiled_formula_knows_what_it_keeps();
}
