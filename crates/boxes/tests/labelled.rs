//! On labelled heaps, boxes and the sweep against the definition.

use moore_boxes::{Problem, Solver};
use moore_rules::{Game, Heap, Limits, Measure, Order, Patterns, Play, Position};
use moore_solve::{Engine, Search};

fn random_game(heaps: usize, random: &mut fastrand::Rng) -> Game {
    let is_finite = random.bool();
    let patterns = loop {
        let count = random.usize(1..=4);
        let mut entry = |_| {
            let least = random.u64(0..=5).saturating_sub(2);
            match random.u8(..4) {
                0 if !is_finite => least..=Heap::MAX,
                1 => 0..=0,
                _ => least..=least + random.u64(0..=2),
            }
        };
        if let Ok(patterns) =
            Patterns::new((0..count).map(|_| (0..heaps).map(&mut entry).collect()).collect())
        {
            break patterns;
        }
    };
    Game::by_patterns(patterns).with_play(if random.bool() { Play::Normal } else { Play::Misere })
}

#[test]
fn the_sweep_agrees_with_the_definition_below_any_ceiling() {
    let mut random = fastrand::Rng::with_seed(1211);
    for round in 0..600 {
        let heaps = random.usize(1..=4);
        let game = random_game(heaps, &mut random);
        let ceiling: Vec<Heap> =
            (0..heaps).map(|_| random.u64(0..=[40, 16, 8, 5][heaps - 1])).collect();
        let board = game.board_below(&Position::labelled(ceiling)).unwrap();
        assert_eq!(board.order(), Order::Labelled);
        let measure = [Measure::Outcome, Measure::Grundy, Measure::Remoteness][round % 3];
        let search = Search::new(game.clone(), board.clone()).with_measure(measure);
        let [swept, defined] =
            [Engine::Sweep, Engine::Memo].map(|it| search.clone().with_engine(it).table().unwrap());
        for position in board.iter() {
            let heaps = position.heaps();
            assert_eq!(swept.value(heaps), defined.value(heaps), "{measure} of {position}, {game}");
        }
    }
}

#[test]
fn boxes_agree_with_the_sweep() {
    let mut random = fastrand::Rng::with_seed(2103);
    for _ in 0..300 {
        let heaps = random.usize(1..=3);
        let mut problem = Problem::new(random_game(heaps, &mut random), heaps);
        if problem.game.patterns().unwrap().is_finite() && random.bool() {
            problem.measure = Measure::Grundy;
        }
        let columns = [8, 5, 4][heaps - 1];
        let values = Solver::new(problem.clone())
            .unwrap()
            .board(columns, u64::MAX, Limits::default())
            .unwrap();
        let board = problem.game.board(heaps, (1 << columns) - 1).unwrap();
        let table = Search::new(problem.game.clone(), board.clone())
            .with_measure(problem.measure)
            .table()
            .unwrap();
        for position in board.iter() {
            let heaps = position.heaps();
            assert_eq!(
                values.value(heaps).map(Into::into),
                table.value(heaps),
                "{position} in {problem:?}"
            );
        }
    }
}
