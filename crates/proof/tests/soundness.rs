//! A false "proved" is the worst fault that there can be. These tests try to get one.

use std::{cell::Cell, time::Duration};

use moore_formula::Formula;
use moore_proof::{Argument, Claim, Limits, ProofError, Reason, SmtObstacle, Theorem, Z3Failure};
use moore_rules::{Board, Game, Measure, Play, Position, Stop};
use moore_solve::Search;
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

fn seed(name: &str) -> String {
    std::fs::read_to_string(format!("{}/../../seeds/rules/{name}.txt", env!("CARGO_MANIFEST_DIR")))
        .unwrap()
}

fn claim(game: &Game, heaps: usize, measure: Measure, rule: &str) -> Claim {
    Claim::new(game.clone(), heaps, measure, &Formula::parse(rule).unwrap()).unwrap()
}

fn decide(claim: &Claim) -> Result<Theorem, ProofError> {
    claim.prove(&Limits::default())
}

#[track_caller]
fn why_undecided(proof: Result<Theorem, ProofError>) -> Reason {
    let Err(ProofError::Undecided(reason)) = proof else { panic!("{proof:?}") };
    reason
}

fn bounded(k: u64, cap: u64) -> Game {
    Game::new(k, Some(cap)).unwrap()
}

fn true_claims() -> Vec<Claim> {
    vec![
        claim(&bounded(3, 2), 4, Measure::Outcome, "all(h % 3 == x[0] % 3 for h in x)"),
        claim(&bounded(1, 3), 3, Measure::Grundy, "xor(h % 4 for h in x)"),
        claim(&bounded(1, 2).with_play(Play::Misere), 1, Measure::Grundy, "[1, 0, 2][x[0] % 3]"),
        claim(
            &Game::touching([1, 3], Some(1)).unwrap(),
            3,
            Measure::Outcome,
            "sum(x) // 2 * 2 == sum(x)",
        ),
        claim(&Game::touching([2], Some(1)).unwrap(), 2, Measure::Outcome, "not min(x) & 1"),
        claim(
            &bounded(2, 1).with_play(Play::Misere),
            4,
            Measure::Outcome,
            &seed("n4-k2-m1-misere"),
        ),
        claim(&bounded(4, 1), 7, Measure::Outcome, &seed("n7-k4-m1")),
        claim(&bounded(3, 2), 5, Measure::Outcome, &seed("n5-k3-m2")),
    ]
}

/// `original` with its value changed wherever `condition` holds.
fn changed(original: &Claim, condition: &str) -> Claim {
    let rule = original.formula().unwrap().text();
    let rule = match original.measure() {
        Measure::Outcome => format!("(not ({rule}\n)) == ({condition})"),
        _ => format!("({rule}\n) + ({condition})"),
    };
    claim(
        original.as_rule().unwrap().game(),
        original.as_rule().unwrap().heaps(),
        original.measure(),
        &rule,
    )
}

#[track_caller]
fn assert_refuted(claim: &Claim) -> Position {
    let verdict = decide(claim);
    let Err(ProofError::Inconsistent(position)) = verdict else {
        panic!("{}: {verdict:?}", claim.formula().unwrap().text())
    };
    assert!(!claim.as_rule().unwrap().is_consistent_at(&position).unwrap());
    position
}

#[test]
fn true_rules_are_proved_with_the_box_that_their_structure_gives() {
    let arguments: Vec<Argument> = (true_claims().iter())
        .map(|claim| match decide(claim) {
            Ok(theorem) => theorem.argument().clone(),
            other => panic!("{}: {other:?}", claim.formula().unwrap().text()),
        })
        .collect();
    let Argument::Finite { pattern, profiles, .. } = &arguments[7] else { panic!() };
    assert_eq!(
        (&pattern.thresholds[..], &pattern.periods[..], *profiles),
        (&[0, 1, 0, 0, 0][..], &[3, 1, 3, 3, 3][..], 2500)
    );
}

#[test]
fn the_evidence_gives_the_values_of_a_search() {
    for claim in true_claims() {
        let theorem = claim.prove(&Limits::default()).unwrap();
        let evidence = theorem.evidence().unwrap();
        let board = Board::new(claim.as_rule().unwrap().heaps(), 13).unwrap();
        let search = Search::new(claim.as_rule().unwrap().game().clone(), board)
            .with_measure(claim.measure());
        let table = search.table().unwrap();
        for position in table.board().iter() {
            let cell = evidence.cell_of(&position).unwrap();
            assert_eq!(
                cell.value,
                table.value(position.heaps()),
                "{}: {position}",
                claim.as_rule().unwrap().game()
            );
        }
    }
}

#[test]
fn rules_that_are_wrong_only_far_out_are_refuted() {
    for original in true_claims().iter().filter(|claim| claim.as_rule().unwrap().heaps() > 1) {
        for condition in [
            "x[-1] == 1000003",
            "x[0] > 10**15",
            "g[1] == 2 * g[0] + 77777",
            "x[0] == 4000 and x[1] == 9001",
        ] {
            assert!(
                assert_refuted(&changed(original, condition))
                    .heaps()
                    .iter()
                    .any(|&heap| heap > 3000)
            );
        }
        let past_64_bits = changed(original, "x[0] == 10**25").prove(&Limits::default());
        assert_eq!(why_undecided(past_64_bits), Reason::FailsPast64Bits);
    }
}

#[test]
fn a_good_rule_changed_on_any_one_cell_is_refuted() {
    let claims = true_claims();
    // Every cell of one periodic rule, and every position of another's box.
    for cell in 0..3 * 2 * 3 * 3 * 3 {
        let digits = [cell % 3, cell / 3 % 2, cell / 6 % 3, cell / 18 % 3, cell / 54];
        assert_refuted(&changed(
            &claims[7],
            &format!("[g[0] % 3, g[1] > 0, g[2] % 3, g[3] % 3, g[4] % 3] == {digits:?}"),
        ));
    }
    for cell in 0..3 * 5 * 5 * 5 {
        let gaps = [cell / 125, cell % 5, cell / 5 % 5, cell / 25 % 5];
        assert_refuted(&changed(&claims[0], &format!("g == {gaps:?}")));
    }
    // Every cell of a guarded rule, in its first three gaps.
    for cell in 0..4 * 2 * 4 * 2 {
        let digits = [cell % 4, cell / 4 % 2, cell / 8 % 4, cell / 32];
        let rest = "all(v % 2 == 0 for v in g[3:])";
        assert_refuted(&changed(
            &claims[6],
            &format!("[g[0] % 4, g[1] % 2, g[2] % 4, g[0] > g[2]] == {digits:?} and {rest}"),
        ));
    }
}

/// One whole pass would take hours.
#[test]
fn the_time_limit_holds_within_a_pass_over_the_profiles() {
    let claim = claim(&bounded(1, 1_000_000), 1, Measure::Outcome, "x[0] % 1000001 == 0");
    let proof = claim.prove(&Limits::default().with_time(Duration::from_secs(1)));
    assert_eq!(why_undecided(proof), Reason::Stopped(Stop::Time));
}

#[test]
fn a_grundy_value_too_large_to_store_is_not_taken_for_a_wrong_one() {
    let too_large = claim(&bounded(1, 65_535), 1, Measure::Grundy, "x[0] % 65536");
    assert_eq!(why_undecided(too_large.prove(&Limits::default())), Reason::ValueTooLarge);
    for impossible in [-1, 1_000_003] {
        let rule = format!("{impossible} if x[0] == 1000003 else x[0] % 2");
        let verdict = decide(&claim(&bounded(1, 1), 1, Measure::Grundy, &rule));
        assert!(matches!(verdict, Err(ProofError::Inconsistent(at)) if at.heaps() == [1_000_003]));
    }
}

#[test]
fn an_smt_problem_too_large_to_hold_is_refused() {
    let claim = claim(&bounded(64, 1000), 64, Measure::Outcome, "x[0] == 0");
    let problem = claim.smt(&Limits::default());
    assert!(matches!(
        problem,
        Err(ProofError::Undecided(Reason::NoSmtProblem(SmtObstacle::TooLarge)))
    ));
}

#[test]
fn a_rule_that_may_overflow_is_not_proved() {
    let prove = |rest: &str| {
        let rule = format!("x[0] % 2 == 0 {rest}");
        claim(&bounded(1, 1), 1, Measure::Outcome, &rule).prove(&Limits::default())
    };
    assert!(prove("and x[0] * 2**60 >= 0").is_ok());
    let unnamed = prove("and x[0] * 2**100 >= 0");
    assert!(matches!(unnamed, Err(ProofError::Undecided(Reason::MayOverflow))), "{unnamed:?}");
    let named = prove("or x[0] * 2**100 < 0");
    assert!(matches!(named, Err(ProofError::Formula(error)) if error.position().is_some()));
}

const TERMS: &[&str] = &[
    "g[0]",
    "g[1]",
    "g[2]",
    "x[1]",
    "x[2]",
    "g[0] - g[2]",
    "2 * g[1] - x[0]",
    "sum(x)",
    "x[2] // 2",
    "abs(g[0] - g[1])",
    "min(g)",
    "max(g[0], 3) - g[2]",
    "-x[1] // 3 + g[2]",
    "x[g[0] % 3]",
    "g[1] % -3",
    "(g[0] % 2) * g[2]",
];

fn conditions() -> impl Strategy<Value = String> {
    let test = (
        select(TERMS),
        select(&["==", "<", ">=", "!=", "% 2 ==", "% 3 ==", "& 2 >"][..]),
        -2..9i32,
    );
    let test = test.prop_map(|(term, relation, number)| format!("({term}) {relation} {number}"));
    prop::collection::vec(test, 1..4).prop_map(|tests| tests.join(" and "))
}

/// True rules on three heaps.
fn small_claims() -> impl Strategy<Value = Claim> {
    select(vec![
        claim(&bounded(2, 2), 3, Measure::Outcome, "x[0] % 3 == x[1] % 3 == x[2] % 3"),
        claim(&bounded(3, 1), 3, Measure::Outcome, "not any(h % 2 for h in x)"),
        claim(&bounded(1, 2), 3, Measure::Grundy, "xor(h % 3 for h in x)"),
        claim(
            &Game::touching([3], Some(2)).unwrap().with_play(Play::Misere),
            3,
            Measure::Outcome,
            "x[0] % 3 == 1",
        ),
    ])
}

fn seeded(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1910),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(seeded(300))]

    /// Many of the conditions can never hold, and so leave the rule true.
    #[test]
    fn verdicts_on_random_rules_agree_with_search(original in small_claims(), condition in conditions()) {
        let claim = changed(&original, &condition);
        let search = Search::new(claim.as_rule().unwrap().game().clone(), Board::new(3, 26).unwrap()).with_measure(claim.measure());
        let table = search.table().unwrap();
        match decide(&claim) {
            Ok(_) => {
                for position in table.board().iter() {
                    prop_assert_eq!(claim.value(position.heaps()).unwrap(), table.value(position.heaps()).unwrap().into());
                }
            }
            Err(ProofError::Inconsistent(position)) => prop_assert!(!claim.as_rule().unwrap().is_consistent_at(&position).unwrap()),
            Err(error) => prop_assert!(false, "undecided: {error}"),
        }
    }
}

fn by_z3(claim: &Claim, seconds: u64) -> Option<bool> {
    match claim.prove_with_z3(&Limits::default().with_time(Duration::from_secs(seconds))) {
        Ok(theorem) => {
            assert!(theorem.evidence().is_none());
            Some(true)
        }
        Err(ProofError::Inconsistent(_)) => Some(false),
        Err(ProofError::Undecided(
            Reason::Z3(Z3Failure::Time | Z3Failure::Memory)
            | Reason::NoSmtProblem(SmtObstacle::NotLinear),
        )) => None,
        Err(other) => panic!("{other:?}"),
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_confirms_the_built_in_verdicts() {
    for claim in true_claims() {
        let verdicts = [by_z3(&claim, 5), by_z3(&changed(&claim, "x[-1] == 1000003"), 5)];
        assert_eq!(verdicts, [Some(true), Some(false)], "{}", claim.formula().unwrap().text());
    }
}

#[test]
#[ignore = "needs z3"]
fn z3_agrees_on_random_rules() {
    // How many rules z3 refuted, and how many it proved.
    let finished = [Cell::new(0), Cell::new(0)];
    proptest!(seeded(60), |(original in small_claims(), condition in conditions())| {
        let claim = changed(&original, &condition);
        if let Some(holds) = by_z3(&claim, 2) {
            prop_assert_eq!(holds, decide(&claim).is_ok());
            finished[usize::from(holds)].update(|count| count + 1);
        }
    });
    let [refuted, proved] = finished.map(Cell::into_inner);
    assert!(refuted >= 15 && proved >= 25, "z3 refuted only {refuted}, and proved {proved}");
}

#[test]
#[ignore = "needs z3"]
fn z3_proves_a_rule_whose_periods_are_too_long_to_tabulate() {
    let original = claim(&bounded(2, 1), 2, Measure::Outcome, "x[0] % 2 == x[1] % 2 == 0");
    let never = "x[0] % 1000003 == 5 and x[1] % 1000003 == 7 and g[1] == 3";
    let claim = changed(&original, never);
    assert!(matches!(decide(&claim), Err(ProofError::Undecided(_))));
    assert_eq!(by_z3(&claim, 5), Some(true));
}
