//! What has a circuit, and what the compiler says of it.

use moore_formula::{Compiled, Formula};
use moore_rules::{Board, Game, Position};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1910);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn compile(text: &str, heaps: usize) -> Compiled {
    Formula::parse(text).unwrap().compile(&Game::new(2, Some(2)).unwrap(), heaps, None).unwrap()
}

proptest! {
    #![proptest_config(seeded(6000))]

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
        assert!(compile(text, 5).circuit().is_ok(), "{text}");
    }
}

#[test]
fn an_overflow_is_foreseen_even_where_the_circuit_folds_it_away() {
    for text in [
        "x[0] * 2**100 >= 0",
        "x[0] * 2**100 * 0",
        "[x[0] << 64, 1][1]",
        "[x[0] * x[1], 1][1]",
        "2**127 > 0",
        "len(range(x[0]))",
        // The interpreter would pass its limit of steps.
        "len(a := [0] * 50000) and any(0 == a for i in range(300))",
    ] {
        let compiled = compile(text, 2);
        assert!(compiled.may_overflow(), "{text}");
        assert!(compiled.evaluate(&[u64::MAX; 2]).is_err(), "{text}");
    }
    for text in [
        "sum((i + 1) * 1000 * x[i] - g[i] for i in range(n)) % 7 == 0",
        "columns([h % (m+1) for h in x], k+1)",
        "xor(x) == 0 or abs(sum(x) - n * max(x)) // 3 < min(g)",
    ] {
        assert!(!compile(text, 64).may_overflow(), "{text}");
    }
}

proptest! {
    #![proptest_config(seeded(200))]

    #[test]
    fn a_batch_has_the_heaps_and_the_gaps_of_a_thin_board(
        ceiling in prop::collection::vec(prop_oneof![0..4u64, 0..40u64, 32_700..32_768u64], 2..6),
        percent in 0..=100u64,
    ) {
        let board = Board::below(&Position::sorting(ceiling));
        prop_assume!(board.is_ok());
        let board = board.unwrap();
        let game = Game::new(1, None).unwrap();
        let compiled = Formula::parse("x + g").unwrap().compile(&game, board.heaps(), Some(board.max())).unwrap();
        let len = board.positions().min(1200);
        let first = (board.positions() - len) * percent / 100;
        let start = board.cursor(first).unwrap();
        let mut cursor = start.clone();
        let wanted = vec![true; len.try_into().unwrap()];
        let compare = |_, key: &[i128]| {
            let position = Position::sorting(cursor.heaps());
            let expected = [position.heaps(), &position.gaps()].concat();
            assert!(key.iter().copied().eq(expected.into_iter().map(i128::from)), "{position} on {board:?}");
            cursor.advance(1);
        };
        compiled.evaluator(moore_rules::Limits::default()).keys(&start, &wanted, compare).unwrap();
    }
}

/// Each board is long enough for a machine to split it, at more and more low heaps.
#[test]
fn a_long_walk_has_the_values_of_the_interpreter() {
    let game = Game::new(2, Some(2)).unwrap();
    let text = "x + g + [sum(x) % 3, x[0] * x[1], x[-1] - g[-1], x[1] if x[-1] % 2 else 7, 5]";
    for ceiling in [&[22; 5][..], &[5; 24], &[3, 9, 30, 30, 200], &[1500, 1500], &[0, 60, 60, 70]] {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        let compiled =
            Formula::parse(text).unwrap().compile(&game, board.heaps(), Some(board.max()));
        let compiled = compiled.unwrap();
        let mut evaluator = compiled.evaluator(moore_rules::Limits::default());
        let wanted: Vec<bool> = (0..2999).map(|at| at % 97 == 0 || at == 2998).collect();
        for first in (0..board.positions()).step_by(wanted.len()) {
            let len = (board.positions() - first).min(2999).try_into().unwrap();
            let compare = |at: usize, key: &[i128]| {
                let cursor = board.cursor(first + at as u64).unwrap();
                let value = compiled.evaluate(cursor.heaps()).unwrap();
                let numbers =
                    value.items().unwrap().into_iter().map(|item| item.as_number().unwrap());
                assert!(numbers.eq(key.iter().copied()), "{:?} on {board:?}", cursor.heaps());
            };
            evaluator.keys(&board.cursor(first).unwrap(), &wanted[..len], compare).unwrap();
        }
    }
}
