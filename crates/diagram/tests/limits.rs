//! What is refused, and what ends the work.

use std::{
    sync::atomic::{AtomicU64, Ordering::Relaxed},
    time::Duration,
};

use moore_diagram::{DiagramError, Problem};
use moore_rules::{Game, Heap, Limits, MAX_HEAPS, Measure, Observer, Region, RulesError, Stop};

#[global_allocator]
static ALLOCATOR: peak_alloc::PeakAlloc = peak_alloc::PeakAlloc;

/// A game in which no period is known.
fn open_game() -> Problem {
    Problem::new(Game::new(2, Some(2)).unwrap(), 4)
}

/// Cancels the work once it has reported this many layers.
struct Impatient(AtomicU64);

impl Observer for Impatient {
    fn progress(&self, done: u64, _: u64) {
        self.0.store(done, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.0.load(Relaxed) >= 10
    }
}

/// The tests share the allocator's count, so they run one after another.
#[test]
fn bad_problems_are_refused_and_limits_end_the_work() {
    refusals();
    budget_time_and_cancellation();
    memory();
    the_most_heaps_fit_a_thread_of_the_default_size();
}

fn refusals() {
    let error = |change: fn(&mut Problem)| {
        let mut problem = open_game();
        change(&mut problem);
        problem.solve(Limits::default()).unwrap_err()
    };
    assert_eq!(error(|problem| problem.game = Game::new(2, None).unwrap()), DiagramError::NoCap);
    assert_eq!(error(|problem| problem.measure = Measure::Remoteness), DiagramError::Remoteness);
    assert_eq!(error(|problem| problem.heaps = 0), RulesError::NoHeaps.into());
    assert_eq!(
        error(|problem| problem.heaps = usize::MAX),
        RulesError::TooManyHeaps(usize::MAX).into()
    );
    assert_eq!(
        error(|problem| problem.region = Region::all().with_bound(4, 1)),
        DiagramError::NoSuchHeap(4)
    );
    assert_eq!(
        error(|problem| problem.region = Region::all().with_bound(2, Heap::MAX)),
        DiagramError::NoPeriod
    );
    assert_eq!(
        error(|problem| problem.game = Game::new(2, Some(Heap::MAX)).unwrap()),
        DiagramError::NoPeriod
    );
}

fn budget_time_and_cancellation() {
    let mut problem = open_game();
    let late = Limits::default().with_time(Duration::from_millis(20));
    assert_eq!(problem.solve(late).unwrap_err(), Stop::Time.into());
    let observer = Impatient(0.into());
    assert_eq!(
        problem.solve(Limits::default().with_observer(&observer)).unwrap_err(),
        Stop::Cancelled.into()
    );
    problem.budget = 1_000_000;
    assert_eq!(problem.solve(Limits::default()).unwrap_err(), DiagramError::NoPeriod);
    assert_eq!(
        problem.solve_below(&[Heap::MAX; 4], Limits::default()).unwrap_err(),
        DiagramError::NoPeriod
    );
}

fn memory() {
    const LIMIT: usize = 2 << 20;
    let limits = Limits::default().with_memory(LIMIT as u64);
    let before = ALLOCATOR.current_usage();
    ALLOCATOR.reset_peak_usage();
    for result in [open_game().solve(limits), open_game().solve_below(&[500; 4], limits)] {
        assert!(matches!(result, Err(DiagramError::Stopped(Stop::Memory { .. }))), "{result:?}");
    }
    assert!((LIMIT / 2..LIMIT * 21 / 20).contains(&(ALLOCATOR.peak_usage() - before)));
}

fn the_most_heaps_fit_a_thread_of_the_default_size() {
    let mut problem = Problem::new(Game::new(2, Some(1)).unwrap(), MAX_HEAPS);
    problem.region = Region::all().with_bound(MAX_HEAPS - 1, 2);
    let diagram = problem.solve(Limits::default()).unwrap();
    // Heaps of one counter are the game of taking one or two from a pile.
    for ones in 0..=MAX_HEAPS {
        let heaps = [vec![0; MAX_HEAPS - ones], vec![1; ones]].concat();
        assert_eq!(diagram.value(&heaps), Some(u32::from(ones % 3 != 0)));
    }
}
