//! What is printed means what was done.

use std::fs;

use crate::support::{run, run_in};

#[test]
fn a_rule_for_values_is_scored_by_its_wrong_values() {
    let rule = "'[0,1,3,2][2*(g[1]%2)+g[2]%2]'";
    let check = |format| {
        run(&format!("check -n 3 -k 2 -m 1 --max 10 --value grundy {rule} --format {format}"))
    };
    let score = check("json").rows(1).remove(0);
    let wrong = score["positions"].as_u64().unwrap() - score["agree"].as_u64().unwrap();
    assert!(check("text").expect(1).contains(&format!("Wrong values: {wrong}.")));
}

#[test]
fn an_empty_board_gets_a_warning_only_if_no_row_has_a_position() {
    for command in ["check", "separate"] {
        let errors = |condition| {
            run(&format!("{command} -n 5..8 -k 3..6 -m 2 --max 3 --where '{condition}' 'x[0] > 0'"))
                .errors
        };
        assert_eq!(errors("k == n-2"), "");
        assert!(errors("k == 9").contains("no position meets --where"));
    }
}

#[test]
fn a_flag_that_a_command_lacks_is_not_taken_for_its_formula() {
    for (flag, named) in
        [("--tuples", "--tuples"), ("-o out", "-o"), ("--only=loss", "--only"), ("--mis", "--mis")]
    {
        for command in [
            format!("check -n 2 --max 3 -k 1 {flag} 'x[0] == x[1]'"),
            format!("separate -n 2 --max 3 -k 1 {flag}"),
        ] {
            run(&command).fails(2, &format!("unexpected argument '{named}'"));
        }
    }
    for formula in
        ["'-x[0] == -x[1]'", "'--x[0] == x[1]'", "'-sum(x) == -2 * x[0]'", "'-1 * g[1] == 0'"]
    {
        run(&format!("check -n 2 --max 3 -k 1 {formula}")).expect(0);
    }
}

#[test]
fn a_theorem_names_its_heaps() {
    for (game, words) in [
        ("-k 1", "Of n = 1 heap, a move takes m = 1 counter from k = 1 heap,"),
        ("-k 2", "from each of 1 to k = 2 heaps,"),
        ("--touch 1", "exactly 1 heap,"),
        ("--touch 1,3", "exactly 1 or 3 heaps,"),
    ] {
        let theorem =
            run(&format!("prove -n 1 {game} -m 1 'x[0] % 2 == 0' --format markdown")).expect(0);
        assert!(theorem.contains(words), "{theorem}");
    }
}

#[test]
fn a_comment_never_swallows_part_of_a_printed_rule() {
    let folder = tempfile::tempdir().unwrap();
    for ending in ["\r", "\n", "\r\n"] {
        fs::write(folder.path().join("f"), format!("False # never{ending} or x[0] % 2 == 0"))
            .unwrap();
        for (arguments, formats) in [
            ("prove -n 1 -k 1 -m 1 @f", &["text", "markdown", "latex", "html"][..]),
            ("count -n 1 --max 3 -k 1 --where @f", &["text", "markdown", "latex"]),
        ] {
            for format in formats {
                let printed =
                    run_in(folder.path(), &format!("{arguments} --format {format}")).expect(0);
                assert!(printed.contains("False or x") && !printed.contains("never"), "{printed}");
            }
        }
    }
}

#[cfg(unix)]
#[test]
fn the_command_under_a_result_makes_it_again() {
    use crate::support::{command, shell};

    let long = format!("x[0] % 2 == 0 # {}", "a long comment ".repeat(9));
    for rule in
        ["False # né --> 'a' \\ \x1b\r or x[0] % 2 == 0", "False #\n\tor x[0] % 2 == 0", &long]
    {
        let printed = command("prove -n 1 -k 1 -m 1").arg(rule).output().unwrap().stdout;
        let printed = String::from_utf8(printed).unwrap();
        let made_by = printed.lines().find_map(|line| line.split_once(": moore-nim ")).unwrap().1;
        assert_eq!(shell(".".as_ref(), &format!("nim {made_by}")).expect(0), printed);
    }
}

#[test]
fn a_png_holds_only_valid_text() {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("f"), "g[0] == 0 # \x1b[1m \x07\r or g[1] == 0").unwrap();
    run_in(folder.path(), "plot -n 2 -k 1 --rule @f -o a.png").expect(0);
    let file = std::io::Cursor::new(fs::read(folder.path().join("a.png")).unwrap());
    let reader = png::Decoder::new(file).read_info().unwrap();
    let chunks = &reader.info().uncompressed_latin1_text;
    assert!(chunks.iter().any(|chunk| chunk.text == "Rule: g[0] == 0 or g[1] == 0"));
    assert!(chunks.iter().all(|chunk| !chunk.text.contains(char::is_control)));
}

#[test]
fn no_command_writes_over_its_own_input() {
    let folder = tempfile::tempdir().unwrap();
    let here = |arguments: &str| run_in(folder.path(), arguments);
    here("save -n 2 --max 9 -k 1 -m 1 -o t.png").expect(0);
    fs::write(folder.path().join("f.svg"), "g[1] % 2 == 0").unwrap();
    let contents = || ["t.png", "f.svg"].map(|name| fs::read(folder.path().join(name)).unwrap());
    let before = contents();
    for arguments in [
        "list --table t.png -o ./t.png",
        "save --table t.png --max 3 -o t.png",
        "plot --table t.png --size 3x3 -o t.png",
        "plot -n 2 -k 1 --rule @f.svg -o f.svg",
        "list -n 2 --max 3 -k 1 --where @f.svg -o f.svg",
        "list -n 2 --max 3 -k 1 --column @f.svg -o f.svg",
        "prove -n 2 -k 1 -m 1 @f.svg -o f.svg",
        "prove -n 2 -k 1 -m 1 @f.svg --smt f.svg",
        "prove -n 2 -k 1 -m 1 @f.svg --smt new -o new",
    ] {
        here(arguments).fails(2, "is the same file as");
    }
    assert!(contents() == before);
}

#[test]
fn one_of_a_thing_is_singular() {
    assert!(run("check -n 1 --max 0 -k 1 True").expect(0).contains("on the 1 position ("));
    assert!(run("separate -n 1 --max 0 -k 1 x").out.contains("1 position falls into 1 class ("));
    run("check -n 1 --max 0 -k 1 'columns(x)'").fails(2, "given 1 argument,");
}
