//! Claims for a region: against search and listed moves, by both methods, and as certificates.

use fastrand::Rng;
use moore_formula::Formula;
use moore_proof::{
    Certificate, CertificateError, Claim, Domain, Limits, ProofError, Reason, Theorem,
};
use moore_rules::{Board, Game, Heap, Measure, Play, Position, Ruleset};
use moore_solve::Search;

type Proof = Result<Theorem, ProofError>;
type Method = fn(&Claim, &Limits<'_>) -> Proof;

/// The losses of two heaps, either or both of which may be lowered by 1 or 2.
const TWO_HEAPS: &str = "x[1] % 3 == x[2] % 3 == 0";

fn claim_of(game: &Game, heaps: usize, measure: Measure, rule: &str, region: &str) -> Claim {
    let whole = Claim::new(game.clone(), heaps, measure, &Formula::parse(rule).unwrap()).unwrap();
    whole.with_region(&Formula::parse(region).unwrap(), &Limits::default()).unwrap()
}

fn claim(rule: &str, region: &str) -> Claim {
    claim_of(&Game::new(2, Some(2)).unwrap(), 3, Measure::Outcome, rule, region)
}

fn prove(claim: &Claim) -> Proof {
    claim.prove(&Limits::default())
}

fn covers(claim: &Claim, position: &Position) -> bool {
    claim.as_rule().unwrap().covers(position.heaps(), &Limits::default()).unwrap()
}

#[track_caller]
fn why_undecided(proof: Proof) -> Reason {
    let Err(ProofError::Undecided(reason)) = proof else { panic!("{proof:?}") };
    reason
}

#[track_caller]
fn assert_leaves(claim: &Claim, reason: &Reason) {
    let Reason::LeavesRegion { from, to, .. } = reason else { panic!("{reason}") };
    assert!(covers(claim, from) && !covers(claim, to), "{reason}");
    assert!(claim.as_rule().unwrap().game().options(from).contains(to), "{reason}");
}

#[test]
fn a_theorem_for_a_region_says_nothing_outside_it() {
    let theorem = prove(&claim(TWO_HEAPS, "x[0] == 0")).unwrap();
    assert_eq!(theorem.statement().domain, Domain::Where("x[0] == 0".to_owned()));
    assert_eq!(theorem.claim().value(&[0, 3, 3_000_000]).unwrap(), 0);
    let outside = theorem.claim().as_rule().unwrap().value(&[1, 3, 3]).unwrap_err();
    assert!(outside.to_string().contains("outside this region"), "{outside}");
    let value =
        |heaps| theorem.evidence().unwrap().cell_of(&Position::sorting(heaps)).unwrap().value;
    assert_eq!([value([0, 3, 3]), value([0, 3, 4]), value([1, 3, 3])], [Some(0), Some(1), None]);
    assert!(matches!(prove(&claim(TWO_HEAPS, "x[0] <= 1")), Err(ProofError::Inconsistent(_))));
}

fn check_edge_cases(method: Method) {
    let decide = |rule: &str, region: &str| method(&claim(rule, region), &Limits::default());
    // The rule is right, so only the region is at fault.
    for region in ["x[0] == 0 and x[2] != 10**12", "x[0] == 0 < x[1]", "x[0] == 0 and g[2] < 99"] {
        assert_leaves(&claim(TWO_HEAPS, region), &why_undecided(decide(TWO_HEAPS, region)));
    }
    for region in ["False", "x[0] < 0", "x[0] > x[1]", "x[0] % 2 == 0 and x[0] % 4 == 1"] {
        assert_eq!(why_undecided(decide("True", region)), Reason::EmptyRegion, "{region}");
    }
    for region in ["x[0] > 2**64", "x[0] * x[1] <= 5", "x[0] * 2**100 <= 0", "len(range(x[0])) < 1"]
    {
        let proof = decide(TWO_HEAPS, region);
        assert!(matches!(why_undecided(proof), Reason::UnreadableRegion(_)), "{region}");
    }
    let failing_outside = format!("[1][x[0]] and {TWO_HEAPS}");
    decide(&failing_outside, "x[0] == 0").unwrap();
    let failing_inside = format!("[1][x[2] == 5000] and {TWO_HEAPS}");
    assert!(matches!(decide(&failing_inside, "x[0] == 0"), Err(ProofError::Formula(_))));
    let failing_region = "x[0] == 0 or [0][x[0] == 5000]";
    assert!(matches!(decide(TWO_HEAPS, failing_region), Err(ProofError::Formula(_))));

    // Where a move lowers two heaps, a closed region need not hold the empty position.
    let pairs = Game::touching([2], Some(1)).unwrap();
    let far = claim_of(&pairs, 2, Measure::Outcome, "x[0] % 2 == 0", "g[1] == 10**9");
    method(&far, &Limits::default()).unwrap();
}

#[test]
fn the_built_in_method_heeds_the_region() {
    check_edge_cases(Claim::prove);
}

#[test]
#[ignore = "needs z3"]
fn z3_heeds_the_region() {
    check_edge_cases(Claim::prove_with_z3);
}

#[test]
fn a_rule_need_not_be_linear_in_the_bounded_heaps() {
    let game = Game::new(1, Some(100)).unwrap();
    prove(&claim_of(&game, 2, Measure::Grundy, "x[0] ^ x[1] % 101", "x[0] <= 60")).unwrap();
}

#[test]
fn an_empty_region_has_no_smt_problem() {
    let problem = claim("True", "x[0] > x[1]").smt(&Limits::default());
    assert!(matches!(problem, Err(ProofError::Undecided(Reason::EmptyRegion))));
}

/// Random regions and rules differ from the truth only on heaps below this.
const MAX: Heap = 14;

fn random_region(rng: &mut Rng, heaps: usize) -> String {
    let mut part = || {
        let heap = rng.usize(..heaps);
        let number = rng.u8(..5);
        match rng.u8(..10) {
            0..3 => format!("x[{heap}] <= {number}"),
            3 => format!("x[0] + x[{heap}] <= {number}"),
            4 => format!("g[{heap}] <= {number}"),
            5 => format!("sum(x) % 2 == {number} % 2"),
            6 => format!("sum(x) != {number}"),
            7 => format!("x[{heap}] > {number}"),
            8 => format!("x[0] <= 1 or x[{heap}] <= {number}"),
            _ => format!("x[{heap}] < {number}"),
        }
    };
    [part(), format!("({}) and ({})", part(), part())][rng.usize(..2)].clone()
}

/// A true rule for a whole game, changed where a random condition holds.
fn random_claim(rng: &mut Rng) -> Claim {
    let game = |k, cap| Game::new(k, Some(cap)).unwrap();
    let touching = |counts: &[u64]| Game::touching(counts.iter().copied(), Some(1)).unwrap();
    let (game, heaps, measure, rule) = match rng.u8(..6) {
        0 => (game(2, 2), 3, Measure::Outcome, "x[0] % 3 == x[1] % 3 == x[2] % 3"),
        1 => (game(1, 2), 2, Measure::Grundy, "xor(h % 3 for h in x)"),
        2 => (game(1, 1), 3, Measure::Grundy, "sum(x) % 2"),
        3 => (game(1, 1).with_play(Play::Misere), 3, Measure::Outcome, "sum(x) % 2 == 1"),
        4 => (touching(&[1, 3]), 3, Measure::Outcome, "sum(x) % 2 == 0"),
        _ => (touching(&[2]), 2, Measure::Outcome, "x[0] % 2 == 0"),
    };
    let change =
        format!("x[{}] {} {}", rng.usize(..heaps), [">", "=="][rng.usize(..2)], rng.u8(..7));
    let operator = if measure == Measure::Outcome { "!=" } else { "+" };
    let rule = format!("({rule}) {operator} ({change})");
    claim_of(&game, heaps, measure, &rule, &random_region(rng, heaps))
}

/// Holds each verdict against a search of a board and against the moves on it.
fn check_random_claims(method: Method, rounds: usize) {
    let mut rng = Rng::with_seed(1910);
    let [mut proved, mut refuted, mut unclosed] = [0; 3];
    for _ in 0..rounds {
        let claim = random_claim(&mut rng);
        let name = format!("{:?}: {}", claim.statement(), claim.formula().unwrap().text());
        let board = Board::new(claim.as_rule().unwrap().heaps(), MAX).unwrap();
        let inside: Vec<Position> = board.iter().filter(|at| covers(&claim, at)).collect();
        let stays = |at: &Position| {
            claim.as_rule().unwrap().game().options(at).iter().all(|to| covers(&claim, to))
        };
        let is_closed = inside.iter().all(stays);
        let search = Search::new(claim.as_rule().unwrap().game().clone(), board)
            .with_measure(claim.measure());
        let table = search.table().unwrap();
        let is_right = inside.iter().all(|position| {
            claim.value(position.heaps()).ok() == table.value(position.heaps()).map(i128::from)
        });
        match method(&claim, &Limits::default()) {
            Ok(_) => {
                assert!(!inside.is_empty() && is_closed && is_right, "{name}");
                proved += 1;
            }
            Err(ProofError::Inconsistent(position)) => {
                assert!(is_closed && !is_right, "{name}");
                assert_eq!(
                    claim.as_rule().unwrap().is_consistent_at(&position),
                    Ok(false),
                    "{name}"
                );
                refuted += 1;
            }
            Err(ProofError::Undecided(Reason::EmptyRegion)) => assert!(inside.is_empty(), "{name}"),
            Err(ProofError::Undecided(reason)) => {
                assert_leaves(&claim, &reason);
                unclosed += 1;
            }
            Err(error) => panic!("{name}: {error}"),
        }
    }
    let counts = [proved, refuted, unclosed];
    assert!(counts.iter().all(|&count| count >= rounds / 10), "{counts:?}");
}

#[test]
fn the_built_in_method_agrees_with_search() {
    check_random_claims(Claim::prove, 400);
}

#[test]
#[ignore = "needs z3"]
fn z3_agrees_with_search() {
    check_random_claims(Claim::prove_with_z3, 120);
}

#[test]
fn a_certificate_has_the_second_version_exactly_if_it_has_a_region() {
    let theorem = prove(&claim(TWO_HEAPS, "x[0] == 0")).unwrap();
    let text = Certificate::new(&theorem, "a test").to_json();
    assert!(text.contains("\"version\": 2,") && text.contains("\"where\": \"x[0] == 0\","));
    let read = Certificate::from_json(&text, &Limits::default()).unwrap();
    assert_eq!(read.claim().statement(), theorem.statement());
    assert_eq!(read.to_json(), text);

    let first_version = text.replace("\"version\": 2", "\"version\": 1");
    for malformed in [
        first_version.replace("\"x[0] == 0\"", "null"),
        first_version,
        text.replace("\"where\"", "\"were\""),
        text.replace("\"x[0] == 0\"", "null"),
    ] {
        let error = Certificate::from_json(&malformed, &Limits::default()).unwrap_err();
        assert!(matches!(error, CertificateError::Malformed(_)), "{malformed}: {error}");
    }
}
