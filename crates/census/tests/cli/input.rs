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
        ("a,b\n3,4,5\n", "line 2: the row has more cells than line 1"),
        ("My games\n3 4 5\n", "line 1: `My games`"),
        (",x0,x1,x2,note\n0,3,4,5,\"a, b\"\n", "columns not read: 1, 5"),
        ("Heap 1;Heap 2;Heap 3;Total\n3;4;5;12\n", "columns not read: 4"),
        ("name,position,result\nfirst,\"(3, 4, 5)\",win\n", "line 1"),
    ] {
        let output = solve(file);
        assert!(output.errors.contains(note), "{file}: {}", output.errors);
        assert_eq!(heaps(output), json!([[3, 4, 5]]), "{file}");
    }
    assert!(solve("1 7\n2 9\n3 4\n4 4\n5 8\n").errors.contains("if it is an index"));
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
        ("# x0,x1,win\n3,4,1\n", json!([[1, 3, 4]]), "line 1: `# x0,x1,win` is taken as a comment"),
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
        ("1.;3;4\n", json!([[1, 3, 4]]), "`1.` is read as a heap; if it is the numbering"),
        ("- [3, 4]\n- [5, 6]\n", json!([[3, 4], [5, 6]]), "bullets"),
        ("no x0 x1\n1. 3 4\n", json!([[3, 4]]), "columns not read: 1"),
    ]);
}

#[test]
fn numbers_that_may_not_be_heaps_get_a_warning() {
    for (file, note) in [
        ("a,b,win\n3,4,1\n", "line 1: column 3, `win`, is read as a heap"),
        ("Game no;a;b\n7;3;4\n", "line 1: column 1, `game no`, is read as a heap"),
        ("a b is_loss\n3 4 0\n", "column 3, `is_loss`"),
        ("a,b,c,Nim-sum\n3,4\n3,4,5,2\n", "column 4, `nim-sum`"),
        ("name,x0,x1\na,1,2\nb,3,4\nTotal,4,6\n", "line 4: the row marked `Total`"),
        ("x0,x1,name\n1,2,a\n1,2,Grand total:\n", "line 3: the row marked `Grand total:`"),
        ("2 2\n3 4\n5 1\n10 7\n", "line 4: the row is the sum of those above it"),
        ("3 2 5\n3 4 7\n5 1 6\n", "the last column is the sum of the others"),
        ("3 4 1\n5 5 0\n2 7 1\n6 6 0\n9 3 1\n", "the last column has only 0 and 1"),
        ("| 1 | 2 |\n|---|---|\n| 3 | 4 |\n", "line 1: the table's header is all numbers"),
        ("0,1,2\n3,4,5\n", "line 1: the row numbers the columns"),
        ("\"1.\",\"3\",\"4\"\n", "line 1: `1.` is read as a heap"),
        ("4\n3 1 4 1\n", "line 1: 4 is the number of heaps in the next row"),
        ("4 2\n3 1 4 1\n", "line 1: 4 is the number of heaps in the next row"),
        ("2\n3 4 5\n1 2 7\n", "line 1: 2 is the number of cases below it"),
        ("2\n3\n3 4 5\n2\n1 7\n", "line 1: 2 is the number of cases below it"),
        ("3 3 4 5\n2 1 7\n", "line 1: the first column counts the other numbers"),
    ] {
        let output = solve(file);
        assert!(output.errors.contains(note), "{file}: {}", output.errors);
        output.expect(0);
    }
    assert_eq!(solve("left,right\n3,4\n").errors.lines().count(), 1);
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

#[test]
fn our_own_output_is_read_back() {
    let list = "list -n 3 --max 3 -k 2 --value grundy --column g";
    let board = heaps(run(&format!("{list} --format json")));
    for format in ["text", "csv", "json", "markdown", "latex"] {
        let output = solve(run(&format!("{list} --format {format}")).expect(0));
        assert_eq!(output.errors, "");
        assert_eq!(heaps(output), board, "{format}");

        let arguments = format!("solve -k 2 --from - --format {format}");
        let solved = run_with_input(Path::new("."), &arguments, b"3 4 5\n7\n1 200\n").expect(0);
        let output = solve(solved);
        assert_eq!(output.errors, "");
        assert_eq!(heaps(output), json!([[3, 4, 5], [7], [1, 200]]), "{format}");
    }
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
        (",a,b\n0,3,4\n", "line 2: by the header in line 1, column 1 is an index"),
        ("#,a,b\n1,3,4\n", "column 1 is an index"),
        ("a,b,grundy\n3,4,7\n", "column 3 is `grundy`"),
        ("a,b,note\n3,4,good\n", "only columns named x0"),
        ("x0,x1\n1,3,4\n", "line 2: the row has 3 cells"),
        ("\"3,4\n", "is not closed"),
        ("\"3\"4,5\n", r#"line 1: bad heap: `\"3\"4`"#),
        ("x0,note\n1,a\n2,\"b\n3,c\n", "line 3: the quote in `2,\"b` is not closed"),
        ("x0,note\n1,\"a\nb\"\nfour,c\n", "line 4: bad heap: `four`"),
        ("id,a,b,c\n1,3,4\n", "column 1 is an index"),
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
