//! Theorems for every number of heaps, against the single games and the move generator.

use fastrand::Rng;
use moore_formula::Formula;
use moore_proof::{Certificate, Claim, FamilyRule, Limits, ProofError, Reason, Theorem};
use moore_rules::{
    Family, Heap,
    HeapsTouched::{self, AllBut, Fixed},
    Observer, Outcome, Play, Position, Ruleset, Stop,
};

const CAP_1: &str = "g[0] % 2 == 0 and all(v % 2 == 0 for v in g[2:])";
const CAP_2: &str = "all(v % 3 == 0 for v in g[4:]) and (g[0] % 3 == g[2] % 3 == g[3] % 3 == 0 \
    or g[0] % 3 == 1 and g[1] == 0 and g[2] % 3 == g[3] % 3 == 2)";
const CAP_3: &str = "all(g[i] % 4 == 0 for i in range(4, n)) and ((g[0] % 4, g[2] % 4, g[3] % 4) \
    == (0, 0, 0) or (g[0] % 4, g[1], g[2] % 4, g[3] % 4) in [(1, 1, 1, 0), (1, 0, 3, 2)])";
const THREE_SPARED: &str = "all(v % 2 == 0 for v in g[4:]) and g[1] % 2 == g[3] % 2 and (
    g[0] > g[2] and (g[0] - g[2]) % 4 == 1 if g[1] % 2 == 1 else
    g[0] > g[2] and (g[0] - g[2]) % 4 == 3 if g[0] % 2 == 1 else
    not (g[0] > g[2] and (g[0] - g[2]) % 4 == 1))";

/// The least number of heaps, `k`, `m`, and the rule.
type Case<'a> = (usize, HeapsTouched, Heap, &'a str);

const FOUR_FAMILIES: [Case<'static>; 4] = [
    (4, AllBut(2), 1, CAP_1),
    (5, AllBut(2), 2, CAP_2),
    (6, AllBut(2), 3, CAP_3),
    (7, AllBut(3), 1, THREE_SPARED),
];

fn claim_in(play: Play, (least, count, cap, rule): Case<'_>) -> FamilyRule {
    let family = Family::new(least, count, cap).unwrap().with_play(play);
    FamilyRule::new(family, &Formula::parse(rule).unwrap(), &Limits::default()).unwrap()
}

fn claim(case: Case<'_>) -> FamilyRule {
    claim_in(Play::Normal, case)
}

fn prove(case: Case<'_>) -> Result<Theorem, ProofError> {
    Claim::from(claim(case)).prove(&Limits::default())
}

#[track_caller]
fn refutation(case: Case<'_>) -> Position {
    match prove(case) {
        Err(ProofError::Inconsistent(position)) => position,
        other => panic!("{case:?}: {other:?}"),
    }
}

#[test]
fn the_four_families_hold_and_do_not_begin_sooner() {
    for (least, count, cap, rule) in FOUR_FAMILIES {
        prove((least, count, cap, rule)).unwrap();
        let sooner = (least - 1, count, cap, rule);
        let position = refutation(sooner);
        let single = claim(sooner).for_heaps(least - 1, &Limits::default()).unwrap().unwrap();
        assert_eq!(position.heaps().len(), least - 1);
        assert!(!single.is_consistent_at(&position).unwrap());
    }
}

#[test]
fn true_rules_are_proved_however_they_are_written() {
    for case in [
        (1, AllBut(0), 3, "all(h % (m + 1) == 0 for h in x)"),
        (1, AllBut(0), 3, "not any(v & 3 for v in g)"),
        (1, AllBut(0), 2, "max(h % 3 for h in x) == 0"),
        (1, AllBut(0), 2, "sum(h % 3 for h in x) == 0"),
        (1, AllBut(0), 1, "sum(1 - h % 2 for h in x) == n"),
        (1, AllBut(0), 1, "len([h for h in x if h % 2]) < 1"),
        (1, AllBut(0), 1, "1 not in [h % 2 for h in x]"),
        (2, AllBut(1), 2, "all(h % 3 == x[-1] % 3 for h in x[:-1])"),
        (2, AllBut(1), 2, "all(a % 3 == b % 3 for a in x for b in x)"),
        (2, AllBut(1), 2, "all((x[i] - x[i-1]) % 3 == 0 for i in range(1, k + 1))"),
        (2, AllBut(1), 2, "g[-1] % 3 == 0 and all(g[i+1] % 3 == 0 for i in range(n - 2))"),
        (1, Fixed(1), 1, "sum(x) % 2 == 0"),
        (2, Fixed(1), 1, "sum(list(x[:1]) + x[1:]) % 2 == 0"),
        (1, AllBut(0), 1, "[True, False][max(h % 2 for h in x)]"),
        (1, Fixed(1), 1, "sum(h % 2 for h in x) % 2 == 0"),
        (1, Fixed(1), 3, "xor(h % 4 for h in x) == 0"),
        (1, Fixed(1), 3, "sum(x) % 2 == sum(h // 2 for h in x) % 2 == 0"),
        (1, Fixed(1), 1, "(sum(g[::2]) if n % 2 else sum(g[1::2])) % 2 == 0"),
        (4, AllBut(2), 1, "(odd := sum(h % 2 for h in x)) == 0 or odd == n - 1 and x[0] % 2 == 0"),
    ] {
        assert!(prove(case).is_ok(), "{case:?}: {:?}", prove(case));
    }
}

#[test]
fn misere_play_differs_at_the_terminal_positions() {
    let misere = "xor(h % 3 for h in x) == (1 if max(h % 3 for h in x) <= 1 else 0)";
    let limits = Limits::default();
    Claim::from(claim_in(Play::Misere, (1, Fixed(1), 2, misere))).prove(&limits).unwrap();
    let all_but_one = "x[0] % (m+1) + x[-1] % (m+1) == 1 if x[0] % (m+1) <= 1 and not any(g[1:-1]) \
        else all(v % (m+1) == 0 for v in g[1:])";
    for cap in 1..=4 {
        Claim::from(claim_in(Play::Misere, (3, AllBut(1), cap, all_but_one)))
            .prove(&limits)
            .unwrap();
    }
    assert_eq!(refutation((3, Fixed(1), 2, misere)).heaps(), [0, 0, 0]);
    let normal = Claim::from(claim_in(Play::Misere, (4, AllBut(2), 1, CAP_1))).prove(&limits);
    assert!(matches!(normal, Err(ProofError::Inconsistent(at)) if at.heaps() == [0; 4]));
}

#[test]
fn a_rule_that_fails_only_for_many_heaps_or_far_out_is_refuted_there() {
    for (rest, heaps) in [
        ("n != 200", 200),
        ("k < 998", 1000),
        ("n % 97 != 1", 98),
        ("sum(h == 0 for h in x) != 40", 40),
        ("(n < 71 or g[70] != 3)", 71),
        ("x[0] < 10**12", 5),
        ("g[1] != g[2] + 3 * 10**15", 5),
    ] {
        let position = refutation((5, AllBut(2), 2, &format!("{CAP_2} and {rest}")));
        assert_eq!(position.heaps().len(), heaps, "{rest}");
    }
    let past_naming = prove((5, AllBut(2), 2, &format!("{CAP_2} and n != 1500")));
    assert!(matches!(past_naming, Err(ProofError::Undecided(Reason::FailsPastMostHeaps(1500)))));
}

#[test]
fn a_rule_that_raises_an_error_is_never_proved() {
    let with = |rest: &str| prove((4, AllBut(2), 1, &format!("{CAP_1} and {rest}")));
    for rest in [
        "(g[0] == 0 or g[4] >= 0)",
        "1 // (n != 300) == 1",
        "0 * (1 // (g[1] != 5)) == 0",
        "(x[0] == 0 or all(x[i+1] >= 0 for i in range(n)))",
        "(x[0] == 0 or max(v % 2 for v in g[4:]) == 0)",
        "len([1 // (h != 7) for h in x]) > 0",
        "[1, 1 // (g[1] != 2)][0]",
    ] {
        assert!(matches!(with(rest), Err(ProofError::Formula(_))), "{rest}: {:?}", with(rest));
    }
    assert!(with("(n < 5 or g[4] >= 0)").is_ok());
    assert!(matches!(with("x[0] * 2**100 >= 0"), Err(ProofError::Undecided(Reason::MayOverflow))));
}

#[test]
fn what_no_automaton_reads_is_undecided() {
    for rest in [
        "g[0] * g[1] >= 0",
        "(g[-1] > g[0] or g[0] >= 0)",
        "xor(x) >= 0",
        "(s := 0) == 0 and all((s := s + 1) < 9 for h in x)",
        "((x[0] == 0 and (t := 1)) or True) and (x[0] > 0 or t)",
        "any(1 // (i == 0) for i in range(n))",
    ] {
        let proof = prove((4, AllBut(2), 1, &format!("{CAP_1} and {rest}")));
        let is_undecided = matches!(proof, Err(ProofError::Undecided(Reason::NoAutomaton(_))));
        assert!(is_undecided, "{rest}: {proof:?}");
    }
}

/// `rule` with one digit or one comparison changed.
fn mutated(rule: &str, rng: &mut Rng) -> String {
    let places = rule.match_indices(|c: char| c.is_ascii_digit()).chain(rule.match_indices("=="));
    let (at, old) = rng.choice(places.collect::<Vec<_>>()).unwrap();
    let choices: &[&str] =
        if old == "==" { &["<=", ">=", "!="] } else { &["0", "1", "2", "3", "4"] };
    format!("{}{}{}", &rule[..at], rng.choice(choices).unwrap(), &rule[at + old.len()..])
}

#[test]
fn a_verdict_on_a_changed_rule_agrees_with_the_single_games() {
    let limits = Limits::default();
    let mut rng = Rng::with_seed(13);
    let mut verdicts = [0; 2];
    let others = [
        (2, AllBut(1), 2, "all(h % 3 == x[0] % 3 for h in x[1:])"),
        (2, Fixed(1), 1, "sum(x[0:]) % 2 == 0"),
    ];
    let families = [FOUR_FAMILIES[0], FOUR_FAMILIES[1], FOUR_FAMILIES[3]].into_iter().chain(others);
    for (least, count, cap, rule) in families.flat_map(|case| [case; 12]) {
        let rule = Formula::parse(&mutated(rule, &mut rng)).unwrap();
        let Ok(claim) =
            FamilyRule::new(Family::new(least, count, cap).unwrap(), &rule, &Limits::default())
        else {
            continue;
        };
        let single = |heaps| claim.for_heaps(heaps, &limits).unwrap().unwrap();
        let first_wrong = match Claim::from(claim.clone()).prove(&limits) {
            Ok(_) => None,
            Err(ProofError::Inconsistent(position)) => {
                assert!(!single(position.heaps().len()).is_consistent_at(&position).unwrap());
                Some(position.heaps().len())
            }
            Err(ProofError::Formula(_) | ProofError::Undecided(Reason::NoAutomaton(_))) => continue,
            Err(other) => panic!("{}: {other}", rule.text()),
        };
        for heaps in least..first_wrong.unwrap_or(usize::MAX).min(least + 2).min(8) {
            assert!(
                Claim::from(single(heaps)).prove(&limits).is_ok(),
                "{}, n = {heaps}",
                rule.text()
            );
        }
        verdicts[usize::from(first_wrong.is_some())] += 1;
    }
    assert!(verdicts[0] >= 5 && verdicts[1] >= 25, "{verdicts:?}");
}

#[test]
fn the_strategy_finds_just_the_losing_options_that_the_move_generator_lists() {
    let limits = Limits::default();
    let mut rng = Rng::with_seed(13);
    let others =
        [(1, Fixed(2), 2, "sum(x) % 3 == 0 and x[-1] > 1"), (2, AllBut(1), 2, "g[0] <= g[1]")];
    for case in FOUR_FAMILIES.into_iter().chain(others) {
        let claim = claim(case);
        let strategy = claim.strategy(&limits).unwrap();
        for round in 0..150 {
            let heaps = case.0 + round % 2;
            let floor = if round % 3 == 0 { rng.u64(..1 << 60) } else { 0 };
            let reach = *rng.choice(&[3, 8, 40]).unwrap();
            let position =
                Position::sorting((0..heaps).map(|_| floor + rng.u64(..reach)).collect::<Vec<_>>());
            let mut listed = claim.family().game(heaps).unwrap().options(&position);
            listed.retain(|option| claim.outcome(option, &limits).unwrap() == Some(Outcome::Loss));
            listed.sort_by(|a, b| a.heaps().cmp(b.heaps()));
            for most in [0, 2, usize::MAX] {
                let found = strategy.losing_options(&position, most, &limits).unwrap();
                assert_eq!(found.options, listed[..most.min(listed.len())], "{case:?}: {position}");
                assert_eq!(found.is_complete, listed.len() <= most);
            }
        }
    }
}

#[test]
fn a_thousand_huge_heaps_have_a_winning_move_just_if_they_are_a_win() {
    let limits = Limits::default();
    let mut rng = Rng::with_seed(13);
    for case in FOUR_FAMILIES {
        let claim = claim(case);
        let strategy = claim.strategy(&limits).unwrap();
        for heaps in [50, 1000] {
            let win = Position::sorting((0..heaps).map(|_| rng.u64(..)).collect::<Vec<_>>());
            assert_eq!(claim.outcome(&win, &limits).unwrap(), Some(Outcome::Win));
            let loss = &strategy.losing_options(&win, 1, &limits).unwrap().options[0];
            assert!(claim.family().game(heaps).unwrap().find_move(&win, loss).is_some());
            assert_eq!(strategy.losing_options(loss, 1, &limits).unwrap().options, []);
        }
    }
}

#[test]
fn the_limits_stop_a_proof() {
    struct Cancelled;
    impl Observer for Cancelled {
        fn cancelled(&self) -> bool {
            true
        }
    }
    let claim = claim(FOUR_FAMILIES[2]);
    let cramped = Claim::from(claim.clone()).prove(&Limits::default().with_memory(100_000));
    assert!(matches!(cramped, Err(ProofError::Undecided(Reason::Stopped(Stop::Memory { .. })))));
    let cancelled = Claim::from(claim.clone()).prove(&Limits::default().with_observer(&Cancelled));
    assert!(matches!(cancelled, Err(ProofError::Cancelled)));
}

#[test]
fn a_certificate_keeps_its_claim_and_is_no_single_games() {
    let theorem = prove(FOUR_FAMILIES[0]).unwrap();
    let text = Certificate::new(&theorem, "a test").to_json();
    let read = Certificate::from_json(&text, &Limits::default()).unwrap();
    assert_eq!(read.claim().statement(), theorem.statement());
    assert_eq!(read.claim().formula().unwrap().text(), CAP_1);
    assert_eq!(read.to_json(), text);
    let value = |heaps: &[Heap]| read.claim().value(heaps).ok();
    assert_eq!([&[0, 1, 1, 1][..], &[1; 5], &[0; 3]].map(value), [Some(0), Some(1), None]);
    let by_digits = read.claim().prove_by_digits(&Limits::default());
    assert!(matches!(by_digits, Err(ProofError::Undecided(Reason::OtherForm))));
    for (old, new) in [
        ("\"n\": null", "\"n\": 4"),
        ("\"n\": null", "\"where\": \"x[0] <= 1\""),
        ("\"version\": 2", "\"version\": 1"),
        ("\"n-2\"", "\"n+2\""),
        ("\"n-2\"", "\"n-4\""),
        ("\"outcome\"", "\"grundy\""),
    ] {
        assert!(
            Certificate::from_json(&text.replace(old, new), &Limits::default()).is_err(),
            "{new}"
        );
    }
}
