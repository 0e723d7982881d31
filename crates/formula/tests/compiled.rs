//! The batch evaluator against the plain one, on random formulas.

use std::collections::HashMap;

use moore_formula::{Formula, Value};
use moore_rules::{Board, Game, Position};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1910);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

const LEAVES: &[&str] = &[
    "x[0]", "x[1]", "x[2]", "g[1]", "g[2]", "g[0]", "h", "h", "e", "0", "1", "2", "3", "5", "-1",
    "-3", "k", "m", "True", "False", "32767", "2**31", "2**62", "2**126",
];

/// `#` stands for a number and `@` for a list.
const NUMBERS: &[&str] = &[
    "(# + #)",
    "(# - #)",
    "(# * #)",
    "(# // #)",
    "(# % #)",
    "(# % 3)",
    "(# // 3)",
    "(# % 4)",
    "(# ** (# % 4))",
    "(# ** #)",
    "(# & #)",
    "(# & 6)",
    "(# | #)",
    "(# ^ #)",
    "(# << #)",
    "(# >> #)",
    "(-#)",
    "(~#)",
    "(not #)",
    "(# and #)",
    "(# or # or #)",
    "(# if # else #)",
    "(# < #)",
    "(# == #)",
    "(# <= # != #)",
    "(# > # >= #)",
    "(e := #)",
    "(f := #)",
    "(f if # else 1)",
    "abs(#)",
    "min(#, #)",
    "max(#, #, #)",
    "(# in @)",
    "(# not in (# for h in @))",
    "len(@)",
    "sum(@)",
    "min(@)",
    "max(@, default=#)",
    "xor(@)",
    "columns(@, #)",
    "any(# for h in @)",
    "all(# for h in @ if #)",
    "sum(# for h in @ if # for i in @)",
    "@[#]",
    "@[-1]",
    "(@ == @)",
    "(@ < @)",
    "(not @)",
    "max((#, #), (#, #))[1]",
];

const LISTS: &[&str] = &[
    "x",
    "g",
    "[#, #]",
    "[#, #, #]",
    "[# for h in @]",
    "[# for h in @ if #]",
    "sorted(@)",
    "sorted(@, reverse=#)",
    "@[1:]",
    "@[::-1]",
    "(@ + @)",
    "(@ * 2)",
    "(@ if # else @)",
    "list(range(# % 4))",
    "[a for a, b in sorted((#, h) for h in @)]",
];

/// Fills in a template from a stream of random choices.
fn expand(template: &str, depth: u32, choices: &mut impl Iterator<Item = usize>) -> String {
    let mut text = String::new();
    for c in template.chars() {
        let choice = if "#@".contains(c) { choices.next().unwrap_or(0) } else { 0 };
        let is_leaf = depth == 0 || choice % 5 == 0;
        let pick = |options: &[&'static str]| options[choice / 5 % options.len()];
        match c {
            '#' => {
                text += &expand(
                    pick(if is_leaf { LEAVES } else { NUMBERS }),
                    depth.saturating_sub(1),
                    choices,
                )
            }
            '@' => {
                text += &expand(
                    pick(if is_leaf { &LISTS[..2] } else { LISTS }),
                    depth.saturating_sub(1),
                    choices,
                )
            }
            _ => text.push(c),
        }
    }
    text
}

fn formulas() -> impl Strategy<Value = String> {
    let roots = select(&["[h := x[1], e := 2, #][2]", "[h := g[2], e := 0, @, #]"][..]);
    (roots, 1..4u32, prop::collection::vec(0..100_000usize, 60))
        .prop_map(|(root, depth, choices)| expand(root, depth, &mut choices.into_iter()))
}

/// A value with `True` and 1 made alike, as they are to `==`.
fn canonical(value: &Value) -> String {
    value.to_string().replace("True", "1").replace("False", "0")
}

proptest! {
    #![proptest_config(seeded(6000))]

    #[test]
    fn batches_give_the_plain_values_and_errors(text in formulas(), max in select(&[4, 200, 40_000][..])) {
        let formula = Formula::parse(&text);
        let Ok(compiled) = formula.and_then(|formula| formula.compile(&Game::new(2, Some(3)).unwrap(), 3, Some(max))) else {
            return Ok(());
        };
        let board = Board::new(3, max).unwrap();
        let mut evaluator = compiled.evaluator();
        let (mut key_of, mut value_of) = (HashMap::new(), HashMap::new());
        for first in [0, board.positions() / 2 - 17, board.positions() - 35] {
            let start = board.cursor(first).unwrap();
            let positions = (first..first + 35).map(|rank| Position::sorting(board.cursor(rank).unwrap().heaps()));
            let plain: Vec<_> = positions.map(|position| compiled.evaluate(position.heaps())).collect();

            for (at, error) in plain.iter().enumerate().filter_map(|(at, value)| Some((at, value.clone().err()?))) {
                let only_this: Vec<bool> = (0..=at).map(|other| other == at).collect();
                prop_assert_eq!(evaluator.keys(&start, &only_this, |_, _| {}), Err(error));
            }
            let wanted: Vec<bool> = plain.iter().map(Result::is_ok).collect();
            let mut keys = Vec::new();
            evaluator.keys(&start, &wanted, |_, key| keys.push(key.to_vec())).unwrap();
            prop_assert_eq!(keys.len(), plain.iter().flatten().count());
            for (key, value) in keys.into_iter().zip(plain.iter().flatten()) {
                prop_assert_eq!(&*key_of.entry(canonical(value)).or_insert(key.clone()), &key);
                prop_assert_eq!(&*value_of.entry(key).or_insert(canonical(value)), &canonical(value));
            }
            if text.ends_with("[2]") {
                let mut numbers = Vec::new();
                evaluator.numbers(&start, &wanted, &mut numbers).unwrap();
                for (number, value) in numbers.into_iter().zip(&plain) {
                    prop_assert!(value.as_ref().map_or(true, |value| value.as_number() == Some(number)));
                }
            }
        }
    }

    #[test]
    fn any_text_gives_a_value_or_an_error_inside_it(
        pieces in prop::collection::vec(prop_oneof![
            4 => select(&["x", "h", "1", " for ", " in ", " if ", " else ", "not ", "(", ")", "[", "]", ",", ":", ":=", "-", "**",
                "//", "<", "sum(", "range(", "max(", "default=", "\n", "#", "\t", "é", "\r"][..]).prop_map(String::from),
            1 => any::<char>().prop_map(String::from),
        ], 0..12),
    ) {
        let text = pieces.concat();
        let game = Game::new(1, None).unwrap();
        let value = Formula::parse(&text).and_then(|formula| formula.compile(&game, 2, None)?.evaluate(&[0, 3]));
        if let Err(error) = value {
            prop_assert!(text.get(error.span()).is_some() && !error.to_string().is_empty());
        }
    }
}

#[test]
fn the_usual_rules_unroll() {
    for text in [
        "columns([h % (m+1) for h in x], k+1)",
        "sorted((h % 3, h > m) for h in x)",
        "sum(1 for h in x if h % 2)",
    ] {
        let compiled = Formula::parse(text)
            .unwrap()
            .compile(&Game::new(2, Some(2)).unwrap(), 5, None)
            .unwrap();
        assert!(compiled.circuit().is_ok(), "{text}");
    }
}
