//! Rules as automata on the digits of the heaps: with no cap, with bitwise operations, and with the
//! smallest counterexample of a false one.

use moore_formula::Formula;
use moore_proof::{Certificate, Claim, GameRule, HeapAutomaton, Limits, ProofError, Reason};
use moore_rules::{Board, Game, Heap, Measure, Play, Position, Stop};
use moore_solve::Search;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

const MISERE_NIM: &str = "xor(x) == (1 if max(x) <= 1 else 0)";

fn uncapped(k: u64) -> Game {
    Game::new(k, None).unwrap()
}

fn capped(k: u64, cap: Heap) -> Game {
    Game::new(k, Some(cap)).unwrap()
}

fn rule(game: &Game, heaps: usize, measure: Measure, text: &str) -> GameRule {
    let formula = Formula::parse(text).unwrap();
    GameRule::new(game.clone(), heaps, measure, &formula, &Limits::default()).unwrap()
}

fn losses(game: &Game, heaps: usize, text: &str) -> GameRule {
    rule(game, heaps, Measure::Outcome, text)
}

fn within(rule: GameRule, region: &str) -> GameRule {
    rule.with_region(&Formula::parse(region).unwrap(), &Limits::default()).unwrap()
}

fn prove(rule: &GameRule) -> Result<(), ProofError> {
    Claim::from(rule.clone()).prove_by_automaton(&Limits::default()).map(drop)
}

#[track_caller]
fn counterexample(rule: &GameRule) -> (Vec<Heap>, u64) {
    match prove(rule) {
        Err(ProofError::Wrong { position, value, .. }) => (position.heaps().to_vec(), value),
        other => panic!("{other:?}"),
    }
}

#[track_caller]
fn why_undecided(rule: &GameRule) -> Reason {
    match prove(rule) {
        Err(ProofError::Undecided(reason)) => reason,
        other => panic!("{other:?}"),
    }
}

fn automaton(rule: &GameRule) -> HeapAutomaton {
    rule.automaton(&Limits::default()).unwrap()
}

#[test]
fn the_theorems_of_bouton_and_moore_are_proved() {
    prove(&losses(&uncapped(1), 12, "xor(x) == 0")).unwrap();
    for heaps in 1..=7 {
        prove(&losses(&uncapped(1).with_play(Play::Misere), heaps, MISERE_NIM)).unwrap();
        for k in 1..=heaps as u64 {
            prove(&losses(&uncapped(k), heaps, "columns(x, k+1)")).unwrap();
        }
    }
}

#[test]
fn the_short_proof_on_many_heaps_passes_no_false_rule() {
    // These steps suffice for the short proof, and not always for the long way to a counterexample.
    let is_proved = |game: Game, text| {
        let claim = Claim::from(losses(&game, 7, text));
        match claim.prove_by_automaton_in(500_000, &Limits::default()) {
            Ok(_) => true,
            Err(ProofError::Wrong { .. } | ProofError::Undecided(Reason::AutomatonTooLarge)) => {
                false
            }
            Err(error) => panic!("{text}: {error}"),
        }
    };
    assert!(is_proved(uncapped(4), "columns(x, 5)"));
    // A move leads from a loss to a loss; a win has no move to a loss; the end has the wrong value.
    assert!(!is_proved(uncapped(4), "columns(x, 4)"));
    assert!(!is_proved(uncapped(4), "columns(x, 6)"));
    assert!(!is_proved(Game::touching([1, 2, 4], None).unwrap(), "columns(x, 5)"));
    assert!(!is_proved(uncapped(4).with_play(Play::Misere), "columns(x, 5)"));
}

#[test]
fn a_rule_that_reads_the_order_of_the_heaps_is_proved() {
    prove(&losses(&uncapped(1), 3, "x[0] ^ x[1] == x[2]")).unwrap();
    prove(&losses(&uncapped(4), 5, "x[0] == x[4]")).unwrap();
    prove(&losses(&Game::touching([2], None).unwrap(), 4, "g[1] == g[2] == 0")).unwrap();
    prove(&losses(&uncapped(1), 3, "xor(h // 2 for h in x) == sum(x) % 2 == 0")).unwrap();
}

#[test]
fn a_far_counterexample_is_the_smallest() {
    let changed = |game: &Game, text: &str, condition: &str| {
        counterexample(&losses(game, 3, &format!("({text}) != ({condition})")))
    };
    let far = 10_u64.pow(15);
    for (game, text) in [(uncapped(1), "xor(x) == 0"), (capped(1, 1), "sum(x) % 2 == 0")] {
        assert_eq!(changed(&game, text, "x[0] >= 10**15 + 1"), (vec![far + 1; 3], 1));
        assert_eq!(changed(&game, text, "x[1] >= 10**15"), (vec![0, far, far], 0));
        // The shortest word is not the smallest position.
        let either = "x[0] == 2**40 - 1 or x[2] == 2**41 + 1";
        assert_eq!(changed(&game, text, either), (vec![0, 0, (1 << 41) + 1], 1));
    }
    let past = losses(&uncapped(1), 2, "x[0] == x[1] != 2**64");
    assert_eq!(why_undecided(&past), Reason::FailsPast64Bits);
    let negative = "x[0] % 4 - 9 * (x[0] == 10**9 + 2)";
    assert_eq!(
        counterexample(&rule(&capped(1, 3), 1, Measure::Grundy, negative)),
        (vec![1_000_000_002], 2)
    );
    let faulty = prove(&losses(&uncapped(1), 2, "g[1] == 0 // (x[0] != 10**9)"));
    assert!(matches!(faulty, Err(ProofError::Formula(_))), "{faulty:?}");
}

#[test]
fn a_region_with_no_cap_must_be_closed() {
    let pairs = |region| within(losses(&uncapped(1), 3, "x[1] == x[2]"), region);
    prove(&pairs("x[0] == 0")).unwrap();
    prove(&pairs("x[0] == 0 and sum(x) < 10**12")).unwrap();
    assert_eq!(counterexample(&pairs("x[0] <= 1")), (vec![1, 1, 1], 1));
    assert_eq!(why_undecided(&pairs("x[0] > x[1]")), Reason::EmptyRegion);
    let holed = pairs("x[0] == 0 and x != [0, 10**9, 10**12]");
    let Reason::LeavesRegion { from, to, .. } = why_undecided(&holed) else { panic!() };
    assert_eq!(from.heaps(), [0, 10_u64.pow(9), 10_u64.pow(12) + 1]);
    assert_eq!(to.heaps(), [0, 10_u64.pow(9), 10_u64.pow(12)]);
}

#[test]
fn what_has_no_automaton_is_undecided() {
    for text in ["x[0] * x[1] == 0", "1 << x[0] == x[1]", "x[0] % 2000000000 == 0"] {
        let reason = why_undecided(&losses(&uncapped(1), 2, text));
        assert!(matches!(reason, Reason::NoDigitAutomaton(_)), "{text}: {reason}");
    }
    let values = rule(&uncapped(1), 2, Measure::Grundy, "xor(x)");
    assert_eq!(why_undecided(&values), Reason::UnboundedValues);
    let claim = Claim::from(losses(&uncapped(3), 6, "columns(x, 4)"));
    let proof = claim.prove_by_automaton(&Limits::default().with_memory(100_000));
    assert!(matches!(proof, Err(ProofError::Undecided(Reason::Stopped(Stop::Memory { .. })))));
    let proof = claim.prove_by_automaton_in(1_000, &Limits::default());
    assert!(matches!(proof, Err(ProofError::Undecided(Reason::AutomatonTooLarge))));
}

#[test]
fn the_certificate_of_a_rule_with_no_cap_has_version_4() {
    let limits = Limits::default();
    let theorem = Claim::from(losses(&uncapped(1), 3, "xor(x) == 0")).prove(&limits).unwrap();
    let text = Certificate::new(&theorem, "a test").to_json();
    let read = Certificate::from_json(&text, &limits).unwrap();
    assert_eq!(read.claim().prove(&limits).unwrap().argument().name(), "automaton");
    assert!(text.contains(r#""version": 4"#));
    let older = text.replace(r#""version": 4"#, r#""version": 1"#);
    assert!(Certificate::from_json(&older, &limits).is_err());
}

#[test]
fn two_automata_are_compared_exactly() {
    let of = |text| losses(&capped(1, 1), 3, text);
    let difference = |one: &GameRule, other: &GameRule, condition: Option<&str>| {
        let condition = condition.map(|text| Formula::parse(text).unwrap());
        let found = automaton(one).smallest_difference(
            &automaton(other),
            condition.as_ref(),
            &Limits::default(),
        );
        found.map(|found| found.map(|position| position.heaps().to_vec()))
    };
    let (even, changed) = (of("sum(x) % 2 == 0"), of("sum(x) % 2 == 0 or x[1] > 10**9"));
    assert_eq!(difference(&even, &of("xor(x) & 1 == 0"), None).unwrap(), None);
    let far = 10_u64.pow(9);
    assert_eq!(difference(&even, &changed, None).unwrap(), Some(vec![0, far + 1, far + 2]));
    let found = difference(&even, &changed, Some("g[0] > 2")).unwrap();
    assert_eq!(found, Some(vec![3, far + 1, far + 1]));
    assert_eq!(difference(&even, &changed, Some("x[2] < 10**9")).unwrap(), None);
    assert_eq!(difference(&even, &within(changed.clone(), "x[1] <= 77"), None).unwrap(), None);
    assert!(matches!(
        difference(&even, &changed, Some("1 // (g[1] > 0)")),
        Err(ProofError::Formula(_))
    ));
}

const TERMS: &[&str] = &[
    "g[0]",
    "x[1]",
    "g[0] - g[2]",
    "2 * g[1] - x[0]",
    "sum(x) // 3 - x[1]",
    "x[2] // -2 + x[1]",
    "abs(g[0] - g[1])",
    "min(g)",
    "x[g[0] % 3]",
    "xor(x)",
    "xor(g) - x[0]",
    "x[2] & x[2] - 1",
    "(x[0] - x[1] | 5) + g[2]",
    "~x[1] & x[2]",
    "(x[2] // 3 ^ x[1] // 2) // 2",
    "(x[0] ^ x[1]) % 5",
    "(x[1] | x[2]) >> 1",
    "columns(x, 3)",
    "columns([h + 1 for h in x] + g[1:], 2)",
    "columns([h - 2 for h in x if h > 1], 3)",
];

fn conditions() -> impl Strategy<Value = String> {
    let relations = select(&["==", "<", ">=", "!=", "% 2 ==", "% 3 ==", "& 6 >"][..]);
    let test = (select(TERMS), relations, -2..7i32);
    let test = test.prop_map(|(term, relation, number)| format!("({term}) {relation} {number}"));
    prop::collection::vec(test, 1..3).prop_map(|tests| tests.join(" and "))
}

fn true_rules() -> impl Strategy<Value = GameRule> {
    let all = Game::touching_or_all([], None).unwrap();
    select(vec![
        losses(&uncapped(1), 3, "xor(x) == 0"),
        losses(&uncapped(1).with_play(Play::Misere), 3, MISERE_NIM),
        losses(&uncapped(2), 3, "columns(x, 3)"),
        losses(&all, 3, "x[2] == 0"),
        within(losses(&uncapped(1), 3, "x[1] == x[2]"), "x[0] == 0"),
        losses(&capped(2, 2), 3, "x[0] % 3 == x[1] % 3 == x[2] % 3"),
        within(losses(&capped(1, 1), 3, "sum(x) % 2 == 0"), "x[0] + x[1] <= 9"),
        rule(&capped(1, 2), 3, Measure::Grundy, "xor(h % 3 for h in x)"),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 100,
        max_global_rejects: 25,
        rng_seed: RngSeed::Fixed(1910),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    #[test]
    fn an_automaton_gives_what_the_interpreter_gives(
        condition in conditions(),
        cap in select(vec![None, Some(1)]),
        far in prop::collection::vec((any::<[Heap; 3]>(), 0..64), 50),
    ) {
        let rule = losses(&Game::new(1, cap).unwrap(), 3, &condition);
        let automaton = automaton(&rule);
        let far = far.iter().map(|(heaps, shift)| Position::sorting(heaps.map(|heap| heap >> shift)));
        for position in Board::new(3, 17).unwrap().iter().chain(far) {
            let value = automaton.value(position.heaps()).map(i128::from);
            prop_assert_eq!(value, rule.value(position.heaps()).ok(), "{}", position);
        }
    }

    /// Many of the conditions can never hold, and so leave the rule true.
    #[test]
    fn a_counterexample_is_the_smallest_that_search_finds(original in true_rules(), condition in conditions()) {
        const MAX: Heap = 24;
        // With no cap, the moves into an irregular set can take many states.
        const STEPS: u64 = 1_000_000;
        let text = original.rule().formula().text();
        let text = match original.measure() {
            Measure::Outcome => format!("(not ({text})) == (x[1] > 2 and {condition})"),
            _ => format!("({text}) + (x[1] > 2 and {condition})"),
        };
        let mut changed = rule(original.game(), 3, original.measure(), &text);
        if let Some(region) = original.region() {
            changed = within(changed, region.formula().text());
        }
        let search = Search::new(changed.game().clone(), Board::new(3, MAX).unwrap());
        let table = search.with_measure(changed.measure()).table().unwrap();
        let truths = table.board().iter().map(|at| (table.value(at.heaps()).unwrap(), at));
        let wrong = truths.filter(|(value, at)| changed.value(at.heaps()).is_ok_and(|it| it != i128::from(*value)));
        let by_search = wrong.map(|(value, at)| (at, value)).min();
        match Claim::from(changed).prove_by_automaton_in(STEPS, &Limits::default()) {
 Err(ProofError::Undecided(Reason::AutomatonTooLarge)) => prop_assume!(false),
            Ok(_) => prop_assert_eq!(by_search, None),
            Err(ProofError::Wrong { position, value, .. }) if position.heaps()[2] <= MAX => {
                prop_assert_eq!(by_search, Some((position, value)));
            }
            Err(ProofError::Wrong { position, .. }) => {
                prop_assert!(by_search.is_none_or(|(at, _)| position < at));
            }
            Err(error) => prop_assert!(false, "{}", error),
        }
    }
}
