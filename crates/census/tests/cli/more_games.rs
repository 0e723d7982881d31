//! Subtraction sets, moves of all heaps, and the ways to type many heaps.

use serde_json::{Value, json};

use crate::support::{rows, run, run_in};

const FIXTURES: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v2");

/// A seeded game that is not plain.
fn random_game(random: &mut fastrand::Rng) -> String {
    let counts = ["-k 1", "-k 2", "--touch 2", "--touch 1,all", "--touch all", "--touch 2,all"];
    let counts = random.choice(counts).unwrap();
    let amounts = ["--take 1,3", "--take 2", "--take 2,3", "--take 1,3,4", "-m 1", "-m 2"];
    let amounts = random.choice(&amounts[..if counts.ends_with("all") { 6 } else { 4 }]).unwrap();
    format!("{counts} {amounts} {}", random.choice(["", "--misere"]).unwrap())
}

#[test]
fn every_engine_gives_the_same_winning_moves() {
    let mut random = fastrand::Rng::with_seed(15);
    for _ in 0..40 {
        let heaps: Vec<String> =
            (0..random.u8(1..=4)).map(|_| random.u8(..11).to_string()).collect();
        let question = format!("{} --value grundy {}", random_game(&mut random), heaps.join(" "));
        let [memo, sweep, diagram] = ["memo", "sweep", "diagram"].map(|engine| {
            let row = rows(&format!("solve --engine {engine} {question}")).remove(0);
            ["value", "moves", "takes"].map(|key| row[key].clone())
        });
        assert_eq!((&sweep, &diagram), (&memo, &memo), "{question}");
    }
}

#[test]
fn what_discover_proves_is_what_a_search_finds() {
    let mut random = fastrand::Rng::with_seed(16);
    let mut formulas = 0;
    for _ in 0..40 {
        let value = random.choice(["outcome", "grundy"]).unwrap();
        let game = format!("-n {} {} --value {value}", random.u8(1..=2), random_game(&mut random));
        let output = run(&format!("discover {game} --format json --time-limit 3"));
        let row: Value = serde_json::from_str(&output.out).expect(&output.errors);
        let Some(rule) = row["rule"].as_str() else { continue };
        run(&format!("check {game} --max 60 --engine memo '{rule}'")).expect(0);
        let wrong = format!("({rule}) ^ (x[0] == 23)");
        run(&format!("prove {game} '{wrong}'")).expect(1);
        formulas += 1;
    }
    assert!(formulas >= 25, "only {formulas}");
}

/// The Grundy values of this subtraction game are 0, 1, 0, 1, 2, 3, 2, and repeat.
#[test]
fn a_subtraction_game_is_proved_and_answered_for_any_size() {
    let rule = "'xor([0, 1, 0, 1, 2, 3, 2][h % 7] for h in x)'";
    let proved = rows(&format!("prove -n 3 -k 1 --take 4,1,3 --value grundy {rule}")).remove(0);
    assert_eq!(
        json!([proved["verdict"], proved["take"], proved["m"]]),
        json!(["proved", [1, 3, 4], null])
    );
    run(&format!("prove -n 3 -k 1 -m 4 --value grundy {rule}")).expect(1);
    let answer = rows("solve -k 1 --take 1,3,4 --value grundy 7000000000000000005 700000000004 3");
    assert_eq!(answer[0]["value"], 3 ^ 2 ^ 1);
}

#[test]
fn files_of_the_new_games_have_a_version_that_the_first_release_refuses() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    for game in ["-k 2 --take 1,3", "--touch 1,all -m 1"] {
        run(&format!("save -n 3 --max 9 {game} -o table")).expect(0);
        assert_eq!(std::fs::read(folder.path().join("table")).unwrap()[8], 2);
        run("verify table").expect(0);
        assert_eq!(
            run("count --table table").expect(0),
            run(&format!("count -n 3 --max 9 {game}")).expect(0)
        );
        run("count --table table -k 2 -m none").fails(2, "the file is for the game with");

        run(&format!("discover -n 2 {game} -o rule.json")).expect(0);
        run("verify rule.json").expect(0);
        let text = std::fs::read_to_string(folder.path().join("rule.json")).unwrap();
        std::fs::write(
            folder.path().join("old.json"),
            text.replace("\"version\": 2", "\"version\": 1"),
        )
        .unwrap();
        assert_ne!(run("verify old.json").status, 0);
        run("verify rule.json --lean project").expect(0);
    }
}

#[test]
fn the_fixtures_of_the_new_games_open() {
    for name in ["take.table", "take-certificate.json"] {
        run(&format!("verify {FIXTURES}/{name}")).expect(0);
    }
    let counted = rows(&format!("count --table {FIXTURES}/take.table"));
    assert_eq!(counted, rows("count -n 3 --max 9 --touch 1,all --take 1,3"));
    assert_eq!(counted[0]["touch"], json!([1, "all"]));
}

#[test]
fn an_atlas_keeps_the_new_games_apart() {
    let folder = tempfile::tempdir().unwrap();
    for game in
        ["--touch 1 -m 1", "--touch 1,all -m 1", "--touch 1 --take 2", "--touch 1 --take 1,3"]
    {
        run_in(folder.path(), &format!("atlas -o atlas -n 2 {game}")).expect(0);
    }
    assert_eq!(run_in(folder.path(), "atlas -o atlas --report --format json").rows(0).len(), 4);
}

#[test]
fn equal_heaps_and_relative_counts_are_only_spellings() {
    assert_eq!(rows("solve -k 2 -m 2 5^3 1 0^2"), rows("solve -k 2 -m 2 5 5 5 1 0 0"));
    let census = |ks: &str| run(&format!("census -n 4 --max 4 -k {ks}")).expect(0);
    assert_eq!(census("n-2..n").replace("-k n-2..n", "-k 2..4"), census("2..4"));
}

#[test]
fn solved_games_are_answered_at_any_size() {
    for game in ["--touch n-1 -m 1 --value grundy", "--touch 7..n -m 1", "-k 1 -m 5 --misere"] {
        let row = rows(&format!("solve {game} 1000000000000000001^30 999999999999^9 4")).remove(0);
        assert_eq!(row["method"], "closed form", "{game}");
    }
}

#[test]
fn a_refusal_says_what_might_answer() {
    let huge = "1000000000000^5";
    for (flags, advice) in [
        ("-k 2 --value remoteness", "a formula gives the outcome"),
        ("-k 2 --engine sweep", "without --engine"),
        ("-k 2 -m 2 --engine sweep", "--engine diagram may answer"),
        ("-k 2 -m 2 --value remoteness", "a diagram may give the outcome"),
        ("--touch 2 --value grundy", "with -m or --take"),
    ] {
        run(&format!("solve {flags} {huge}")).fails(3, advice);
    }
}

#[test]
fn bad_games_and_heaps_name_their_cause() {
    for (arguments, status, cause) in [
        ("solve -k 1 --take '' 3", 2, "the list is empty"),
        ("solve -k 1 --take 1,,2 3", 2, "a number is missing"),
        ("solve -k 1 --take 0,1 3", 2, "an amount cannot be 0"),
        ("solve -k 1 --take -1 3", 2, "-1 is negative"),
        ("solve -k 1 --take 1,3 -m 2 3", 2, "give -m or --take, not both"),
        ("solve -k 1 5^0", 2, "at least one"),
        ("solve -k 1 5^", 2, "a whole number on each side"),
        ("solve -k 1 5^2^2", 2, "a whole number on each side"),
        ("solve -k 1 5^1001", 3, "limit of 1000 heaps"),
        ("solve -k 1 5^600 4^600", 3, "limit of 1000 heaps"),
        ("solve -k 1 5^99999999999999999999999", 3, "limit of 1000 heaps"),
        ("check -n 2 --max 3 -k 1 --take 1,3 'x[0] == m'", 2, "`m` has no value"),
        ("prove -n 3.. -k n-1 --take 1,3 True", 2, "no --take"),
    ] {
        run(arguments).fails(status, cause);
    }
}
