//! `solve`.

use std::path::Path;

use moore_nim::{Board, Game, Position};
use serde_json::{Value, json};

use crate::support::{rows, run, run_with_input};

#[test]
fn it_explains_itself() {
    insta::assert_snapshot!(run("solve -k 2 -m 3 --line 4 2 1 1").expect(0));
}

#[test]
fn every_method_gives_the_same_outcomes_and_moves() {
    let board: String =
        Board::new(4, 5).unwrap().iter().map(|position| format!("{position}\n")).collect();
    for game in
        ["-k 1 -m 2", "-k 2", "-k 2 --misere", "-k 3 -m 2", "-k 2 -m 2", "-k 2 -m 1 --misere"]
    {
        let solve = |engine: &str| -> Vec<Value> {
            let arguments = format!("solve {game} --from - --format json {engine}");
            let rows = run_with_input(Path::new("."), &arguments, board.as_bytes()).rows(0);
            rows.iter().map(|row| json!([row["heaps"], row["outcome"], row["moves"]])).collect()
        };
        let by_memo = solve("--engine memo");
        assert_eq!(by_memo.len(), 126);
        assert_eq!(solve(""), by_memo, "{game}");
        assert_eq!(solve("--engine sweep"), by_memo, "{game}");
    }
}

#[test]
fn a_closed_form_answers_for_any_heap_and_a_thin_position_is_small_work() {
    let huge = &rows(&format!("solve -k 1 {0} 5 {0}", u64::MAX))[0];
    assert_eq!((&huge["method"], &huge["moves_complete"]), (&json!("closed form"), &json!(true)));
    assert_eq!(huge["moves"], json!([[0, u64::MAX, u64::MAX], [5, u64::MAX - 5, u64::MAX]]));
    let thin = |engine| {
        rows(&format!("solve -k 2 -m 2 0 1 1 1 200000 --engine {engine}"))[0]["moves"].clone()
    };
    assert_eq!(thin("sweep"), thin("memo"));
}

#[test]
fn a_line_is_legal_and_as_long_as_the_remoteness() {
    let solved = &rows("solve -k 2 -m 2 --line 3 4 5 7")[0];
    let line: Vec<Vec<u64>> = serde_json::from_value(solved["line"].clone()).unwrap();
    assert_eq!(rows("solve -k 2 -m 2 --value remoteness 3 4 5 7")[0]["value"], line.len() - 1);
    let game = Game::new(2, Some(2)).unwrap();
    let line: Vec<Position> = line.into_iter().map(Position::sorting).collect();
    assert!(line.windows(2).all(|pair| game.find_move(&pair[0], &pair[1]).is_some()));
    assert_eq!(rows("solve -k 1 -m 3 --line 1000000000000")[0]["line_complete"], false);
}
