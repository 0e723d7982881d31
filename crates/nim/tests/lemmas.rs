//! A lemma gets the verdict that a board gives, and its smallest counterexample however far out.

use std::sync::{Arc, LazyLock};

use moore_boxes::Problem;
use moore_formula::{Lookup, Unsolved};
use moore_nim::{
    AutomatonSearch, Board, Formula, Game, Heap, Lemma, LemmaFinding, Limits, Measure, Play,
    Position, ProofError, ProveLemma, Reason, Theorem,
};
use moore_solve::{Search, Table};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn finding(game: Game, heaps: usize, text: &str, condition: Option<&str>) -> LemmaFinding {
    let mut job = ProveLemma::new(game, heaps, Formula::parse(text).unwrap());
    job.condition = condition.map(|text| Formula::parse(text).unwrap());
    job.run(Limits::default()).unwrap().finding
}

#[track_caller]
fn counterexample(finding: LemmaFinding) -> Option<Vec<Heap>> {
    match finding {
        LemmaFinding::Proved => None,
        LemmaFinding::Refuted(position) => Some(position.heaps().to_vec()),
        LemmaFinding::Undecided(reason) => panic!("{reason:?}"),
    }
}

#[test]
fn heaps_come_in_any_order_and_number() {
    let nim = || Game::new(1, None).unwrap();
    for text in [
        "loss(x) == loss(x[::-1] + [0])",
        "loss(x + [xor(x)]) and loss([])",
        "loss(x) == loss([h for h in x if h])",
        "loss(x) == (loss([h // 2 for h in x]) and sum(x) % 2 == 0)",
        "loss([3 * h // 3 for h in x]) == loss(4 * h for h in x)",
    ] {
        assert_eq!(counterexample(finding(nim(), 3, text, None)), None, "{text}");
    }
    let sum = "grundy(x) == grundy(x[2:]) ^ grundy(x[1::-1])";
    assert_eq!(counterexample(finding(Game::new(1, Some(2)).unwrap(), 3, sum, None)), None);
}

#[test]
fn a_counterexample_is_found_far_out_and_within_the_condition() {
    let found = |condition| {
        counterexample(finding(Game::new(1, None).unwrap(), 3, "not loss(x)", Some(condition)))
    };
    assert_eq!(found("x[0] >= 2**40"), Some(vec![1 << 40, 2 << 40, 3 << 40]));
    assert_eq!(found("x[0] > 0 and loss(x[1:])"), None);
}

#[test]
fn only_an_automaton_of_the_lemmas_own_game_is_used() {
    let limits = Limits::default();
    let formula = Formula::parse("loss(x) or True and not loss(x)").unwrap();
    let lemma = Lemma::new(GAMES[0].game.clone(), 3, &formula, None, &limits).unwrap();
    assert_eq!(lemma.smallest_counterexample(&GAMES[0].theorems, &limits).unwrap(), None);
    let other = lemma.smallest_counterexample(&GAMES[1].theorems, &limits);
    assert!(matches!(other, Err(ProofError::Undecided(Reason::NoDigitAutomaton(_)))), "{other:?}");
}

const MAX: Heap = 12;

/// A game's outcomes on three heaps, by automaton and by search.
#[derive(Debug)]
struct Solved {
    game: Game,
    theorems: Vec<Theorem>,
    table: Table,
}

impl Lookup for Solved {
    fn value(&self, _: Measure, position: &Position, _: &Limits<'_>) -> Result<u64, Unsolved> {
        Ok(self.table.value(&position.padded_to(3)).unwrap())
    }
}

static GAMES: LazyLock<Vec<Arc<Solved>>> = LazyLock::new(|| {
    let solved = |game: Game| {
        let mut search = AutomatonSearch::new(Problem::new(game.clone(), 3)).unwrap();
        let theorems = vec![search.advance(u64::MAX, Limits::default()).unwrap().unwrap()];
        let table = Search::new(game.clone(), Board::new(3, 3 * MAX).unwrap()).table().unwrap();
        Arc::new(Solved { game, theorems, table })
    };
    vec![
        solved(Game::new(1, None).unwrap().with_play(Play::Misere)),
        solved(Game::touching([2], Some(1)).unwrap()),
        solved(Game::new(2, Some(2)).unwrap()),
    ]
});

const HEAPS: &[&str] = &[
    "x[0]",
    "x[1]",
    "x[2]",
    "x[2] + 2",
    "x[1] - 1",
    "g[1]",
    "x[0] + x[1]",
    "2 * x[0]",
    "x[2] // 2",
    "x[1] // 3",
    "min(x[2], 5)",
    "x[0] ^ x[1]",
    "3",
];

fn lemmas() -> impl Strategy<Value = String> {
    let call = || {
        prop::collection::vec(select(HEAPS), 1..4)
            .prop_map(|heaps| format!("loss([{}])", heaps.join(", ")))
    };
    let excuses = select(&["False", "x[1] < 1", "x[0] < 3", "x[1] < 2 or g[2] % 2"][..]);
    (excuses, call(), select(&["==", "<=", "or not"][..]), call())
        .prop_map(|(excuse, one, relation, other)| format!("{excuse} or {one} {relation} {other}"))
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 90,
        rng_seed: RngSeed::Fixed(1910),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_random_lemma_fails_first_where_it_does_on_a_board(game in 0..3_usize, text in lemmas()) {
        let (solved, limits) = (&GAMES[game], Limits::default());
        let formula = Formula::parse(&text).unwrap();
        let on_a_board = formula.compile_with(solved.clone(), &solved.game, 3, None, &limits).unwrap();
        let fails = |at: &Position| on_a_board.number(at.heaps(), &limits) != Ok(1);
        let by_search = Board::new(3, MAX).unwrap().iter().filter(fails).min();
        let lemma = Lemma::new(solved.game.clone(), 3, &formula, None, &limits).unwrap();
        match lemma.smallest_counterexample(&solved.theorems, &limits) {
            Ok(Some(position)) if position.heaps()[2] > MAX => {
                prop_assert!(by_search.is_none_or(|other| position < other));
            }
            Ok(found) => prop_assert_eq!(found, by_search),
            Err(ProofError::Formula(error)) => {
                prop_assert_eq!(on_a_board.number(by_search.unwrap().heaps(), &limits), Err(error));
            }
            Err(error) => prop_assert!(false, "{}", error),
        }
    }
}
