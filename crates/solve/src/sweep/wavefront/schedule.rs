//! Shares the batches of several waves among threads.
//!
//! A batch goes through its bands in order, and may start one when the wave before has finished that
//! band and all below it. No thread waits: a batch that cannot go on is left with that wave.

use std::{
    ops::ControlFlow,
    sync::{
        Mutex,
        atomic::{AtomicBool, Ordering::Relaxed},
    },
};

use rayon::ScopeFifo;

use crate::lock;

/// A batch, as far as its order matters.
pub(super) struct Job<T> {
    pub bands: usize,
    pub batch: T,
}

/// Calls `solve(batch, band)` for each band of each job. The waves come oldest first, and none has fewer
/// bands than the one before. Their jobs come longest first. After a `Break` little more is done.
pub(super) fn run<T: Send>(
    waves: Vec<Vec<Job<T>>>,
    solve: impl Fn(&mut T, usize) -> ControlFlow<()> + Sync,
) {
    let progress = waves.iter().map(|jobs| Progress::of(jobs).into()).collect();
    let schedule = Schedule { progress, stopped: false.into(), solve };
    let mut first_wave = Vec::new();
    for (wave, jobs) in waves.into_iter().enumerate() {
        let tasks = jobs.into_iter().map(|job| Task { job, wave, band: 0 });
        match wave.checked_sub(1) {
            Some(before) => lock(&schedule.progress[before]).followers.extend(tasks),
            None => first_wave.extend(tasks),
        }
    }
    rayon::scope_fifo(|scope| schedule.start(scope, first_wave));
}

struct Schedule<T, F> {
    /// For each wave.
    progress: Vec<Mutex<Progress<T>>>,
    stopped: AtomicBool,
    solve: F,
}

/// A job, and the band that it has come to.
struct Task<T> {
    job: Job<T>,
    wave: usize,
    band: usize,
}

struct Progress<T> {
    /// For each band, the jobs that have yet to finish it.
    unfinished: Vec<usize>,
    /// The lowest band that some job has yet to finish.
    lowest: usize,
    /// The tasks of the next wave that have come to `lowest`.
    followers: Vec<Task<T>>,
}

impl<T> Progress<T> {
    fn of(jobs: &[Job<T>]) -> Self {
        let reaching = |band| jobs.partition_point(|job| job.bands > band);
        let unfinished = (0..).map(reaching).take_while(|&jobs| jobs > 0).collect();
        Self { unfinished, lowest: 0, followers: Vec::new() }
    }

    fn holds_up(&self, band: usize) -> bool {
        self.lowest <= band && self.lowest < self.unfinished.len()
    }

    /// Notes that a job has finished `band`, and returns the tasks that can now go on.
    fn finish(&mut self, band: usize) -> Vec<Task<T>> {
        self.unfinished[band] -= 1;
        let done = self.unfinished[self.lowest..].iter().take_while(|&&jobs| jobs == 0).count();
        self.lowest += done;
        if done > 0 { std::mem::take(&mut self.followers) } else { Vec::new() }
    }
}

impl<T: Send, F: Fn(&mut T, usize) -> ControlFlow<()> + Sync> Schedule<T, F> {
    fn start<'a>(&'a self, scope: &ScopeFifo<'a>, tasks: Vec<Task<T>>) {
        for task in tasks {
            scope.spawn_fifo(move |scope| self.go_on(scope, task));
        }
    }

    fn go_on<'a>(&'a self, scope: &ScopeFifo<'a>, mut task: Task<T>) {
        while task.band < task.job.bands && !self.stopped.load(Relaxed) {
            let before = task.wave.checked_sub(1).map(|wave| lock(&self.progress[wave]));
            if let Some(mut before) = before.filter(|before| before.holds_up(task.band)) {
                return before.followers.push(task);
            }
            if (self.solve)(&mut task.job.batch, task.band).is_break() {
                return self.stopped.store(true, Relaxed);
            }
            let freed = lock(&self.progress[task.wave]).finish(task.band);
            self.start(scope, freed);
            task.band += 1;
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// For each wave, the bands of its jobs.
    const WAVES: [&[usize]; 4] = [&[2, 1, 1], &[2, 2], &[5, 3, 1, 1], &[6, 6, 2]];

    /// The wave, job and band of each call, in the order of their ends.
    fn calls(threads: usize, stop_at: Option<[usize; 3]>) -> Vec<[usize; 3]> {
        let jobs = |(wave, jobs): (usize, &&[usize])| {
            let job = |(job, &bands)| Job { bands, batch: (wave, job) };
            jobs.iter().enumerate().map(job).collect()
        };
        let ended = Mutex::new(Vec::new());
        let solve = |&mut (wave, job): &mut (usize, usize), band: usize| {
            for (earlier, jobs) in WAVES[..wave].iter().enumerate() {
                for (job, &bands) in jobs.iter().enumerate() {
                    assert!(lock(&ended).contains(&[earlier, job, band.min(bands - 1)]));
                }
            }
            assert!(band == 0 || lock(&ended).contains(&[wave, job, band - 1]));
            std::thread::yield_now();
            lock(&ended).push([wave, job, band]);
            if stop_at == Some([wave, job, band]) {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        };
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| run(WAVES.iter().enumerate().map(jobs).collect(), solve));
        ended.into_inner().unwrap()
    }

    #[test]
    fn each_band_is_solved_once_and_after_all_that_it_reads() {
        for threads in (1..=8).cycle().take(200) {
            let mut calls = calls(threads, None);
            assert_eq!(calls.len(), WAVES.concat().iter().sum::<usize>());
            calls.sort_unstable();
            assert!(calls.windows(2).all(|pair| pair[0] != pair[1]));
        }
    }

    #[test]
    fn no_later_wave_starts_after_a_break_in_the_first_band() {
        for threads in 1..=8 {
            assert!(calls(threads, Some([1, 1, 0])).iter().all(|&[wave, ..]| wave <= 1));
        }
    }
}
