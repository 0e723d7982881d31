//! The symbols that a reader sees.

use fastrand::Rng;
use moore_formula::Formula;
use moore_nim::{Game, Games};

use super::generator::Generator;
use crate::math::{
    html, latex, layout,
    line::{Line, Piece, Symbol},
    passage::Part,
    read,
};

fn game() -> Game {
    Game::new(4, Some(2)).unwrap()
}

fn games() -> Games {
    Games::One { game: game(), heaps: 7 }
}

/// The text of its HTML, with `_` and `^` before the scripts.
fn shown(line: &Line) -> String {
    let html = html::set(line).replace("<sub>", "_").replace("<sup>", "^");
    let text: String = html.split(['<', '>']).step_by(2).collect();
    text.replace("&nbsp;", " ").replace("&lt;", "<").replace("&gt;", ">")
}

/// Each line and each row.
fn set(rule: &str) -> Option<Vec<String>> {
    let parts = layout::condition("", &Formula::parse(rule).unwrap(), &games())?;
    let row = |cells: &Vec<Line>| cells.iter().map(shown).collect::<Vec<_>>().join(" | ");
    let lines = parts.iter().flat_map(|part| match part {
        Part::Table { rows, .. } => rows.iter().map(row).collect::<Vec<_>>(),
        _ => part.lines().into_iter().map(shown).collect(),
    });
    Some(lines.collect())
}

#[test]
fn only_what_is_a_congruence_is_set_as_one() {
    for (rule, expected) in [
        ("g[0] % 3 == g[2] % 3 == 0", "g_0 ≡ g_2 ≡ 0 (mod 3)."),
        ("(g[0] - g[2]) % 2 == 0", "g_0 ≡ g_2 (mod 2)."),
        ("all(v % 3 == 0 for v in g[4:])", "g_i ≡ 0 (mod 3) for every i ≥ 4."),
        ("not all(h % 2 for h in x[1:-1])", "x_i ≡ 0 (mod 2) for some i with 1 ≤ i ≤ n − 2."),
        ("x[-1] % 4 not in (1, 3)", "x_n−1 ≢ 1, 3 (mod 4)."),
        ("sum(x) % (m+1) == m", "∑_i=0^n−1 x_i ≡ m (mod m + 1)."),
        ("g[0] % 4 != 0 and g[0] % 4 != 1", "g_0 ≢ 0, 1 (mod 4)."),
        ("g[0] % 3 == 5", "g_0 mod 3 = 5."),
        ("g[0] % 3 == g[1] % 4", "g_0 mod 3 = g_1 mod 4."),
        ("g[0] % 3 == g[1]", "g_0 mod 3 = g_1."),
        ("g[0] + g[1] % 3 == 1", "g_0 + (g_1 mod 3) = 1."),
        ("-g[0] // 2 < min(x[1], 3) <= 2*k", "⌊(−g_0)/2⌋ < min(x_1, 3) ≤ 2k."),
        ("(g[0] or g[1]) == 2", "(g_0 if g_0 ≠ 0, otherwise g_1) = 2."),
        ("(g[0] % 2, g[1] % 2) == (1, 1)", "g_0 ≡ g_1 ≡ 1 (mod 2)."),
        ("xor(h % 3 for h in x)", "⨁_i=0^n−1 (x_i mod 3) ≠ 0."),
    ] {
        assert_eq!(set(rule).unwrap(), [expected], "{rule}");
    }
}

#[test]
fn what_could_mislead_stays_in_python() {
    for rule in [
        "g[0] % -3 == 0",
        "g[0] == 0 or 6 % g[0] == 0",
        "(g[0] - 5) ^ 1 == 0",
        "n < 9 or g[8] == 0",
        "(t := g[0]) > 0 and (t := g[1]) > t",
        "any((t := h) > 3 for h in x) and t % 2",
        "(g := x)[1] == 0",
    ] {
        assert_eq!(set(rule), None, "{rule}");
    }
}

#[test]
fn a_formula_that_would_swell_stays_in_python() {
    let equals = "g[0] == g[1] == g[2] == g[3] == g[4] == g[5] == g[6] == (INNER)";
    let filter = "sum(v for u in [0] if INNER for v in (1, 2, 3, 4, 5, 6, 7, 8))";
    for shape in [equals, filter, "(g[1] if (INNER) else g[2])", "sum(v * v for v in [INNER])"] {
        let nested =
            |depth| (0..depth).fold("x[0]".to_owned(), |inner, _| shape.replace("INNER", &inner));
        assert!(set(&nested(1)).is_some(), "{shape}");
        assert_eq!(set(&nested(16)), None, "{shape}");
    }
}

#[test]
fn cases_make_a_table_after_what_they_have_in_common() {
    let rule = "all(v % 2 == 0 for v in g[4:]) and g[1] % 2 == g[3] % 2 and (
        g[0] > g[2] and (g[0] - g[2]) % 4 == 1 if g[1] % 2 == 1 else
        g[0] > g[2] and (g[0] - g[2]) % 4 == 3 if g[0] % 2 == 1 else
        not (g[0] > g[2] and (g[0] - g[2]) % 4 == 1))";
    let expected = [
        "g_i ≡ 0 (mod 2) for every i ≥ 4, and",
        "g_1 ≡ g_3 (mod 2)",
        "g_0 > g_2 | g_1 ≡ 1 (mod 2) and g_0 − g_2 ≡ 1 (mod 4)",
        "g_0 > g_2 | g_1 ≡ 0 (mod 2) and g_0 ≡ 1 (mod 2) and g_0 − g_2 ≡ 3 (mod 4)",
        "g_0 > g_2 | g_0 ≡ g_1 ≡ 0 (mod 2) and g_0 − g_2 ≢ 1 (mod 4)",
        "g_0 ≤ g_2 | g_0 ≡ g_1 ≡ 0 (mod 2)",
    ];
    assert_eq!(set(rule).unwrap(), expected);
    let named = "e % 3 == 0 if (e := g[0] - 2*g[3]) >= 0 else e % 4 == 0";
    let expected = ["e ≥ 0 | e ≡ 0 (mod 3)", "e < 0 | e ≡ 0 (mod 4)", "e = g_0 − 2g_3."];
    assert_eq!(set(named).unwrap(), expected);
}

#[test]
fn latex_has_subscripts_and_keeps_a_name_as_text() {
    let formula = Formula::parse("(a_b := x[-1]) % 3 != g[0] % 3").unwrap();
    let parts = layout::condition("", &formula, &games()).unwrap();
    let lines: Vec<String> = parts.iter().flat_map(Part::lines).map(latex::set).collect();
    let expected =
        [r"${\mathit{a\_b} \not\equiv g_0 \pmod{3}}$", r"${\mathit{a\_b} = x_{n - 1}}$."];
    assert_eq!(lines, expected);
}

/// The symbols as Python, one for one, so that only the printed brackets group them.
fn transcribed(line: &Line) -> Option<String> {
    let mut python = String::new();
    for piece in &line.0 {
        let starts_a_factor = matches!(piece, Piece::Name(_) | Piece::Symbol(Symbol::OPEN));
        if starts_a_factor && python.ends_with(|c: char| c.is_ascii_digit()) {
            python.push('*');
        }
        python += &match piece {
            Piece::Name(text) | Piece::Digits(text) => text.clone(),
            Piece::Subscript(index) => format!("[{}]", transcribed(index)?),
            Piece::Superscript(exponent) => format!("**({})", transcribed(exponent)?),
            Piece::Symbol(symbol) => match *symbol {
                Symbol::MINUS | Symbol::NEGATIVE => "-",
                Symbol::TIMES => "*",
                Symbol::OVER => "//",
                Symbol::MOD => "%",
                Symbol::NIM_PLUS => "^",
                Symbol::OPEN_FLOOR => "(",
                Symbol::OPEN_BAR => "abs(",
                Symbol::CLOSE_FLOOR | Symbol::CLOSE_BAR => ")",
                Symbol::OPEN_INDICATOR => return None,
                _ => symbol.unicode,
            }
            .to_owned(),
            _ => return None,
        };
    }
    Some(python)
}

#[test]
fn the_printed_brackets_keep_the_value() {
    let mut generator = Generator { rng: Rng::with_seed(4) };
    let value = |text: &str| {
        let compiled = Formula::parse(text).ok()?.compile(&game(), 7, None).ok()?;
        compiled.number(&[3, 8, 15, 26, 39, 56, 75], &moore_rules::Limits::default()).ok()
    };
    let mut compared = 0;
    for _ in 0..4_000 {
        let text = generator.term(3);
        let Some(expected) = value(&text) else { continue };
        let read = read::term(&Formula::parse(&text).unwrap(), &games());
        let Some(read) = read.filter(|read| read.definitions.is_empty()) else { continue };
        let Some(printed) = transcribed(&Line::of_term(&read.body)) else { continue };
        assert_eq!(value(&printed), Some(expected), "{text} was printed as {printed}");
        compared += 1;
    }
    assert!(compared >= 1_000, "only {compared} were compared");
}

#[test]
fn a_table_has_no_row_or_condition_in_vain() {
    let nested = "(u := g[1] - g[3]) == u and (s := 2*g[0] + u - 2*g[4]) == s and (t := g[0] + 2*u - g[4]) == t and (
        s % 3 == 1 if u >= 0 and s >= -2 else s % 4 == 2 if u >= 0 else t % 3 == 2 if t >= -1
        else g[1] % 2 == 0 and t % 4 == 0 if g[0] > g[4] else g[1] % 2 == g[3] % 2 == t % 2 == 0)";
    assert_eq!(
        set(nested).unwrap()[..6],
        [
            "u ≥ 0 and s ≥ −2 | s ≡ 1 (mod 3)",
            "u < 0 and t ≥ −1 | t ≡ 2 (mod 3)",
            "t < −1 and g_0 > g_4 | g_1 ≡ 0 (mod 2) and t ≡ 0 (mod 4)",
            // These two conditions imply that t < -1.
            "u < 0 and g_0 ≤ g_4 | g_1 ≡ g_3 ≡ t ≡ 0 (mod 2)",
            "s < −2 and u ≥ 0 | s ≡ 2 (mod 4)",
            "u = g_1 − g_3,",
        ]
    );
    for (rule, expected) in [
        ("g[0] > 3 and x[1] < 2 or g[2] == 1", "g_2 = 1."),
        ("g[0] % 4 == 1 and g[0] % 2 == 0 or g[2] == 1", "g_2 = 1."),
        ("g[0] == 0 and g[0] % 3 == 1 or g[2] == 1", "g_2 = 1."),
        (
            "g[0] % 4 == 2 and g[1] > 5 or g[0] % 2 == 0 and g[1] > 2",
            "g_0 ≡ 0 (mod 2), and; g_1 > 2.",
        ),
        (
            "g[0] < 3 and g[1] == 0 or g[0] > 1 and g[2] == 0 or g[1] == g[2] == 0",
            "g_0 < 3 and g_1 = 0; g_0 > 1 and g_2 = 0",
        ),
    ] {
        assert_eq!(set(rule).unwrap().join("; "), expected, "{rule}");
    }
}

#[test]
fn a_table_of_values_has_only_those_that_are_taken() {
    let rule =
        Formula::parse("1 if g[0] < 5 else 2 if g[0] < 3 else 3 if g[0] < 9 else 4").unwrap();
    let parts = layout::grundy_value("", &rule, &games()).unwrap();
    let cells: Vec<String> = parts.iter().flat_map(Part::lines).map(shown).collect();
    assert_eq!(cells, ["g_0 < 5", "1", "g_0 ≥ 5 and g_0 < 9", "3", "g_0 ≥ 9", "4"]);
}
