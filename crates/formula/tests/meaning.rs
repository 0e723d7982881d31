//! Formulas mean what they mean in Python, and their faults are placed and named.

use moore_formula::{ErrorKind, Formula, FormulaError, MAX_LENGTH, MAX_NESTING};
use moore_rules::{Board, Game};

/// Evaluates at `x = [0, 2, 2, 7]`, with `k = 2` and `m = 3`. A batch must give the same number.
fn evaluate(text: &str) -> Result<String, FormulaError> {
    let compiled = Formula::parse(text)?.compile(&Game::new(2, Some(3)).unwrap(), 4, Some(9))?;
    let value = compiled.evaluate(&[0, 2, 2, 7])?;
    if let Some(number) = value.as_number() {
        let board = Board::new(4, 9).unwrap();
        let mut cursors = (0..board.positions()).map(|rank| board.cursor(rank).unwrap());
        let cursor = cursors.find(|cursor| cursor.heaps() == [0, 2, 2, 7]).unwrap();
        let mut numbers = Vec::new();
        compiled
            .evaluator(moore_rules::Limits::default())
            .numbers(&cursor, &[true].into_iter().collect(), &mut numbers)
            .unwrap();
        assert_eq!(numbers, [number], "{text}");
    }
    Ok(value.to_string())
}

#[test]
fn values_are_those_that_python_prints() {
    for line in include_str!("python.txt").lines().filter(|line| !line.starts_with('#')) {
        let (text, expected) = line.split_once("  ==>  ").unwrap();
        assert_eq!(evaluate(text).as_deref(), Ok(expected), "{text}");
    }
}

#[test]
fn an_error_has_its_kind_its_place_and_the_usual_fix() {
    use ErrorKind::*;
    for (text, kind, place, message) in [
        ("x[0] = 1", Syntax, "=", "`==`"),
        ("x[0] && x[1]", Syntax, "&&", "`and`"),
        ("x[1] / 2", Syntax, "/", "`//`"),
        ("x[0] ≤ 1", Syntax, "≤", "`<=`"),
        ("2n", Syntax, "2n", "`*`"),
        ("(1 + 2", Syntax, "", "expected `)`"),
        (" # only a comment", Syntax, "", "empty"),
        ("h % 2 for h in x", Syntax, "for", "brackets"),
        ("1_", Syntax, "1_", "followed by a digit"),
        ("0_x1", Syntax, "0_x1", "not a whole number"),
        ("(None := 1)", Syntax, "None", "reserved"),
        ("s := 1", Syntax, ":=", "needs brackets"),
        ("max(h for h in x, default=0)", Syntax, "h for h in x", "brackets of its own"),
        ("[h for h in (a := x)]", Syntax, "a", "list of a `for`"),
        ("[(h := 1) for h in x]", Syntax, "h", "variable of a comprehension"),
        ("1 +\u{a0}1", Syntax, "\u{a0}", "U+00A0"),
        ("1 # \0", Syntax, "\0", "NUL"),
        ("(sum := 0) == sum(x) % 2", Type, "sum(x)", "hidden"),
        (
            "all(True for i in [0, 1] if (j if i else x[0] > 5) for j in [1])",
            Name,
            "j",
            "no value yet",
        ),
        ("x0 > 1", Name, "x0", "`x[0]`"),
        ("[h for h in x][0] + h", Name, "h", "unknown name"),
        ("set(x)", Name, "set", "the functions are"),
        ("x % 2", Type, "x % 2", "each item"),
        ("x[0] > 5 and x == (1, 2)", Type, "x == (1, 2)", "tuple"),
        ("len(h for h in x)", Type, "h for h in x", "square brackets"),
        ("abs(1, 2)", Type, "abs", "takes 1"),
        ("x[4]", Value, "x[4]", "out of range"),
        ("1 + 6 // x[0]", Value, "6 // x[0]", "division by zero, at the position 0 2 2 7"),
        ("x[3] ** 50", Value, "x[3] ** 50", "overflow"),
        ("2 ** -x[1]", Value, "2 ** -x[1]", "negative exponent"),
        ("sum(range(10**12))", Limit, "range(10**12)", "limit"),
        ("[0] * 10**12", Limit, "[0] * 10**12", "limit"),
        ("sum(range(x[3] ** 20))", Limit, "range(x[3] ** 20)", "limit"),
    ] {
        let error = evaluate(text).unwrap_err();
        assert_eq!((error.kind(), &text[error.span()]), (kind, place), "{text}");
        assert!(error.to_string().contains(message), "{text}: {error}");
    }
}

#[test]
fn the_one_line_form_has_no_comments_and_no_breaks() {
    for (text, line) in [
        ("False # never\r or x[0] % 2 == 0", "False or x[0] % 2 == 0"),
        ("\u{feff}# é\r\n1\t+\u{c}2 #\u{c}+ 3\u{2028}+ 4 \\\n+5\n", "1 + 2 +5"),
        ("  x[0]  ==1 ", "x[0]  ==1"),
    ] {
        assert_eq!(Formula::parse(text).unwrap().one_line(), line);
        assert_eq!(evaluate(text), evaluate(line));
    }
}

#[test]
fn names_that_the_game_lacks_are_errors() {
    let compile =
        |text, game: Game| Formula::parse(text).unwrap().compile(&game, 2, None).map(drop);
    assert!(compile("m", Game::new(1, None).unwrap()).is_err());
    assert!(compile("k", Game::touching([2], None).unwrap()).is_err());
    assert!(compile("[m for m in x]", Game::new(1, None).unwrap()).is_ok());
}

#[test]
fn runaway_formulas_are_refused_and_large_honest_ones_are_not() {
    let nested = |opening: &str, closing: &str, times| {
        format!("{}x{}", opening.repeat(times), closing.repeat(times))
    };
    let clauses = format!("{}]", " for h in [1]".repeat(60));
    for text in [
        nested("(", ")", 100_000),
        nested("-", "", 100_000),
        nested("", "[:]", 100_000),
        nested("[", &clauses, 30),
        nested("(", &format!("){}", "[:]".repeat(60)), 30),
        "1+".repeat(MAX_LENGTH),
        "[(a := 0)] + [(a := [a, a]) for i in range(60)]".to_owned(),
        "[(a := 0)] + [(a := [a]) for i in range(90000)]".to_owned(),
        "sum(i * j for i in range(9999) for j in range(9999))".to_owned(),
    ] {
        assert_eq!(evaluate(&text).unwrap_err().kind(), ErrorKind::Limit, "{text:.60}");
    }
    assert_eq!(evaluate(&nested("list(", ")", MAX_NESTING - 1)).unwrap(), "[0, 2, 2, 7]");
    assert_eq!(evaluate(&vec!["x[1]"; 50_000].join("+")).unwrap(), "100000");
}
