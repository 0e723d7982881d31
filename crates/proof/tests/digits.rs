//! Proofs on the digits of the gaps: awkward true rules are proved, and no false one is.

use moore_formula::Formula;
use moore_proof::{Claim, Limits, ProofError, Reason, Theorem};
use moore_rules::{Board, Game, Measure, Play, Stop};
use moore_solve::Search;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

/// Dufour and Heubach's rule for moves of one counter from all heaps but one (arXiv 2404.06608).
const ALL_BUT_ONE: &str = "(t := min(sum(x[:n-j]) // (n-1-j) for j in range(n-1))) >= 0 \
    and (s := sum(min(h, t) for h in x) % (2*n-2)) >= 0 and (o := sum(min(h, t) % 2 for h in x)) >= 0 \
    and (s < n-2 and o <= s or s == n-2 and o % 2 == n % 2 or n-2 < s < 2*n-3 and o <= 2*(n-2) - s)";

fn claim(game: &Game, heaps: usize, measure: Measure, rule: &str) -> Claim {
    Claim::new(game.clone(), heaps, measure, &Formula::parse(rule).unwrap()).unwrap()
}

fn losses(game: &Game, heaps: usize, rule: &str) -> Claim {
    claim(game, heaps, Measure::Outcome, rule)
}

fn bounded(k: u64, cap: u64) -> Game {
    Game::new(k, Some(cap)).unwrap()
}

fn exactly(count: u64) -> Game {
    Game::touching([count], Some(1)).unwrap()
}

fn prove(claim: &Claim) -> Result<Theorem, ProofError> {
    claim.prove_by_digits(&Limits::default())
}

#[track_caller]
fn why_undecided(proof: Result<Theorem, ProofError>) -> Reason {
    let Err(ProofError::Undecided(reason)) = proof else { panic!("{proof:?}") };
    reason
}

#[track_caller]
fn assert_refuted(claim: &Claim) {
    let proof = prove(claim).map(drop);
    let rule = claim.formula().unwrap().text();
    let Err(ProofError::Inconsistent(position)) = proof else { panic!("{rule}: {proof:?}") };
    assert!(!claim.as_rule().unwrap().is_consistent_at(&position).unwrap(), "{rule}");
}

#[test]
fn a_rule_with_too_many_profiles_is_proved() {
    let claim = losses(&exactly(3), 4, ALL_BUT_ONE);
    assert!(matches!(why_undecided(claim.prove(&Limits::default())), Reason::TooManyProfiles(_)));
    assert_eq!(prove(&claim).unwrap().argument().name(), "digits");
}

#[test]
fn that_rule_with_one_character_changed_is_refuted() {
    for (from, to) in [("o <= s", "o >= s"), ("2*n-3", "2*n-4"), ("(n-1-j)", "(n+1-j)")] {
        assert_refuted(&losses(&exactly(3), 4, &ALL_BUT_ONE.replacen(from, to, 1)));
    }
}

#[test]
fn a_rule_that_is_wrong_only_far_out_is_not_proved() {
    let changed =
        |condition: &str| losses(&exactly(2), 3, &format!("({ALL_BUT_ONE}) != ({condition})"));
    for condition in ["x[2] == 1000003", "x[0] > 10**15", "g[1] == 2 * g[0] + 77777"] {
        assert_refuted(&changed(condition));
    }
    assert_eq!(why_undecided(prove(&changed("x[0] == 10**25"))), Reason::FailsPast64Bits);
    let faulty = prove(&changed("1 // (x[1] != 5000) < 0"));
    assert!(matches!(faulty, Err(ProofError::Formula(_))), "{faulty:?}");
}

#[test]
fn a_region_must_be_closed_and_the_rule_right_inside_it() {
    let within = |rule: &str, region: &str| {
        let region = Formula::parse(region).unwrap();
        losses(&bounded(2, 2), 3, rule).with_region(&region, &Limits::default()).unwrap()
    };
    let rule = "x[1] % 3 == x[2] % 3 == 0 // (x[0] == 0)";
    assert!(prove(&within(rule, "min(x) // 1 == 0")).is_ok());
    assert_refuted(&within("x[1] % 3 == x[2] % 3 == 0", "x[0] <= 1"));
    let leaving = prove(&within(rule, "x[0] == 0 and g[2] < 900"));
    assert!(matches!(why_undecided(leaving), Reason::LeavesRegion { .. }));
    assert_eq!(why_undecided(prove(&within(rule, "x[0] > x[1]"))), Reason::EmptyRegion);
}

#[test]
fn what_is_not_linear_or_does_not_fit_is_undecided() {
    for rule in ["x[0] * x[1] % 2 == 0", "x[0] ^ x[1] == 0", "x[0] % 2000000000 == 0"] {
        let reason = why_undecided(prove(&losses(&bounded(1, 1), 2, rule)));
        assert!(matches!(reason, Reason::NoDigitAutomaton(_)), "{rule}: {reason}");
    }
    let overflows =
        losses(&bounded(1, 1), 1, "x[0] % 2 == 0 and (x[0] // 2**9 + 1) * 2**100 % 2 == 0");
    assert!(prove(&overflows).is_err());
    let little = Limits::default().with_memory(200_000);
    let proof = losses(&exactly(3), 4, ALL_BUT_ONE).prove_by_digits(&little);
    assert!(matches!(why_undecided(proof), Reason::Stopped(Stop::Memory { .. })));
}

const TERMS: &[&str] = &[
    "g[0]",
    "x[1]",
    "g[0] - g[2]",
    "2 * g[1] - x[0]",
    "sum(x) // 3 - x[1]",
    "x[2] // -2 + x[1]",
    "(x[1] + 1) // 2 // 2",
    "abs(g[0] - g[1])",
    "min(g)",
    "max(g[0], 3) - g[2]",
    "-x[1] // 3 + g[2]",
    "x[g[0] % 3]",
    "g[1] % -3",
    "(g[0] % 2) * g[2]",
    "sorted(g)[1]",
];

fn conditions() -> impl Strategy<Value = String> {
    let relations = select(&["==", "<", ">=", "!=", "% 2 ==", "% 3 ==", "& 2 >"][..]);
    let test = (select(TERMS), relations, -2..9i32);
    let test = test.prop_map(|(term, relation, number)| format!("({term}) {relation} {number}"));
    prop::collection::vec(test, 1..4).prop_map(|tests| tests.join(" and "))
}

/// True rules on three heaps.
fn small_claims() -> impl Strategy<Value = Claim> {
    let all_three = Game::touching([3], Some(2)).unwrap().with_play(Play::Misere);
    select(vec![
        losses(&bounded(2, 2), 3, "x[0] % 3 == x[1] % 3 == x[2] % 3"),
        losses(&bounded(3, 3), 3, "not any(h % 4 for h in x)"),
        losses(&all_three, 3, "x[0] % 3 == 1"),
        losses(&exactly(4), 3, "True"),
        claim(&bounded(1, 2), 3, Measure::Grundy, "xor(h % 3 for h in x)"),
    ])
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 40,
        rng_seed: RngSeed::Fixed(1910),
        failure_persistence: None,
        ..ProptestConfig::default()
    })]

    /// Many of the conditions can never hold, and so leave the rule true.
    #[test]
    fn verdicts_on_random_rules_agree_with_profiles_and_search(original in small_claims(), condition in conditions()) {
        let rule = original.formula().unwrap().text();
        let rule = match original.measure() {
            Measure::Outcome => format!("(not ({rule})) == ({condition})"),
            _ => format!("({rule}) + ({condition})"),
        };
        let claim = claim(original.as_rule().unwrap().game(), 3, original.measure(), &rule);
        if claim.prove(&Limits::default()).is_err() {
            assert_refuted(&claim);
            return Ok(());
        }
        prop_assert!(prove(&claim).is_ok());
        let search = Search::new(claim.as_rule().unwrap().game().clone(), Board::new(3, 14).unwrap());
        let table = search.with_measure(claim.measure()).table().unwrap();
        for position in table.board().iter() {
            prop_assert_eq!(claim.value(position.heaps()).unwrap(), table.value(position.heaps()).unwrap().into());
        }
    }
}
