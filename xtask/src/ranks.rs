//! `cargo xtask ranks`: one board on MPI ranks, measured, modelled, and as a record.

use std::{fs, process::Command, thread};

use anyhow::{Context, Result, ensure};
use moore_rules::{Board, Game};
use moore_solve::{Search, Sharing};

use crate::{
    generated::Generated,
    in_repository,
    page::Page,
    records,
    timing::{self, Run, Timing, once},
};

const CAP: u64 = 2;
const TIMED_MAX: u64 = 400;
const RECORD_MAX: u64 = 1035;
const ROUNDS: usize = 7;
const TIMED_RANKS: [usize; 3] = [1, 2, 4];

/// The largest heaps that give 10^14 and 10^15 positions, with numbers of ranks.
const MODELLED: [(u64, usize); 4] = [(1641, 4), (1641, 16), (2602, 16), (2602, 64)];

/// This program, built with MPI. It has a name of its own, as the next `cargo xtask` is built without.
const WITH_MPI: &str = "target/xtask-mpi";

const GIB: f64 = (1_u64 << 30) as f64;

fn count(max: u64) -> String {
    format!("count -n 5 --max {max} -k 2 -m {CAP}")
}

fn sharing(max: u64, ranks: usize) -> Result<Sharing> {
    let search = Search::new(Game::new(2, Some(CAP))?, Board::new(5, max)?);
    Ok(search.with_threads(1).with_memory_limit(u64::MAX).sharing(ranks)?)
}

fn build() -> Result<()> {
    timing::build("--package xtask --features mpi")?;
    Ok(fs::rename("target/release/xtask", WITH_MPI)?)
}

/// Gives the first rank's run with the highest peak of any, and the bytes that were sent.
fn on_ranks(ranks: usize, arguments: &str) -> Result<(Run, u64)> {
    let mut mpirun = Command::new("xtask/local-mpirun");
    mpirun.args(["-np", &ranks.to_string(), WITH_MPI, "measure", "--"]);
    let output = mpirun
        .args(arguments.split(' '))
        .args(["--mpi", "--threads", "1", "--verbose"])
        .output()?;
    let errors = String::from_utf8_lossy(&output.stderr);
    ensure!(output.status.success(), "`{arguments}` failed on {ranks} ranks:\n{errors}");
    let runs: Vec<Run> = serde_json::Deserializer::from_slice(&output.stdout)
        .into_iter()
        .collect::<Result<_, _>>()?;
    let peak_bytes = runs.iter().map(|run| run.peak_bytes).max().flatten();
    let first =
        runs.into_iter().find(|run| run.positions > 0).context("no rank printed a count")?;
    let sent = errors
        .lines()
        .find_map(|line| line.strip_prefix("note: the ranks sent ")?.strip_suffix(" bytes"));
    Ok((Run { peak_bytes, ..first }, sent.context("no rank said what was sent")?.parse()?))
}

fn without_ranks(arguments: &str) -> Result<Run> {
    once(timing::measured_by(WITH_MPI, arguments)?)
}

/// The slower of two runs at once. They share nothing but the machine, so two ranks can gain no more.
fn two_at_once(arguments: &str) -> Result<Run> {
    thread::scope(|scope| {
        let other = scope.spawn(|| without_ranks(arguments));
        let own = without_ranks(arguments)?;
        let other = other.join().expect("starting a process does not panic")?;
        Ok(if own.seconds < other.seconds { other } else { own })
    })
}

pub fn benchmark() -> Result<()> {
    build()?;
    let command = count(TIMED_MAX);
    let mut plain = Vec::new();
    let mut pairs = Vec::new();
    let mut shared = TIMED_RANKS.map(|_| (Vec::new(), 0));
    for _ in 0..ROUNDS {
        plain.push(without_ranks(&format!("{command} --threads 1"))?);
        pairs.push(two_at_once(&format!("{command} --threads 1"))?);
        for (ranks, (runs, sent)) in TIMED_RANKS.into_iter().zip(&mut shared) {
            let run;
            (run, *sent) = on_ranks(ranks, &command)?;
            ensure!(run.answer() == plain[0].answer(), "{ranks} ranks disagree with one thread");
            runs.push(run);
        }
    }
    let plain = Timing::of(plain);
    let shared = shared.map(|(runs, sent)| (Timing::of(runs), sent));
    let one = &shared[0].0.run;

    let mut page = Page::default();
    page.line(format!(
        "# One board on ranks\n\nMeasured by `cargo xtask ranks` on {}: `moore-nim {command}`, with one thread to a rank. \
         A time is the median of {ROUNDS} alternating runs, with their range, and includes starting MPI. Memory is the resident \
         peak of the largest rank. The model of the bytes sent is `m / (8w)`, for strips of width `w`.\n\n\
         | ranks | seconds | speed over one rank | memory | of one rank's | `w` | bytes sent for a position | modelled |\n\
         |--:|--:|--:|--:|--:|--:|--:|--:|\n| no MPI | {} | | {} | | | | |",
        timing::machine(),
        plain.seconds(),
        plain.run.memory()
    ));
    for (ranks, (timing, sent)) in TIMED_RANKS.into_iter().zip(&shared) {
        let run = &timing.run;
        let width = sharing(TIMED_MAX, ranks)?.width;
        let peaks =
            run.peak_bytes.zip(one.peak_bytes).context("the peak of memory is not known")?;
        page.line(format!(
            "| {ranks} | {} | {:.2} | {} | {:.0}% | {width} | {:.4} | {:.4} |",
            timing.seconds(),
            one.seconds / run.seconds,
            run.memory(),
            100.0 * peaks.0 as f64 / peaks.1 as f64,
            *sent as f64 / run.positions as f64,
            if ranks > 1 { modelled_bytes(width) } else { 0.0 }
        ));
    }
    let pairs = Timing::of(pairs);
    page.line(format!(
        "\nTwo separate counts at once, without MPI, take {} seconds. So this machine's second core gives a factor of {:.2}.",
        pairs.seconds(),
        2.0 * plain.run.seconds / pairs.run.seconds
    ));
    model(&mut page, plain.run.nanoseconds())?;
    let mut generated = Generated::default();
    generated.file("docs/results/ranks.md", page.into_text());
    generated.write(&in_repository("."))
}

fn modelled_bytes(width: usize) -> f64 {
    CAP as f64 / (8.0 * width as f64)
}

fn model(page: &mut Page, nanoseconds: f64) -> Result<()> {
    page.line(format!(
        "\n## Modelled\n\nNone of these has been run. Memory is the estimate by which a rank admits the work. Efficiency \
         comes from the exact positions of each rank in each wave, with no time for messages. Core-hours are the positions at the \
         {nanoseconds:.2} ns of the run without MPI above, over that efficiency; larger boards miss the caches more, and \
         threads add losses of their own.\n\n\
         | `--max` | positions | ranks | GiB a rank | efficiency | core-hours | GiB sent by a rank |\n|--:|--:|--:|--:|--:|--:|--:|"
    ));
    for (max, ranks) in MODELLED {
        let Sharing { kernel, width, efficiency, .. } = sharing(max, ranks)?;
        let efficiency = efficiency.context("the board is too large to model")?;
        let positions = Board::new(5, max)?.positions() as f64;
        page.line(format!(
            "| {max} | {positions:.1e} | {ranks} | {:.0} | {efficiency:.2} | {:.0} | {:.0} |",
            kernel.memory as f64 / GIB,
            positions * nanoseconds / efficiency / 3600e9,
            positions * modelled_bytes(width) / ranks as f64 / GIB
        ));
    }
    Ok(())
}

/// Both counts keep checkpoints under `target/records`, so the task can be stopped and run again.
pub fn record() -> Result<()> {
    const RANKS: usize = 2;
    build()?;
    let command = count(RECORD_MAX);
    let on_threads = without_ranks(&format!("{command} --checkpoint target/records/threads"))?;
    let (shared, _) = on_ranks(RANKS, &format!("{command} --checkpoint target/records/ranks"))?;
    ensure!(shared.answer() == on_threads.answer(), "threads and ranks disagree");
    let row = |on: &str, run: &Run| format!("| {on} | {} | {} |\n", run.positions, run.losses);
    let section = format!(
        "`moore-nim {command}`, counted twice by `cargo xtask ranks --record`. Both counts use the wavefront, and we have no \
         independent one.\n\n| on | positions | losses |\n|---|--:|--:|\n{}{}",
        row("the threads of one process", &on_threads),
        row(&format!("{RANKS} ranks"), &shared)
    );
    let mut generated = Generated::default();
    generated.sections(&in_repository("."), records::PAGE, &[("ranks", section)])?;
    generated.write(&in_repository("."))
}
