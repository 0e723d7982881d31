//! `check` and `separate`, and `--where` and `--column`.

use serde_json::{Value, json};

use crate::support::{rows, run, run_in, seeds};

#[test]
fn typed_formulas_reproduce_the_census() {
    let questions = [
        ("check", "columns(x, k+1)", "agree", "moore_agrees"),
        ("check", "columns([h % (m+1) for h in x], k+1)", "agree", "residue_rule_agrees"),
        ("separate", "sorted(h % (m+1) for h in x)", "classes", "residue_classes"),
        ("separate", "sorted(h % (m+1) for h in x)", "split", "residue_split"),
        ("separate", "sorted((h % (m+1), h > m) for h in x)", "classes", "two_part_classes"),
        ("separate", "sorted((h % (m+1), h > m) for h in x)", "split", "two_part_split"),
        ("separate", "[h % (m+1) for h in x]", "classes", "ordered_classes"),
        ("separate", "[h % (m+1) for h in x]", "split", "ordered_split"),
    ];
    for (command, formula, key, column) in questions {
        let table =
            run(&format!("{command} -n 5 --max 9 -k 1..5 -m 1..9 --format json '{formula}'"))
                .rows(1);
        for expected in seeds("census.csv") {
            let is_game = |row: &&Value| {
                ["k", "m"].iter().all(|&name| row[name] == expected[name].parse::<u64>().unwrap())
            };
            assert_eq!(
                table.iter().find(is_game).unwrap()[key].to_string(),
                expected[column],
                "{formula}"
            );
        }
    }
}

#[test]
fn the_rules_in_the_seeds_are_exact() {
    for (file, flags) in [
        ("n5-k3-m2", "-n 5 --max 30 -k 3 -m 2"),
        ("n7-k4-m1", "-n 7 --max 16 -k 4 -m 1"),
        ("n4-k2-m1-misere", "-n 4 --max 60 -k 2 -m 1 --misere"),
    ] {
        let scores = run_in(
            crate::support::SEEDS.as_ref(),
            &format!("check {flags} --format json @rules/{file}.txt"),
        )
        .rows(0);
        assert_eq!(
            (&scores[0]["agree"], &scores[0]["counterexample"]),
            (&scores[0]["positions"], &Value::Null)
        );
    }
}

#[test]
fn check_and_separate_explain_themselves() {
    let board = "-n 5 --max 9 -k 2 -m 1";
    insta::assert_snapshot!(
        "check",
        run(&format!("check {board} --examples 8 'columns([h % 2 for h in x], 3)'")).expect(1)
    );
    insta::assert_snapshot!(
        "separate",
        run(&format!("separate {board} --classes 'sorted(h % 2 for h in x)'")).expect(1)
    );
    insta::assert_snapshot!("syntax_error", run(&format!("check {board} 'x[0] % 2 = 0'")).errors);
}

#[test]
fn traps_get_a_warning() {
    assert!(run("check -n 3 --max 5 -k 1 'xor(x)'").errors.contains("not a truth value"));
    assert_eq!(run("check -n 3 --max 5 -k 1 'xor(x) == 0'").errors, "");
    assert!(run("separate -n 3 --max 5 -k 1 x").errors.contains("alone in their class"));
}

#[test]
fn where_and_column_work_on_every_command_over_a_board() {
    let flags = "-n 3 --max 7 -k 1 --where 'x[0] > 0'";
    assert_eq!(rows(&format!("count {flags}"))[0]["losses"], 7);
    assert_eq!(
        rows(&format!("check {flags} 'xor(x) // x[0] * x[0] + xor(x) == 0'"))[0]["positions"],
        84
    );
    assert_eq!(rows(&format!("separate {flags} 'xor(x)'"))[0]["classes"], 8);
    let listed =
        rows(&format!("list {flags} --only loss --column g --column '-sum(x)' --column n"));
    assert_eq!(
        json!([listed.len(), listed[0]["g"], listed[0]["-sum(x)"], listed[0]["(n)"]]),
        json!([7, [1, 1, 1], -6, 3])
    );
}

#[test]
fn a_faulty_formula_is_placed() {
    for (formula, status, message) in [
        ("x[0] &&", 2, "write `and`"),
        ("y > 0", 2, "unknown name `y`"),
        ("x", 2, "it is a list"),
        ("m > 0", 2, "no cap"),
        ("6 // x[1] == 2", 2, "division by zero, at the position 0 0 0"),
        ("x[2] ** 50 > 0", 2, "overflow past 127 bits, at the position 0 0 6"),
        ("sum(range(10**12)) > 0", 3, "limit"),
        ("@no-such-file", 2, "no-such-file"),
    ] {
        run(&format!("check -n 3 --max 9 -k 1 '{formula}'")).fails(status, message);
    }
}
