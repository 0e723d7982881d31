//! What is refused, and what ends the work.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use moore_boxes::{BoxesError, Problem, Solver};
use moore_rules::{Game, Heap, Limits, Measure, Observer, Region, RulesError, Stop};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// A game in which no automaton is known.
fn open_game() -> Problem {
    Problem::new(Game::new(2, Some(3)).unwrap(), 4)
}

/// Cancels the work once it has reported three digits.
struct Impatient(AtomicU64);

impl Observer for Impatient {
    fn progress(&self, done: u64, _: u64) {
        self.0.store(done, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.0.load(Relaxed) >= 3
    }
}

/// The tests share the allocator's count, so they run one after another.
#[test]
fn bad_problems_are_refused_and_limits_end_the_work() {
    refusals();
    steps_time_and_cancellation();
    memory();
    the_largest_board_fits_a_thread_of_the_default_size();
}

fn refusals() {
    let error = |change: fn(&mut Problem)| {
        let mut problem = open_game();
        change(&mut problem);
        Solver::new(problem).err().unwrap()
    };
    assert_eq!(error(|it| it.measure = Measure::Remoteness), BoxesError::Remoteness);
    assert_eq!(
        error(|it| (it.game, it.measure) = (Game::new(2, None).unwrap(), Measure::Grundy)),
        BoxesError::UnboundedValues
    );
    assert_eq!(error(|it| it.heaps = 0), RulesError::NoHeaps.into());
    assert_eq!(error(|it| it.heaps = usize::MAX), BoxesError::TooManyHeaps(usize::MAX));
    assert_eq!(error(|it| it.heaps = 30), BoxesError::HaloTooLarge);
    assert_eq!(
        error(|it| it.game = Game::new(2, Some(Heap::MAX)).unwrap()),
        BoxesError::HaloTooLarge
    );
    assert_eq!(error(|it| it.region = Region::all().with_bound(4, 1)), BoxesError::NoSuchHeap(4));
    let too_wide = Solver::new(open_game()).unwrap().board(65, 0, Limits::default());
    assert_eq!(too_wide.unwrap_err(), BoxesError::TooManyColumns);
}

fn steps_time_and_cancellation() {
    let error = |steps, limits| Solver::new(open_game()).unwrap().guess(steps, limits).unwrap_err();
    assert_eq!(error(1_000, Limits::default()), Stop::Steps.into());
    assert_eq!(error(u64::MAX, Limits::default().with_time(Duration::ZERO)), Stop::Time.into());
    let impatient = Impatient(AtomicU64::new(0));
    assert_eq!(
        error(u64::MAX, Limits::default().with_observer(&impatient)),
        Stop::Cancelled.into()
    );
    assert_eq!(error(u64::MAX, Limits::default().with_memory(1 << 30)), BoxesError::Multiplying);
}

fn memory() {
    let uncapped = Problem::new(Game::touching([2], None).unwrap(), 7);
    for problem in [open_game(), uncapped] {
        for limit in [1 << 20, 16 << 20] {
            let before = ALLOCATOR.current_usage();
            ALLOCATOR.reset_peak_usage();
            let limits = Limits::default().with_memory(limit);
            let error =
                Solver::new(problem.clone()).unwrap().board(20, u64::MAX, limits).unwrap_err();
            assert!(matches!(error, BoxesError::Stopped(Stop::Memory { .. })), "{error}");
            let peak = (ALLOCATOR.peak_usage() - before) as u64;
            assert!((limit / 2..=limit).contains(&peak), "{peak} bytes under a limit of {limit}");
        }
    }
}

fn the_largest_board_fits_a_thread_of_the_default_size() {
    let solve = || {
        let mut problem = Problem::new(Game::new(1, None).unwrap(), 32);
        problem.region = Region::all().with_bound(29, 0);
        let values = Solver::new(problem).unwrap().board(64, u64::MAX, Limits::default()).unwrap();
        let mut heaps = [0; 32];
        heaps[30..].fill(Heap::MAX);
        values.value(&heaps)
    };
    assert_eq!(std::thread::spawn(solve).join().unwrap(), Some(0));
}
