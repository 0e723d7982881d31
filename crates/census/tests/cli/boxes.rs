//! `count`, `solve` and `play` where boxes answer.

use std::path::Path;

use serde_json::{Value, json};

use crate::{
    solve_by_diagram::{findings, solve_file},
    support::{rows, run, run_in, run_with_input},
};

const HUGE: &str = "1000000000000 2000000000001 3000000000003 4000000000004 18446744073709551615";

/// The flags of a small game, with a value that boxes can give.
fn random_game(random: &mut fastrand::Rng) -> String {
    let counts = ["-k 1", "-k 2", "--touch 2", "--touch 3", "--touch 1,3", "--touch 1,all"]
        [random.usize(..6)];
    let amounts = ["", "", "-m 1", "-m 2", "--take 1,3"][random.usize(..5)];
    let play = ["", "--misere"][random.usize(..2)];
    let value = if !amounts.is_empty() && random.bool() { "grundy" } else { "outcome" };
    format!("{counts} {amounts} {play} --value {value}")
}

#[test]
fn counts_of_random_games_are_those_of_the_definition() {
    let mut random = fastrand::Rng::with_seed(22);
    for _ in 0..24 {
        let game = random_game(&mut random);
        let condition =
            ["True", "x[0] <= 2", "x[0] < 4 and x[-1] <= 7", "x[0] <= 3 and g[-1] != 1"];
        let command = format!(
            "count -n 1..4 --max 0,{},9 {game} --tuples --where '{}'",
            random.u64(1..9),
            condition[random.usize(..4)]
        );
        let by = |engine| rows(&format!("{command} --engine {engine}"));
        assert_eq!(by("boxes"), by("memo"), "{command}");
    }
}

#[test]
fn counts_of_large_boards_are_those_of_the_sweep() {
    for flags in [
        "-n 4 --touch 3 -m 1 --max 100,150",
        "-n 3 --touch 2 -m 2 --max 300 --value grundy",
        "-n 5 --touch 2 --misere --max 40",
        "-n 4 -k 2 -m 2 --max 70000 --where 'x[2] <= 5'",
    ] {
        let by = |engine| rows(&format!("count {flags} --tuples --engine {engine}"));
        assert_eq!(by("boxes"), by("sweep"), "{flags}");
    }
}

/// The figures are those of a separate program.
#[test]
fn counts_are_exact_for_heaps_of_twenty_digits() {
    for (flags, key, expected) in [
        ("-n 4 --touch 3 -m 1", "losses", "14691942944757329719751"),
        ("-n 5 -k 2 -m 1", "losses", "1320488264799747436682412032"),
        ("-n 3 --touch 2 -m 2", "losses", "32025826415724317"),
        ("-n 5 --touch 2", "losing_tuples", "124999817192077996851"),
        ("-n 4 --touch 3 --misere", "losing_tuples", "13194105978901"),
    ] {
        let counts =
            run(&format!("count {flags} --max 1048575 --tuples --engine boxes --format json"));
        let counts = counts.expect(0).replace('}', ",");
        assert!(counts.contains(&format!("\"{key}\":{expected},")), "{flags}: {counts}");
    }
}

#[test]
fn the_largest_board_is_counted() {
    // In Nim any two heaps have just one third that makes a loss.
    let command =
        format!("count -n 3 -k 1 --max {} --tuples --engine boxes --format csv", u64::MAX);
    assert!(run(&command).expect(0).contains(",340282366920938463463374607431768211456"));
}

#[test]
fn values_moves_and_lines_are_those_of_the_definition() {
    let mut random = fastrand::Rng::with_seed(23);
    for _ in 0..24 {
        let game = random_game(&mut random);
        let mut file = String::new();
        for _ in 0..10 {
            for _ in 0..random.usize(1..=5) {
                file += &format!("{} ", random.u64(..=6));
            }
            file.push('\n');
        }
        let [memo, boxes] = ["memo", "boxes"]
            .map(|engine| solve_file(&format!("{game} --line --engine {engine}"), &file));
        for (memo, boxes) in memo.iter().zip(&boxes) {
            assert_eq!(boxes["method"], "boxes");
            assert_eq!(
                (findings(boxes), &boxes["line"]),
                (findings(memo), &memo["line"]),
                "{game}"
            );
        }
    }
}

#[test]
fn boxes_are_chosen_where_the_search_is_slow_and_agree_with_it() {
    let file = "1 2 3 4 5\n70 81 95 99 120\n3 90 90 117 120\n";
    let chosen = solve_file("--touch 2", file);
    assert_eq!((&chosen[0]["method"], &chosen[1]["method"]), (&json!("sweep"), &json!("boxes")));
    let swept = solve_file("--touch 2 --engine sweep", file);
    assert!(chosen.iter().map(findings).eq(swept.iter().map(findings)));
}

#[test]
fn the_largest_heaps_get_a_line_in_which_the_outcomes_alternate() {
    for game in ["--touch 2", "--touch 2 -m 1 --misere"] {
        let answer = &rows(&format!("solve {game} --line {HUGE}"))[0];
        assert_eq!(answer["method"], "boxes");
        let line = answer["line"].as_array().unwrap();
        let file: String = line.iter().take(12).map(|position| format!("{position}\n")).collect();
        let along = solve_file(game, &file);
        assert!(along.len() > 2);
        for pair in along.windows(2) {
            assert_ne!(pair[0]["outcome"], pair[1]["outcome"]);
            assert!(pair[0]["outcome"] == "loss" || pair[0]["moves"][0] == pair[1]["heaps"]);
        }
    }
}

#[test]
fn of_countless_winning_moves_the_smallest_are_listed() {
    let total = |heaps: &Value| -> u64 {
        heaps.as_array().unwrap().iter().map(|heap| heap.as_u64().unwrap()).sum()
    };
    let heaps = "1099511627775 1099511627775 3298534883328 3298534883329";
    let answer = &rows(&format!("solve -k 2 --engine boxes {heaps}"))[0];
    let moves = answer["moves"].as_array().unwrap();
    assert_eq!((moves.len(), &answer["moves_complete"]), (10_000, &json!(false)));
    assert!(moves.is_sorted_by_key(total));
    let file: String = moves.iter().step_by(100).map(|option| format!("{option}\n")).collect();
    let by_formula = solve_file("-k 2", &file);
    assert!(by_formula.iter().all(|row| row["outcome"] == "loss" && row["method"] != "boxes"));
}

#[test]
fn the_computer_plays_a_winning_move_among_huge_heaps() {
    let answer = &rows(&format!("solve --touch 2 {HUGE}"))[0];
    let option: Vec<String> =
        answer["moves"][0].as_array().unwrap().iter().map(Value::to_string).collect();
    let game =
        run_with_input(Path::new("."), &format!("play --touch 2 --second {HUGE}"), b"quit\n");
    assert!(option.iter().all(|heap| game.out.contains(heap)), "{}{}", game.out, game.errors);
}

#[test]
fn a_certificate_with_an_automaton_answers() {
    let folder = tempfile::tempdir().unwrap();
    let run = |arguments: &str| run_in(folder.path(), arguments);
    run("discover -n 5 --touch 2 -o two.json").expect(0);
    for heaps in ["3 5 8 13 21", "9 14 25", "0 0 0 3 8 8 11", HUGE] {
        let by = |source| run(&format!("solve {source} --format json {heaps}")).rows(0).remove(0);
        let certified = by("--certificate two.json");
        assert_eq!(certified["method"], "boxes");
        assert_eq!(findings(&certified), findings(&by("--touch 2")));
    }
    let said = run("solve --certificate two.json 1 2 3").expect(0);
    assert!(said.contains("an automaton of 8 states, from the certificate"), "{said}");
    run("solve --certificate two.json 1 1 1 1 1 1").fails(2, "up to 5 heaps");
    run("solve --certificate two.json --value grundy 1 1 1").fails(2, "not the Grundy value");
}

#[test]
fn what_boxes_cannot_do_names_an_engine_that_can() {
    for (flags, heaps, status, cause, engine) in [
        ("-m 1 --value remoteness", 3, 2, "not remoteness", "sweep"),
        ("--value grundy", 3, 2, "only where they are bounded", "sweep"),
        ("-m 100", 4, 3, "halo", "diagram"),
        ("-m 1", 33, 3, "at most 32 heaps", "diagram"),
        ("", 33, 3, "at most 32 heaps", "sweep"),
    ] {
        let solve = format!("solve {}", "1 ".repeat(heaps));
        for command in [solve, format!("count -n {heaps} --max 1")] {
            let by = |engine| run(&format!("{command} -k 2 {flags} --engine {engine}"));
            by("boxes").fails(status, cause);
            by("boxes").fails(status, &format!("--engine {engine}"));
            by(engine).expect(0);
        }
    }
    run("count -n 3 --max 4 -k 2 --engine boxes --checkpoint unmade").fails(2, "no checkpoints");
}

#[test]
fn refusals_name_boxes_where_those_apply() {
    run("count -n 5 --max 1000000000 --touch 2").fails(3, "--engine boxes may count it");
    run(&format!("solve --touch 2 --engine sweep {HUGE}")).fails(3, "--engine boxes may answer");
    run("count -n 5 --max 1000000000 -k 2 -m 3 --engine boxes --memory-limit 16MiB")
        .fails(3, "--where");
}
