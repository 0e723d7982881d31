//! `prove --where`, and what the other commands make of a theorem for a region.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::{run, run_in};

/// With an empty heap this is a game of two heaps, so the rule is right there and not elsewhere.
const CLAIM: &str = "-n 3 -k 2 -m 2 'x[1] % 3 == x[2] % 3 == 0'";

const FIXTURE: &str = include_str!("../fixtures/v2/region-certificate.json");

fn prove(region: &str, status: i32) -> Value {
    run(&format!("prove {CLAIM} --where '{region}' --format json")).rows(status).remove(0)
}

fn save_fixture(folder: &Path, name: &str) {
    fs::write(folder.join(name), FIXTURE).unwrap();
}

#[test]
fn every_format_names_the_region() {
    let row = prove("x[0] < 1", 0);
    assert_eq!((&row["verdict"], &row["where"]), (&json!("proved"), &json!("x[0] < 1")));
    let folder = tempfile::tempdir().unwrap();
    // The region comes from a file, so that it is not merely echoed with the command.
    fs::write(folder.path().join("region.txt"), "\u{feff}not min(x)  # an empty heap\r\n").unwrap();
    for format in ["text", "markdown", "latex", "html", "csv"] {
        let command = format!("prove {CLAIM} --where @region.txt --format {format}");
        let output = run_in(folder.path(), &command).expect(0).replace('\n', " ");
        assert!(output.contains("not min(x)"), "{output}");
        assert!(!output.contains("heaps of every size"), "{output}");
        assert!(format == "csv" || output.contains("in a region"), "{output}");
    }
    run_in(folder.path(), &format!("prove {CLAIM} --where @region.txt -o region.txt"))
        .fails(2, "region.txt");
}

#[test]
fn a_counterexample_lies_in_the_region() {
    assert_eq!(prove("x[0] <= 1", 1)["counterexample"], json!([1, 1, 1]));
    // The smallest mistake of the whole game, at 1 1 1, is outside this one.
    let wrong_far_out = "-n 3 -k 2 -m 2 'x[1] % 3 == x[2] % 3 == 0 and x[2] != 3000'";
    let rows = run(&format!("prove {wrong_far_out} --where 'x[0] == 0' --format json")).rows(1);
    assert_eq!(rows[0]["counterexample"], json!([0, 0, 3000]));
}

#[test]
fn a_region_that_a_move_leaves_or_that_is_empty_gives_no_theorem() {
    let row = prove("x[0] == 0 and x[2] != 7 and x[1] == 0", 3);
    assert_eq!(row["reason"], "the move from 0 0 8 to 0 0 7 leaves the region");
    assert_eq!(row["leaving_move"], json!([[0, 0, 8], [0, 0, 7]]));
    assert_eq!(prove("x[0] > x[1]", 3)["reason"], "the region holds no position");
    run(&format!("prove {CLAIM} --where x")).fails(2, "it is a list");
    run(&format!("prove {CLAIM} --where 'x[3] == 0'")).fails(2, "out of range");
}

#[test]
fn a_saved_theorem_answers_only_inside_its_region() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run(&format!("prove {CLAIM} --where 'x[0] == 0' -o new.json")).expect(0);
    save_fixture(folder.path(), "saved.json");
    for file in ["new.json", "saved.json"] {
        let row = run(&format!("verify {file} --format json")).rows(0).remove(0);
        assert_eq!((&row["valid"], &row["where"]), (&json!(true), &json!("x[0] == 0")));
        let rows =
            run(&format!("solve --certificate {file} 3 3000000000000 --format json")).rows(0);
        assert_eq!(rows[0]["outcome"], "loss");
        let answer = run(&format!("solve --certificate {file} 0 3 4")).expect(0);
        assert!(answer.contains("x[0] == 0"), "{answer}");
        run(&format!("solve --certificate {file} 1 3 3")).fails(2, "region");
    }
}

#[test]
fn a_certificate_whose_region_was_widened_is_not_valid() {
    let folder = tempfile::tempdir().unwrap();
    for (from, to) in [("\"x[0] == 0\"", "\"x[0] <= 1\""), ("\"version\": 2", "\"version\": 1")] {
        fs::write(folder.path().join("edited.json"), FIXTURE.replace(from, to)).unwrap();
        let rows = run_in(folder.path(), "verify edited.json --format json").rows(1);
        assert_eq!(rows[0]["valid"], false);
    }
}

#[test]
fn the_atlas_does_not_take_it_for_a_games_rule() {
    let folder = tempfile::tempdir().unwrap();
    save_fixture(folder.path(), "n3-k2-m2.json");
    run_in(folder.path(), "atlas -o . --report").fails(2, "not a whole game");
    run_in(folder.path(), "atlas -o . -n 3 -k 2 -m 2").fails(2, "not a whole game");
}

#[test]
fn discover_names_the_cause_when_a_condition_is_no_region() {
    for game in ["-k 2", "-k 2 -m 1"] {
        run(&format!("discover -n 3 {game} --where sum(x)<=30")).fails(2, "gives no region");
    }
    run("discover -n 4 --circle 2 --where x[0]<=3").fails(2, "on labelled ones");
}
