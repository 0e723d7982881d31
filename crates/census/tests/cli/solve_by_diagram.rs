//! `solve` where a diagram answers.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{rows, run, run_in, run_with_input};

pub fn solve_file(flags: &str, file: &str) -> Vec<Value> {
    let arguments = format!("solve {flags} --from - --format json");
    run_with_input(Path::new("."), &arguments, file.as_bytes()).rows(0)
}

/// What every method must agree on.
pub fn findings(row: &Value) -> [&Value; 5] {
    ["heaps", "outcome", "value", "moves", "moves_complete"].map(|key| &row[key])
}

#[test]
fn a_diagram_gives_the_values_and_the_moves_of_the_definition() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..24 {
        let counts = ["-k 1", "-k 2", "-k 3", "--touch 2", "--touch 1,3"][random.usize(..5)];
        let play = ["", "--misere"][random.usize(..2)];
        let value = ["outcome", "grundy"][random.usize(..2)];
        let flags = format!("{counts} -m {} {play} --value {value}", random.u64(1..=3));
        let mut file = String::new();
        for _ in 0..12 {
            for _ in 0..random.usize(1..=5) {
                file += &format!("{} ", random.u64(..=7));
            }
            file.push('\n');
        }
        let by_memo = solve_file(&format!("{flags} --engine memo"), &file);
        let by_diagram = solve_file(&format!("{flags} --engine diagram"), &file);
        assert!(by_diagram.iter().all(|row| row["method"] == "diagram"));
        assert!(
            by_memo.iter().map(findings).eq(by_diagram.iter().map(findings)),
            "{flags}\n{file}"
        );
    }
}

#[test]
fn a_diagram_is_chosen_where_the_search_is_slow_and_agrees_with_it() {
    let file = "1 5 60 67\n2 1200 1201 1210\n1 1200 1202 1207\n1 1199 1200 1203\n";
    let chosen = solve_file("-k 2 -m 2", file);
    let methods = ["sweep", "diagram", "diagram", "diagram"].map(|method| json!(method));
    assert!(chosen.iter().map(|row| &row["method"]).eq(&methods));
    let swept = solve_file("-k 2 -m 2 --engine sweep", file);
    assert!(chosen.iter().map(findings).eq(swept.iter().map(findings)));
}

#[test]
fn the_largest_heaps_get_moves_and_a_line_in_which_the_outcomes_alternate() {
    let heaps = format!("1 5 {} {}", u64::MAX - 8, u64::MAX);
    let answer = &rows(&format!("solve -k 2 -m 2 --line {heaps}"))[0];
    assert_eq!((&answer["method"], &answer["line_complete"]), (&json!("diagram"), &json!(false)));
    let line = answer["line"].as_array().unwrap();
    let file: String = line.iter().map(|position| format!("{position}\n")).collect();
    let along = solve_file("-k 2 -m 2", &file);
    assert_eq!(along.len(), 1001);
    for pair in along.windows(2) {
        assert_ne!(pair[0]["outcome"], pair[1]["outcome"]);
        let moves = pair[0]["moves"].as_array().unwrap();
        assert!(pair[0]["outcome"] == "loss" || moves.contains(&pair[1]["heaps"]));
    }
}

#[test]
fn many_small_heaps_are_solved_and_played_to_the_end() {
    // Heaps of one counter are the game of taking one or two from a pile.
    let ones = "1 ".repeat(100);
    let answer = &rows(&format!("solve -k 2 -m 1 --line --engine diagram {ones}"))[0];
    assert_eq!((&answer["method"], &answer["line_complete"]), (&json!("diagram"), &json!(true)));
    let option = [vec![0], vec![1; 99]].concat();
    assert_eq!(answer["moves"], json!([option]));

    let heaps = "1 2 3 3 ".repeat(250);
    let answer = &rows(&format!("solve -k 2 -m 1 {heaps} --engine diagram"))[0];
    let by_default = &rows(&format!("solve -k 2 -m 1 {heaps}"))[0];
    assert_eq!((answer, &answer["n"]), (by_default, &json!(1000)));
}

#[test]
fn a_certificate_answers_inside_its_region_and_never_outside() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("discover -n 4 -k 2 -m 2 --where 'x[0] <= 20' -o band.json").expect(0);
    for heaps in ["20 31 40 77", "9 14 25", "0 0 0 3 8 8 11"] {
        let by = |source| run(&format!("solve {source} --format json {heaps}")).rows(0).remove(0);
        let certified = by("--certificate band.json");
        assert_eq!(certified["method"], "diagram");
        assert_eq!(findings(&certified), findings(&by("-k 2 -m 2")));
    }
    run("solve --certificate band.json 21 21 21 21").fails(2, "region, where x[0] <= 20");
    run("solve --certificate band.json 1 1 1 1 1").fails(2, "up to 4 heaps");
    run("solve --certificate band.json --value grundy 1 1 1 1").fails(2, "not the Grundy value");
}

#[test]
fn what_no_diagram_can_answer_says_what_might() {
    for (flags, cause) in [("", "need a cap"), ("-m 1 --value remoteness", "not remoteness")] {
        let refusal = || run(&format!("solve -k 2 {flags} --engine diagram 1 2 3"));
        refusal().fails(2, cause);
        refusal().fails(2, "--engine sweep");
    }
    let huge = "1000000000 2000000000 3000000000 4000000000";
    run(&format!("solve -k 2 -m 2 --memory-limit 16MiB {huge}")).fails(3, "a diagram ran out");
    run("count -n 4 --max 1000000000 -k 2 -m 1").fails(3, "--engine diagram");
}

#[test]
fn a_diagram_of_a_hundred_heaps_is_proved() {
    let found = &rows("discover -n 100 -k 2 -m 1 --where 'x[-1] <= 2'")[0];
    assert_eq!((&found["verdict"], &found["method"]), (&json!("proved"), &json!("diagram")));
}
