//! `--lean`, as far as it can be tested without Lean.

use std::fs;

use crate::support::{command, run_in};

const TRUE_CLAIM: &str = "prove -n 1 -k 1 -m 1 'x[0] % 2 == 0'";

/// It is true, but the library has no quotients in a rule for Grundy values.
const UNREAD_CLAIM: &str = "prove -n 1 -k 1 -m 1 --value grundy 'x[0] - x[0] // 2 * 2'";

#[test]
fn each_command_writes_the_same_theorem() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), arguments);
    let theorem = |project: &str| {
        let text = fs::read_to_string(folder.path().join(project).join("Theorem.lean")).unwrap();
        text.lines().filter(|line| !line.contains("Made by")).collect::<Vec<_>>().join("\n")
    };
    for (game, statement) in [
        ("-n 4 -k 2 -m 1", "x.length = 4"),
        ("-n 4.. -k n-2 -m 1", "4 ≤ x.length"),
        ("-n 3 --touch 2 -m 1 --misere", "touch := (· ∈ [2]), take := (· ≤ 1), misere := true"),
        ("-n 4 -k 2 -m 2 --where 'x[0] <= 9'", "follow diagram"),
        ("-n 4 -k 2 -m 1 --misere", "game.Loss x ↔ rule (heaps x) (gaps x)"),
        ("-n 2 -k 1 -m 2 --value grundy", "v ≤ 3 ∧ rule (heaps x) (gaps x) = v"),
        ("-n 4 --circle 2", "def game : Rules := labelled (misere := false)"),
        (
            "--moves '1..,0,0 0,1..2,0..1 1,0,1..' --misere",
            "[.between 1 1, .between 0 0, .atLeast 1]",
        ),
        ("-n 5 --touch 2", "ExactlyTwo.rule (Digits.columns x)"),
    ] {
        let found = nim(&format!("discover {game} -o c.json --lean a/b --format json")).rows(0);
        assert!(theorem("a/b").contains(statement), "{}", theorem("a/b"));
        nim("verify c.json --lean verified").expect(0);
        assert_eq!(theorem("verified"), theorem("a/b"));
        if let Some(rule) = found[0]["rule"].as_str() {
            nim(&format!("prove {game} '{rule}' --lean proved/")).expect(0);
            assert_eq!(theorem("proved"), theorem("a/b"));
        }
    }
}

#[test]
fn what_is_discovered_and_lean_cannot_read_is_exported_as_an_automaton() {
    let folder = tempfile::tempdir().unwrap();
    for (game, statement, has_a_rule) in [
        ("-n 2 -k 1 --take 1,3,4", "game.Loss x ↔ automaton.Accepts x", true),
        ("-n 2 -k 1 --take 2,4,7 --value grundy", "v ≤ 3 ∧ (automaton v).Accepts x", true),
        ("-n 3 -k 2 -m 2 --value grundy --where 'x[0] <= 2'", "(automaton v).Accepts x", false),
    ] {
        let found = run_in(folder.path(), &format!("discover {game} -o c.json --lean ."));
        assert_eq!(found.errors.contains("not its formula"), has_a_rule, "{}", found.errors);
        found.expect(0);
        let theorem = fs::read_to_string(folder.path().join("Theorem.lean")).unwrap();
        assert!(theorem.contains(statement), "{theorem}");
        // Whoever names a rule asks for that rule, and gets nothing in its place.
        run_in(folder.path(), "verify c.json --lean .").expect(if has_a_rule { 3 } else { 0 });
    }
}

#[test]
fn nothing_is_written_without_a_theorem_that_lean_can_take() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), &format!("{arguments} --lean proof"));
    nim("prove -n 4 -k 2 -m 1 'x[0] == 0'").expect(1);
    nim("prove -n 4.. -k n-2 -m 1 'x[0] == 0'").expect(1);
    nim("discover -n 4 -k 2 --value grundy").expect(3);
    nim("discover -n 3..4 -k 2 -m 1").fails(2, "-n asks for 2");
    let unread = nim(&format!("{UNREAD_CLAIM} -o unread.json"));
    assert!(unread.errors.contains("cannot read this product, quotient"), "{}", unread.errors);
    assert!(unread.expect(3).starts_with("Proved"));
    assert!(nim("verify unread.json").expect(3).contains("is valid"));
    run_in(folder.path(), "save -n 2 --max 3 -k 1 -o board.table").expect(0);
    assert!(nim("verify board.table").errors.contains("this is a table"));
    assert!(!folder.path().join("proof").exists());
}

#[test]
fn no_file_of_the_user_is_replaced() {
    for name in ["README.md", "Theorem.lean", "lakefile.toml", "lakefile.lean", "lean-toolchain"] {
        let folder = tempfile::tempdir().unwrap();
        fs::write(folder.path().join(name), "mine").unwrap();
        run_in(folder.path(), "discover -n 4 -k 2 -m 1 --lean .").fails(2, name);
        run_in(folder.path(), &format!("discover -n 4 -k 2 -m 1 --lean {name}"))
            .fails(2, "not a folder");
        assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 1);
        assert_eq!(fs::read_to_string(folder.path().join(name)).unwrap(), "mine");
    }
}

#[test]
fn no_project_outlives_a_claim_that_failed_in_its_folder() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), &format!("{arguments} --lean proof"));
    let project = folder.path().join("proof");
    let files_in = |name: &str| {
        let paths = fs::read_dir(project.join(name)).unwrap().map(|file| file.unwrap().path());
        let names =
            paths.filter(|path| path.is_file()).map(|path| path.file_name().unwrap().to_owned());
        let mut names: Vec<_> = names.collect();
        names.sort();
        names
    };
    nim(&format!("{TRUE_CLAIM} -o true.json")).expect(0);
    fs::write(project.join("Notes.lean"), "-- mine").unwrap();
    let certificate = fs::read_to_string(folder.path().join("true.json")).unwrap();
    fs::write(folder.path().join("false.json"), certificate.replace("== 0", "== 1")).unwrap();
    fs::write(folder.path().join("damaged.json"), "{").unwrap();
    for (failure, status) in [
        ("prove -n 4 -k 2 -m 1 'x[0] == 0'", 1),
        ("prove -n 4.. -k n-2 -m 1 'x[0] == 0'", 1),
        (UNREAD_CLAIM, 3),
        ("discover -n 4 -k 2 --value grundy", 3),
        ("discover -n 4.. -k 2 -m 2 --time-limit 100ms", 3),
        ("verify false.json", 1),
        ("verify damaged.json", 1),
    ] {
        nim(TRUE_CLAIM).expect(0);
        nim(failure).expect(status);
        assert_eq!(files_in("."), ["Notes.lean", "lean-toolchain"], "{failure}");
        assert!(files_in("MooreNim").is_empty(), "{failure}");
        assert!(files_in("MooreNim/Digits").is_empty(), "{failure}");
    }
}

#[test]
fn no_project_outlives_a_search_that_is_killed() {
    let folder = tempfile::tempdir().unwrap();
    run_in(folder.path(), &format!("{TRUE_CLAIM} --lean .")).expect(0);
    let theorem = folder.path().join("Theorem.lean");
    let endless = "discover -n 6 -k 3 -m 4 --max-positions 1000000000 --lean .";
    let mut search = command(endless).current_dir(&folder).spawn().unwrap();
    while theorem.exists() && search.try_wait().unwrap().is_none() {
        std::thread::sleep(std::time::Duration::from_millis(5));
    }
    search.kill().unwrap();
    assert_ne!(search.wait().unwrap().code(), Some(3), "the project stayed until the end");
    assert!(!theorem.exists());
}

#[test]
fn a_slip_in_the_command_leaves_the_project() {
    let folder = tempfile::tempdir().unwrap();
    let nim = |arguments: &str| run_in(folder.path(), &format!("{arguments} --lean proof"));
    nim(TRUE_CLAIM).expect(0);
    run_in(folder.path(), "save -n 2 --max 3 -k 1 -o board.table").expect(0);
    for slip in [
        "prove -n 1 -k 1 -m 1 'x[0] =='",
        "prove -n 1 -k 1 -m 1 True -o missing/a.json",
        "discover -n 1 -k 1 -m 1 --value remoteness",
        "verify missing.json",
        "verify board.table",
    ] {
        nim(slip).expect(2);
        assert!(folder.path().join("proof/Theorem.lean").exists(), "{slip}");
    }
}
