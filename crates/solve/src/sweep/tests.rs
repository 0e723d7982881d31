//! Every kernel, split and instruction set against `memo`, on one thread and on several, with the
//! default tuning and with one under which small boards take the paths of large ones.

use std::{
    cell::Cell,
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use moore_rules::{Board, Game, Heap, Measure, Play, Position, Silent};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

use super::{
    GENERAL_KERNEL, KERNELS, Kernel, LEAST_NANOSECONDS_PER_POSITION, Problem, Step,
    fastest_that_fits, kernel::Setting, tuning::Tuning, wavefront::Wavefront,
};
use crate::{
    index,
    isa::Isa,
    memo::Memo,
    run::Piece,
    store::{SharedStore, value_bits},
};

const TINY: Tuning = Tuning {
    positions_per_stage: 8,
    worthwhile_slab: 6.0,
    ranks_worth_sharing: 1 << 6,
    vectors_per_band: 1,
    vectors_per_strip: 12,
};

/// A poor split takes far longer than a good one, so those estimated above this are left out.
const MOST_NANOSECONDS: f64 = 2e8;

/// Two instruction sets, on one thread and on three, with two tunings.
const SETUPS: usize = 8;

fn for_seeded_cases<S: Strategy>(cases: u32, strategy: S, test: impl Fn(S::Value)) {
    let rng_seed = RngSeed::Fixed(1910);
    let config =
        ProptestConfig { cases, rng_seed, failure_persistence: None, ..Default::default() };
    let result = TestRunner::new(config).run(&strategy, |case| {
        test(case);
        Ok(())
    });
    result.unwrap();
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

/// Sweeps with each of `settings` in turn, handing the state from one to the next as a checkpoint does.
fn by_kernel(kernel: &dyn Kernel, problem: &Problem, settings: &[Setting]) -> Vec<u64> {
    let positions = problem.board.positions();
    let store = SharedStore::new(0..positions, value_bits(problem.measure, problem.value_bound()));
    let delivered = AtomicUsize::new(0);
    let keep = |piece: &Piece<'_>| {
        store.write(piece);
        delivered.fetch_add(piece.len, Relaxed);
    };
    let sink = |pieces: &[Piece<'_>]| {
        assert!(!kernel.keeps_rank_order());
        pieces.iter().for_each(keep);
        ControlFlow::Continue(())
    };
    let mut sweeps: Vec<_> =
        settings.iter().map(|&setting| kernel.start(problem, setting).unwrap()).collect();
    loop {
        match sweeps[0].advance(&sink, &Silent).unwrap() {
            Step::Finished => break,
            Step::SentToSink => {}
            Step::InRankOrder(piece) => {
                assert_eq!(index(piece.first_rank), delivered.load(Relaxed));
                keep(&piece);
            }
        }
        if let [current, next, ..] = &mut sweeps[..] {
            let mut state = Vec::new();
            current.write_state(&mut state).unwrap();
            let mut unread = &state[..];
            next.read_state(&mut unread).unwrap();
            assert!(unread.is_empty());
            sweeps.rotate_left(1);
        }
    }
    assert_eq!(delivered.into_inner() as u64, positions);
    let store = store.into_store();
    (0..index(positions)).map(|rank| store.values().get(rank)).collect()
}

fn by_scalar(game: &Game, board: &Board) -> Vec<u64> {
    by_kernel(GENERAL_KERNEL, &Problem::new(game, board, Measure::Outcome, 1), &[Setting::PLAIN])
}

/// Compares kernels with expected values, and counts what it has compared.
#[derive(Default)]
struct Comparer {
    cases: Cell<usize>,
    /// For each setup, the sweeps by other kernels than the general one, which always runs.
    special_sweeps: [Cell<usize>; SETUPS],
}

impl Comparer {
    /// Each case takes one of the two setups with threads and the tiny tuning, where most can go
    /// wrong, and one of the other six.
    fn compare(&self, game: &Game, board: &Board, measure: Measure, expected: &[u64]) {
        let case = self.cases.replace(self.cases.get() + 1);
        for setup in [case % 2, 2 + (case + 1) % (SETUPS - 2)] {
            let problem = Problem {
                isa: [Isa::detect(), Isa::Portable][setup % 2],
                tuning: [TINY, Tuning::default()][setup / 4],
                ..Problem::new(game, board, measure, [3, 1][setup / 2 % 2])
            };
            assert!(expected.iter().all(|&value| value <= problem.value_bound()));
            let special = on_threads(problem.threads, || compare_kernels(&problem, expected));
            self.special_sweeps[setup].update(|sweeps| sweeps + special);
        }
    }

    fn compare_with_memo(&self, game: &Game, board: &Board, measure: Measure) {
        self.compare(game, board, measure, &by_memo(game, board, measure));
    }

    /// Fails if the filter by cost has let too little through.
    #[track_caller]
    fn assert_special_sweeps(self, least_in_each_setup: usize) {
        let sweeps = self.special_sweeps.map(Cell::into_inner);
        assert!(sweeps.iter().all(|&count| count >= least_in_each_setup), "only {sweeps:?}");
    }
}

/// Returns the number of sweeps by other kernels than the general one.
fn compare_kernels(problem: &Problem, expected: &[u64]) -> usize {
    let mut special_sweeps = 0;
    for &kernel in KERNELS {
        let is_general = kernel.name() == GENERAL_KERNEL.name();
        for setting in kernel.applies(problem).unwrap_or_default() {
            let cost = kernel.cost(problem, setting);
            assert!(cost >= LEAST_NANOSECONDS_PER_POSITION * expected.len() as f64);
            if is_general || cost < MOST_NANOSECONDS {
                let setting = Setting { waves_at_once: problem.threads, ..setting };
                let agrees = by_kernel(kernel, problem, &[setting]) == expected;
                assert!(agrees, "{}, {setting:?}: {problem:?}", kernel.name());
                special_sweeps += usize::from(!is_general);
            }
        }
    }
    special_sweeps
}

#[test]
fn sweeps_match_memo_on_full_boards() {
    let games = games(prop::option::weighted(0.8, 1..=8u64));
    let measures = prop_oneof![Just(Measure::Outcome), measures()];
    let sizes = select(vec![(1, 70), (2, 30), (3, 14), (4, 9), (5, 7), (6, 5), (9, 3), (14, 2)])
        .prop_flat_map(|(heaps, max)| (Just(heaps), prop_oneof![Just(max), 0..=max]));
    let comparer = Comparer::default();
    for_seeded_cases(400, (games, measures, sizes), |(game, measure, (heaps, max))| {
        comparer.compare_with_memo(&game, &Board::new(heaps, max).unwrap(), measure);
    });
    comparer.assert_special_sweeps(80);
}

#[test]
fn the_scalar_kernel_matches_memo_below_any_position() {
    let games = games(prop::option::weighted(0.8, 1..=8u64));
    let ceilings = prop::collection::vec(prop_oneof![0..3u64, 0..13u64], 1..6);
    let comparer = Comparer::default();
    for_seeded_cases(400, (games, measures(), ceilings), |(game, measure, ceiling)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        comparer.compare_with_memo(&game, &board, measure);
    });
}

#[test]
fn sweeps_match_memo_at_word_boundaries() {
    let games = games((1..=3u64).prop_map(Some));
    let maxes = select(vec![63, 64, 65, 127, 128]);
    let comparer = Comparer::default();
    for_seeded_cases(40, (games, 2..=3usize, maxes), |(game, heaps, max)| {
        comparer.compare_with_memo(&game, &Board::new(heaps, max).unwrap(), Measure::Outcome);
    });
    comparer.assert_special_sweeps(1);
}

#[test]
fn sweeps_match_memo_at_caps_above_a_word() {
    let games = (1..=2u64, 63..=70u64, select(&[Play::Normal, Play::Misere]))
        .prop_map(|(k, cap, play)| Game::new(k, Some(cap)).unwrap().with_play(play));
    let ceilings = select(vec![vec![300], vec![20, 150], vec![72, 72], vec![1, 5, 140]]);
    let comparer = Comparer::default();
    for_seeded_cases(40, (games, measures(), ceilings), |(game, measure, ceiling)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        comparer.compare_with_memo(&game, &board, measure);
    });
}

/// These boards are past `memo` in a quick test, and have many batches and long blocks.
#[test]
fn the_wavefront_matches_the_scalar_kernel_on_larger_boards() {
    let games = games((1..=6u64).prop_map(Some));
    let sizes = select(vec![(4, 65), (5, 45), (6, 22), (8, 13), (11, 8), (20, 4)]);
    let comparer = Comparer::default();
    for_seeded_cases(40, (games, sizes), |(game, (heaps, max))| {
        let board = Board::new(heaps, max).unwrap();
        comparer.compare(&game, &board, Measure::Outcome, &by_scalar(&game, &board));
    });
    comparer.assert_special_sweeps(20);
}

#[test]
fn the_state_of_the_wavefront_passes_between_any_numbers_of_waves_at_once() {
    let games = games((1..=4u64).prop_map(Some));
    let sizes = select(vec![(4, 40, 2), (5, 20, 3), (6, 16, 3), (8, 9, 5)]);
    let overlaps = prop::collection::vec(1..=8usize, 2..4);
    let cases = (games, sizes, overlaps)
        .prop_filter("a game with a move", |(game, (heaps, ..), _)| {
            !game.counts(*heaps).is_empty()
        });
    for_seeded_cases(40, cases, |(game, (heaps, max, low_heaps), overlaps)| {
        let board = Board::new(heaps, max).unwrap();
        let problem = Problem { tuning: TINY, ..Problem::new(&game, &board, Measure::Outcome, 4) };
        let setting = |waves_at_once| Setting { low_heaps: Some(low_heaps), waves_at_once };
        let settings: Vec<_> = overlaps.into_iter().map(setting).collect();
        let values = on_threads(problem.threads, || by_kernel(&Wavefront, &problem, &settings));
        assert!(values == by_scalar(&game, &board));
    });
}

#[test]
fn more_threads_overlap_only_as_many_waves_as_fit_the_memory_limit() {
    let game = Game::new(2, Some(2)).unwrap();
    let board = Board::new(4, 2300).unwrap();
    let waves_at_once = |threads, room| {
        let problem = Problem::new(&game, &board, Measure::Outcome, threads);
        let chosen = fastest_that_fits(KERNELS, &problem, room).chosen;
        assert!(chosen.name == "wavefront" && chosen.memory <= room, "{chosen:?}");
        chosen.waves_at_once
    };
    assert_eq!(waves_at_once(1, u64::MAX), 1);
    assert_eq!(waves_at_once(16, u64::MAX), 8);
    assert!(waves_at_once(16, 2 << 30) < 8);
}

#[test]
fn values_pass_every_width_without_wrapping() {
    // Sets of 32, 64, 128 and more bits; Grundy value 256; remoteness past 16 bits.
    let cases = [
        (Game::new(2, Some(140)), vec![2, 300], Measure::Grundy, 142),
        (Game::new(2, None), vec![2, 254], Measure::Grundy, 256),
        (Game::new(1, Some(1)), vec![1, 1, 70_000], Measure::Remoteness, 70_002),
    ];
    let comparer = Comparer::default();
    for (game, ceiling, measure, at_least) in cases {
        let game = game.unwrap();
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        let expected = by_memo(&game, &board, measure);
        assert!(expected.iter().any(|&value| value >= at_least));
        comparer.compare(&game, &board, measure, &expected);
    }
}
