//! A claim goes on to the next method when profiles would be slow.

use moore_conjecture::{Verdict, judge};
use moore_formula::Formula;
use moore_proof::{Claim, Limits};
use moore_rules::{Game, Measure};

/// The method that proves `rule` for heaps that all lose a counter at once.
fn method(heaps: usize, rule: &str) -> &'static str {
    let game = Game::touching([heaps as u64], Some(1)).unwrap();
    let claim = Claim::new(game, heaps, Measure::Outcome, &Formula::parse(rule).unwrap()).unwrap();
    match judge(&claim, &Limits::default()).unwrap() {
        Verdict::Proved(theorem) => theorem.argument().name(),
        other => panic!("{rule}: {other:?}"),
    }
}

#[test]
fn automata_go_before_many_cells_and_after_few() {
    assert_eq!(method(3, "x[0] % 2 == 0 and sum(x) // 3 >= min(x)"), "periodic");
    assert_eq!(method(3, "x[0] % 2 == 0 and sum(x) // 128 <= max(x)"), "automaton");
}

#[test]
fn the_gaps_are_read_where_a_move_has_too_many_offsets() {
    let game = Game::touching([5], Some(7)).unwrap();
    let rule = Formula::parse("x[0] % 8 == 0 and sum(x) // 32 <= max(x)").unwrap();
    let claim = Claim::new(game, 5, Measure::Outcome, &rule).unwrap();
    let verdict = judge(&claim, &Limits::default()).unwrap();
    assert_eq!(verdict.theorem().unwrap().argument().name(), "digits");
}

#[test]
fn many_cells_are_still_tried_where_there_is_no_automaton() {
    assert_eq!(method(1, "x[0] % 1000002 % 2 == 0"), "periodic");
}
