//! Counts that ranks share, with threads for ranks.

use std::{
    fs,
    path::Path,
    sync::{
        Arc,
        atomic::{AtomicU64, Ordering::Relaxed},
    },
    thread,
};

use moore_rules::{Board, Game, Measure, Observer, Position};
use moore_solve::{Failure, Search, Tally, Team};

const MAXES: [u64; 2] = [24, 9];

fn search(measure: Measure) -> Search<'static> {
    let search = Search::new(Game::new(2, Some(2)).unwrap(), Board::new(5, MAXES[0]).unwrap());
    search.with_measure(measure).with_threads(1)
}

fn alone(measure: Measure) -> Vec<Tally> {
    search(measure).tally_each(&MAXES, true, None).unwrap()
}

/// Gives what all ranks make of their searches, which must be the same.
fn together<'a>(
    ranks: usize,
    search_of: impl Fn(usize) -> Search<'a> + Sync,
) -> Result<Vec<Tally>, Failure> {
    let count = |team: Team| {
        let team = Arc::new(team);
        let tallies =
            search_of(team.rank()).with_team(team.clone(), "").tally_each(&MAXES, true, None);
        let failure = team.end(tallies.as_ref().err().map(|error| (9, error.to_string())));
        failure.map_or_else(|| Ok(tallies.unwrap()), Err)
    };
    let mut results: Vec<_> = thread::scope(|scope| {
        let spawn = |team| scope.spawn(move || count(team));
        let running: Vec<_> = Team::of_threads(ranks).into_iter().map(spawn).collect();
        running.into_iter().map(|rank| rank.join().unwrap()).collect()
    });
    results.dedup();
    assert_eq!(results.len(), 1, "{results:?}");
    results.remove(0)
}

/// Cancels once so many positions are done.
struct StopAt {
    positions: u64,
    done: AtomicU64,
    resumed: AtomicU64,
}

fn stop_at(positions: u64) -> StopAt {
    StopAt { positions, done: 0.into(), resumed: 0.into() }
}

impl Observer for StopAt {
    fn progress(&self, done: u64, _: u64) {
        self.done.store(done, Relaxed);
    }

    fn resumed(&self, done: u64, _: u64) {
        self.resumed.store(done, Relaxed);
    }

    fn cancelled(&self) -> bool {
        self.done.load(Relaxed) >= self.positions
    }
}

/// Three ranks, of which only the last is watched.
fn resumable(measure: Measure, folder: &Path, observer: &StopAt) -> Result<Vec<Tally>, Failure> {
    together(3, |rank| {
        let search = search(measure).with_checkpoints(folder, "");
        if rank == 2 { search.with_observer(observer) } else { search }
    })
}

fn shares_in(folder: &Path) -> Vec<std::path::PathBuf> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.filter(|path| path.extension().unwrap() == "share").collect()
}

#[test]
fn any_number_of_ranks_counts_as_one_machine_does() {
    for measure in [Measure::Outcome, Measure::Grundy, Measure::Remoteness] {
        for ranks in [1, 2, 3, 5, 17] {
            let on_unequal_threads = |rank| search(measure).with_threads(1 + rank % 2);
            assert_eq!(together(ranks, on_unequal_threads), Ok(alone(measure)));
        }
    }
    assert!(search(Measure::Outcome).sharing(17).unwrap().strips < 17);
}

#[test]
fn the_rank_with_the_least_memory_decides_the_plan() {
    // Mostly the fastest split is also the smallest. This looks for a board on which it is not.
    let with_a_smaller_split = |(heaps, max, cap)| {
        let game = Game::new(3, Some(cap)).unwrap();
        let search =
            search(Measure::Remoteness).with_game(game).with_board(Board::new(heaps, max).unwrap());
        let fastest = search.sharing(2).unwrap().kernel.memory;
        let is_cramped = search.clone().with_memory_limit(fastest * 8 / 10).sharing(2).is_ok();
        is_cramped.then(|| (search.clone(), search.with_memory_limit(fastest - 1)))
    };
    let sizes = (24..=40).flat_map(|max| (5..=8).map(move |heaps| (heaps, max)));
    let mut boards = sizes.flat_map(|(heaps, max)| (1..=4).map(move |cap| (heaps, max, cap)));
    let (search, cramped) = boards.find_map(with_a_smaller_split).unwrap();
    let counted = together(2, |rank| [&search, &cramped][rank].clone());
    assert_eq!(counted.unwrap(), search.tally_each(&MAXES, true, None).unwrap());
}

#[test]
fn one_rank_that_fails_ends_all_with_its_message() {
    let plain = search(Measure::Outcome);
    let with_second = |second: Search<'_>| {
        together(3, |rank| if rank == 1 { second.clone() } else { plain.clone() }).unwrap_err()
    };
    let failure = with_second(plain.clone().with_memory_limit(1000));
    assert!((failure.rank, failure.status) == (1, 9) && failure.message.contains("of memory"));
    assert_eq!(with_second(plain.clone().with_observer(&stop_at(5000))).message, "cancelled");
    let other_game = plain.clone().with_game(Game::new(3, Some(2)).unwrap());
    assert!(with_second(other_game).message.contains("differ in their command"));
}

#[test]
fn a_stopped_count_goes_on_and_leaves_only_its_result() {
    for measure in [Measure::Outcome, Measure::Grundy, Measure::Remoteness] {
        let folder = tempfile::tempdir().unwrap();
        let mut last_stop = 0;
        for stop in [1, 20_000, 70_000, 110_000] {
            let observer = stop_at(stop);
            assert_eq!(resumable(measure, folder.path(), &observer).unwrap_err().rank, 2);
            assert!(observer.resumed.into_inner() >= last_stop);
            assert_eq!(shares_in(folder.path()).len(), 3);
            last_stop = stop;
        }
        assert_eq!(resumable(measure, folder.path(), &stop_at(u64::MAX)), Ok(alone(measure)));
        assert!(shares_in(folder.path()).is_empty());
        let finished = search(measure).with_checkpoints(folder.path(), "");
        assert_eq!(together(2, |_| finished.clone()), Ok(alone(measure)));
        assert_eq!(finished.tally_each(&MAXES, true, None).unwrap(), alone(measure));
    }
}

#[test]
fn only_as_many_ranks_go_on_from_a_checkpoint() {
    let folder = tempfile::tempdir().unwrap();
    resumable(Measure::Outcome, folder.path(), &stop_at(20_000)).unwrap_err();
    let search = search(Measure::Outcome).with_checkpoints(folder.path(), "");
    assert!(together(2, |_| search.clone()).unwrap_err().message.contains("-np 3"));
    assert!(search.tally_each(&MAXES, true, None).unwrap_err().to_string().contains("-np 3"));
    assert_eq!(together(3, |_| search.clone()), Ok(alone(Measure::Outcome)));

    let folder = tempfile::tempdir().unwrap();
    let search = search.with_checkpoints(folder.path(), "");
    search.clone().with_observer(&stop_at(20_000)).tally_each(&MAXES, true, None).unwrap_err();
    assert!(together(2, |_| search.clone()).unwrap_err().message.contains("without MPI"));
}

#[test]
fn a_share_that_is_stale_cut_or_missing_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let count = |stop| resumable(Measure::Outcome, folder.path(), &stop_at(stop));
    count(20_000).unwrap_err();
    let of_rank_1 = || {
        shares_in(folder.path())
            .into_iter()
            .find(|path| path.with_extension("").with_extension("").extension().unwrap() == "1")
            .unwrap()
    };
    let stale = fs::read(of_rank_1()).unwrap();
    count(70_000).unwrap_err();
    let path = of_rank_1();
    let sound = fs::read(&path).unwrap();
    for bad in [Some(&stale[..]), Some(&sound[..sound.len() - 1]), None] {
        bad.map_or_else(|| fs::remove_file(&path), |bytes| fs::write(&path, bytes)).unwrap();
        let failure = count(u64::MAX).unwrap_err();
        assert!(failure.rank == 1 && failure.message.contains("damaged"), "{failure:?}");
    }
    fs::write(&path, sound).unwrap();
    assert_eq!(count(u64::MAX), Ok(alone(Measure::Outcome)));
}

#[test]
fn ranks_that_see_different_folders_say_so() {
    let folders = [(); 2].map(|()| tempfile::tempdir().unwrap());
    let apart = |rank: usize| search(Measure::Outcome).with_checkpoints(folders[rank].path(), "");
    assert!(together(2, apart).unwrap_err().message.contains("the same folder"));
}

#[test]
fn checkpoints_of_version_3_still_resume() {
    let fixtures = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/fixtures/v3");
    let folder = tempfile::tempdir().unwrap();
    for file in fs::read_dir(fixtures).unwrap().map(Result::unwrap) {
        fs::copy(file.path(), folder.path().join(file.file_name())).unwrap();
    }
    for measure in [Measure::Outcome, Measure::Grundy] {
        let observer = stop_at(u64::MAX);
        assert_eq!(resumable(measure, folder.path(), &observer), Ok(alone(measure)));
        assert!(observer.resumed.into_inner() > 0);
    }
}

#[test]
fn a_board_with_very_many_waves_is_planned_without_a_model() {
    let thin = Board::below(&Position::sorting([1, 1, 500_000_000])).unwrap();
    assert_eq!(search(Measure::Outcome).with_board(thin).sharing(4).unwrap().efficiency, None);
}
