//! Every kernel, split and instruction set against `memo`, on one thread and on several, with the
//! default tuning and with one under which small boards take the paths of large ones.

use std::{
    cell::{Cell, RefCell},
    collections::BTreeMap,
    ops::ControlFlow,
    sync::atomic::{AtomicUsize, Ordering::Relaxed},
};

use moore_rules::{Board, Game, Heap, Measure, Play, Position, Silent};
use proptest::{
    prelude::*,
    sample::select,
    test_runner::{RngSeed, TestRunner},
};

mod shares;

use super::{
    GENERAL_KERNEL, KERNELS, Kernel, Problem, Step, fastest_that_fits, kernel::Setting,
    lines::Lines, tuning::Tuning, values::ValueWavefront, wavefront::Wavefront,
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
    least_set_bits: 32,
    ranks_worth_sharing: 1 << 6,
    vectors_per_band: 1,
    vectors_per_bundle: 12,
    positions_per_step: 200,
    blocks_per_margin_task: 3,
};

/// A poor split takes far longer than a good one, so those estimated above this are left out.
const MOST_NANOSECONDS: f64 = 1e8;

/// One thread or three, with either tuning.
const SETUPS: usize = 4;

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

/// These have a subtraction set, a move of all heaps, or both.
fn other_games() -> impl Strategy<Value = Game> {
    let amounts = || prop::collection::vec(1..=5u64, 1..4);
    let with_take = |(game, amounts): (Game, Vec<Heap>)| game.with_take(amounts).unwrap();
    let with_all = |caps: Vec<Option<Heap>>| {
        (prop::collection::vec(1..=4u64, 0..3), select(caps), select(&[Play::Normal, Play::Misere]))
            .prop_map(|(counts, cap, play)| {
                Game::touching_or_all(counts, cap).unwrap().with_play(play)
            })
    };
    prop_oneof![
        (games(Just(None)), amounts()).prop_map(with_take),
        with_all(vec![Some(1), Some(2), Some(3), Some(5), None]),
        (with_all(vec![None]), amounts()).prop_map(with_take),
    ]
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

fn by_scalar(game: &Game, board: &Board, measure: Measure) -> Vec<u64> {
    by_kernel(GENERAL_KERNEL, &Problem::new(game, board, measure, 1), &[Setting::PLAIN])
}

/// Compares kernels with expected values, and counts what it has compared.
#[derive(Default)]
struct Comparer {
    cases: Cell<usize>,
    /// The sweeps by each kernel, with each instruction set and setup.
    sweeps: RefCell<BTreeMap<(&'static str, usize, usize), usize>>,
}

impl Comparer {
    /// Each case takes the setup with threads and the tiny tuning, where most can go wrong, and one
    /// of the others. The instruction sets take turns.
    fn compare(&self, game: &Game, board: &Board, measure: Measure, expected: &[u64]) {
        let case = self.cases.replace(self.cases.get() + 1);
        let isas = Isa::available();
        for (turn, setup) in [(case, 0), (case + 1, 1 + case / isas.len() % (SETUPS - 1))] {
            let isa = turn % isas.len();
            let problem = Problem {
                isa: isas[isa],
                tuning: [TINY, Tuning::default()][setup / 2],
                ..Problem::new(game, board, measure, [3, 1][setup % 2])
            };
            assert!(expected.iter().all(|&value| value <= problem.value_bound()));
            for kernel in on_threads(problem.threads, || compare_kernels(&problem, expected)) {
                *self.sweeps.borrow_mut().entry((kernel, isa, setup)).or_default() += 1;
            }
        }
    }

    fn compare_with_memo(&self, game: &Game, board: &Board, measure: Measure) {
        self.compare(game, board, measure, &by_memo(game, board, measure));
    }

    /// Fails if the filter by cost has let too little through.
    #[track_caller]
    fn assert_sweeps(&self, kernel: &'static str, least_in_each_setup: usize) {
        let sweeps = self.sweeps.borrow();
        for (isa, setup) in
            (0..Isa::available().len()).flat_map(|isa| (0..SETUPS).map(move |setup| (isa, setup)))
        {
            let count = sweeps.get(&(kernel, isa, setup)).copied().unwrap_or(0);
            assert!(count >= least_in_each_setup, "too few by {kernel}: {sweeps:?}");
        }
    }
}

/// Returns the kernel of each sweep. With several threads a sweep passes its state on at each step.
fn compare_kernels(problem: &Problem, expected: &[u64]) -> Vec<&'static str> {
    let mut sweeps = Vec::new();
    for &kernel in KERNELS {
        let is_general = kernel.name() == GENERAL_KERNEL.name();
        // The estimate is that of the best instruction set, so that each gets the same cases.
        let best = Problem { isa: Isa::detect(), ..problem.clone() };
        for setting in kernel.applies(problem).unwrap_or_default() {
            if is_general || kernel.work(&best, setting).nanoseconds() < MOST_NANOSECONDS {
                let setting = Setting { waves_at_once: problem.threads, ..setting };
                let turns = if problem.threads > 1 && !is_general { 2 } else { 1 };
                let agrees = by_kernel(kernel, problem, &vec![setting; turns]) == expected;
                assert!(agrees, "{}, {setting:?}: {problem:?}", kernel.name());
                sweeps.push(kernel.name());
            }
        }
    }
    sweeps
}

#[test]
fn sweeps_match_memo_on_full_boards() {
    let games = games(prop::option::weighted(0.8, 1..=8u64));
    let measures = prop_oneof![Just(Measure::Outcome), measures()];
    let sizes = select(vec![(1, 70), (2, 30), (3, 14), (4, 9), (5, 7), (6, 5), (9, 3), (14, 2)])
        .prop_flat_map(|(heaps, max)| (Just(heaps), prop_oneof![Just(max), 0..=max]));
    let comparer = Comparer::default();
    for_seeded_cases(600, (games, measures, sizes), |(game, measure, (heaps, max))| {
        comparer.compare_with_memo(&game, &Board::new(heaps, max).unwrap(), measure);
    });
    comparer.assert_sweeps("wavefront", 50);
    comparer.assert_sweeps("values", 5);
    comparer.assert_sweeps("lines", 5);
}

#[test]
fn sweeps_match_memo_below_any_position() {
    let games = games(prop::option::weighted(0.8, 1..=8u64));
    let ceilings = prop::collection::vec(prop_oneof![0..3u64, 0..13u64], 1..7);
    let comparer = Comparer::default();
    for_seeded_cases(400, (games, measures(), ceilings), |(game, measure, ceiling)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        comparer.compare_with_memo(&game, &board, measure);
    });
    comparer.assert_sweeps("wavefront", 3);
    comparer.assert_sweeps("values", 3);
    comparer.assert_sweeps("lines", 1);
}

#[test]
fn sweeps_match_memo_at_word_boundaries() {
    let games = games((1..=3u64).prop_map(Some));
    let maxes = select(vec![63, 64, 65, 127, 128]);
    let comparer = Comparer::default();
    for_seeded_cases(72, (games, 2..=3usize, maxes), |(game, heaps, max)| {
        comparer.compare_with_memo(&game, &Board::new(heaps, max).unwrap(), Measure::Outcome);
    });
    comparer.assert_sweeps("wavefront", 1);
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
        comparer.compare(
            &game,
            &board,
            Measure::Outcome,
            &by_scalar(&game, &board, Measure::Outcome),
        );
    });
    comparer.assert_sweeps("wavefront", 8);
}

/// These have several ribbons of columns, and heaps on both sides of what a byte holds.
#[test]
fn lines_match_the_scalar_kernel_on_wide_boards() {
    let caps = prop::option::weighted(0.8, select(vec![1, 5, 30, 62, 63, 64, 65, 100, 200]));
    let ceilings = select(vec![
        vec![70; 4],
        vec![140; 3],
        vec![66, 130, 260],
        vec![131, 131, 131, 132],
        vec![64, 66, 66, 140],
        vec![3, 20, 254, 254],
        vec![2, 9, 255, 255],
        vec![1, 70, 70, 300],
        vec![2, 2, 8, 70, 270],
    ]);
    let games = games(caps).prop_filter("a game with a move", |game| !game.counts(4).is_empty());
    for_seeded_cases(31, (games, ceilings, select(Isa::available())), |(game, ceiling, isa)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        let problem = Problem { isa, ..Problem::new(&game, &board, Measure::Outcome, 2) };
        if Lines.applies(&problem).is_err() {
            return assert!(game.counts(board.heaps()).is_empty(), "{problem:?}");
        }
        let values = on_threads(problem.threads, || by_kernel(&Lines, &problem, &[Setting::PLAIN]));
        assert!(values == by_scalar(&game, &board, Measure::Outcome), "{problem:?}");
    });
}

#[test]
fn values_match_the_scalar_kernel_on_larger_boards() {
    let games = games((1..=3u64).prop_map(Some));
    let measures = select(&[Measure::Grundy, Measure::Remoteness]);
    let ceilings = select(vec![vec![40; 4], vec![20; 5], vec![8; 8], vec![2, 5, 30, 30, 40]]);
    let comparer = Comparer::default();
    for_seeded_cases(27, (games, measures, ceilings), |(game, measure, ceiling)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        comparer.compare(&game, &board, measure, &by_scalar(&game, &board, measure));
    });
    comparer.assert_sweeps("values", 1);
}

#[test]
fn sets_of_grundy_values_are_widened_as_often_as_they_overflow() {
    // The values are kept as bytes, and then as shorts.
    for (ceiling, at_least) in [(vec![14; 5], 64), (vec![6, 9, 12, 12, 260], 64)] {
        let game = Game::new(5, Some(14)).unwrap().with_play(Play::Misere);
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        let expected = by_scalar(&game, &board, Measure::Grundy);
        assert!(expected.iter().any(|&value| value >= at_least));
        for isa in Isa::available() {
            let problem = Problem { isa, ..Problem::new(&game, &board, Measure::Grundy, 1) };
            let setting = Setting { low_heaps: Some(3), waves_at_once: 1 };
            assert!(by_kernel(&ValueWavefront, &problem, &[setting]) == expected, "{problem:?}");
        }
    }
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
        assert!(values == by_scalar(&game, &board, Measure::Outcome));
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

#[test]
fn subtraction_sets_equal_the_memo() {
    let comparer = Comparer::default();
    let amounts = prop::collection::vec(1..=8u64, 1..4);
    let ceilings = prop::collection::vec(0..=10u64, 1..=5);
    let cases = (games(prop::strategy::Just(None)), amounts, ceilings, measures());
    for_seeded_cases(300, cases, |(game, amounts, ceiling, measure)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        comparer.compare_with_memo(&game.with_take(amounts).unwrap(), &board, measure);
    });
    comparer.assert_sweeps("scalar", 10);
    comparer.assert_sweeps("wavefront", 1);
    // Here sets of Grundy values outgrow a word.
    let game = Game::new(3, None).unwrap().with_take((1..=70).filter(|&amount| amount != 9));
    comparer.compare_with_memo(&game.unwrap(), &Board::new(2, 75).unwrap(), Measure::Grundy);
}

#[test]
fn moves_of_all_heaps_and_subtraction_sets_match_memo() {
    let full = select(vec![vec![12; 3], vec![8; 4], vec![5; 5], vec![3; 7]]);
    let ceilings = prop_oneof![full, prop::collection::vec(0..=8u64, 1..=5)];
    let measures = prop_oneof![Just(Measure::Outcome), measures()];
    let comparer = Comparer::default();
    for_seeded_cases(200, (other_games(), measures, ceilings), |(game, measure, ceiling)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        comparer.compare_with_memo(&game, &board, measure);
    });
    comparer.assert_sweeps("wavefront", 5);
    comparer.assert_sweeps("values", 3);
}

/// These have several tiles and bands.
#[test]
fn moves_of_all_heaps_and_subtraction_sets_match_the_scalar_kernel_on_larger_boards() {
    let measures = prop_oneof![Just(Measure::Outcome), measures()];
    let sizes = select(vec![(4, 34), (5, 17)]);
    let comparer = Comparer::default();
    for_seeded_cases(18, (other_games(), measures, sizes), |(game, measure, (heaps, max))| {
        let board = Board::new(heaps, max).unwrap();
        comparer.compare(&game, &board, measure, &by_scalar(&game, &board, measure));
    });
}

/// Sets of several words take paths of their own, which a tuning opens to small boards.
#[test]
fn wide_sets_of_grundy_values_match_memo() {
    let games = prop_oneof![3 => games(prop::option::weighted(0.8, 3..=7u64)), 1 => other_games()];
    let full = select(vec![vec![20; 2], vec![12; 3], vec![9; 4], vec![6; 5]]);
    let ceilings = prop_oneof![full, prop::collection::vec(0..=11u64, 1..=4)];
    let cases = (games, ceilings, select(&[128, 320, 576]), select(Isa::available()), 1..=2usize);
    for_seeded_cases(150, cases, |(game, ceiling, least_set_bits, isa, threads)| {
        let board = Board::below(&Position::sorting(ceiling)).unwrap();
        let tuning = Tuning { least_set_bits, ..TINY };
        let problem =
            Problem { isa, tuning, ..Problem::new(&game, &board, Measure::Grundy, threads) };
        let settings = vec![Setting::PLAIN; threads];
        let values = on_threads(threads, || by_kernel(GENERAL_KERNEL, &problem, &settings));
        assert!(values == by_memo(&game, &board, Measure::Grundy), "{problem:?}");
    });
}

#[test]
fn a_state_whose_wide_windows_hold_no_values_is_solved_again() {
    let (game, board) = (Game::new(2, Some(5)).unwrap(), Board::new(3, 12).unwrap());
    let tuning = Tuning { least_set_bits: 128, ..TINY };
    let problem = Problem { tuning, ..Problem::new(&game, &board, Measure::Grundy, 1) };
    let mut sweep = GENERAL_KERNEL.start(&problem, Setting::PLAIN).unwrap();
    let state = [9u64.to_le_bytes(), 128u64.to_le_bytes(), [0xFF; 8]].concat();
    sweep.read_state(&mut &state[..]).unwrap();
    let mut values = Vec::new();
    let sink = |_: &[Piece<'_>]| ControlFlow::Continue(());
    while let Step::InRankOrder(piece) = sweep.advance(&sink, &Silent).unwrap() {
        values.extend((0..piece.len).map(|at| piece.values.get(at)));
    }
    assert_eq!(values, by_memo(&game, &board, Measure::Grundy)[index(board.offset(2, 9))..]);
}
