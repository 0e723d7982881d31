//! `count` and `list`.

use std::io::{BufRead, BufReader};

use serde_json::json;

use crate::support::{command, rows, run};

#[test]
fn count_gives_a_row_for_each_combination() {
    for engine in ["memo", "sweep", "scalar"] {
        let counted = rows(&format!("count -n 5 --max 9 -k 2..=3 -m 1,none --engine {engine}"));
        let counted: Vec<_> =
            counted.iter().map(|row| json!([row["k"], row["m"], row["losses"]])).collect();
        assert_eq!(json!(counted), json!([[2, 1, 364], [2, null, 32], [3, 1, 252], [3, null, 18]]));
    }
}

#[test]
fn list_streams_in_rank_order() {
    let listed = run("list -n 2 --max 2 -k 1 --value grundy").expect(0);
    assert_eq!(
        listed,
        "0 0  loss  0\n0 1  win  1\n1 1  loss  0\n0 2  win  2\n1 2  win  3\n2 2  loss  0\n"
    );
    let losses = run("list -n 2 --max 1 -k 1 -m 1 --only loss --format csv").expect(0);
    assert_eq!(
        losses,
        "x0,x1,outcome,n,max,k,m,touch,misere\n0,0,loss,2,1,1,1,,false\n1,1,loss,2,1,1,1,,false\n"
    );
    assert_eq!(rows("list -n 5 --max 9 -k 2 -m 1 --only win").len(), 2002 - 364);
}

#[test]
fn a_closed_pipe_ends_a_huge_list_quietly() {
    let mut child = command("list -n 5 --max 255 -k 2 -m 2").spawn().unwrap();
    let first = BufReader::new(child.stdout.take().unwrap()).lines().next().unwrap().unwrap();
    let output = child.wait_with_output().unwrap();
    assert_eq!(
        (&first[..], output.status.code(), &output.stderr[..]),
        ("0 0 0 0 0  loss", Some(0), &[][..])
    );
}

#[test]
fn one_pass_gives_what_separate_counts_give() {
    for flags in [
        "-n 4 -k 2 -m 2",
        "-n 3 --touch 2,9 --misere --value grundy",
        "-n 1 -k 1 -m 2",
        "-n 3 -k 1 --where 'g[1] > 0'",
    ] {
        let count = |max: &str| rows(&format!("count {flags} --tuples --max {max}"));
        assert_eq!(count("70,0,3,69"), ["70", "0", "3", "69"].map(count).concat(), "{flags}");
    }
}

#[test]
fn a_b_file_has_two_columns() {
    // OEIS A241523.
    assert_eq!(
        run("count -n 5 --max 0..3 -k 1 --tuples --format bfile").expect(0),
        "0 1\n1 16\n2 61\n3 256\n"
    );
}

#[test]
fn counters_with_no_move_are_terminal_and_values_do_not_wrap() {
    assert_eq!(rows("count -n 2 --max 4 --touch 3")[0]["losses"], 15);
    assert_eq!(rows("solve --touch 2 --misere 0 9")[0]["outcome"], "win");
    assert_eq!(rows("solve -k 2 --value grundy --engine sweep 2 254")[0]["value"], 256);
}

#[test]
fn the_values_of_one_heap_make_a_b_file() {
    let terms = |flags: &str| run(&format!("list -n 1 -k 1 --take 1,3,4 --format bfile {flags}"));
    assert_eq!(terms("--max 6 --value grundy").expect(0), "0 0\n1 1\n2 0\n3 1\n4 2\n5 3\n6 2\n");
    assert_eq!(terms("--max 3 --where x[0]>0").expect(0), "1 1\n2 0\n3 1\n");
    assert_eq!(terms("--max 1 --misere").expect(0), "0 1\n1 0\n");
    assert_eq!(terms("--max 14 --only loss").expect(0), "1 0\n2 2\n3 7\n4 9\n5 14\n");
    let with_a_gap = terms("--max 3 --where x[0]!=1");
    assert_eq!(with_a_gap.out, "");
    with_a_gap.fails(2, "--where skips from 0 to 2");
}
