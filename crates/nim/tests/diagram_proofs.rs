//! The checker of diagrams accepts what the engine makes, and nothing that differs from it.

use moore_diagram::Problem;
use moore_nim::{Game, Limits, Measure, Play, Position, Stop, prove_diagram};
use moore_proof::{
    Certificate, Claim, DiagramFault, DiagramLevel, GapDiagram, ProofError, Reason, Theorem,
};
use moore_rules::Region;

const OUTSIDE: u32 = DiagramLevel::OUTSIDE;

fn game(k: u64, m: u64) -> Game {
    Game::new(k, Some(m)).unwrap()
}

fn theorem(game: Game, heaps: usize, measure: Measure, region: Region) -> Theorem {
    let mut problem = Problem::new(game, heaps);
    problem.measure = measure;
    problem.region = region;
    let diagram = problem.solve(Limits::default()).unwrap();
    prove_diagram(&diagram, Limits::default()).unwrap_or_else(|error| {
        panic!("{} on {heaps} heaps where {}: {error}", problem.game, problem.region)
    })
}

fn level(nodes: &[(&[u32], &[u32])]) -> DiagramLevel {
    let mut level = DiagramLevel::default();
    nodes.iter().for_each(|(prefix, cycle)| level.push(prefix, cycle));
    level
}

fn check(
    game: Game,
    measure: Measure,
    region: Region,
    levels: Vec<DiagramLevel>,
) -> Result<Theorem, ProofError> {
    Claim::from(GapDiagram::new(game, levels.len(), measure, region, levels)?)
        .prove(&Limits::default())
}

#[test]
fn the_diagrams_of_all_small_games_are_proved() {
    for heaps in 1..=4_usize {
        // Every set of counts, of which the last may be more than there are heaps.
        for counts in 1..1_u64 << (heaps + 1).min(4) {
            for (cap, play) in [(1, Play::Misere), (2, Play::Normal), (3, Play::Misere)] {
                let counts = (1..=4).filter(|count| counts >> (count - 1) & 1 == 1);
                let game = Game::touching(counts, Some(cap)).unwrap().with_play(play);
                let region = match heaps.checked_sub(2) {
                    Some(index) => Region::all().with_bound(index, 4).with_bound(0, 2),
                    None => Region::all(),
                };
                theorem(game.clone(), heaps, Measure::Outcome, region.clone());
                theorem(game, heaps, Measure::Grundy, region);
            }
        }
    }
}

/// The nodes of a level are distinct and reachable, so every changed edge changes the function.
#[test]
fn every_changed_edge_is_caught() {
    let misere = Game::touching([2], Some(1)).unwrap().with_play(Play::Misere);
    let theorems = [
        theorem(game(3, 2), 5, Measure::Outcome, Region::all()),
        theorem(game(2, 2), 4, Measure::Outcome, Region::all().with_bound(0, 1)),
        theorem(game(2, 1), 3, Measure::Grundy, Region::all()),
        theorem(misere, 3, Measure::Grundy, Region::all().with_bound(1, 3)),
    ];
    for theorem in theorems {
        let diagram = theorem.claim().as_diagram().unwrap();
        let levels = diagram.levels();
        let mut caught = 0;
        for (depth, original) in levels.iter().enumerate() {
            let others: Vec<u32> = match levels.get(depth + 1) {
                Some(next) => (0..).take(next.nodes().len()).collect(),
                None if diagram.measure() == Measure::Outcome => vec![0, 1, OUTSIDE],
                None => vec![0, 1, 2, 3, 4, OUTSIDE - 1, OUTSIDE],
            };
            for changed in changes(original, &others) {
                let mut levels = levels.to_vec();
                levels[depth] = changed;
                let region = diagram.region().clone();
                match check(diagram.game().clone(), diagram.measure(), region, levels) {
                    Err(ProofError::Inconsistent(_) | ProofError::Malformed(_)) => {
                        caught += 1;
                    }
                    other => panic!("{} at level {depth}: {other:?}", diagram.game()),
                }
            }
        }
        assert!(caught >= 20, "{caught}");
    }
}

/// The level with one child replaced by one of `others`, in every way.
fn changes(original: &DiagramLevel, others: &[u32]) -> Vec<DiagramLevel> {
    let children: Vec<u32> = original.nodes().flat_map(|node| [node.0, node.1].concat()).collect();
    let mut levels = Vec::new();
    for (edge, &child) in children.iter().enumerate() {
        for &other in others.iter().filter(|&&other| other != child) {
            let mut changed = children.clone();
            changed[edge] = other;
            let mut rest = &changed[..];
            let mut level = DiagramLevel::default();
            for (prefix, cycle) in original.nodes() {
                let node = rest.split_off(..prefix.len() + cycle.len()).unwrap();
                level.push(&node[..prefix.len()], &node[prefix.len()..]);
            }
            levels.push(level);
        }
    }
    levels
}

#[test]
fn a_fault_far_past_the_small_positions_is_found() {
    let prefix = [0, 1, 1].repeat(10_000);
    let with_cycle = |cycle: &[u32]| {
        check(game(1, 2), Measure::Outcome, Region::all(), vec![level(&[(&prefix, cycle)])])
    };
    assert_eq!(with_cycle(&[0, 1, 1]).unwrap().claim().value(&[u64::MAX]).unwrap(), 0);
    let fault = with_cycle(&[0, 1, 1, 1]).unwrap_err();
    assert!(matches!(&fault, ProofError::Inconsistent(at) if at.heaps() == [30_003]), "{fault}");
}

#[test]
fn malformed_data_is_named() {
    let fault = |region, levels| match check(game(1, 1), Measure::Outcome, region, levels) {
        Err(ProofError::Malformed(fault)) => fault,
        other => panic!("{other:?}"),
    };
    let whole = |levels| fault(Region::all(), levels).to_string();
    let right = || level(&[(&[], &[0, 1])]);
    assert!(whole(vec![]).contains("1 to 1000 heaps"));
    assert!(whole(vec![level(&[])]).contains("one node, and has 0"));
    assert!(whole(vec![level(&[(&[0], &[])])]).contains("empty cycle"));
    assert!(whole(vec![level(&[(&[], &[0, 2])])]).contains("not an outcome"));
    assert!(whole(vec![right(), right()]).contains("not a node of the next level"));
    let at = |heap| Position::sorting([heap]);
    let bounded = |index, max| Region::all().with_bound(index, max);
    let short = || vec![level(&[(&[0, 1], &[OUTSIDE])])];
    assert_eq!(fault(Region::all(), short()), DiagramFault::Missing(at(2)));
    assert_eq!(fault(bounded(0, 2), short()), DiagramFault::Missing(at(2)));
    assert_eq!(fault(bounded(0, 0), short()), DiagramFault::Stray(at(1)));
    assert_eq!(fault(bounded(0, 1 << 60), short()), DiagramFault::Bound(0));
    assert_eq!(fault(bounded(5, 1), short()), DiagramFault::Bound(5));
    let theorem = check(game(1, 1), Measure::Outcome, bounded(0, 1), short()).unwrap();
    assert_eq!(
        [&[1][..], &[2], &[0, 0]].map(|heaps| theorem.claim().value(heaps).ok()),
        [Some(1), None, None]
    );
}

#[test]
fn huge_periods_and_caps_stop_at_the_memory_limit() {
    let is_stopped =
        |result| matches!(result, Err(ProofError::Undecided(Reason::Stopped(Stop::Memory { .. }))));
    let cycle = |period: usize| [vec![0], vec![1; period - 1]].concat();
    let coprime = level(&[(&[], &cycle(100_003)), (&[], &cycle(100_019))]);
    let levels = vec![level(&[(&[], &[0, 1])]), coprime];
    assert!(is_stopped(check(game(1, 1), Measure::Outcome, Region::all(), levels)));
    let levels = vec![level(&[(&[0], &[1])])];
    assert!(is_stopped(check(game(1, u64::MAX), Measure::Outcome, Region::all(), levels)));
}

#[test]
fn a_certificate_keeps_its_diagram_and_is_not_taken_for_a_rule() {
    let theorem = theorem(game(2, 2), 4, Measure::Grundy, Region::all().with_bound(2, 3));
    let text = Certificate::new(&theorem, "a test}").to_json();
    let read = Certificate::from_json(&text, &Limits::default()).unwrap();
    let levels = |claim: &Claim| claim.as_diagram().unwrap().levels().to_vec();
    assert_eq!(levels(read.claim()), levels(theorem.claim()));
    assert_eq!(read.claim().statement(), theorem.statement());
    assert_eq!(read.claim().measure(), Measure::Grundy);
    assert!(read.claim().formula().is_none());
    assert_eq!(read.to_json(), text);
}
