//! `--engine diagram` and `--engine boxes` in the commands that go over a board.

use std::fs;

use crate::support::{rows, run, run_in, seeds};

#[test]
fn every_command_prints_what_the_sweep_prints() {
    let folder = tempfile::tempdir().unwrap();
    for (status, command) in [
        (0, "count -n 3..4 --max 0,7,30 -k 1..2 -m 1,3 --tuples"),
        (0, "count -n 4 --max 9,12 --touch 1,3 -m 2 --misere --value grundy --format json"),
        (0, "count -n 4 --max 3,40 -k 2 -m 2 --where 'x[0] <= 5 and x[1] < 9' --format csv"),
        (0, "count -n 4 --max 20 -k 2 -m 2 --where 'x[0] <= 5 and g[3] % 2 == 0'"),
        (0, "count -n 4 --max 9 -k 2 -m 2 --by 'x[0]' --tuples"),
        (0, "list -n 4 --max 6 -k 2 -m 2 --only loss"),
        (0, "list -n 3 --max 6 -k 2 -m 2 --value grundy --where 'x[1] <= 2'"),
        (1, "check -n 4 --max 9 -k 2 -m 1 'sum(x) % 3 == 0'"),
        (1, "separate -n 4 --max 9 -k 2 -m 2 'sum(x) % 3'"),
        (0, "plot -n 4 -k 2 -m 2 --size 30x10"),
        (0, "save -n 4 --max 9 -k 2 -m 2 --value grundy -o board.table"),
        (0, "verify board.table"),
    ] {
        let by = |engine| {
            let out = run_in(folder.path(), &format!("{command} --engine {engine}")).expect(status);
            out.replace(&format!("--engine {engine}"), "")
        };
        let swept = by("sweep");
        assert_eq!(swept, by("diagram"), "{command}");
        assert_eq!(swept, by("boxes"), "{command}");
    }
    assert!(fs::exists(folder.path().join("board.table")).unwrap());
    run_in(folder.path(), "verify board.table --engine memo").expect(0);
}

#[test]
fn counts_are_exact_past_128_bits() {
    // With one heap a move and a cap of 1, the losses are the even totals. Taking each heap from an
    // odd `max` pairs them with the odd totals when the number of heaps is odd.
    let flags = "count -n 5 --max 999999999999 -k 1 -m 1 --engine diagram --tuples --format";
    let tuples = format!("5{}", "0".repeat(59));
    assert!(
        run(&format!("{flags} json")).expect(0).contains(&format!("\"losing_tuples\":{tuples}}}"))
    );
    assert!(run(&format!("{flags} csv")).expect(0).trim_end().ends_with(&format!(",{tuples}")));
    assert!(run(&format!("{flags} text")).expect(0).trim_end().ends_with(&format!(" {tuples}")));
}

#[test]
fn a_thousand_heaps_are_counted() {
    // Heaps of one counter are the game of taking one or two from a pile.
    let count = &rows("count -n 1000 --max 1 -k 2 -m 1 --engine diagram")[0];
    assert_eq!((&count["positions"], &count["losses"]), (&1001.into(), &334.into()));
}

#[test]
fn the_regions_of_the_seeds_with_few_heaps_are_reproduced() {
    for row in seeds("regions.csv").iter().filter(|row| ["4", "5"].contains(&&*row["n"])) {
        let index =
            row["n"].parse::<u64>().unwrap() - 1 - row["free_heaps"].parse::<u64>().unwrap();
        let game = format!("-n {} -k {} -m {}", row["n"], row["k"], row["m"]);
        let counts =
            rows(&format!("count {game} --max 40,200 --where 'x[{index}] <= 9' --engine diagram"));
        assert_eq!(counts[0]["losses"].to_string(), row["losses_to_40"], "{game}");
        assert_eq!(counts[1]["losses"].to_string(), row["losses_to_200"], "{game}");
    }
}

#[test]
fn what_a_diagram_cannot_do_names_the_sweep() {
    for (flags, cause) in [
        ("", "need a cap"),
        ("-m 1 --value remoteness", "not remoteness"),
        ("-m 1 --where 'g[1] == 0'", "gives no region"),
    ] {
        for command in ["count", "list", "check True"] {
            let refusal = || run(&format!("{command} -n 3 --max 4 -k 2 {flags} --engine diagram"));
            refusal().fails(2, cause);
            refusal().fails(2, "--engine sweep");
        }
    }
    run("count -n 3 --max 4 -k 2 -m 1 --engine diagram --checkpoint unmade")
        .fails(2, "no checkpoints");
}

/// Before `or False` the bounds are hidden, and the full board is searched.
#[test]
fn a_search_that_is_cut_to_its_bounds_gives_what_the_full_board_does() {
    for condition in [
        "x[0] <= 1",
        "x[1] < 3 and x[2] <= 9",
        "x[-1] <= 6",
        "x[0] < 0",
        "sum(x) <= 17",
        "30 > sum(x[1:]) and g[1] % 2 == 0",
        "sum(x[::2]) <= 9",
        "sum(x) <= -1",
    ] {
        for command in [
            "count --max 5,14 --tuples",
            "count --max 14 --value grundy",
            "list --max 14",
            "check --max 14 'g[0] % 3 == g[1] - x[2] + x[1] + g[3]'",
            "separate --max 14 '[g[1] % 3, x[0], x[2] - x[1]]'",
        ] {
            let output = |condition: &str| {
                let output =
                    run(&format!("{command} -n 4 -k 2 -m 2 --where '{condition}' --format csv"));
                assert!(output.status <= 1, "{}", output.errors);
                output.out.replace(condition, "")
            };
            assert_eq!(
                output(condition),
                output(&format!("({condition}) or False")),
                "{command}: {condition}"
            );
        }
    }
}

#[test]
fn bounds_bring_a_huge_board_within_reach_but_hide_no_error() {
    let thin = &rows("count -n 5 --max 100000 -k 2 -m 2 --where 'x[3] <= 2'")[0];
    let by_diagram =
        &rows("count -n 5 --max 100000 -k 2 -m 2 --where 'x[3] <= 2' --engine diagram")[0];
    assert_eq!(thin, by_diagram);
    run("count -n 3 --max 9 -k 1 --where '1 // (x[0] - 5) and x[0] <= 1'").fails(2, "5 5 5");
}
