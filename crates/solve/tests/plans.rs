//! What a plan says, who is told of it, and the choice of a board.

use std::{collections::HashSet, fmt::Display, ops::ControlFlow::Continue, sync::Mutex, thread};

use moore_rules::{Board, Game, Heap, Measure, Observer, Position};
use moore_solve::{Engine, Plan, Reason, Search, SolveError};

/// The game with `k = 2` and `m = 2`.
fn below<'a>(ceiling: &[Heap]) -> Search<'a> {
    let board = Board::below(&Position::sorting(ceiling)).unwrap();
    Search::new(Game::new(2, Some(2)).unwrap(), board).with_threads(1)
}

/// Keeps the plans that it is told of.
#[derive(Default)]
struct Listener {
    plans: Mutex<Vec<String>>,
    cancels: bool,
}

impl Observer for Listener {
    fn planned(&self, plan: &dyn Display) {
        self.plans.lock().unwrap().push(plan.to_string());
    }

    fn cancelled(&self) -> bool {
        self.cancels
    }
}

#[test]
fn a_plan_says_what_runs_and_why_and_survives_json() {
    let search = below(&[100; 5]);
    let fastest = search.plan().unwrap();
    let cases = [
        (search.clone(), "sweep, wavefront kernel, ", ": the fastest that fits; estimates"),
        (search.clone().with_memory_limit(fastest.memory), "sweep, ", "does not fit)"),
        (
            search.clone().with_game(Game::new(2, None).unwrap()).with_measure(Measure::Grundy),
            "sweep, scalar kernel, 1 thread, ",
            ": the only kernel that applies; wavefront needs a search for outcomes",
        ),
        (below(&[6, 7]), "sweep, scalar kernel", "lines needs more heaps"),
        (search.with_engine(Engine::ScalarSweep), "sweep, scalar kernel", ": as requested"),
        (below(&[9; 3]).with_engine(Engine::Memo), "memo, 1 thread, ", ": as requested"),
    ];
    for (search, start, reason) in cases {
        let plan = search.plan().unwrap();
        let line = plan.to_string();
        assert!(line.starts_with(start) && line.contains(reason) && !line.contains('\n'), "{line}");
        let json = serde_json::to_string(&plan).unwrap();
        assert_eq!(serde_json::from_str::<Plan>(&json).unwrap(), plan);
    }
    assert_eq!(fastest.reason, Reason::FastestThatFits);
}

#[test]
fn the_threads_of_a_search_are_those_that_it_is_given() {
    let pool = rayon::ThreadPoolBuilder::new().num_threads(5).build().unwrap();
    for engine in [Engine::Sweep, Engine::ScalarSweep] {
        let search = below(&[50; 5]).with_engine(engine);
        assert_eq!(pool.install(|| search.plan()).unwrap(), search.plan().unwrap());
        assert_eq!(pool.install(|| search.clone().with_threads(0).plan()).unwrap().threads, 5);
        let seen = pool.install(|| {
            search.fold(HashSet::new, |seen, _| {
                seen.insert(thread::current().id());
                Continue(())
            })
        });
        assert_eq!(seen.unwrap().into_iter().flatten().collect::<HashSet<_>>().len(), 1);
    }
}

#[test]
fn the_observer_is_told_of_one_plan_for_each_search() {
    let listener = Listener::default();
    // The first has several stretches.
    let searches = [below(&[85; 5]), below(&[5, 6, 7]), below(&[9; 3]).with_engine(Engine::Memo)];
    for search in searches {
        let search = search.with_observer(&listener);
        let plan = search.plan().unwrap().to_string();
        search.fold(|| (), |(), _| Continue(())).unwrap();
        search.in_rank_order(|_| Continue(())).unwrap();
        search.tally().unwrap();
        search.table().unwrap();
        let told = std::mem::take(&mut *listener.plans.lock().unwrap());
        assert_eq!(told.len(), 4, "{told:?}");
        assert_eq!(told[0], plan);
    }
}

#[test]
fn a_job_goes_on_with_the_kernel_of_its_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    let plain = below(&[40; 5]);
    let search = plain.clone().with_checkpoints(folder.path(), "");
    let canceller = Listener { cancels: true, ..Listener::default() };
    let scalar = search.clone().with_engine(Engine::ScalarSweep).with_observer(&canceller);
    assert!(matches!(scalar.tally(), Err(SolveError::Cancelled)));
    let listener = Listener::default();
    assert_eq!(search.with_observer(&listener).tally().unwrap(), plain.tally().unwrap());
    let told = listener.plans.lock().unwrap().concat();
    assert!(told.starts_with("sweep, scalar") && told.contains("as in the checkpoint"), "{told}");
}

#[test]
fn each_kind_of_board_gets_its_kernel() {
    let uncapped = Game::new(2, None).unwrap();
    for (search, kernel) in [
        (below(&[100; 5]), "wavefront"),
        (below(&[1, 2000, 2000, 2000]), "wavefront"),
        (below(&[60, 70, 80, 90, 100]), "wavefront"),
        (below(&[100; 5]).with_game(uncapped.clone()), "lines"),
        (below(&[300; 4]).with_game(Game::new(2, Some(30)).unwrap()), "lines"),
        (below(&[1500; 3]).with_game(uncapped.clone()), "lines"),
        (below(&[100; 5]).with_game(uncapped.clone().with_take([1, 3, 4]).unwrap()), "wavefront"),
        (below(&[40; 5]).with_game(Game::touching_or_all([1], Some(1)).unwrap()), "wavefront"),
        (below(&[100; 5]).with_measure(Measure::Remoteness), "values"),
        (below(&[100; 5]).with_game(uncapped).with_measure(Measure::Grundy), "scalar"),
        (below(&[1, 1, 2, 3_000_000]), "scalar"),
    ] {
        assert_eq!(search.plan().unwrap().kernel.unwrap().name, kernel, "{search:?}");
    }
}

#[test]
fn any_candidate_can_be_asked_for_and_gives_the_same_counts() {
    let search = below(&[20; 5]);
    for candidate in search.plan().unwrap().candidates {
        let asked = search.clone().with_kernel(&candidate);
        assert_eq!(asked.tally().unwrap(), search.tally().unwrap());
        assert_eq!(asked.plan().unwrap().kernel, Some(candidate));
    }
}

#[test]
fn a_slower_candidate_runs_where_the_fastest_does_not_fit() {
    let mut fallbacks = 0;
    for (heaps, max) in [(4, 300), (5, 100), (6, 60), (8, 40), (12, 16), (24, 6)] {
        let search = below(&vec![max; heaps]);
        let roomy = search.plan().unwrap();
        let fastest = &roomy.candidates[0];
        assert_eq!(roomy.kernel.as_ref(), Some(fastest));
        let next = roomy.candidates.iter().find(|other| other.memory < fastest.memory);
        let tight = search.with_memory_limit(roomy.memory - 1).plan();
        assert_eq!(tight.ok().and_then(|plan| plan.kernel).as_ref(), next);
        fallbacks += usize::from(next.is_some());
    }
    assert!(fallbacks > 0);
}
