//! `discover` by diagrams, and `verify` of the certificates that hold one.

use std::fs;

use serde_json::{Value, json};

use crate::support::{rows, run, run_in};

/// (4,2,2) where `x[0] <= 9`.
const SAVED: &str = include_str!("../fixtures/v2/diagram.json");

fn verify(text: &str, flags: &str, status: i32) -> Value {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), text).unwrap();
    run_in(folder.path(), &format!("verify a.json --format json {flags}")).rows(status).remove(0)
}

#[test]
fn a_saved_diagram_is_valid_however_it_is_spaced() {
    let one_line = serde_json::from_str::<Value>(SAVED).unwrap().to_string();
    for text in [SAVED, &one_line, &format!("\u{feff}{}", SAVED.replace('\n', "\r\n"))] {
        let row = verify(text, "", 0);
        assert_eq!((&row["valid"], &row["method"]), (&json!(true), &json!("diagram")));
        assert_eq!((&row["where"], &row["rule"]), (&json!("x[0] <= 9"), &Value::Null));
    }
}

#[test]
fn a_changed_or_damaged_diagram_certificate_is_not_valid() {
    let changes = [
        ("/k", json!(3), "contradicts itself"),
        ("/m", json!(3), "contradicts itself"),
        ("/m", json!(null), "with a cap"),
        ("/misere", json!(true), "contradicts itself at 0 0 0 0"),
        ("/value", json!("grundy"), "contradicts itself"),
        ("/value", json!("remoteness"), "unknown variant"),
        ("/n", json!(5), "has 4 for n = 5"),
        ("/version", json!(1), "version 2"),
        ("/rule", json!("True"), "cannot have the key \"rule\""),
        ("/where", json!("x[0] <= 10"), "no value for 10 10 10 10"),
        ("/where", json!(null), "no value for 10 10 10 10"),
        ("/where", json!("x[0] <= 0"), "a value for 1 1 1 1"),
        ("/where", json!("x[0] <= 10**18"), "bound on x[0]"),
        ("/where", json!("x[0] <= 9 and g[1] > 0"), "must be bounds"),
        ("/diagram/0/0/0/0", json!(1), "contradicts itself"),
        ("/diagram/0/0/0/0", json!(99), "not a node of the next level"),
        ("/diagram/0/0/0/0", json!(-1), "invalid value"),
        ("/diagram/1/0/1", json!([]), "empty cycle"),
        ("/diagram/3/0/1/0", json!(u32::MAX), "too large"),
    ];
    for (key, value, reason) in changes {
        let mut certificate: Value = serde_json::from_str(SAVED).unwrap();
        *certificate.pointer_mut(key).unwrap() = value;
        let row = verify(&certificate.to_string(), "", 1);
        assert!(row["reason"].as_str().unwrap().contains(reason), "{key}: {row}");
    }
    assert_eq!(verify(&SAVED[..SAVED.len() - 20], "", 1)["valid"], false);
}

#[test]
fn a_long_diagram_certificate_is_held_to_the_memory_limit_alone() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("a.json"), SAVED.to_owned() + &" ".repeat(9 << 20)).unwrap();
    run_in(folder.path(), "verify a.json --memory-limit 200MiB").expect(0);
    run_in(folder.path(), "verify a.json --memory-limit 50MiB").fails(3, "--memory-limit");
}

#[test]
fn without_a_short_formula_the_diagram_is_the_theorem() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments).rows(0).remove(0);
    for (game, region) in [
        ("-n 14 -k 12 -m 2", Value::Null),
        ("-n 4 -k 2 -m 2 --where 'x[0] <= 20'", json!("x[0] <= 20")),
    ] {
        let found = run(&format!("discover {game} -o a.json --format json"));
        for row in [found, run("verify a.json --format json")] {
            assert_eq!((&row["verdict"], &row["method"]), (&json!("proved"), &json!("diagram")));
            assert_eq!((&row["rule"], &row["where"]), (&Value::Null, &region));
        }
    }
}

#[test]
fn short_formulas_are_found_for_grundy_values_and_for_regions() {
    for game in ["-n 3 -k 2 -m 1 --value grundy", "-n 4 -k 2 -m 2 --where 'min(x) < 1'"] {
        let folder = tempfile::tempdir().unwrap();
        let found = run_in(folder.path(), &format!("discover {game} -o a.json --format json"));
        let found = found.rows(0).remove(0);
        run(&format!("check {game} --max 20 '{}'", found["rule"].as_str().unwrap())).expect(0);
        let verified = run_in(folder.path(), "verify a.json --format json").rows(0).remove(0);
        assert_eq!((&verified["rule"], &verified["where"]), (&found["rule"], &found["where"]));
    }
    assert_eq!(rows("discover -n 3 -k 2 -m 1 --where 'min(x)<3'")[0]["where"], "min(x)<3");
}

#[test]
fn what_gives_no_theorem_says_why() {
    let game = "discover -n 4 -k 2 -m 2";
    let left = run(&format!("{game} --where 'x[0] >= 5' --format json")).rows(3).remove(0);
    assert!(left["leaving_move"][0][0].as_u64() >= Some(5), "{left}");
    assert!(left["leaving_move"][1][0].as_u64() < Some(5), "{left}");
    run(&format!("{game} --where 'sum(x) <= 9'")).fails(2, "`prove --where`");
    run(&format!("{game} --value remoteness")).fails(2, "not remoteness");
    let open = run(&format!("{game} --max-positions 100 --format json")).rows(3).remove(0);
    assert!(open["tried"][0].as_str().unwrap().contains("no sign of levelling off"));
    assert!(open["tried"][1].as_str().unwrap().contains("no period found within the budget"));
    let starved = run(&format!("{game} --value grundy --memory-limit 4MiB --format json")).rows(3);
    assert!(starved[0]["reason"].as_str().unwrap().contains("--memory-limit"));
}
