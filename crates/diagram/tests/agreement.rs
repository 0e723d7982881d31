//! Diagrams against the two engines that search.

use moore_diagram::{Diagram, DiagramError, Problem};
use moore_rules::{Board, Game, Heap, Limits, Measure, Play, Region};
use moore_solve::{Engine, Search};

fn random_problem(random: &mut fastrand::Rng) -> Problem {
    let heaps = random.usize(1..=5);
    let cap = Some(random.u64(1..=4));
    let game = if random.bool() {
        Game::new(random.u64(1..=6), cap)
    } else {
        Game::touching((0..random.usize(1..=3)).map(|_| random.u64(1..=6)), cap)
    };
    problem_of(game.unwrap(), heaps, random)
}

/// With a subtraction set, a move of all heaps, or both.
fn random_problem_that_is_not_plain(random: &mut fastrand::Rng) -> Problem {
    let heaps = random.usize(1..=5);
    let counts: Vec<u64> = (0..random.usize(0..=2)).map(|_| random.u64(1..=4)).collect();
    let amounts: Vec<Heap> = (0..random.usize(1..=3)).map(|_| random.u64(1..=5)).collect();
    let game = match random.u8(..4) {
        0 => Game::touching_or_all(counts, Some(random.u64(1..=3))),
        1 => Game::touching_or_all(counts, None).unwrap().with_take(amounts),
        2 if !counts.is_empty() => Game::touching(counts, None).unwrap().with_take(amounts),
        _ => Game::new(random.u64(1..=4), None).unwrap().with_take(amounts),
    };
    problem_of(game.unwrap(), heaps, random)
}

fn problem_of(game: Game, heaps: usize, random: &mut fastrand::Rng) -> Problem {
    let play = if random.bool() { Play::Normal } else { Play::Misere };
    let mut problem = Problem::new(game.with_play(play), heaps);
    problem.measure = if random.bool() { Measure::Outcome } else { Measure::Grundy };
    for _ in 0..random.usize(0..=2) {
        problem.region = problem.region.with_bound(random.usize(0..heaps), random.u64(0..=6));
    }
    problem.budget = 300_000;
    problem
}

/// The diagram, or `None` if the budget is spent. Any other error fails the test.
fn solved_within_budget(problem: &Problem) -> Option<Diagram> {
    match problem.solve(Limits::default()) {
        Ok(diagram) => Some(diagram),
        Err(DiagramError::NoPeriod) => None,
        Err(error) => panic!("{problem:?}: {error}"),
    }
}

/// Compares the diagram with a search at every position of `board`.
fn compare(diagram: &Diagram, board: &Board, engine: Engine) {
    let search = Search::new(diagram.game().clone(), board.clone());
    let table = search.with_measure(diagram.measure()).with_engine(engine).table().unwrap();
    for position in board.iter() {
        let heaps = position.heaps();
        let expected = table.value(heaps).filter(|_| diagram.region().contains(heaps));
        let found = diagram.value(heaps).map(Into::into);
        assert_eq!(
            found,
            expected,
            "{position}, {}, {}, {}",
            diagram.game(),
            diagram.measure(),
            diagram.region()
        );
    }
}

#[test]
fn random_regions_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(1910);
    let mut solved = 0;
    for _ in 0..400 {
        let problem = random_problem(&mut random);
        let Some(diagram) = solved_within_budget(&problem) else { continue };
        compare(&diagram, &Board::new(problem.heaps, 8).unwrap(), Engine::Memo);
        solved += 1;
    }
    assert!(solved > 300, "only {solved} were solved");
}

#[test]
fn subtraction_sets_and_moves_of_all_heaps_agree_in_every_engine() {
    let mut random = fastrand::Rng::with_seed(134);
    let mut solved = 0;
    for _ in 0..500 {
        let problem = random_problem_that_is_not_plain(&mut random);
        let Some(diagram) = solved_within_budget(&problem) else { continue };
        let board = Board::new(problem.heaps, [60, 40, 18, 11, 8][problem.heaps - 1]).unwrap();
        compare(&diagram, &board, Engine::Memo);
        compare(&diagram, &board, Engine::Sweep);
        solved += 1;
    }
    assert!(solved > 300, "only {solved} were solved");
}

#[test]
fn diagrams_agree_with_the_sweep_far_past_their_thresholds() {
    let mut random = fastrand::Rng::with_seed(2002);
    let mut compared = 0;
    let (mut tried, mut solved) = (0, 0);
    while compared < 25 {
        assert!(tried < 1_000, "only {compared} could be compared");
        tried += 1;
        let problem = random_problem(&mut random);
        let Some(diagram) = solved_within_budget(&problem) else { continue };
        solved += 1;
        let longest = |level: &moore_diagram::Level| {
            level.iter().map(|node| node.children().len()).max().unwrap()
        };
        // Room for every gap to go through its prefix and its cycle, three times over.
        let max = 3 * diagram.levels().iter().map(longest).sum::<usize>() as Heap;
        if let Some(board) = Board::new(problem.heaps, max)
            .ok()
            .filter(|board| board.heaps() > 2 && board.positions() < 400_000)
        {
            compare(&diagram, &board, Engine::Sweep);
            compared += 1;
        }
    }
    assert!(3 * solved > 2 * tried, "only {solved} of {tried} were solved");
}

#[test]
fn a_diagram_below_a_ceiling_covers_it() {
    let mut random = fastrand::Rng::with_seed(364);
    for _ in 0..60 {
        let mut problem = random_problem(&mut random);
        problem.budget = Problem::DEFAULT_BUDGET;
        let mut ceiling: Vec<Heap> = (0..problem.heaps).map(|_| random.u64(0..=8)).collect();
        ceiling.sort_unstable();
        let diagram = problem.solve_below(&ceiling, Limits::default()).unwrap();
        let board = Board::new(problem.heaps, 8).unwrap();
        compare(&diagram, &board, Engine::Sweep);
        for position in board.iter().filter(|position| {
            position.heaps().iter().zip(&ceiling).all(|(heap, most)| heap <= most)
        }) {
            assert_eq!(
                diagram.region().contains(position.heaps()),
                problem.region.contains(position.heaps())
            );
        }
    }
}

#[test]
fn only_the_heaps_that_need_it_are_bounded() {
    let region = |k, cap, ceiling: &[Heap]| {
        let problem = Problem::new(Game::new(k, Some(cap)).unwrap(), ceiling.len());
        problem.solve_below(ceiling, Limits::default()).unwrap().region().clone()
    };
    assert_eq!(region(2, 1, &[1, 5, Heap::MAX, Heap::MAX]), Region::all());
    assert_eq!(region(2, 2, &[1, 5, 1 << 40, Heap::MAX]), Region::all().with_bound(0, 1));
}
