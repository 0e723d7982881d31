//! What has a circuit, and what the compiler says of it.

use std::sync::{
    Arc,
    atomic::{AtomicU64, Ordering::Relaxed},
};

use moore_formula::{Compiled, Flags, Formula, Lookup, Unsolved};
use moore_rules::{Board, Game, Heap, Limits, Measure, Position};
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
        let wanted = (0..len).map(|_| true).collect();
        let compare = |_, key: &[i128]| {
            let position = Position::sorting(cursor.heaps());
            let expected = [position.heaps(), &position.gaps()].concat();
            assert!(key.iter().copied().eq(expected.into_iter().map(i128::from)), "{position} on {board:?}");
            cursor.advance(1);
        };
        compiled.evaluator(Limits::default()).keys(&start, &wanted, compare).unwrap();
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
        let mut evaluator = compiled.evaluator(Limits::default());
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
            evaluator
                .keys(
                    &board.cursor(first).unwrap(),
                    &wanted.iter().copied().take(len).collect(),
                    compare,
                )
                .unwrap();
        }
    }
}

/// The second half of each board is walked first, so that blocks are met in their middle.
#[test]
fn remembered_truths_and_slots_are_those_of_the_interpreter() {
    let game = Game::new(2, Some(2)).unwrap();
    let texts = [
        "x[0] % 3 == g[1] % 2",
        "(x[-1] % 3 - 1) * (x[0] - 4) > g[-1] % 2",
        "columns([h % 3 for h in x], 3) or g[-2] % 4 == 1",
        "any(gap % 5 == 2 for gap in g)",
    ];
    for ceiling in [&[26; 5][..], &[6; 16], &[3, 9, 30, 30, 200], &[0, 70, 70, 90]] {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        for text in texts {
            let compiled =
                Formula::parse(text).unwrap().compile(&game, board.heaps(), Some(board.max()));
            let compiled = compiled.unwrap();
            let mut evaluator = compiled.evaluator(Limits::default());
            let mut firsts: Vec<u64> = (0..board.positions()).step_by(2999).collect();
            let half = firsts.len() / 2;
            firsts.rotate_left(half);
            let (mut truths, mut slots) = (Flags::default(), Vec::new());
            for first in firsts {
                let len = (board.positions() - first).min(2999);
                let wanted: Flags = (0..len).map(|at| at % 61 == 0 || at + 1 == len).collect();
                evaluator.truths(&board.cursor(first).unwrap(), &wanted, &mut truths).unwrap();
                let is_true = |&at: &usize| {
                    let cursor = board.cursor(first + at as u64).unwrap();
                    compiled.evaluate(cursor.heaps()).unwrap().as_number() != Some(0)
                };
                assert!(truths.ones().eq(wanted.ones().filter(is_true)), "{text} on {board:?}");
                evaluator.slots(&board.cursor(first).unwrap(), &wanted, &mut slots).unwrap();
                assert!(wanted.ones().all(|at| slots[at] == u16::from(truths.get(at))), "{text}");
            }
        }
    }
}

/// It has at hand only the positions with no heap above the largest that it has been asked for.
#[derive(Debug, Default)]
struct Growing {
    largest: AtomicU64,
    asked: AtomicU64,
}

impl Growing {
    fn of(measure: Measure, heaps: &[Heap]) -> u64 {
        let value =
            heaps.iter().rev().zip(1..).map(|(heap, weight)| heap * weight).sum::<u64>() % 7;
        if measure == Measure::Outcome { value % 2 } else { value }
    }
}

impl Lookup for Growing {
    fn value(
        &self,
        measure: Measure,
        position: &Position,
        _: &Limits<'_>,
    ) -> Result<u64, Unsolved> {
        let largest = *position.heaps().last().unwrap();
        if largest > 1000 {
            return Err(Unsolved::Refused("too far".to_owned()));
        }
        self.largest.fetch_max(largest, Relaxed);
        self.asked.fetch_add(1, Relaxed);
        Ok(Self::of(measure, position.heaps()))
    }

    fn fill_known(&self, measure: Measure, lists: &[Heap], values: &mut [Option<u64>]) {
        let lists = lists.chunks(lists.len() / values.len());
        for (value, heaps) in values.iter_mut().zip(lists) {
            let is_known = heaps[heaps.len() - 1] <= self.largest.load(Relaxed);
            *value = is_known.then(|| Self::of(measure, heaps));
        }
    }
}

#[test]
fn a_machine_looks_up_what_the_interpreter_does_and_nothing_else() {
    let (game, board) = (Game::new(2, Some(2)).unwrap(), Board::new(4, 24).unwrap());
    let limits = Limits::default();
    for text in [
        "[loss([h + 3 for h in x]), x[0]]",
        "[grundy(g) - remoteness(h for h in x if h % 2), loss([]), grundy([grundy(x[:2]), 2])]",
        "[x[0] > 0 and loss([h - 1 for h in x]), x[3] < 2 and loss([x[3] * 30])]",
        "[any(loss([h - 2]) for h in x[::-1] if h >= 2), 0]",
        "[loss([x[3] * 50]), 0]",
        "[loss([20 - x[1], 1]), 0]",
        "[loss([x[3] // 24 << 64, 1]), 0]",
    ] {
        let [fast, plain] = [(); 2].map(|()| Arc::new(Growing::default()));
        let [compiled, interpreted] = [&fast, &plain].map(|lookup| {
            Formula::parse(text).unwrap().compile_with(lookup.clone(), &game, 4, Some(24), &limits)
        });
        let (compiled, interpreted) = (compiled.unwrap(), interpreted.unwrap());
        let mut evaluator = compiled.evaluator(limits);
        let mut found = Vec::new();
        let found = (0..board.positions())
            .step_by(100)
            .try_for_each(|first| {
                let wanted = (first..board.positions().min(first + 100)).map(|_| true).collect();
                evaluator
                    .keys(&board.cursor(first).unwrap(), &wanted, |_, key| found.push(key.to_vec()))
            })
            .map(|()| found);
        let numbers = |position: Position| {
            let items = interpreted.evaluate(position.heaps())?.items().unwrap();
            Ok(items.iter().map(|item| item.as_number().unwrap()).collect::<Vec<_>>())
        };
        assert_eq!(found, board.iter().map(numbers).collect(), "{text}");
        assert_eq!(fast.largest.load(Relaxed), plain.largest.load(Relaxed), "{text}");
        assert!(2 * fast.asked.load(Relaxed) < plain.asked.load(Relaxed), "{text}");
    }
}
