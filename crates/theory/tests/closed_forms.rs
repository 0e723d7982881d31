//! Each closed form against search, and on heaps too large to search against the rules.

use std::collections::BTreeMap;

use moore_rules::{Board, Game, Heap, Measure, Outcome, Play, Position, Ruleset};
use moore_solve::Search;
use moore_theory::ClosedForm;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

const NIM: &str = "the nim-sum of the heaps";
const CAPPED_NIM: &str = "the nim-sum of the residues";
const MOORE: &str = "Moore's column condition";
const MISERE: &str = "Moore's column condition for misère play";
const AT_MOST_K: &str = "the rule of zero residues";
const K_PLUS_ONE: &str = "the rule of equal residues";
const TOTAL: &str = "the total";
const JENKYNS_MAYBERRY: &str = "Jenkyns and Mayberry's formula";
const ZERO_AND_ONE: &str = "Moore's sum, where it is 0 or 1";
const K_PLUS_TWO: &str = "the parity rule for k+2 heaps";
const TWO_OF_FIVE: &str = "the parity rule for two of five heaps";
const THREE_OF_SIX: &str = "the parity rule for three of six heaps";
const ONE_OR_ALL: &str = "the parity rule for one heap or all";
const UNDER_TWICE_K: &str = "the length of the longest play";
const TWICE_K: &str = "the formula for exactly half of the heaps";
const CAPPED_MISERE: &str = "the nim-sum of the residues in misère play";
const ALL_BUT_ONE: &str = "the formula for all heaps but one";
const AT_LEAST: &str = "the rule of halves";
const NO_MOVE: &str = "the end of the game";
const MISERE_NO_MOVE: &str = "the end of the game in misère play";

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1910);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn position(heaps: &[Heap]) -> Position {
    Position::new(heaps).unwrap()
}

fn game(k: u64, cap: Option<Heap>) -> Game {
    Game::new(k, cap).unwrap()
}

fn touching(counts: &[u64], cap: Option<Heap>) -> Game {
    Game::touching(counts.iter().copied(), cap).unwrap()
}

/// Compares the form for `root`, if there is one, with search at each of `positions`.
fn check_against_search(
    game: &Game,
    measure: Measure,
    root: &Position,
    positions: impl IntoIterator<Item = Position>,
) -> Option<&'static str> {
    let form = ClosedForm::find(game, measure, root)?;
    let search = Search::new(game.clone(), Board::below(root).unwrap());
    let table = search.with_measure(measure).table().unwrap();
    for position in positions {
        let heaps = position.heaps();
        let case = format!("{position} below {root}; {game}");
        let is_known = |&value: &u128| form.name() != ZERO_AND_ONE || value <= 1;
        let value = table.value(heaps).map(u128::from).filter(is_known);
        assert_eq!(form.value(&position), value, "{case}");
        assert_eq!(form.outcome(&position), table.outcome(heaps), "{case}");
        let mut losses = game.options(&position);
        losses.retain(|option| table.outcome(option.heaps()) == Some(Outcome::Loss));
        for limit in [0, 1, losses.len().saturating_sub(1), losses.len(), usize::MAX] {
            let moves = form.winning_moves(&position, limit).unwrap();
            assert_eq!(moves.complete, losses.len() <= limit, "{case}");
            assert_eq!(moves.options.len(), losses.len().min(limit), "{case}");
            assert!(moves.options.is_sorted_by(|a, b| a < b), "{case}");
            assert!(moves.options.iter().all(|option| losses.contains(option)), "{case}");
        }
    }
    Some(form.name())
}

/// Checks that the moves listed for `root` are legal and leave a loss, and that a win has some.
fn check_against_rules(game: &Game, root: &Position, limit: usize) {
    let form = ClosedForm::find(game, Measure::Outcome, root).unwrap();
    let moves = form.winning_moves(root, limit).unwrap();
    let can_win = form.outcome(root) == Some(Outcome::Win) && !game.is_terminal(root.heaps());
    assert_eq!(!moves.options.is_empty(), can_win, "{root}; {game}");
    assert!(moves.options.len() == limit || moves.complete && moves.options.len() < limit);
    assert!(moves.options.is_sorted_by(|a, b| a < b));
    for option in &moves.options {
        assert!(game.find_move(root, option).is_some(), "{root} to {option}; {game}");
        assert_eq!(form.outcome(option), Some(Outcome::Loss), "{root} to {option}; {game}");
    }
}

#[test]
fn every_form_equals_search_on_small_boards() {
    let mut uses = BTreeMap::new();
    for (n, max) in [(1, 20), (2, 17), (3, 12), (4, 8), (5, 7), (6, 4), (7, 3), (9, 2)] {
        let board = Board::new(n, max).unwrap();
        for k in 1..=n as u64 + 1 {
            for cap in [Some(1), Some(2), Some(3), Some(5), Some(max - 1), None] {
                for play in [Play::Normal, Play::Misere] {
                    let game = game(k, cap).with_play(play);
                    for measure in [Measure::Outcome, Measure::Grundy] {
                        let name =
                            check_against_search(&game, measure, board.ceiling(), board.iter());
                        *uses.entry(name).or_insert(0) += 1;
                    }
                }
            }
        }
    }
    for name in [NIM, CAPPED_NIM, MOORE, MISERE, CAPPED_MISERE, AT_MOST_K, K_PLUS_ONE] {
        assert!(uses.remove(&Some(name)) >= Some(10), "{name} is hardly tested");
    }
    let tested_below =
        [TOTAL, JENKYNS_MAYBERRY, ZERO_AND_ONE, K_PLUS_TWO, TWO_OF_FIVE, THREE_OF_SIX];
    assert!(uses.keys().flatten().all(|name| tested_below.contains(name)), "{uses:?}");
}

#[test]
fn each_published_formula_equals_search_on_its_own_boards() {
    use Measure::{Grundy, Outcome};
    let exactly = |k| touching(&[k], None);
    for (name, measure, game, boards) in [
        (TOTAL, Grundy, game(4, None), &[(2, 12), (4, 6)][..]),
        (JENKYNS_MAYBERRY, Grundy, game(2, None), &[(3, 24)]),
        (JENKYNS_MAYBERRY, Grundy, game(3, None), &[(4, 11)]),
        (ZERO_AND_ONE, Grundy, game(2, None), &[(6, 6), (7, 1)]),
        (ZERO_AND_ONE, Grundy, game(3, None), &[(8, 4), (5, 1)]),
        (K_PLUS_TWO, Outcome, game(2, Some(1)), &[(4, 12)]),
        (K_PLUS_TWO, Outcome, game(3, Some(1)), &[(5, 9)]),
        (K_PLUS_TWO, Outcome, game(6, Some(1)), &[(8, 5)]),
        (TWO_OF_FIVE, Outcome, game(2, Some(1)), &[(5, 11)]),
        (THREE_OF_SIX, Outcome, game(3, Some(1)), &[(6, 9)]),
        (ONE_OR_ALL, Outcome, touching(&[1, 3], Some(1)), &[(3, 12)]),
        (ONE_OR_ALL, Outcome, touching(&[1, 4, 7], Some(1)), &[(4, 10)]),
        (ONE_OR_ALL, Outcome, touching(&[1, 6], Some(1)), &[(6, 6)]),
        (ALL_BUT_ONE, Grundy, touching(&[2], Some(1)), &[(2, 9), (3, 20)]),
        (ALL_BUT_ONE, Grundy, touching(&[3], Some(1)), &[(3, 9), (4, 14)]),
        (ALL_BUT_ONE, Grundy, touching(&[4], Some(1)), &[(5, 11)]),
        (ALL_BUT_ONE, Grundy, touching(&[5], Some(1)), &[(6, 9)]),
        (ALL_BUT_ONE, Grundy, touching(&[8], Some(1)), &[(9, 6)]),
        (AT_LEAST, Outcome, touching(&[2, 3, 4, 5, 6, 7], Some(1)), &[(3, 14), (5, 9), (7, 5)]),
        (AT_LEAST, Outcome, touching(&[3, 4, 5, 6, 7, 8], Some(1)), &[(4, 12), (6, 7), (8, 5)]),
        (AT_LEAST, Outcome, touching(&[5, 6, 7, 8, 9], Some(1)), &[(6, 8), (9, 4), (9, 1)]),
        (UNDER_TWICE_K, Grundy, exactly(2), &[(2, 12), (3, 14)]),
        (UNDER_TWICE_K, Grundy, exactly(3), &[(3, 9), (4, 9), (5, 7)]),
        (UNDER_TWICE_K, Grundy, exactly(5), &[(6, 6), (7, 5), (9, 3)]),
        (TWICE_K, Grundy, exactly(2), &[(4, 14)]),
        (TWICE_K, Grundy, exactly(3), &[(6, 7)]),
        (TWICE_K, Grundy, exactly(4), &[(8, 4)]),
        (NO_MOVE, Grundy, touching(&[3, 4], Some(2)), &[(2, 5)]),
        (MISERE_NO_MOVE, Outcome, exactly(3).with_play(Play::Misere), &[(2, 5)]),
    ] {
        for &(n, max) in boards {
            let board = Board::new(n, max).unwrap();
            let used = check_against_search(&game, measure, board.ceiling(), board.iter());
            assert_eq!(used, Some(name), "n = {n}; {game}");
        }
    }
}

#[test]
fn every_set_of_counts_equals_search_at_every_small_root() {
    for root in Board::new(4, 4).unwrap().iter() {
        for (set, cap) in (1..32).flat_map(|set| [Some(1), Some(2), None].map(|cap| (set, cap))) {
            let counts = (1..=5).filter(|count| set >> (count - 1) & 1 == 1);
            let game = Game::touching(counts, cap).unwrap();
            for game in [game.clone(), game.with_play(Play::Misere)] {
                for measure in [Measure::Outcome, Measure::Grundy] {
                    check_against_search(&game, measure, &root, [root.clone()]);
                }
            }
        }
    }
}

#[test]
fn a_form_is_chosen_by_how_the_game_plays() {
    let name = |game: Game, heaps: &[Heap]| {
        ClosedForm::find(&game, Measure::Outcome, &position(heaps)).map(|form| form.name())
    };
    assert_eq!(name(game(2, Some(3)), &[0, 0, 5, 6, 7]), Some(K_PLUS_ONE));
    assert_eq!(name(game(2, Some(3)), &[0, 0, 0, 6, 7]), Some(AT_MOST_K));
    assert_eq!(name(game(2, Some(3)), &[0, 0, 0, 0, 7]), Some(CAPPED_NIM));
    assert_eq!(name(game(2, Some(3)), &[0, 0, 0, 0, 0]), Some(NIM));
    assert_eq!(name(game(u64::MAX, Some(3)), &[5, 6, 7]), Some(AT_MOST_K));
    assert_eq!(name(game(2, Some(7)), &[4, 5, 6, 7]), Some(MOORE));
    assert_eq!(name(game(2, Some(6)), &[4, 5, 6, 7]), None);
    assert_eq!(name(touching(&[1, 2, 9], None), &[4, 5, 6, 7]), Some(MOORE));
    assert_eq!(name(touching(&[1, 3], None), &[4, 5, 6, 7]), None);
    let misere = |k| name(game(k, Some(3)).with_play(Play::Misere), &[4, 5, 6, 7]);
    assert_eq!([misere(1), misere(2)], [Some("the nim-sum of the residues in misère play"), None]);
    assert_eq!(name(game(3, Some(1)), &[0, 3, 4, 5, 6, 7]), Some(K_PLUS_TWO));
    assert_eq!(name(touching(&[1, 4], Some(1)), &[0, 4, 5, 6, 7]), Some(ONE_OR_ALL));
    assert_eq!(name(touching(&[1, 4], Some(1)), &[0, 5, 6, 7]), Some(CAPPED_NIM));
    assert_eq!(name(touching(&[1, 4], Some(1)), &[3, 4, 5, 6, 7]), None);
    assert_eq!(name(touching(&[2, 5], None), &[0, 4, 5, 6, 7]), Some(TWICE_K));
    assert_eq!(name(touching(&[2], None), &[0, 5, 6, 7]), Some(UNDER_TWICE_K));
    assert_eq!(name(touching(&[2], None), &[0, 0, 0, 7]), Some(NO_MOVE));
    assert_eq!(name(touching(&[2], None), &[3, 4, 5, 6, 7]), None);
    assert_eq!(name(touching(&[2], Some(6)), &[5, 6, 7]), None);
}

#[test]
fn a_form_answers_only_what_it_knows() {
    let root = position(&[0, 3, 5]);
    assert!(ClosedForm::find(&game(1, None), Measure::Remoteness, &root).is_none());
    assert!(ClosedForm::find(&game(2, None), Measure::Grundy, &position(&[1, 2, 3, 5])).is_none());
    let form = ClosedForm::find(&game(1, None), Measure::Grundy, &root).unwrap();
    assert_eq!(form.value(&root), Some(6));
    for outside in [position(&[1, 1, 1]), position(&[0, 0, 6]), position(&[3, 5])] {
        assert_eq!(form.value(&outside), None);
        assert_eq!(form.outcome(&outside), None);
        assert_eq!(form.winning_moves(&outside, 1), None);
    }
}

#[test]
fn sixty_four_distinct_huge_heaps_are_small_work() {
    let families: [fn(Heap) -> Heap; 4] =
        [|i| Heap::MAX - i, |i| 1 << i, |i| i << 58, |i| i.wrapping_mul(0x9E37_79B9_7F4A_7C15)];
    for heap in families {
        let root = Position::new((0..64).map(heap).collect::<Vec<_>>()).unwrap();
        for k in [1, 2, 7, 20, 32, 62, 63, 64, u64::MAX] {
            check_against_rules(&game(k, None), &root, 100);
            check_against_rules(&game(k, None).with_play(Play::Misere), &root, 100);
        }
        for k in [32, 33, 40, 62, 63, 64] {
            check_against_rules(&touching(&[k], None), &root, 1_000);
        }
    }
}

#[test]
fn a_thousand_heaps_have_their_moves() {
    let families: [fn(Heap) -> Heap; 3] =
        [|i| Heap::MAX - i, |i| 2 + i % 3, |i| (i + 1).wrapping_mul(0x9E37_79B9_7F4A_7C15)];
    for heap in families {
        let root = Position::new((0..1000).map(heap).collect::<Vec<_>>()).unwrap();
        for k in [1, 2, 500, 999, 1000] {
            check_against_rules(&game(k, None), &root, 5);
            check_against_rules(&game(k, None).with_play(Play::Misere), &root, 5);
        }
        for k in [1, 998, 999, 1000] {
            check_against_rules(&game(k, Some(1)), &root, 5);
        }
        for k in [500, 501, 1000] {
            check_against_rules(&touching(&[k], None), &root, 5);
        }
        check_against_rules(&touching(&[1, 1000], Some(1)), &root, 5);
    }
}

#[test]
fn the_parity_rule_reads_every_heap() {
    for heaps in [64, 65, 66, 1000] {
        let game = game(heaps as u64 - 2, Some(1));
        let outcome = |least: &[Heap], rest: Heap| {
            let root = position(&[least, &vec![rest; heaps - least.len()]].concat());
            ClosedForm::find(&game, Measure::Outcome, &root).unwrap().outcome(&root).unwrap()
        };
        assert_eq!(outcome(&[2], 4), Outcome::Loss);
        assert_eq!(outcome(&[2], 5), Outcome::Loss);
        assert_eq!(outcome(&[1], 4), Outcome::Win);
        assert_eq!(outcome(&[1], 5), Outcome::Win);
        assert_eq!(outcome(&[2, 2], 5), Outcome::Win);
    }
}

#[test]
fn grundy_values_pass_the_largest_heap_without_wrapping() {
    let value = |game: Game, heaps: &[Heap]| {
        let root = position(heaps);
        ClosedForm::find(&game, Measure::Grundy, &root).unwrap().value(&root).unwrap()
    };
    let top = Heap::MAX;
    let wide = u128::from(Heap::MAX);
    let mut one_low = [top; 64];
    one_low[0] = 1;
    assert_eq!(value(game(64, None), &[top; 64]), 64 * wide);
    assert_eq!(value(game(63, None), &[top; 64]), 0);
    assert_eq!(value(game(63, None), &one_low), 63 * wide + 1);
    assert_eq!(value(game(2, None), &[top - 2, top - 2, top]), 3 + (wide - 6) % 3);
    assert_eq!(value(game(2, None), &[1, top, top, top]), 1);
    assert_eq!(value(touching(&[33], None), &[top; 64]), 64 * wide / 33);
    assert_eq!(value(touching(&[32], None), &one_low), (63 * wide + 1) / 32);
    assert_eq!(value(touching(&[2], None), &[3, 4, top]), 7);
}

#[test]
fn an_endless_list_of_moves_is_cut() {
    // The two large heaps must drop, and each lower column needs a 1 from either of them.
    let root = position(&[Heap::MAX >> 1, Heap::MAX >> 1, 1 << 63, 1 << 63]);
    let form = ClosedForm::find(&game(2, None), Measure::Outcome, &root).unwrap();
    let moves = form.winning_moves(&root, usize::MAX).unwrap();
    assert_eq!((moves.options.len(), moves.complete), (65_536, false));
}

fn huge_numbers() -> impl Strategy<Value = u64> {
    prop_oneof![any::<u64>(), u64::MAX - 3.., 0..9u64, (0..64).prop_map(|bit| 1u64 << bit)]
}

fn plays() -> impl Strategy<Value = Play> {
    select(&[Play::Normal, Play::Misere])
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn forms_equal_search_at_random_roots(
        heaps in prop::collection::vec(0..20u64, 1..=6),
        k in 1..=6u64,
        cap in prop::option::of(1..12u64),
        play in plays(),
    ) {
        let game = game(k, cap).with_play(play);
let root = position(&heaps);
        for measure in [Measure::Outcome, Measure::Grundy] {
            check_against_search(&game, measure, &root, [root.clone()]);
        }
    }

    #[test]
    fn moores_moves_on_huge_heaps_are_legal_and_win(
        heaps in prop::collection::vec(huge_numbers(), 1..=64),
        k in prop_oneof![1..5u64, 1..70u64],
        play in plays(),
    ) {
        check_against_rules(&game(k, None).with_play(play), &position(&heaps), 10);
    }

    #[test]
    fn exact_moves_on_huge_heaps_are_legal_and_win(
        heaps in prop::collection::vec(huge_numbers(), 3..=64),
        extra in 0..33u64,
    ) {
        let half = heaps.len().div_ceil(2) as u64;
        for k in [half, half + extra] {
            check_against_rules(&touching(&[k], None), &position(&heaps), 20);
        }
    }

    #[test]
    fn slow_moves_on_huge_heaps_are_legal_and_win(
        heaps in prop::collection::vec(huge_numbers(), 6..=64),
    ) {
        let n = heaps.len() as u64;
        check_against_rules(&game(n - 2, Some(1)), &position(&heaps), 64);
        check_against_rules(&game(2, Some(1)), &position(&heaps[..5]), 64);
        check_against_rules(&game(3, Some(1)), &position(&heaps[..6]), 64);
        if heaps.iter().any(|&heap| heap > 1) {
            check_against_rules(&touching(&[1, n], Some(1)), &position(&heaps), 65);
        }
    }

    #[test]
    fn capped_moves_on_huge_heaps_are_legal_and_win(
        heaps in prop::collection::vec(huge_numbers(), 2..=64),
        cap in huge_numbers(),
    ) {
        for k in [1, heaps.len() as u64 - 1, u64::MAX] {
            check_against_rules(&game(k, Some(cap.max(1))), &position(&heaps), 64);
        }
    }
}

#[test]
fn slow_games_have_legal_winning_moves_on_many_huge_heaps() {
    for n in [3, 10, 200] {
        for base in [0, Heap::MAX / 2, Heap::MAX - 1000] {
            for shift in 0..6 {
                let heaps: Vec<Heap> = (0..n).map(|i| base + 1 + (i * i + shift) % 97).collect();
                let at_least = |least| Game::touching(least..=n, Some(1)).unwrap();
                let misere = game(1, Some(shift + 1)).with_play(Play::Misere);
                for game in [touching(&[n - 1], Some(1)), at_least(2), at_least(n - 1), misere] {
                    check_against_rules(&game, &position(&heaps), 20);
                }
            }
        }
    }
}

#[test]
fn no_form_takes_another_game_for_its_own() {
    let root = position(&[5, 6, 7]);
    let finds = |game: Game| ClosedForm::find(&game, Measure::Outcome, &root).is_some();
    assert!(finds(game(1, None).with_take([1, 2]).unwrap()));
    assert!(!finds(game(1, None).with_take([1, 3]).unwrap()));
    assert!(!finds(Game::touching_or_all([1], None).unwrap()));
}
