//! `solve`.

use std::path::Path;

use moore_nim::{Board, Game, Position};
use serde_json::{Value, json};

use crate::support::{rows, run, run_in, run_with_input};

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

#[test]
fn n_in_the_flags_is_the_positions_whatever_a_file_is_about() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("discover -n 5 -k 3 -m 2 -o rule.json").expect(0);
    run("save -n 5 --max 3 -k 3 -m 2 -o table").expect(0);
    for file in ["--certificate rule.json", "--table table"] {
        for counts in ["-k n-2", "--touch 1..n-2"] {
            run(&format!("solve {counts} -m 2 1 1 1 1 {file}")).fails(2, "the flags ask for");
            let five = run(&format!("solve {counts} 0 1 1 1 1 {file} --format json")).rows(0);
            assert_eq!(five[0]["outcome"], "loss");
        }
        let four = run(&format!("solve -k n-1 1 1 1 1 {file} --format json")).rows(0);
        assert_eq!(json!([four[0]["outcome"], four[0]["k"]]), json!(["loss", 3]));
        let arguments = format!("solve -k n-2 --from - {file} --format json");
        let mixed = run_with_input(folder.path(), &arguments, b"0 1 1 1 1\n1 1 1 1\n");
        assert!(mixed.errors.contains("the flags ask for k = 2"), "{}", mixed.errors);
        assert_eq!(mixed.rows(2).len(), 1);
    }
}

#[test]
fn residues_of_zero_answer_where_nothing_else_does() {
    let heaps = "300000000000 600000000000 900000000000";
    let win = rows(&format!("solve -k 2 -m 2 --line {heaps} 1200000000001")).remove(0);
    assert_eq!(json!([win["takes"], win["moves_complete"]]), json!([[[0, 0, 0, 1]], false]));
    assert_eq!(win["line"].as_array().unwrap().len(), 1001);
    let loss = rows(&format!("solve -k 2 -m 2 --value grundy {heaps} 1200000000000")).remove(0);
    assert_eq!(json!([loss["value"], loss["moves_complete"]]), json!([0, true]));
    assert_eq!(rows("solve -k 2 -m 2 3 6 9 13")[0]["moves_complete"], true);
}

#[test]
fn a_long_search_is_refused_unasked_and_announced_when_asked_for() {
    let question = "solve -k 2 -m 1000 --misere --memory-limit 64MiB 2 3 4 1000000000000";
    run(question).fails(3, "nothing that long is started unasked");
    let asked = run(&format!("{question} --engine sweep --time-limit 1"));
    assert!(asked.errors.starts_with("note: this search should take about "), "{}", asked.errors);
    asked.fails(3, "the time ran out");
}

#[test]
fn empty_heaps_cost_nothing() {
    for flags in ["--touch 1,3", "-k 2 -m 2 --engine memo", "-k 2 -m 2 --engine diagram"] {
        let [many, few] = ["0^70", ""]
            .map(|empty| rows(&format!("solve {flags} --line 1 2 {empty} 3 5")).remove(0));
        let padded = |positions: &Value| -> Vec<Vec<u64>> {
            let positions: Vec<Vec<u64>> = serde_json::from_value(positions.clone()).unwrap();
            positions.into_iter().map(|heaps| [vec![0; 70], heaps].concat()).collect()
        };
        assert_eq!(
            json!([many["moves"], many["line"]]),
            json!([padded(&few["moves"]), padded(&few["line"])])
        );
        assert_eq!((&many["n"], &many["reason"]), (&json!(74), &few["reason"]));
    }
}
