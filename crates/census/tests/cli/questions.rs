//! `count --by`, true values in formulas, sums with a Nim heap, and `takes`.

use std::collections::BTreeMap;

use serde_json::{Value, json};

use crate::support::{rows, run, run_with_input};

fn numbers(list: &Value) -> Vec<u64> {
    list.as_array().unwrap().iter().map(|number| number.as_u64().unwrap()).collect()
}

#[test]
fn a_count_by_a_formula_is_a_count_where_it_has_each_value() {
    let board = "-n 4 --max 9 -k 2 -m 2 --tuples --value grundy";
    for (by, values) in [("x[1] - 2 * x[0]", 18), ("x[3] > 4", 2), ("[h % 2 for h in x[:2]]", 4)] {
        let groups = rows(&format!("count {board} --by '{by}' --where 'x[0] != 9'"));
        assert_eq!(groups.len(), values);
        for group in groups {
            let value = group["by"].to_string().replace("true", "True").replace("false", "False");
            let alone = rows(&format!("count {board} --where 'x[0] != 9 and ({by}) == {value}'"));
            for key in ["positions", "losses", "losing_tuples", "histogram"] {
                assert_eq!(group[key], alone[0][key], "{key} by {by} at {value}");
            }
        }
    }
    let order = rows("count -n 1 --max 11 -k 1 --by '[x[0] % 2, 5 - x[0]]' --where 'x[0] > 7'");
    let order: Vec<&Value> = order.iter().map(|row| &row["by"]).collect();
    assert_eq!(json!(order), json!([[0, -5], [0, -3], [1, -6], [1, -4]]));
}

#[test]
fn a_b_file_runs_over_a_formula_or_over_n() {
    let terms = |flags: &str| run(&format!("count -k 1 {flags} --format bfile"));
    assert_eq!(terms("-n 2 --max 2 --by '2 * x[1]'").expect(0), "0 1\n1 0\n2 1\n3 0\n4 1\n");
    assert_eq!(terms("-n 1..4 --max 1 --tuples").expect(0), "1 1\n2 2\n3 4\n4 8\n");
    terms("-n 1..2 --max 1..2").fails(2, "only --max or only -n");
    terms("-n 1,3 --max 2").fails(2, "a plain range of -n");
    terms("-n 2 --max 1..2 --by 'x[0]'").fails(2, "with --by");
    terms("-n 2 --max 2 --by x").fails(2, "indexed by numbers");
    assert_eq!(terms("-n 1 --max 1 --by '10**30 * x[0]'").status, 2);
}

#[test]
fn a_b_file_ends_before_the_first_term_that_the_board_cuts_short() {
    let terms = |flags: &str| run(&format!("count {flags} --format bfile"));
    let by_total = terms("-n 5 -k 3 -m 1 --misere --max 30 --by 'sum(x)'").expect(0);
    assert!(by_total.lines().last().unwrap().starts_with("30 "), "{by_total}");

    for (flags, last) in [
        ("--by 'sum(x)' --tuples", 7),
        ("--by 'sum(g)' --where 'x[0] == x[2]'", 7),
        ("--by 'sum(x) - 20'", -13),
        ("--by 'sum(x)' --where 'x[0] > 0'", 9),
        ("--by 'sum(x)' --where 'loss(x) or x[0] == 0'", 7),
        ("--by 'sum(x) // 2'", 3),
        ("--by 'sum(h * h for h in x)'", 62),
        ("--by 'x[2] - x[0]' --where 'x[0] <= 2'", 5),
        ("--by 'sum(x) % 3' --where 'sum(x) <= 7'", 2),
        ("--by '-grundy(x)' --where 'max(x) <= 7'", 0),
    ] {
        let on = |max| terms(&format!("-n 3 -k 2 -m 2 --max {max} {flags}")).expect(0);
        let small = on(7);
        assert!(small.lines().last().unwrap().starts_with(&format!("{last} ")), "{flags}: {small}");
        assert!(on(30).starts_with(&small), "{flags}");
    }
    for by in [
        "sum(x) % 3",
        "x[0]",
        "-sum(x)",
        "x[2] - x[0]",
        "min(sum(x), 8) % 8",
        "abs(x[2] - 50)",
        "x[2] > 99",
        "grundy(x)",
    ] {
        terms(&format!("-n 3 -k 2 -m 2 --max 7 --by '{by}'"))
            .fails(2, "no term is known to be complete");
    }
}

#[test]
fn true_values_in_a_formula_are_those_of_solve() {
    let game = "-k 2 -m 2 --misere";
    // Another order, other numbers of heaps, and heaps far past the board.
    for asked in ["x[::-1]", "x[1:]", "x + [1, 2]", "[40 * x[2], x[0] + 9, x[1] ** 2]"] {
        let columns =
            ["", "loss", "grundy", "remoteness"].map(|name| format!("--column '{name}({asked})'"));
        let listed = rows(&format!("list -n 3 --max 4 {game} {}", columns.join(" ")));
        let input: String =
            listed.iter().map(|row| format!("{}\n", row[format!("({asked})")])).collect();
        for value in ["grundy", "remoteness"] {
            let solve = format!("solve {game} --from - --value {value} --format json");
            let answers = run_with_input(&std::env::temp_dir(), &solve, input.as_bytes()).rows(0);
            assert_eq!(answers.len(), listed.len());
            for (row, answer) in listed.iter().zip(answers) {
                assert_eq!(row[format!("{value}({asked})")], answer["value"]);
                assert_eq!(row[format!("loss({asked})")], answer["outcome"] == "loss");
            }
        }
    }
}

#[test]
fn a_lemma_is_checked_in_every_command_over_a_board() {
    let shifted = "'loss([h + 3 for h in x])'";
    for threads in [1, 4] {
        run(&format!("check -n 4 --max 30 -k 3 -m 2 --threads {threads} {shifted}")).expect(0);
    }
    let refuted = run(&format!("check -n 4 --max 9 -k 2 -m 2 --format json {shifted}")).rows(1);
    assert_eq!(refuted[0]["counterexample"], json!([0, 1, 1, 1]));
    let board = "-n 3 --max 9 -k 2 -m 2";
    run(&format!("separate {board} 'grundy(x)'")).expect(0);
    let counted = &rows(&format!("count {board} --where 'loss(x) and loss([])'"))[0];
    assert_eq!(counted["positions"], rows(&format!("count {board}"))[0]["losses"]);
    assert!(run("plot -n 3 -k 2 -m 2 --rule 'loss(x)'").expect(0).contains("false loss (0)"));
}

#[test]
fn a_true_value_that_cannot_be_had_says_why() {
    let check =
        |rule: &str| run(&format!("check -n 3 --max 5 -k 2 -m 2 --memory-limit 8MiB '{rule}'"));
    check("loss([h - 1 for h in x])").fails(2, "a heap cannot be negative, and this has -1");
    check("loss(3)").fails(2, "a list is needed");
    check("loss([h + 9000 for h in x])").fails(3, "of memory");
    check("loss([2**64])").fails(3, "past the largest");
    check("loss([1] * 2000)").fails(3, "heaps are past the limit");
    for command in ["prove -n 3 -k 2", "prove -n 3.. -k n-1", "discover -n 3 -k 2 --where"] {
        run(&format!("{command} 'loss(x)' -m 2")).fails(2, "known only on a board");
    }
}

#[test]
fn list_takes_several_values() {
    let list = |values: &str| rows(&format!("list -n 3 --max 4 --touch 2 -m 1 --value {values}"));
    let both = list("outcome,grundy,remoteness");
    for name in ["grundy", "remoteness"] {
        assert!(list(name).iter().map(|row| &row["value"]).eq(both.iter().map(|row| &row[name])));
    }
    run("count -n 3 --max 4 -k 2 --value grundy,remoteness").fails(2, "only `list` takes several");
}

#[test]
fn a_sum_with_a_nim_heap_is_won_by_making_the_values_equal() {
    for (game, engine) in [
        ("-k 1 -m 3", ""),
        ("-k 2", ""),
        ("--touch 2 -m 1", ""),
        ("-k 2 --take 1,3", "--engine diagram"),
        ("-k 2 -m 2", "--engine sweep"),
    ] {
        let listed = rows(&format!("list -n 3 --max 5 {game} --value grundy"));
        let values: BTreeMap<Vec<u64>, u64> = listed
            .iter()
            .map(|row| (numbers(&row["heaps"]), row["value"].as_u64().unwrap()))
            .collect();
        let input: String = values.keys().map(|heaps| format!("{heaps:?}\n")).collect();
        let solve = |flags: &str| {
            let solve = format!("solve {game} --from - --format json {flags}");
            run_with_input(&std::env::temp_dir(), &solve, input.as_bytes()).rows(0)
        };
        for plus in 0..4 {
            let by_memo = solve(&format!("--plus {plus} --engine memo"));
            for (row, by_memo) in
                solve(&format!("--plus {plus} --value grundy {engine}")).iter().zip(by_memo)
            {
                let value = values[&numbers(&row["heaps"])];
                assert_eq!(row["value"], value ^ plus);
                assert_eq!(row["outcome"], if value == plus { "loss" } else { "win" });
                assert_eq!(row["plus_move"], json!((value < plus).then_some(value)));
                assert_eq!(
                    json!([row["moves"], row["outcome"]]),
                    json!([by_memo["moves"], by_memo["outcome"]])
                );
                let moves = row["moves"].as_array().unwrap();
                assert!(moves.iter().all(|option| values[&numbers(option)] == plus));
                assert!(value <= plus || !moves.is_empty());
            }
        }
    }
    assert_eq!(rows("solve -k 1 --plus 6 1000000000000")[0]["moves"], json!([[6]]));
    run("solve -k 1 --misere --plus 1 3").fails(2, "normal play");
    run("solve -k 1 --line --plus 1 3").fails(2, "no --line");
}

#[test]
fn takes_play_each_move_on_the_heaps_as_they_were_typed() {
    let typed = [[7, 2, 9, 2], [9, 8, 7, 6], [1, 5, 0, 4], [6, 3, 6, 5]];
    let input: String = typed.iter().map(|heaps| format!("{heaps:?}\n")).collect();
    let mut moves = 0;
    for (game, counts, amounts) in [
        ("-k 2 -m 3", &[1, 2][..], &[1, 2, 3][..]),
        ("--touch 3 -m 2", &[3], &[1, 2]),
        ("--touch 1,3 --take 1,4", &[1, 3], &[1, 4]),
    ] {
        let solve = format!("solve {game} --from - --format json");
        let answers = run_with_input(&std::env::temp_dir(), &solve, input.as_bytes()).rows(0);
        for (heaps, row) in typed.iter().zip(answers) {
            let all_takes = row["takes"].as_array().unwrap();
            assert_eq!(all_takes.len(), row["moves"].as_array().unwrap().len());
            for (at, takes) in all_takes.iter().map(numbers).enumerate() {
                let mut left: Vec<u64> =
                    heaps.iter().zip(&takes).map(|(heap, take)| heap - take).collect();
                left.sort_unstable();
                assert_eq!(left, numbers(&row["moves"][at]));
                let taken = || takes.iter().filter(|&&take| take > 0);
                assert!(
                    counts.contains(&taken().count()) && taken().all(|take| amounts.contains(take))
                );
                moves += 1;
            }
        }
    }
    assert!(moves >= 10, "only {moves}");
}
