//! Games in which a move touches one heap, so that the heaps are a sum.

use serde_json::json;

use crate::support::{rows, run, run_in};

/// A seeded subtraction set with some ranges, a cap, or none.
fn random_amounts(random: &mut fastrand::Rng) -> String {
    let item = |random: &mut fastrand::Rng| {
        let first = random.u8(1..12);
        format!("{first}..{}", first + random.choice([0, 0, 1, 4]).unwrap())
    };
    match random.u8(..8) {
        0 => "-m none".to_owned(),
        1 => format!("-m {}", random.u8(1..7)),
        _ => {
            let items: Vec<String> = (0..random.u8(1..=3)).map(|_| item(random)).collect();
            format!("--take {}", items.join(","))
        }
    }
}

fn squares(up_to: u64) -> String {
    let squares: Vec<String> = (1..=up_to.isqrt()).map(|root| (root * root).to_string()).collect();
    squares.join(",")
}

#[test]
fn a_sum_has_the_values_and_the_moves_of_a_search() {
    let mut random = fastrand::Rng::with_seed(20);
    for _ in 0..60 {
        let heaps: Vec<String> =
            (0..random.u8(1..=3)).map(|_| random.u8(..40).to_string()).collect();
        let asked = ["", "--value grundy", "--plus 1", "--plus 3 --value grundy", "--misere"];
        let asked = random.choice(&asked[..if heaps.len() == 1 { 5 } else { 4 }]).unwrap();
        let question =
            format!("solve -k 1 {} {asked} {}", random_amounts(&mut random), heaps.join(" "));
        let [chosen, swept] =
            ["", "--engine sweep"].map(|engine| rows(&format!("{question} {engine}")).remove(0));
        assert!(chosen["method"] == "sum" || chosen["method"] == "closed form", "{question}");
        for key in ["outcome", "value", "moves", "moves_complete", "takes", "plus_move"] {
            assert_eq!(chosen[key], swept[key], "{key} of {question}");
        }
    }
}

#[test]
fn a_sum_has_the_counts_of_a_search() {
    let mut random = fastrand::Rng::with_seed(21);
    for _ in 0..40 {
        let board =
            ["-n 1..2 --max 700,0..40,333", "-n 3..4 --max 0,7,29", "-n 1 --max 9,600 --misere"];
        let value = random.choice(["outcome", "grundy"]).unwrap();
        let question = format!(
            "count -k 1 {} {} --tuples --value {value}",
            random.choice(board).unwrap(),
            random_amounts(&mut random)
        );
        assert_eq!(rows(&question), rows(&format!("{question} --engine sweep")), "{question}");
    }
}

#[test]
fn large_heaps_and_long_periods_are_answered() {
    for (question, value) in [
        ("--take 1,3,20,50 2000 3000 4000 5000 6000", 3),
        ("--take 1,100 1000000 2000000 3000000", 3),
        ("--take 1000..2000 123456789 987654321", 0),
        ("--take 1,2,30000 1000000000", 2),
        ("--take 1000000000..5000000000 6000000000000000000 2500000000", 2),
    ] {
        let answer = rows(&format!("solve -k 1 --value grundy {question}")).remove(0);
        assert_eq!(answer["value"], value, "{question}");
    }
    let line = rows("solve -k 1 --take 1,3,20,50 --line 2000 3000 4000 5000 6000").remove(0);
    assert_eq!(line["line_complete"], true);
    assert_eq!(line["line"].as_array().unwrap().len() % 2, 0);
}

/// The first figure is the answer to Project Euler's problem 310, and the second is in its statement.
#[test]
fn three_heaps_of_the_squares_are_counted() {
    let counted = rows(&format!("count -n 3 --max 100000,29 -k 1 --take {}", squares(100_000)));
    assert_eq!(
        json!([counted[0]["losses"], counted[1]["losses"]]),
        json!([2_586_528_661_783_u64, 1160])
    );
}

#[test]
fn a_long_range_is_never_listed_and_survives_a_file() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let game = "-k 2 --take 1,3..1000000000000";
    let counted = run(&format!("count -n 3 --max 9 {game}")).expect(0);
    assert!(counted.contains(" 1 3..1000000000000 "), "{counted}");
    run(&format!("save -n 3 --max 9 {game} -o table")).expect(0);
    assert_eq!(run("count --table table").expect(0), counted);
    let [long, short] =
        [game, "-k 2 --take 1,3..9"].map(|game| rows(&format!("solve {game} 4 8 9")).remove(0));
    assert_eq!(long["take"], json!([[1, 1], [3, 1_000_000_000_000_u64]]));
    assert_eq!(short["take"], json!([1, 3, 4, 5, 6, 7, 8, 9]));
    assert_eq!(long["takes"], short["takes"]);
}

#[test]
fn one_heap_with_no_period_in_reach_is_refused() {
    let question = "-k 1 --take 1,3,1000000000000 --memory-limit 64MiB";
    run(&format!("solve {question} 5 100000000000000000")).fails(3, "to find a period of one heap");
    run(&format!("count {question} -n 2 --max 100000000000000000")).fails(3, "period of one heap");
}

#[test]
fn discover_gives_the_period_of_one_heap() {
    let found = rows("discover -n 1 -k 1 --take 6,15,17,26,32").remove(0);
    assert_eq!(json!([found["verdict"], found["period"]]), json!(["proved", 8530]));
    assert_eq!(found["period_start"], 0);

    let late = rows("discover -n 1 -k 1 --take 2,4,7 --value grundy").remove(0);
    assert_eq!(json!([late["period"], late["period_start"]]), json!([3, 8]));
    let listed = rows("list -n 1 --max 11 -k 1 --take 2,4,7 --value grundy");
    assert_eq!(listed[8]["value"], listed[11]["value"]);
    assert_ne!(listed[7]["value"], listed[10]["value"]);

    let short = rows("discover -n 3 -k 1 --take 1,3,4").remove(0);
    assert_eq!(short["rule"], "xor([0, 1, 0, 1, 2, 3, 2][h % 7] for h in x) == 0");
    assert_eq!(json!([short["period"], short["period_start"]]), json!([7, 0]));
}

#[test]
fn the_certificate_of_a_sum_answers_and_is_checked() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    let found =
        run("discover -n 5 -k 1 --take 1,3,20,50 --value grundy -o sum.json --format json").rows(0);
    assert_eq!(found[0]["method"], "sum");
    run("verify sum.json").expect(0);
    let question = "--value grundy --format json 2000 3000 4000 5000 6000";
    let [certified, searched] = ["--certificate sum.json", "-k 1 --take 1,3,20,50"]
        .map(|source| run(&format!("solve {source} {question}")).rows(0));
    assert_eq!(certified, searched);

    let text = std::fs::read_to_string(folder.path().join("sum.json")).unwrap();
    for (old, new) in [
        ("[0,1,0,1,", "[0,1,0,2,"),
        ("\"k\": 1", "\"k\": 2"),
        ("\"misere\": false", "\"misere\": true"),
        ("    20,", "    22,"),
        ("\"version\": 3", "\"version\": 2"),
    ] {
        assert!(text.contains(old), "{old}");
        std::fs::write(folder.path().join("changed.json"), text.replacen(old, new, 1)).unwrap();
        assert_eq!(run("verify changed.json").status, 1, "{new}");
    }
}

#[test]
fn the_fixture_of_a_sum_opens() {
    run(concat!("verify ", env!("CARGO_MANIFEST_DIR"), "/tests/fixtures/v3/sum.json")).expect(0);
}
