//! Positions as people type them and as spreadsheets save them.

use std::path::Path;

use serde_json::{Value, json};

use crate::support::{Output, rows, run, run_with_input};

fn solve(input: impl AsRef<[u8]>) -> Output {
    run_with_input(Path::new("."), "solve -k 1 --from - --format json", input.as_ref())
}

#[track_caller]
fn heaps(output: Output) -> Value {
    output.rows(0).iter().map(|row| row["heaps"].clone()).collect()
}

#[test]
fn arguments_may_have_commas_and_brackets() {
    for typed in ["3 4 5", "5,4,3", "3, 4, 5", "'(3, 4, 5)'", "[3,4,5]", "[3, 4, 5]", "'3 4 5'"] {
        assert_eq!(rows(&format!("solve -k 1 {typed}"))[0]["heaps"], json!([3, 4, 5]), "{typed}");
    }
    assert_eq!(rows("solve -k 1 100,200,300")[0]["heaps"], json!([100, 200, 300]));
    run("solve -k 1 1,000 2").fails(2, "`1,000` is ambiguous");
    run("solve -k 1 '(3, 4'").fails(2, "`(3` is not a whole number");
    run("solve -k 1 []").fails(2, "at least one heap");
}

#[test]
fn plain_files_are_read_without_a_word() {
    let text = "3\t4\t5\r\n10\t20\r\n";
    let utf16 = |bytes: fn(u16) -> [u8; 2]| -> Vec<u8> {
        format!("\u{feff}{text}").encode_utf16().flat_map(bytes).collect()
    };
    let files = [
        text,
        "3 4 5\n10 20",
        "\u{feff}3,4,5\r10,20,\r",
        "sep=;\n3;4;5\n;;\n\n10;20;\n",
        "```csv\n3,4,5\n10,20\n```\n",
        "sep=|\n3|4|5\n10|20\n",
        "# games, 2 of them\n  3  4\t5 # first\n\"# a, b\",,\n10 20\n",
        "\"3\",\"4\",\"5\"\n\"10\",\"20\",\"\"\n",
        "3.0,4.00,5.\n1.0e+01,2.000000000000000000e+01\n",
        "3,0;4,0;5,0\n10;20\n",
        ",3,4,5\n,10,20\n",
        "(3, 4, 5),\n[10,20]\n",
        "\"3,4,5\"\n\"(10, 20)\"\n",
        "\"3\", \"4\", \"5\" # first\n\"10\" \"20\"\n",
        "sep=¦\n3¦4¦5\n10¦20\n",
        "3 4 5,\n10.0 20.0 ,\n",
        "3. 4. 5.\n10. 20.\n",
        "[[3,4,5],[10,20]]",
        "[\n  [\n    3,\n    4,\n    5\n  ],\n  [\n    10,\n    20\n  ]\n]\n",
        "games = [\n    (3, 4, 5),  # first [of two]\n    # (7, 7),\n    (10, 20),\n]\n",
        "[[ 3  4  5]\n [10 20]]\n",
        "array([[3., 4., 5.],\n       [10., 20.]])\n",
        "(3, 4, 5), (10, 20)\n",
        "{{3, 4, 5}, {10, 20}};\n",
        "| | | |\n|--:|:-:|---|\n| 3 | 4 | **5** |\n| 10 | 20 | |\n",
        "\\begin{tabular}{rrr}\n\\toprule\n$3$ & 4 & 5 \\\\ \\hline\n% note\n10 & 20\n\\end{tabular}\n",
    ];
    let files = files.map(Vec::from).into_iter();
    for file in files.chain([utf16(u16::to_le_bytes), utf16(u16::to_be_bytes)]) {
        let output = solve(&file);
        assert_eq!(output.errors, "", "{}", file.escape_ascii());
        assert_eq!(heaps(output), json!([[3, 4, 5], [10, 20]]), "{}", file.escape_ascii());
    }
}

#[test]
fn what_is_passed_over_is_reported() {
    for (file, note) in [
        ("a,b,c\n3,4,5\n", "line 1: `a,b,c` is taken as a title or header"),
        ("Games for k = 2,,\n\na,b,c\n3,4,5\n", "line 3: `a,b,c`"),
        ("x0,x1,x2\n-,-,-\n3,4,5\n", "line 2: `-,-,-`"),
        ("Row 1;Row 2;Row 3\n3;4;5\n", "line 1"),
        ("c,a,b\n3,4,5\n", "line 1"),
        ("My games\n3 4 5\n", "line 1: `My games`"),
        (",x0,x1,x2,note\n0,3,4,5,\"a, b\"\n", "columns not read: 1, 5"),
        ("Heap 1;Heap 2;Heap 3;Total\n3;4;5;12\n", "columns not read: 4"),
        ("name,position,result\nfirst,\"(3, 4, 5)\",win\n", "line 1"),
    ] {
        let output = solve(file);
        assert!(output.errors.contains(note), "{file}: {}", output.errors);
        assert_eq!(heaps(output), json!([[3, 4, 5]]), "{file}");
    }
}

/// Asserts the positions in each file, and a note that it gets.
#[track_caller]
fn read_with_note(cases: &[(&str, Value, &str)]) {
    for (file, positions, note) in cases {
        let output = solve(file);
        assert!(output.errors.contains(note), "{file}: {}", output.errors);
        assert_eq!(heaps(output), *positions, "{file}");
    }
}

#[test]
fn a_hash_in_a_cell_hides_nothing() {
    read_with_note(&[
        (
            "label,x0,x1\na,1,1\n#2,5,6\n",
            json!([[1, 1], [5, 6]]),
            "line 3: `#2,5,6` is read as a row",
        ),
        ("name,position\n#2,5 6\n", json!([[5, 6]]), "line 2: `#2,5 6` is read as a row"),
        ("label,x0,x1\na,1,1\n#b,5,6\n", json!([[1, 1]]), "line 3: `#b,5,6` is taken as a comment"),
        (
            "label,x0,x1\na,1,1\n# 2,5,6\n",
            json!([[1, 1]]),
            "line 3: `# 2,5,6` is taken as a comment",
        ),
        ("x0,note,x1\n3,try #2,4\n", json!([[3, 4]]), "columns not read: 2"),
        ("x0,note,x1\n3,a # b,4 # c, d\n", json!([[3, 4]]), "columns not read: 2"),
        ("x0\tcolour\tx1\n3\t#fff\t4\n", json!([[3, 4]]), "columns not read: 2"),
        ("Game #,Heap #1,Heap #2\n1,3,4\n", json!([[3, 4]]), "columns not read: 1"),
        ("#\tx0\tx1\n1\t3\t4\n", json!([[3, 4]]), "columns not read: 1"),
        ("| # | x0 | x1 |\n|-|-|-|\n| #1 | 3 | 4 |\n", json!([[3, 4]]), "columns not read: 1"),
        ("3, #2, 4\n", json!([[3]]), "line 1: `#2, 4` is taken as a comment"),
        ("1 1\n#2 5 6\n", json!([[1, 1]]), "line 2: `#2 5 6` is taken as a comment"),
        ("1,1\n###,6\n", json!([[1, 1]]), "line 2: `###,6` is taken as a comment"),
    ]);
}

#[test]
fn the_numbering_of_a_list_is_not_a_heap() {
    for (first, second) in [
        ("1. ", "2. "),
        ("1.\t", "2.\t"),
        ("1) ", "2) "),
        ("1: ", "2: "),
        ("(1) ", "(2) "),
        ("[1] ", "[2] "),
        ("a) ", "b) "),
        ("- ", "- "),
        ("  * ", "  * "),
        ("• ", "• "),
    ] {
        let file = format!("{first}3 4 5\n{second}1, 2, 7\n");
        let note = format!("line 1: `{}` and those like it", first.trim());
        read_with_note(&[(&file, json!([[3, 4, 5], [1, 2, 7]]), &note)]);
    }
    read_with_note(&[
        ("1. 3 4.\n", json!([[3, 4]]), "numbering"),
        ("- [3, 4]\n- [5, 6]\n", json!([[3, 4], [5, 6]]), "bullets"),
        ("no x0 x1\n1. 3 4\n", json!([[3, 4]]), "columns not read: 1"),
    ]);
}

#[test]
fn a_column_that_may_hold_no_heaps_is_refused() {
    let unnamed = "does not say which columns are heaps";
    for (file, message) in [
        ("a,b,win\n3,4,1\n", unnamed),
        ("a;b;Gewinn\n3;4;1\n", unnamed),
        ("Game no;a;b\n7;3;4\n", unnamed),
        ("a b is_loss\n3 4 0\n", unnamed),
        ("a,b,c,Nim-sum\n3,4\n3,4,5,2\n", unnamed),
        (",a,b\n0,3,4\n", unnamed),
        ("#,a,b\n1,3,4\n", unnamed),
        ("id,a,b,c\n1,3,4\n", unnamed),
        ("a,b,note\n3,4,good\n", unnamed),
        ("a,b\n3,4,5\n", "line 2: the row has 3 cells"),
        (",x0,x1,outcome,x[0]\n0,3,4,win,3\n", "`x0` and `x[0]` name the heaps in two ways"),
        ("id,heaps,x[0]\n0,3 4,3\n", "name the heaps in two ways"),
        ("# x0,x1,win\n3,4,1\n", "the comment in line 1 seems to name the columns"),
        ("1.;3;4\n", "line 1: `1.` may be the numbering"),
        ("1 7\n2 9\n3 4\n4 4\n5 8\n", "the first column counts the rows"),
        ("3 4 1\n5 5 0\n2 7 1\n6 6 0\n9 3 1\n", "the last column has only 0 and 1"),
        ("3 3 4 5\n2 1 7\n", "the first column counts the other numbers"),
    ] {
        solve(file).fails(2, message);
    }
    assert_eq!(solve("x0 x1\n1 7\n2 9\n3 4\n4 4\n5 8\n").rows(0).len(), 5);
}

#[test]
fn a_row_that_may_be_no_position_is_solved_and_named() {
    read_with_note(&[
        (
            "name,x0,x1\na,1,2\nb,3,4\n合計,4,6\n",
            json!([[1, 2], [3, 4], [4, 6]]),
            "line 4: the row is the sum",
        ),
        ("| 1 | 2 |\n|---|---|\n| 3 | 4 |\n", json!([[1, 2], [3, 4]]), "header is all numbers"),
    ]);
}

#[test]
fn a_heap_that_a_spreadsheet_may_have_rounded_is_refused() {
    for file in
        ["5,123456789012345000\n", "x0\tx1\n5\t1000000000000000000\n", "x0\n1000000000000000000\n"]
    {
        solve(file).fails(2, "may have been rounded");
    }
    let round = 10_u64.pow(18);
    for file in [format!("5 {round}"), format!("[5,{round}]"), "x0,x1\n5,10**18".to_owned()] {
        assert_eq!(heaps(solve(file)), json!([[5, round]]));
    }
    // No spreadsheet has left the second heap.
    assert_eq!(heaps(solve(format!("{round},{}", round + 1))), json!([[round, round + 1]]));
}

#[test]
fn a_power_is_never_taken_for_equal_heaps() {
    let advice = "write 10**9 for one heap of that power, or 9of10 for 9 heaps of 10";
    run("solve -k 2 -m 2 10^9 5 7").fails(2, advice);
    run("play -k 1 10^9").fails(2, advice);
    solve("10^9,5\n").fails(2, advice);
    for word in ["2^40", "2^64", "10^2", "10^30", "3^20", "1^2 10^9"] {
        run(&format!("solve -k 1 {word} 7")).fails(2, "is ambiguous");
    }
    for (typed, expected) in [
        ("10**9 5", json!([5, 1_000_000_000])),
        ("3of10 2of2**40", json!([10, 10, 10, 1_u64 << 40, 1_u64 << 40])),
        ("2^4 1^1 3^8", json!([1, 2, 2, 2, 2, 3, 3, 3, 3, 3, 3, 3, 3])),
        ("1^2 2^3", json!([1, 1, 2, 2, 2])),
        ("5^7 6^5", json!([5, 5, 5, 5, 5, 5, 5, 6, 6, 6, 6, 6])),
    ] {
        assert_eq!(rows(&format!("solve -k 1 {typed}"))[0]["heaps"], expected);
        assert_eq!(heaps(solve(typed))[0], expected);
    }
    run("solve -k 1 2**64").fails(2, "past the largest number");
    run("count -n 2 -k 1 --max 10^2").fails(2, "write a power as 10**2");
    let count = |bound: &str| {
        run(&format!("count -n 1 -k 1 --max 10**2 --where 'x[0] < {bound}' --format json"))
    };
    count("10^2").fails(2, "write 10**2 for the power");
    assert_eq!(count("10 ^ 2").rows(0)[0]["positions"], 8);
    assert_eq!(count("10**2").rows(0)[0]["positions"], 100);
}

#[test]
fn other_columns_may_hold_anything() {
    read_with_note(&[
        (
            "x0,note,x1\r\n3,\"two\r\n\r\n# lines, \"\"so\"\"\",4\r\n5,,6\r\n",
            json!([[3, 4], [5, 6]]),
            "line 1",
        ),
        ("x0,\"a\nnote\",x1\n3,a,4\n", json!([[3, 4]]), "columns not read: 2"),
        ("x0,\"a;b\",x1\n3,5\" tall,4\n", json!([[3, 4]]), "columns not read: 2"),
        ("x0, note, x1\n3, \"a, b\", 4\n", json!([[3, 4]]), "columns not read: 2"),
        ("x0,note\n3,\"\n4,\"\n", json!([[3]]), "line 2: a cell in quotes runs on to line 3"),
        (
            "| x0 | note | x1 |\n|---|---|---|\n| 3 | a \\| b | 4 |\n",
            json!([[3, 4]]),
            "not read: 2",
        ),
        ("x0 | x1\n---|---\n3 | 4\n", json!([[3, 4]]), "line 1"),
        ("id\tposition\tnote\n1\t3 4\n2\t7\n", json!([[3, 4], [7]]), "line 1"),
        ("id x0 x1  result\n1 3 4  win\n", json!([[3, 4]]), "columns not read: 1, 4"),
    ]);
}

const FORMATS: [&str; 5] = ["text", "csv", "json", "markdown", "latex"];

#[track_caller]
fn assert_reads_back(arguments: &str, input: &[u8], expected: &Value) {
    for format in FORMATS {
        let arguments = format!("{arguments} --format {format}");
        let output = solve(run_with_input(Path::new("."), &arguments, input).expect(0));
        assert_eq!(output.errors, "", "{arguments}");
        assert_eq!(heaps(output), *expected, "{arguments}");
    }
}

#[test]
fn what_list_writes_is_read_back_whatever_its_columns() {
    let columns = [
        "x[0]",
        "x[ 0 ]",
        "x[-1]",
        "x",
        "g",
        "n",
        "k",
        "(x[0],)",
        "[x, g]",
        "[]",
        "-x[0]",
        "1000",
        "x[0] | 1",
        "x[0] & 1",
        "x[0] % 2",
        "x[0] * 2 ** 70",
        "loss(x)",
        "sum(x) # a, b; \"c\"",
        "x[0] #1",
        "x[0] +\n\t1",
        "max(x[0], 1)",
    ];
    let mut random = fastrand::Rng::with_seed(20);
    for column in columns {
        let (n, max) = (random.usize(1..=4), random.usize(0..=5));
        let value = random.choice(["outcome", "grundy", "grundy,remoteness"]).unwrap();
        let mut list = format!("list -n {n} --max {max} -k 2 --value {value}");
        list += random.choice(["", " --only loss", " --take 1,3"]).unwrap();
        let board = heaps(run(&format!("{list} --format json")));
        let others = (0..random.usize(..3)).map(|_| random.choice(columns).unwrap());
        others.chain([column]).for_each(|column| list += &format!(" --column '{column}'"));
        assert_reads_back(&list, b"", &board);
    }
}

#[test]
fn what_solve_writes_is_read_back() {
    let mut random = fastrand::Rng::with_seed(20);
    for flags in ["", "--value grundy", "--plus 3", "-m 2", "--misere", ""] {
        let position = |_| {
            let mut heaps: Vec<u64> = (0..random.usize(1..=4)).map(|_| random.u64(..12)).collect();
            heaps[0] += 100 * random.u64(..12);
            heaps.sort_unstable();
            heaps
        };
        let positions = json!((0..6).map(position).collect::<Vec<_>>());
        let arguments = format!("solve -k 1 --from - {flags}");
        assert_reads_back(&arguments, positions.to_string().as_bytes(), &positions);
    }
}

#[test]
fn what_other_commands_write_is_not_taken_for_positions() {
    for command in [
        "count -n 3 --max 2..3 -k 2 -m 2",
        "count -n 3 --max 3 -k 2 -m 2 --value grundy",
        "count -n 3 --max 3 -k 2 -m 2 --by 'x[0]'",
        "check -n 2..3 --max 3 -k 2 -m 2 True",
        "separate -n 2 --max 3 -k 2 -m 2 --classes 'x[0]'",
        "prove -n 1 -k 1 -m 1 'x[0] % 2 == 0'",
        "census -n 3 --max 2",
    ] {
        for format in FORMATS {
            let written = run(&format!("{command} --format {format}")).out;
            assert_ne!(written, "", "{command} as {format}");
            solve(written).fails(2, "standard input");
        }
    }
    solve(run("count -n 2 --max 0..9 -k 1 --format bfile").expect(0)).fails(2, "counts the rows");
}

#[test]
fn what_is_ambiguous_or_wrong_names_its_line() {
    for (file, message) in [
        ("1 2\n1,234 5\n", "line 2: `1,234` is ambiguous"),
        ("1,000,5\n", "line 1: `1,000` is ambiguous"),
        ("1 000;5\n", "line 1: `1 000` is ambiguous"),
        ("\"1,234\",5\n", "line 1: `1,234` is ambiguous"),
        ("1.000 2\n", "line 1: `1.000` is ambiguous"),
        ("1,234\n5\n", "line 1 is ambiguous"),
        ("1,2 3\n", "line 1: `1,2 3` mixes spaces"),
        ("1 2\r\n\r\n2.5 1\r\n", "line 3: bad heap: `2.5` is not a whole number"),
        ("1.23457E+11,2\n", "may have been rounded"),
        ("1 2\ntotal\n", "line 2: bad heap: `total`"),
        ("1 2\n3 -4\n", "line 2: bad heap: -4 is negative"),
        ("1,2,3\n1,#N/A,3\n", "line 2: bad heap: `#N/A`"),
        ("1,,3\n", "line 1: column 2 is empty"),
        ("1,2,3\n,2,3\n", "line 2: column 1 is empty"),
        ("l 2 3\n4 5 6\n", "line 1: bad heap: `l` is not a whole number; if the line is a title"),
        ("x0,x1\n1,3,4\n", "line 2: the row has 3 cells"),
        ("\"3,4\n", "is not closed"),
        ("\"3\"4,5\n", r#"line 1: bad heap: `\"3\"4`"#),
        ("x0,note\n1,a\n2,\"b\n3,c\n", "line 3: the quote in `2,\"b` is not closed"),
        ("x0,note\n1,\"a\nb\"\nfour,c\n", "line 4: bad heap: `four`"),
        ("[[3,4],\n[5,6]\n", "line 1: a bracket that opens here is not closed"),
        ("[[3,4],\n[5,6)]\n", "line 2: `)` does not match"),
        ("[[3,4],5]\n", "line 1: `5` stands between lists"),
        ("[7,[3,4]]\n", "line 1: `7` stands between lists"),
        ("[[null,4]]\n", "line 1: bad heap: `null`"),
        ("[[3,4],[]]\n", "at least one heap"),
        ("[3 4\n5 6]\n", "may be one position or several"),
        ("[{\"heaps\": [3, 4]}]\n", "write one object a line"),
        ("PK\u{3}\u{4}\0\0", "save a workbook as CSV"),
        ("", "there is no position"),
        ("# nothing\na,b\n", "there is no position"),
    ] {
        solve(file).fails(2, message);
    }
}

#[test]
fn endless_input_meets_a_limit() {
    solve("1 ".repeat(3 << 20)).fails(3, "line 1: the line is longer than the limit");
    solve("1\n".repeat(1_000_001)).fails(3, "line 1000001: the limit is 1000000 positions");
    solve("1 ".repeat(1001)).fails(3, "line 1: 1001 heaps are past the limit of 1000");
    solve("y\n".repeat(100)).fails(2, "line 21: there is no position");
}
