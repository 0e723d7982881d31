//! Boxes against the two engines that search.

use moore_boxes::{BoxesError, Problem, Solver};
use moore_rules::{Board, Game, Heap, Limits, Measure, Play, Stop};
use moore_solve::{Engine, Search};

fn random_problem(random: &mut fastrand::Rng) -> Problem {
    let heaps = random.usize(1..=4);
    let counts: Vec<u64> = (0..random.usize(1..=2)).map(|_| random.u64(1..=5)).collect();
    let cap = random.bool().then(|| random.u64(1..=3));
    let mut game = match random.u8(..4) {
        0 => Game::touching_or_all(counts.into_iter().skip(1), cap),
        1 => Game::touching(counts, cap),
        _ => Game::new(counts[0].min(3), cap),
    };
    if cap.is_none() && random.u8(..3) == 0 {
        let amounts: Vec<Heap> = (0..random.usize(1..=3)).map(|_| random.u64(1..=5)).collect();
        game = game.unwrap().with_take(amounts);
    }
    let play = if random.bool() { Play::Normal } else { Play::Misere };
    let mut problem = Problem::new(game.unwrap().with_play(play), heaps);
    if problem.game.reach().is_some() && random.bool() {
        problem.measure = Measure::Grundy;
    }
    for _ in 0..random.usize(0..=2) {
        problem.region = problem.region.with_bound(random.usize(0..heaps), random.u64(0..=17));
    }
    problem
}

/// Compares the board of so many columns with a search at every position.
fn compare(problem: &Problem, columns: u32, engine: Engine) {
    let mut solver = Solver::new(problem.clone()).unwrap();
    let values = solver.board(columns, u64::MAX, Limits::default()).unwrap();
    let board = Board::new(problem.heaps, (1 << columns) - 1).unwrap();
    let search = Search::new(problem.game.clone(), board.clone());
    let table = search.with_measure(problem.measure).with_engine(engine).table().unwrap();
    for position in board.iter() {
        let heaps = position.heaps();
        let expected = table.value(heaps).filter(|_| problem.region.contains(heaps));
        assert_eq!(values.value(heaps).map(Into::into), expected, "{position} in {problem:?}");
    }
    assert_eq!(values.value(&vec![1 << columns; problem.heaps]), None);
}

#[test]
fn random_games_agree_with_the_definition() {
    let mut random = fastrand::Rng::with_seed(1984);
    for _ in 0..300 {
        let problem = random_problem(&mut random);
        let most_columns = [7, 5, 4, 3][problem.heaps - 1];
        compare(&problem, most_columns - u32::from(random.u8(..8) == 0) * 3, Engine::Memo);
    }
}

#[test]
fn large_boards_agree_with_the_sweep() {
    let exactly = |count, cap| Game::touching([count], cap).unwrap();
    for (game, heaps, measure, columns) in [
        (exactly(3, Some(1)), 5, Measure::Outcome, 5),
        (exactly(2, Some(3)).with_play(Play::Misere), 3, Measure::Outcome, 7),
        (exactly(2, None).with_play(Play::Misere), 5, Measure::Outcome, 5),
        (Game::new(2, Some(2)).unwrap(), 4, Measure::Outcome, 6),
        (Game::new(2, Some(1)).unwrap(), 4, Measure::Grundy, 6),
        (Game::new(2, Some(9)).unwrap(), 3, Measure::Outcome, 6),
    ] {
        let mut problem = Problem::new(game, heaps);
        problem.measure = measure;
        compare(&problem, columns, Engine::Sweep);
    }
}

#[test]
fn work_that_is_often_stopped_ends_as_work_that_never_is() {
    let game = Game::new(2, Some(1)).unwrap().with_play(Play::Misere);
    let solver = || Solver::new(Problem::new(game.clone(), 4)).unwrap();
    let (mut steady, mut stopped) = (solver(), solver());
    let expected = steady.guess(u64::MAX, Limits::default()).unwrap();
    let mut stops = 0;
    let found = loop {
        match stopped.guess(50, Limits::default()) {
            Err(BoxesError::Stopped(Stop::Steps)) => stops += 1,
            guess => break guess.unwrap(),
        }
        assert!(stops < 10_000, "no headway");
        if stops == 20 {
            stopped.shrink();
        }
    };
    assert!(stops > 20);
    assert_eq!((found, stopped.growth()), (expected, steady.growth()));
}
