//! Theorems for every number of heaps, and counts that are relative to `n`.

use std::{fs, path::Path};

use serde_json::{Value, json};

use crate::support::{SEEDS, rows, run, run_in};

const CAP_1: &str = "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])";
const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures");

fn verdict(arguments: &str, status: i32) -> Value {
    let mut rows = run(&format!("{arguments} --format json")).rows(status);
    assert_eq!(rows.len(), 1);
    rows.remove(0)
}

fn read_json(path: &Path) -> Value {
    serde_json::from_str(&fs::read_to_string(path).unwrap()).unwrap()
}

#[test]
fn each_verdict_has_its_status_and_its_evidence() {
    let proved = verdict(&format!("prove -n 4.. -k n-2 -m 1 '{CAP_1}'"), 0);
    for (key, value) in [
        ("n", json!(null)),
        ("n_from", json!(4)),
        ("k", json!("n-2")),
        ("method", json!("automata")),
    ] {
        assert_eq!(proved[key], value);
    }
    let too_soon = verdict(&format!("prove -n 3.. -k n-2 -m 1 '{CAP_1}'"), 1);
    assert_eq!(too_soon["counterexample"].as_array().unwrap().len(), 3);
    let many = verdict(&format!("prove -n 4.. -k n-2 -m 1 '{CAP_1} and n != 200'"), 1);
    assert_eq!(many["inconsistent_at"], json!(vec![0; 200]));
    assert!(many["reason"].as_str().unwrap().contains("with n = 200"));
}

#[test]
fn a_rule_with_no_automaton_is_tried_in_the_first_games() {
    let rule = "all(h % 2 == 0 for h in sorted(x))";
    let undecided = verdict(&format!("prove -n 1.. -k n -m 1 '{rule}'"), 3);
    let reason = undecided["reason"].as_str().unwrap();
    assert!(reason.contains("`sorted`") && reason.contains("proved for n = 1, 2, 3"), "{reason}");
    let refuted = verdict(&format!("prove -n 1.. -k 1 -m 1 '{rule}'"), 1);
    assert_eq!(refuted["counterexample"], json!([1, 1]));
}

#[test]
fn the_saved_families_are_what_discovery_finds() {
    let mut families = 0;
    for entry in fs::read_dir(Path::new(SEEDS).join("families")).unwrap() {
        let saved = read_json(&entry.unwrap().path());
        let misere = if saved["misere"] == true { "--misere" } else { "" };
        let game = format!("-n {}.. -k {} -m {} {misere}", saved["n_from"], saved["k"], saved["m"]);
        assert_eq!(verdict(&format!("discover {game}"), 0)["rule"], saved["rule"], "{game}");
        families += 1;
    }
    assert!(families >= 4);
}

#[test]
fn discovery_proves_a_family_from_just_where_it_is_asked() {
    assert_eq!(verdict("discover -n 40.. -k n-2 -m 1", 0)["rule"], CAP_1);
    let with_first_game = verdict("discover -n 3.. -k n-2 -m 1", 0);
    assert!(
        with_first_game["rule"].as_str().unwrap().ends_with(&format!("if n == 3 else {CAP_1}"))
    );
    let too_soon = verdict("discover -n 4.. -k n-2 -m 2 --max-positions 1000", 3);
    assert!(too_soon["reason"].as_str().unwrap().contains("-n 5.. gives it"));
    assert_eq!(too_soon["rule"], Value::Null);
}

#[test]
fn a_certificate_is_proved_again() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), arguments);
    nim(&format!("prove -n 4.. -k n-2 -m 1 '{CAP_1}' -o family.json")).expect(0);
    let fixture = Path::new(FIXTURES).join("v2/family.json");
    let mut saved = read_json(&folder.path().join("family.json"));
    saved["made_by"] = read_json(&fixture)["made_by"].clone();
    assert_eq!(saved, read_json(&fixture));
    assert!(
        nim(&format!("verify '{}'", fixture.display()))
            .expect(0)
            .contains("The certificate is valid.")
    );
    for (key, value) in [
        ("n_from", json!(3)),
        ("m", json!(2)),
        ("k", json!("n-1")),
        ("misere", json!(true)),
        ("n", json!(4)),
    ] {
        let mut changed = saved.clone();
        changed[key] = value;
        fs::write(folder.path().join("changed.json"), changed.to_string()).unwrap();
        assert_eq!(nim("verify changed.json --format json").rows(1)[0]["valid"], false, "{key}");
    }
}

#[test]
fn verify_writes_the_smt_problem_that_prove_writes() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), arguments);
    nim(&format!("prove -n 4 -k n-2 -m 1 '{CAP_1}' -o rule.json --smt proved.smt2")).expect(0);
    nim("verify rule.json --smt verified.smt2").expect(0);
    let read = |name| fs::read_to_string(folder.path().join(name)).unwrap();
    assert_eq!(read("verified.smt2"), read("proved.smt2"));
    nim("verify rule.json --smt rule.json").fails(2, "rule.json");
    nim(&format!("verify '{FIXTURES}/v2/family.json' --smt none.smt2"))
        .fails(3, "every number of heaps");
    assert!(!folder.path().join("none.smt2").exists());
}

#[test]
fn a_closed_range_gives_a_row_each_and_a_refutation_decides_the_status() {
    let found = run(&format!("prove -n 3..5 -k n-2 -m 1 '{CAP_1}' --format json")).rows(1);
    let summary: Vec<Value> =
        found.iter().map(|row| json!([row["n"], row["k"], row["verdict"]])).collect();
    assert_eq!(
        summary,
        [json!([3, 1, "refuted"]), json!([4, 2, "proved"]), json!([5, 3, "proved"])]
    );
    let table = run("discover -n 4,3 -k 2 -m 2 --max-positions 1000 --format csv").expect(3);
    let records: Result<Vec<_>, _> = csv::Reader::from_reader(table.as_bytes()).records().collect();
    assert_eq!(records.unwrap().len(), 2);
}

#[test]
fn a_relative_count_is_that_of_each_row() {
    for (relative, fixed) in [
        ("-k n-2", ["-k 1", "-k 2"]),
        ("-k 2..n", ["-k 2,3", "-k 2..4"]),
        ("--touch n-1,n", ["--touch 2,3", "--touch 3,4"]),
        ("--touch 2..n", ["--touch 2,3", "--touch 2..4"]),
    ] {
        let count = |heaps: &str, game| rows(&format!("count -n {heaps} --max 4..5 -m 1,2 {game}"));
        assert_eq!(count("3..4", relative), [count("3", fixed[0]), count("4", fixed[1])].concat());
    }
}

#[test]
fn bad_input_is_named() {
    for (arguments, status, message) in [
        ("count -n 5.. --max 3 -k 2", 2, "`prove` and `discover`"),
        ("count -n 2..3 --max 3 -k n-2", 2, "n-2 is less than 1 when n = 2"),
        ("count -n 2 --max 3 --touch 3..n", 2, "3..n is empty when n = 2"),
        ("prove -n 5.. -k n-7 -m 1 True", 2, "n-7 is less than 1 when n = 5"),
        ("prove -n 5.. -k n+1 -m 1 True", 2, "no move touches more than n"),
        ("prove -n 5.. -k n-2 True", 2, "needs a cap"),
        ("prove -n 5.. --touch n-1,n -m 1 True", 2, "takes no --touch"),
        ("prove -n 3,5.. -k 1 -m 1 True", 2, "cannot be part of a list"),
        ("prove -n 0.. -k 1 -m 1 True", 2, "at least one heap"),
        ("prove -n 2000.. -k 1 -m 1 True", 3, "2000 heaps"),
        ("prove -n 5.. -k 1 -m 1 'g[5] == 0'", 2, "at the position 0 0 0 0 0"),
        ("prove -n 5.. -k 1 -m 1 x", 2, "it is a list"),
        ("prove -n 5.. -k 1 -m 1 --value grundy 0", 2, "--value grundy needs"),
        ("prove -n 5.. -k 1 -m 1 --smt claim.smt2 True", 3, "no SMT problem"),
        ("discover -n 5.. -k 1 -m 1 --where 'x[0] <= 1'", 2, "--where needs"),
        ("discover -n 3..4 -k 1 -m 1 -o rule.json", 2, "-n asks for 2"),
        ("discover -n 3..4 -k 1 -m 1 --format html", 2, "a page holds one claim"),
    ] {
        let folder = tempfile::tempdir().unwrap();
        run_in(folder.path(), arguments).fails(status, message);
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0, "{arguments}");
    }
}

#[test]
fn fifty_huge_heaps_are_answered_with_a_winning_move() {
    let heaps: Vec<String> = (0..50).map(|i| (10_u64.pow(18) + i * i).to_string()).collect();
    let answer = verdict(&format!("solve -k 48 -m 2 {}", heaps.join(" ")), 0);
    assert_eq!((&answer["outcome"], &answer["method"]), (&json!("win"), &json!("proved rule")));
    assert_eq!(answer["moves"][0].as_array().unwrap().len(), 50);
    assert_eq!(verdict(&format!("solve -k n-2 -m 2 {}", heaps.join(" ")), 0), answer);
}

#[test]
fn solve_takes_a_relative_count_for_each_position() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), &format!("{arguments} --format json"));
    fs::write(folder.path().join("in.txt"), "1 1 2 2\n1 2 2 3\n1 1 2 2 3\n1 1 1 1\n").unwrap();
    let alone = ["-k 2 1 1 2 2", "-k 2 1 2 2 3", "-k 3 1 1 2 2 3", "-k 2 1 1 1 1"]
        .map(|position| verdict(&format!("solve -m 1 {position}"), 0));
    let certificate = format!("--certificate '{FIXTURES}/v2/family.json'");
    for source in ["-k n-2 -m 1", &certificate] {
        let together = nim(&format!("solve {source} --from in.txt")).rows(0);
        assert_eq!(together.len(), alone.len());
        for (row, expected) in together.iter().zip(&alone) {
            for key in ["k", "outcome", "moves"] {
                assert_eq!(row[key], expected[key], "{source}");
            }
        }
    }
    for outside in
        ["1 2 3", "-k 2 1 2 3 4 5", "-m 2 1 2 3 4", "--misere 1 2 3 4", "--value grundy 1 2 3 4"]
    {
        nim(&format!("solve {certificate} {outside}")).fails(2, "gives outcomes where n >= 4");
    }
}
