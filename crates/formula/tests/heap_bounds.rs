//! The region that is read from a condition, against the condition's own values.

use fastrand::Rng;
use moore_formula::{ErrorKind, Formula, FormulaError, HeapBounds};
use moore_rules::{Board, Game};

fn game() -> Game {
    Game::new(2, Some(3)).unwrap()
}

fn bounds(text: &str, heaps: usize) -> Result<HeapBounds, FormulaError> {
    Formula::parse(text).unwrap().region(&game(), heaps)
}

#[track_caller]
fn assert_reads(text: &str, heaps: usize, region: &str, is_exact: bool) {
    let found = bounds(text, heaps).unwrap();
    assert_eq!((&found.region.to_string()[..], found.is_exact), (region, is_exact), "{text}");
}

#[test]
fn the_usual_ways_to_write_a_bound_are_exact() {
    for (text, region) in [
        ("x[1] <= 9", "x[1] <= 9"),
        ("x[1] < 9", "x[1] <= 8"),
        ("9 >= x[1]", "x[1] <= 9"),
        ("9 > x[-2]", "x[3] <= 8"),
        ("x[2] == 0", "x[2] <= 0"),
        ("not x[2]", "x[2] <= 0"),
        ("not x[2] > 4", "x[2] <= 4"),
        ("g[0] <= 5", "x[0] <= 5"),
        ("x[n-2] <= 2*m + k", "x[3] <= 8"),
        ("x[len(x) - 1] <= 10**6", "x[4] <= 1000000"),
        ("min(x) <= 3 and max(x) < 8", "x[0] <= 3 and x[4] <= 7"),
        ("max(x[:-2]) <= 9", "x[2] <= 9"),
        ("all(h <= 9 for h in x[:2])", "x[1] <= 9"),
        ("0 <= x[0] <= x[1] <= 9", "x[1] <= 9"),
        ("(x[0] <= 1 and (x[0] <= 7)) and ((x[2]) <= (3)) # small", "x[0] <= 1 and x[2] <= 3"),
        ("x[0] < 2**70", "True"),
        ("True", "True"),
    ] {
        assert_reads(text, 5, region, true);
    }
}

#[test]
fn anything_else_leaves_a_larger_region() {
    for (text, region) in [
        ("x[0] <= 9 and sum(x) % 2 == 0", "x[0] <= 9"),
        ("x[1] == 4", "x[1] <= 4"),
        ("sum(x) <= 60", "x[0] <= 12 and x[1] <= 15 and x[2] <= 20 and x[3] <= 30 and x[4] <= 60"),
        ("9 > sum(x[1:3])", "x[1] <= 4 and x[2] <= 8"),
        ("sum(x[::2]) <= 9 and sum(x) >= 3", "True"),
        ("1 <= x[1] <= 4", "x[1] <= 4"),
        ("x[0] < 0", "x[0] <= 0"),
        ("g[1] <= 4", "True"),
        ("x[0] <= 1 or x[1] <= 2", "True"),
        ("(x := [0, 0]) and x[1] <= 2", "True"),
        ("n > 9 and x[9] <= 2", "True"),
        ("False", "True"),
    ] {
        assert_reads(text, 5, region, false);
    }
}

#[test]
fn a_thousand_heaps_need_no_compiling() {
    assert_reads("x[-3] <= 9 and x[n // 2] < m", 1000, "x[500] <= 2 and x[997] <= 9", true);
}

#[test]
fn a_bound_that_cannot_be_evaluated_is_an_error() {
    assert!(bounds("x[5] <= 1", 5).unwrap_err().to_string().contains("out of range"));
    assert_eq!(bounds("x[0] <= 1 // 0", 5).unwrap_err().kind(), ErrorKind::Value);
    let uncapped = Game::new(2, None).unwrap();
    let error = Formula::parse("x[0] <= m").unwrap().region(&uncapped, 3).unwrap_err();
    assert_eq!(error.kind(), ErrorKind::Name);
}

fn pick<'a>(rng: &mut Rng, choices: &[&'a str]) -> &'a str {
    choices[rng.usize(..choices.len())]
}

fn random_side(rng: &mut Rng, variable: &str) -> String {
    let number = pick(rng, &["0", "0", "1", "2", "3", "-1", "-3", "n-2", "k", "m+1", "2**64"]);
    match rng.u8(..12) {
        0..4 => number.to_owned(),
        4..7 => format!("x[{number}]"),
        7 => format!("g[{number}]"),
        8 => format!("{}(x[{number}:])", pick(rng, &["min", "max", "sum", "len"])),
        9 => pick(rng, &["max(x)", "min(x[1], x[2])", "min(x[1], 2)", "(k := 0)", "x[::-1][0]"])
            .to_owned(),
        _ => variable.to_owned(),
    }
}

fn random_condition(rng: &mut Rng, depth: u32, variable: &str) -> String {
    let mut inner = |variable| random_condition(&mut rng.fork(), depth.saturating_sub(1), variable);
    if depth > 0 {
        let conditions = [
            format!("({} and {})", inner(variable), inner(variable)),
            format!("({} or {})", inner(variable), inner(variable)),
            format!("(not {})", inner(variable)),
            format!("all({} for h in x[1:3])", inner("h")),
            format!("all([{} for m in x[::-2]])", inner("m")),
            format!("all({} for h in x[:0])", inner("h")),
        ];
        return conditions[rng.usize(..9).saturating_sub(3)].clone();
    }
    let mut chain = random_side(rng, variable);
    for _ in 0..[0, 1, 1, 1, 1, 2][rng.usize(..6)] {
        let comparison = pick(rng, &["<=", "<=", "<", ">=", ">", "==", "!="]);
        chain = format!("{chain} {comparison} {}", random_side(rng, variable));
    }
    chain
}

#[test]
fn the_region_agrees_with_evaluation() {
    let mut rng = Rng::with_seed(1910);
    let board = Board::new(4, 5).unwrap();
    let mut exact = 0;
    let mut inexact = 0;
    for round in 0..3000 {
        let text = random_condition(&mut rng, round % 3, "x[1]");
        let formula = Formula::parse(&text).unwrap();
        let compiled = formula.compile(&game(), 4, None);
        let found = match (formula.region(&game(), 4), &compiled) {
            (Ok(found), Ok(_)) => found,
            (found, Err(_)) => {
                assert!(!found.is_ok_and(|found| found.is_exact), "{text}");
                continue;
            }
            (Err(_), Ok(compiled)) => {
                assert!(
                    compiled.number(&[0; 4], &moore_rules::Limits::default()).is_err(),
                    "{text}"
                );
                continue;
            }
        };
        for position in board.iter() {
            let number = compiled
                .as_ref()
                .unwrap()
                .number(position.heaps(), &moore_rules::Limits::default());
            let holds = number.ok().map(|number| number != 0);
            let is_inside = found.region.contains(position.heaps());
            assert!(is_inside || holds != Some(true), "{text} at {position}");
            assert!(!found.is_exact || holds == Some(is_inside), "{text} at {position}");
        }
        if !found.region.is_all() {
            *(if found.is_exact { &mut exact } else { &mut inexact }) += 1;
        }
    }
    assert!(exact > 100 && inexact > 100, "{exact} exact, {inexact} inexact");
}
