//! Boxes against the two engines that search.

use std::collections::{BTreeMap, BTreeSet};

use moore_boxes::{BoxesError, Problem, Solver, State, Values};
use moore_rules::{Board, Game, Heap, Limits, Measure, Play, Position, Region, Ruleset, Stop};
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

fn orders_of(heaps: &[Heap]) -> u64 {
    let factorial = |count: usize| (1..=count as u64).product::<u64>();
    heaps.chunk_by(Heap::eq).fold(factorial(heaps.len()), |all, run| all / factorial(run.len()))
}

#[test]
fn counts_are_those_of_the_positions_one_by_one() {
    let mut random = fastrand::Rng::with_seed(2023);
    for _ in 0..150 {
        let problem = random_problem(&mut random);
        let columns = [7, 5, 4, 3][problem.heaps - 1];
        let mut solver = Solver::new(problem.clone()).unwrap();
        let values = solver.board(columns, u64::MAX, Limits::default()).unwrap();
        let region =
            problem.region.clone().with_bound(random.usize(..problem.heaps), random.u64(..40));
        let maxes: Vec<Heap> = (0..4).map(|_| random.u64(..1 << columns)).collect();
        let tallies = values.count(&region, &maxes, Limits::default()).unwrap().unwrap();
        for (&max, tally) in maxes.iter().zip(tallies) {
            let (mut by_value, mut tuples) = (BTreeMap::new(), 0);
            let board = Board::new(problem.heaps, max).unwrap();
            for position in board.iter().filter(|position| region.contains(position.heaps())) {
                let value = values.value(position.heaps()).unwrap();
                *by_value.entry(value).or_insert(0_u64) += 1;
                tuples += if value == 0 { orders_of(position.heaps()) } else { 0 };
            }
            let largest = *by_value.keys().last().unwrap();
            let count = |value| by_value.get(&value).copied().unwrap_or(0).into();
            assert_eq!(tally.by_value, (0..=largest).map(count).collect::<Vec<_>>(), "{problem:?}");
            assert_eq!(tally.losing_tuples, tuples.into(), "{max} in {problem:?}");
        }
        assert_eq!(values.count(&Region::all(), &[1 << 20], Limits::default()), Ok(None));
    }
}

#[test]
fn the_options_of_a_value_are_the_smallest_that_listing_finds() {
    let mut random = fastrand::Rng::with_seed(1910);
    for _ in 0..200 {
        let mut problem = random_problem(&mut random);
        if problem.game.reach().is_none() {
            problem.heaps += 1;
        }
        let mut solver = Solver::new(problem.clone()).unwrap();
        let values = solver.board(4, u64::MAX, Limits::default()).unwrap();
        for _ in 0..8 {
            let size = |index| random.u64(..=problem.region.bound(index).unwrap_or(9).min(9));
            let position = Position::sorting((0..problem.heaps).map(size).collect::<Vec<_>>());
            // The wins are many, so they try the order harder than the losses do.
            let (value, most) = (random.u32(..2), [0, 1, 3, 20, usize::MAX][random.usize(..5)]);
            let mut listed = BTreeSet::new();
            problem.game.for_each_option(position.heaps(), &mut |option| {
                listed.insert(Position::sorting(option));
            });
            listed.retain(|option| values.value(option.heaps()) == Some(value));
            assert_eq!(
                values.options_of_value(position.heaps(), value, most, Limits::default()),
                Ok(Some(listed.into_iter().take(most).collect())),
                "{position} in {problem:?}"
            );
        }
    }
}

#[test]
fn an_automaton_must_have_the_states_that_it_names() {
    let nim = || Problem::new(Game::new(1, None).unwrap(), 1);
    let fault = |states| Values::of_automaton(nim(), states).err();
    assert_eq!(fault(Vec::new()), Some(BoxesError::NoSuchState(0)));
    assert_eq!(fault(vec![State { next: [0, 1], value: 0 }]), Some(BoxesError::NoSuchState(1)));
}
