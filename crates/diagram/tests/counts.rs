//! Counts on diagrams, against enumeration and against formulas.

use moore_diagram::{Counts, Diagram, Problem};
use moore_rules::{Board, Game, Heap, Limits, Measure, Play, Region, Stop};
use num_bigint::BigUint;

fn solve(game: Game, heaps: usize, measure: Measure, region: Region) -> Diagram {
    let mut problem = Problem::new(game, heaps);
    problem.measure = measure;
    problem.region = region;
    problem.solve(Limits::default()).unwrap()
}

fn count(diagram: &Diagram, max: Heap) -> Counts {
    diagram.count(&[max], true, Limits::default()).unwrap().remove(0)
}

fn factorial(number: usize) -> u64 {
    (1..=number as u64).product()
}

fn enumerated(diagram: &Diagram, max: Heap) -> Counts {
    let mut counts = Counts::default();
    let mut tuples = 0;
    for position in Board::new(diagram.heaps(), max).unwrap().iter() {
        let heaps = position.heaps();
        let Some(value) = diagram.value(heaps) else { continue };
        let value = value as usize;
        counts.positions += 1_u32;
        if value == 0 {
            counts.losses += 1_u32;
            let repeats: u64 = heaps.chunk_by(Heap::eq).map(|run| factorial(run.len())).product();
            tuples += factorial(heaps.len()) / repeats;
        }
        if diagram.measure() == Measure::Grundy {
            counts.histogram.resize(counts.histogram.len().max(value + 1), BigUint::ZERO);
            counts.histogram[value] += 1_u32;
        }
    }
    counts.losing_tuples = Some(tuples.into());
    counts
}

/// A diagram of a random game, on a region with one or two free heaps or none.
fn random_diagram(random: &mut fastrand::Rng) -> Diagram {
    loop {
        let heaps = random.usize(1..=4);
        let play = if random.bool() { Play::Normal } else { Play::Misere };
        let game = Game::new(random.u64(1..=3), Some(random.u64(1..=3))).unwrap().with_play(play);
        let mut problem = Problem::new(game, heaps);
        problem.budget = 300_000;
        problem.measure = if random.bool() { Measure::Outcome } else { Measure::Grundy };
        for _ in 0..random.usize(..3) {
            problem.region = problem.region.with_bound(random.usize(..heaps), random.u64(..20));
        }
        if let Ok(diagram) = problem.solve(Limits::default()) {
            return diagram;
        }
    }
}

#[test]
fn counts_are_those_of_enumeration() {
    let mut random = fastrand::Rng::with_seed(12);
    for _ in 0..120 {
        let diagram = random_diagram(&mut random);
        let most = [2000, 150, 50, 30][diagram.heaps() - 1];
        let maxes = [random.u64(..most), 0, random.u64(..12)];
        let expected = maxes.map(|max| enumerated(&diagram, max));
        let about = format!("{} on {} up to {maxes:?}", diagram.game(), diagram.region());
        assert_eq!(maxes.map(|max| count(&diagram, max)), expected, "{about}");
        // Beside a huge board every cycle is summed, and no gap is cut off.
        let with_huge = [maxes.as_slice(), &[Heap::MAX]].concat();
        let counts = diagram.count(&with_huge, true, Limits::default()).unwrap();
        assert_eq!(counts[..maxes.len()], expected, "{about}");
        if diagram.measure() == Measure::Grundy {
            let huge = &counts[maxes.len()];
            assert_eq!(huge.histogram.iter().sum::<BigUint>(), huge.positions, "{about}");
        }
    }
}

#[test]
fn a_diagram_with_many_periods_is_counted() {
    let region = Region::all().with_bound(0, 30);
    let diagram = solve(Game::new(2, Some(2)).unwrap(), 4, Measure::Outcome, region);
    let expected = enumerated(&diagram, 70);
    assert_eq!(count(&diagram, 70), expected);
    assert_eq!(diagram.count(&[70, Heap::MAX], true, Limits::default()).unwrap()[0], expected);
}

/// With one counter a move, the losses are the positions with an even total.
fn parity_game(heaps: usize) -> Diagram {
    solve(Game::new(1, Some(1)).unwrap(), heaps, Measure::Outcome, Region::all())
}

fn binomial(above: u128, below: u128) -> BigUint {
    (1..=below).fold(BigUint::from(1_u32), |so_far, i| so_far * (above - below + i) / i)
}

#[test]
fn huge_counts_follow_their_formulas() {
    let sizes = 1_u128 << 64;
    let counts = count(&parity_game(30), Heap::MAX);
    assert_eq!(counts.positions, binomial(sizes + 29, 30));
    // Even totals less odd ones is the coefficient of t^30 in 1 / (1 - t^2)^(sizes / 2).
    assert_eq!(counts.losses * 2_u32, counts.positions + binomial(sizes / 2 + 14, 15));
    assert_eq!(counts.losing_tuples, Some(BigUint::from(sizes).pow(30) / 2_u32));
}

#[test]
fn a_count_keeps_to_its_limits() {
    let diagram = parity_game(30);
    let within = |limits| diagram.count(&[Heap::MAX], true, limits);
    assert!(matches!(within(Limits::default().with_memory(2000)), Err(Stop::Memory { .. })));
    assert_eq!(within(Limits::default().with_time(std::time::Duration::ZERO)), Err(Stop::Time));
}
