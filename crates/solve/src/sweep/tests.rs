//! Every kernel, split and instruction set against `memo`. Under test the thresholds for using
//! threads are tiny, so small boards take the parallel paths.

use std::{
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use moore_rules::{Board, Game, Heap, Measure, Play, Position};
use proptest::{prelude::*, sample::select, test_runner::RngSeed};

use super::{Isa, Kernel, Plan, Problem, Scalar, Wavefront, wavefront};
use crate::{Memo, index, journal::Resumable, run::Piece, table::SharedBits};

fn seeded(cases: u32) -> ProptestConfig {
    let rng_seed = RngSeed::Fixed(1910);
    ProptestConfig { cases, rng_seed, failure_persistence: None, ..ProptestConfig::default() }
}

fn games(caps: impl Strategy<Value = Option<Heap>>) -> impl Strategy<Value = Game> {
    let counts = prop::collection::vec(1..=7u64, 1..4);
    (1..=7u64, prop::option::of(counts), caps, select(&[Play::Normal, Play::Misere])).prop_map(
        |(k, counts, cap, play)| {
            let game = counts.map_or(Game::new(k, cap), |counts| Game::touching(counts, cap));
            game.unwrap().with_play(play)
        },
    )
}

fn measures() -> impl Strategy<Value = Measure> {
    select(&[Measure::Outcome, Measure::Grundy, Measure::Remoteness])
}

fn on_threads<R: Send>(threads: usize, work: impl FnOnce() -> R + Send) -> R {
    rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap().install(work)
}

fn by_memo(game: &Game, board: &Board, measure: Measure) -> Vec<u64> {
    let mut memo = Memo::new(game, game.play(), measure, board.ceiling()).unwrap();
    board.iter().map(|position| memo.value(&position).unwrap()).collect()
}

fn by_scalar(problem: Problem) -> Vec<u64> {
    let (mut scalar, mut values) = (Scalar::new(problem), Vec::new());
    while let Some(piece) = scalar.advance(&moore_rules::Silent).unwrap() {
        assert_eq!(piece.first_rank, values.len() as u64);
        values.extend((0..piece.len).map(|at| piece.values.get(at)));
    }
    values
}

/// Sweeps by each of `plans` in turn, handing the state from one to the next as a checkpoint does.
fn by_wavefront(problem: &Problem, plans: &[Plan]) -> Vec<u64> {
    let bits = SharedBits::new(0..problem.board.positions());
    let delivered = AtomicUsize::new(0);
    let sink = |pieces: &[Piece<'_>]| {
        pieces.iter().for_each(|piece| bits.write(piece));
        delivered.fetch_add(pieces.iter().map(|piece| piece.len).sum(), Relaxed);
        ControlFlow::Continue(())
    };
    let mut wavefronts: Vec<_> =
        plans.iter().map(|&plan| Wavefront::new(problem, plan).unwrap()).collect();
    while wavefronts[0].advance(&sink).unwrap() {
        if let [current, next, ..] = &mut wavefronts[..] {
            let mut state = Vec::new();
            current.write_state(&mut state).unwrap();
            let mut unread = &state[..];
            next.read_state(&mut unread).unwrap();
            assert!(unread.is_empty());
            wavefronts.rotate_left(1);
        }
    }
    assert_eq!(delivered.into_inner() as u64, problem.board.positions());
    let store = bits.into_store();
    (0..index(problem.board.positions())).map(|rank| store.values().get(rank)).collect()
}

/// Compares every way to sweep with `expected`.
fn assert_sweeps(game: &Game, board: &Board, measure: Measure, expected: &[u64]) {
    for (isa, threads) in [(Isa::detect(), 3), (Isa::PORTABLE, 1)] {
        let problem = Problem::new(game, board, measure, isa);
        on_threads(threads, || {
            assert!(by_scalar(problem.clone()) == expected, "scalar: {problem:?}");
            let cheap = |&low: &usize| wavefront::nanoseconds(&problem, low) < 2e8;
            for low in wavefront::splits(&problem).filter(cheap) {
                let plan = Plan { low_heaps: low, waves_at_once: threads };
                let agrees =
                    measure != Measure::Outcome || by_wavefront(&problem, &[plan]) == expected;
                assert!(agrees, "{plan:?}: {problem:?}");
            }
        });
        assert!(expected.iter().all(|&value| value <= problem.value_bound()));
    }
}

proptest! {
    #![proptest_config(seeded(400))]

    #[test]
    fn sweeps_match_memo_on_full_boards(
        game in games(prop::option::weighted(0.8, 1..=8u64)),
        measure in prop_oneof![Just(Measure::Outcome), measures()],
        (heaps, max) in select(vec![(1, 70), (2, 30), (3, 14), (4, 9), (5, 7), (6, 5), (9, 3), (14, 2)])
            .prop_flat_map(|(heaps, max)| (Just(heaps), prop_oneof![Just(max), 0..=max])),
    ) {
        let board = Board::new(heaps, max).unwrap();
        assert_sweeps(&game, &board, measure, &by_memo(&game, &board, measure));
    }

    #[test]
    fn the_scalar_kernel_matches_memo_below_any_position(
        game in games(prop::option::weighted(0.8, 1..=8u64)),
        measure in measures(),
        ceiling in prop::collection::vec(prop_oneof![0..3u64, 0..13u64], 1..6),
    ) {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        assert_sweeps(&game, &board, measure, &by_memo(&game, &board, measure));
    }
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn sweeps_match_memo_at_word_boundaries(
        game in games((1..=3u64).prop_map(Some)),
        heaps in 2..=3usize,
        max in select(vec![63, 64, 65, 127, 128]),
    ) {
        let board = Board::new(heaps, max).unwrap();
        assert_sweeps(&game, &board, Measure::Outcome, &by_memo(&game, &board, Measure::Outcome));
    }

    #[test]
    fn sweeps_match_memo_at_caps_above_a_word(
        k in 1..=2u64,
        cap in 63..=70u64,
        play in select(&[Play::Normal, Play::Misere]),
        measure in measures(),
        ceiling in select(vec![vec![300], vec![20, 150], vec![72, 72], vec![1, 5, 140]]),
    ) {
        let game = Game::new(k, Some(cap)).unwrap().with_play(play);
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        assert_sweeps(&game, &board, measure, &by_memo(&game, &board, measure));
    }

    /// These boards are past `memo` in a quick test, and have many batches and long blocks.
    #[test]
    fn the_wavefront_matches_the_scalar_kernel_on_larger_boards(
        game in games((1..=6u64).prop_map(Some)),
        (heaps, max) in select(vec![(4, 65), (5, 45), (6, 22), (8, 13), (11, 8), (20, 4)]),
    ) {
        let board = Board::new(heaps, max).unwrap();
        let expected = by_scalar(Problem::new(&game, &board, Measure::Outcome, Isa::detect()));
        assert_sweeps(&game, &board, Measure::Outcome, &expected);
    }

    #[test]
    fn the_state_of_the_wavefront_passes_between_any_numbers_of_waves_at_once(
        game in games((1..=4u64).prop_map(Some)),
        (heaps, max, low_heaps) in select(vec![(4, 40, 2), (5, 20, 3), (6, 16, 3), (8, 9, 5)]),
        at_once in prop::collection::vec(1..=8usize, 2..4),
    ) {
        let board = Board::new(heaps, max).unwrap();
        let problem = Problem::new(&game, &board, Measure::Outcome, Isa::detect());
        prop_assume!(wavefront::splits(&problem).any(|split| split == low_heaps));
        let plan = |waves_at_once| Plan { low_heaps, waves_at_once };
        let plans: Vec<_> = at_once.into_iter().map(plan).collect();
        assert!(on_threads(4, || by_wavefront(&problem, &plans)) == by_scalar(problem.clone()));
    }
}

#[test]
fn more_threads_overlap_only_as_many_waves_as_fit_the_memory_limit() {
    let (game, board) = (Game::new(2, Some(2)).unwrap(), Board::new(4, 2300).unwrap());
    let problem = Problem::new(&game, &board, Measure::Outcome, Isa::detect());
    let waves_within = |limit| match Kernel::choose(&problem, limit) {
        kernel @ Kernel::Wavefront(plan) if kernel.memory(&problem) <= limit => plan.waves_at_once,
        kernel => panic!("{kernel:?} was chosen for {limit} bytes"),
    };
    assert_eq!(on_threads(1, || waves_within(u64::MAX)), 1);
    assert_eq!(on_threads(16, || waves_within(u64::MAX)), 8);
    assert!(on_threads(16, || waves_within(2 << 30)) < 8);
}

#[test]
fn values_pass_every_width_without_wrapping() {
    // Sets of 32, 64, 128 and more bits; Grundy value 256; remoteness past 16 bits.
    let cases = [
        (Game::new(2, Some(140)), vec![2, 300], Measure::Grundy, 142),
        (Game::new(2, None), vec![2, 254], Measure::Grundy, 256),
        (Game::new(1, Some(1)), vec![1, 1, 70_000], Measure::Remoteness, 70_002),
    ];
    for (game, ceiling, measure, at_least) in cases {
        let (game, board) = (game.unwrap(), Board::below(&Position::sorting(ceiling)).unwrap());
        let expected = by_memo(&game, &board, measure);
        assert!(expected.iter().any(|&value| value >= at_least));
        assert_sweeps(&game, &board, measure, &expected);
    }
}
