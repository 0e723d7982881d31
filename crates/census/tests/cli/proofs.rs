//! `prove`, `discover`, `verify` and `atlas`, and `solve` by a proved rule.

use std::fs;

use serde_json::{Value, json};

use crate::support::{command, rows, run, run_in};

const EQUAL_RESIDUES: &str = "-n 4 -k 3 -m 2 'all(h % 3 == x[0] % 3 for h in x)";

#[test]
fn each_verdict_has_its_status_and_its_evidence() {
    let prove = |rest: &str, status| {
        run(&format!("prove --format json {EQUAL_RESIDUES}{rest}'")).rows(status).remove(0)
    };
    assert_eq!(prove("", 0)["verdict"], "proved");
    assert_eq!(prove(" and x[3] != 1000002", 1)["counterexample"], json!([0, 0, 0, 1_000_002]));
    let far = prove(" and x[0] < 10**15", 1);
    assert_eq!((&far["verdict"], &far["method"]), (&json!("refuted"), &json!("automaton")));
    assert_eq!(far["counterexample"], json!(vec![10u64.pow(15); 4]));
    assert!(prove(" and x[0] * x[1] >= 0 - x[2] * x[3] * g[1] + x[0] * g[1] - x[0] * g[1]", 3)["reason"].as_str().unwrap().contains("not linear"));
    run("prove -n 3 -k 1 'xor(x) == 0'").expect(0);
    run("prove -n 3 -k 1 --value grundy 'xor(x)'").expect(3);
    run(&format!("prove {EQUAL_RESIDUES} or 1 // (x[3] != 5000) < 0'"))
        .fails(2, "division by zero");
    insta::assert_snapshot!(
        run(&format!("prove --format latex {EQUAL_RESIDUES}'"))
            .expect(0)
            .replace(env!("CARGO_PKG_VERSION"), "[version]")
    );
}

#[test]
fn without_z3_a_rule_that_needs_it_is_undecided() {
    let mut prove = command("prove -n 1 -k 1 -m 1 'x[0] % 2000000000 % 2 == 0'");
    let output = prove.env("PATH", "").output().unwrap();
    assert_eq!(output.status.code(), Some(3));
    assert!(
        String::from_utf8_lossy(&output.stdout)
            .replace('\n', " ")
            .contains("z3 is not on the PATH")
    );
}

/// `prove`, with a shell script in the place of z3.
#[cfg(unix)]
mod mock_z3 {
    use std::{fs, os::unix::fs::PermissionsExt, path::Path, process::Command};

    use crate::support::command;

    /// The status and the words of `prove`, on a true rule that needs z3.
    fn prove(folder: &Path, script: &str, seconds: u32) -> (Option<i32>, String) {
        let z3 = folder.join("z3");
        fs::write(&z3, format!("#!/bin/sh\n{script}\n")).unwrap();
        fs::set_permissions(&z3, fs::Permissions::from_mode(0o755)).unwrap();
        let output = command("prove -n 1 -k 1 -m 1 'x[0] % 2000000000 % 2 == 0'")
            .args(["--time-limit", &seconds.to_string()])
            .env("PATH", format!("{}:{}", folder.display(), std::env::var("PATH").unwrap()))
            .env("TMPDIR", folder.join("not=there"))
            .current_dir(folder)
            .output()
            .unwrap();
        let text = String::from_utf8([output.stdout, output.stderr].concat()).unwrap();
        (output.status.code(), text.split_whitespace().collect::<Vec<_>>().join(" "))
    }

    #[test]
    fn only_a_clean_unsat_is_a_proof_and_a_failure_is_quoted() {
        let folder = tempfile::tempdir().unwrap();
        for (script, status, words) in [
            ("[ $1 = -in ] && grep -q check-sat && echo unsat", 0, "z3"),
            ("echo no libz3 here >&2; exit 127", 3, "127): no libz3 here"),
            ("echo unsat; exit 1", 3, "z3 failed"),
            ("echo unsat; kill -9 $$", 3, "z3 failed"),
            ("echo unsat; echo trouble >&2", 3, "trouble"),
            ("echo unsat; echo '(error 1)'", 3, "(error 1)"),
            ("echo unknown", 3, "z3 answered `unknown`"),
            ("exit 101", 3, "the limit of memory"),
            ("echo sat; if grep -q eval; then echo 6; fi", 2, "a fault in this program"),
        ] {
            let (found, text) = prove(folder.path(), script, 60);
            assert!(found == Some(status) && text.contains(words), "{script}: {found:?}, {text}");
        }
    }

    #[test]
    fn z3_ends_when_the_time_is_up() {
        let folder = tempfile::tempdir().unwrap();
        let (status, text) = prove(folder.path(), "echo $$ > pid; exec sleep 600", 3);
        assert!(status == Some(3) && text.contains("the limit of time"), "{status:?}, {text}");
        let probe =
            Command::new("sh").args(["-c", "kill -0 $(cat pid)"]).current_dir(&folder).output();
        assert!(folder.path().join("pid").exists() && !probe.unwrap().status.success());
    }
}

#[test]
fn a_discovered_rule_is_short_and_its_certificate_serves_only_its_game() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let found = run("discover -n 5 -k 3 -m 2 -o rule.json --format json").rows(0).remove(0);
    let rule = found["rule"].as_str().unwrap();
    assert!(rule.len() <= 2 * 118, "{rule}");
    run(&format!("check -n 5 --max 30 -k 3 -m 2 '{rule}'")).expect(0);
    assert_eq!(run("verify rule.json --format json").rows(0)[0]["valid"], true);

    let by_rule = run("solve --certificate rule.json 3 8 9 14 20 --format json").rows(0).remove(0);
    assert_eq!(by_rule["moves"], rows("solve -k 3 -m 2 --engine memo 3 8 9 14 20")[0]["moves"]);
    run("solve --certificate rule.json -k 2 1 2 3 4 5").fails(2, "the flags ask for k = 2");
    run("solve --certificate rule.json 1 2 3 4 5 6").fails(2, "up to 5 heaps");

    let text = fs::read_to_string(folder.path().join("rule.json")).unwrap();
    for (from, to, status) in [
        ("\"k\": 3", "\"k\": 2", 1),
        ("\"m\": 2", "\"m\": 3", 1),
        ("\"n\": 5", "\"n\": 6", 1),
        ("\"n\": 5", "\"n\": 4", 1),
        ("false", "true", 1),
        ("outcome", "grundy", 1),
        ("g[1] == 0", "g[1] <= 1", 1),
        ("}", "", 1),
        ("\"version\": 1", "\"version\": 5", 2),
    ] {
        assert!(text.contains(from));
        fs::write(folder.path().join("altered.json"), text.replace(from, to)).unwrap();
        run("verify altered.json").expect(status);
        run("solve --certificate altered.json 1 2 3").fails(2, "altered.json");
    }
}

#[test]
fn a_game_that_only_looks_periodic_stays_undecided_and_says_what_was_tried() {
    let found =
        run("discover -n 4 -k 2 -m 2 --max-positions 500000 --format json").rows(3).remove(0);
    assert_eq!((&found["verdict"], &found["rule"]), (&json!("undecided"), &Value::Null));
    assert!(found["tried"].as_array().unwrap().len() >= 2);
}

#[test]
fn the_shipped_rules_answer_for_huge_heaps_as_search_does_for_small_ones() {
    // Adding a multiple of 3 to every heap changes only g[0], and not its remainder.
    let shift = 999_999_999_999_999_999;
    let shifted = |heaps: &Value| -> Value {
        heaps.as_array().unwrap().iter().map(|h| h.as_u64().unwrap() + shift).collect()
    };
    let small = rows("solve -k 3 -m 2 --engine sweep 6 7 9 13 15").remove(0);
    let heaps: Vec<String> =
        shifted(&small["heaps"]).as_array().unwrap().iter().map(Value::to_string).collect();
    let huge = rows(&format!("solve -k 3 -m 2 0 {}", heaps.join(" "))).remove(0);
    assert_eq!((&huge["method"], &huge["outcome"]), (&json!("proved rule"), &json!("win")));
    let without_zero = huge["moves"]
        .as_array()
        .unwrap()
        .iter()
        .map(|option| json!(option.as_array().unwrap()[1..]));
    assert!(without_zero.eq(small["moves"].as_array().unwrap().iter().map(shifted)));
}

#[test]
fn an_atlas_keeps_finished_games_and_trusts_none_of_them() {
    let folder = tempfile::tempdir().unwrap();
    let atlas = |flags: &str| {
        run_in(folder.path(), &format!("atlas -o out --max-positions 30000 --format json {flags}"))
    };
    let search = |games: &str| atlas(&format!("{games} {}", crate::atlas::GIVE_UP_SOON)).rows(0);
    let first = search("-n 4 -m 1..2");
    assert_eq!(json!([first[0]["verdict"], first[1]["verdict"]]), json!(["proved", "undecided"]));
    let saved = |name: &str| fs::read_to_string(folder.path().join("out").join(name)).unwrap();
    let before = [saved("n4-k2-m1.json"), saved("n4-k2-m2.open.json")];
    assert_eq!(search("-n 4..5 -m 1..2")[..2], first);
    // Each file names the command that made it, so one made again would differ.
    assert_eq!([saved("n4-k2-m1.json"), saved("n4-k2-m2.open.json")], before);
    assert!(saved("index.md").contains("Of 6 games, 4 have a rule"));
    assert_eq!(first[0]["free_heaps"], 4);
    assert!(first[1]["free_heaps"].as_u64().is_some_and(|free| (2..4).contains(&free)));
    let mut open: serde_json::Value = serde_json::from_str(&before[1]).unwrap();
    let write_open = |open: &serde_json::Value| {
        fs::write(folder.path().join("out/n4-k2-m2.open.json"), open.to_string()).unwrap()
    };
    open["regions"] = json!([{"index": 0, "max": 1_000_000}]);
    write_open(&open);
    atlas("--report --memory-limit 32MiB")
        .fails(3, "cannot prove n = 4, k = 2, m = 2 where x[0] <= 1000000");
    // Release 0.1.0 wrote no regions. Such a record is read, and a search adds them.
    open.as_object_mut().unwrap().retain(|key, _| key != "regions" && key != "max_steps");
    write_open(&open);
    assert!(atlas("--report").rows(0).iter().any(|row| row["free_heaps"].is_null()));
    assert_eq!(search("-n 4 -m 1..2"), first);
    fs::write(folder.path().join("out/n4-k2-m1.json"), before[0].replace("== 0", "== 1")).unwrap();
    atlas("--report").fails(2, "n4-k2-m1.json");
}

#[test]
fn an_awkward_rule_is_proved_with_nothing_installed_and_its_certificate_serves() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| {
        let mut command = command(arguments);
        let output = command.env("PATH", "").current_dir(&folder).output().unwrap();
        assert_eq!(output.status.code(), Some(0), "{arguments}");
        String::from_utf8(output.stdout).unwrap().replace('\n', " ")
    };
    let rule = "(t := min(sum(x[:n-j]) // (3-j) for j in range(3))) >= 0 \
        and sum((min(h, t) + 1) // 2 for h in x) // 3 == sum(min(h, t) // 2 for h in x) // 3";
    let theorem = run(&format!("prove -n 4 --touch 3,4 -m 1 '{rule}' -o rule.json"));
    assert!(theorem.contains("automaton") && !theorem.contains("z3"), "{theorem}");
    let row = |arguments: &str| serde_json::from_str::<Value>(&run(arguments)).unwrap();
    assert_eq!(row("verify rule.json --format json")["method"], "automaton");
    let by_rule = row("solve --certificate rule.json 5 8 9 14 --format json");
    let by_search = rows("solve --touch 3,4 -m 1 --engine memo 5 8 9 14").remove(0);
    assert_eq!(
        (&by_rule["outcome"], &by_rule["moves"]),
        (&by_search["outcome"], &by_search["moves"])
    );
}

#[test]
fn no_certificate_has_a_key_ignored_that_would_change_its_claim() {
    let folder = tempfile::tempdir().unwrap();
    let verify = |saved: &str, key: &str, value: serde_json::Value| {
        let mut certificate: serde_json::Value = serde_json::from_str(saved).unwrap();
        certificate[key] = value;
        fs::write(folder.path().join("a.json"), certificate.to_string()).unwrap();
        run_in(folder.path(), "verify a.json")
    };
    for saved in [
        include_str!("../fixtures/v1/certificate.json"),
        include_str!("../fixtures/v2/family.json"),
        include_str!("../fixtures/v2/diagram.json"),
    ] {
        for (key, value) in [
            ("take", json!([1, 3])),
            ("Take", json!([1, 3])),
            ("touch", json!([2])),
            ("n_from", json!(2)),
            ("where", json!("x[0] <= 10")),
            ("misère", json!(true)),
            ("cap", json!(3)),
            ("max", json!(9)),
        ] {
            let report = verify(saved, key, value).expect(1);
            assert!(!report.contains("Proved"), "{key}: {report}");
        }
        verify(saved, "comment", json!("mine")).expect(0);
        verify(saved, "take", json!(null)).expect(0);
    }
}

#[test]
fn a_failed_claim_keeps_an_earlier_certificate_but_no_earlier_smt_problem() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), arguments);
    let read = |name: &str| fs::read_to_string(folder.path().join(name)).ok();
    let prove = "prove -n 1 -k 1 -m 1 'x[0] % 2 == 0' -o a.json --smt a.smt2";
    fs::write(folder.path().join("damaged.json"), "{").unwrap();
    for (failure, status) in [("prove -n 1 -k 1 'x[0] == 0'", 3), ("verify damaged.json", 1)] {
        nim(prove).expect(0);
        nim(&format!("{failure} --smt a.smt2")).expect(status);
        assert_eq!(read("a.smt2"), None, "{failure}");
        fs::write(folder.path().join("a.smt2"), "; mine").unwrap();
        nim(&format!("{failure} --smt a.smt2")).expect(status);
        assert_eq!(read("a.smt2").unwrap(), "; mine");
    }
    let before = read("a.json").unwrap();
    let refuted = nim("prove -n 1 -k 1 -m 1 'x[0] == 0' -o a.json");
    assert!(refuted.errors.contains("a.json is as it was"), "{}", refuted.errors);
    assert_eq!(read("a.json").unwrap(), before);
}

#[test]
fn a_discovered_rule_has_one_congruence_for_a_gap_and_counts_in_the_singular() {
    let nim = |arguments: &str| run_in(&std::env::temp_dir(), arguments);
    let found = nim("discover -n 1 -k 1 -m 20 --format json").rows(0);
    assert_eq!(found[0]["rule"], "g[0] % 21 == 0");
    let folder = tempfile::tempdir().unwrap();
    let one_node = json!({
        "format": "moore-nim certificate", "version": 2, "n": 1, "k": 1, "m": 1, "misere": false,
        "value": "outcome", "diagram": [[[[], [0, 1]]]],
    });
    fs::write(folder.path().join("a.json"), one_node.to_string()).unwrap();
    assert!(
        run_in(folder.path(), "solve --certificate a.json 3")
            .expect(0)
            .contains("1 node, from the certificate, holds every position of 1 heap")
    );
}

#[test]
fn a_rule_with_no_cap_is_proved_and_its_certificate_serves() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("moore.json");
    let file = file.to_str().unwrap();
    let proved = rows(&format!("prove -n 5 -k 2 'columns(x, k+1)' -o '{file}'")).remove(0);
    assert_eq!((&proved["method"], &proved["states"]), (&json!("automaton"), &json!(2)));
    assert_eq!(rows(&format!("verify '{file}'"))[0]["valid"], true);
    let far = rows(&format!(
        "solve --certificate '{file}' 0 1 1000000000000 1000000000000 1000000000005"
    ));
    assert_eq!(far[0]["outcome"], "win");
    let wrong = run("prove -n 3 -k 1 --misere 'xor(x) == 0' --format json").rows(1).remove(0);
    assert_eq!(wrong["counterexample"], json!([0, 0, 0]));
}

#[test]
fn a_counterexample_with_a_heap_off_the_first_board_can_be_the_smallest() {
    let rule = "(sum(x) % 2 == 0) != (x[0] == 9 or x[6] == 30)";
    let row = run(&format!("prove -n 7 -k 1 -m 1 '{rule}' --format json")).rows(1).remove(0);
    assert_eq!(row["counterexample"], json!([0, 0, 0, 0, 0, 0, 30]));
}

#[test]
fn a_lemma_is_proved_or_refuted_or_left_with_a_way_to_test_it() {
    let lemma =
        |game: &str, text: &str| run(&format!("prove {game} --lemma '{text}' --format json"));
    let game = "-n 4 -k 2 -m 1";
    let idle = "loss(x) == loss(x[:1] + [h + 1 for h in x[1:]])";
    assert_eq!(lemma(game, idle).rows(0)[0]["verdict"], "proved");
    let busy = "loss(x) == loss(x[:2] + [h + 1 for h in x[2:]])";
    assert_eq!(lemma(game, busy).rows(1)[0]["counterexample"], json!([0, 0, 0, 0]));
    for (game, text, why) in [
        (game, "loss([x[0] * x[1]])", "not linear"),
        (game, "remoteness(x) >= x[0]", "remoteness"),
        ("-n 2 -k 1", "grundy(x) == xor(x)", "no bound"),
        ("-n 9 -k 5 -m 9", "loss(x)", "no automaton was found"),
    ] {
        let row = lemma(game, text).rows(3).remove(0);
        let reason = row["reason"].as_str().unwrap();
        assert!(
            reason.contains(why) && reason.contains(&format!("--where 'not ({text})'")),
            "{reason}"
        );
    }
    lemma(game, "loss([x[0] - 1]) or True").fails(2, "a heap cannot be negative");
    lemma("-n 4.. -k 2 -m 1", idle).fails(2, "one number of heaps");
    lemma("-n 4 -k 2 -m 1 --value grundy", idle).fails(2, "--value is for a rule");
    lemma("-n 4 -k 2 -m 1 True", idle).fails(2, "cannot be used with");
}
