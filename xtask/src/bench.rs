//! `cargo xtask bench` and `cargo xtask records`. Every timing asserts its answer.

use anyhow::{Context, Result, ensure};
use moore_rules::{Board, Game};
use moore_solve::Search;

use crate::{
    boards::{self, MAX_POSITIONS, Seed},
    generated::Generated,
    in_repository,
    seeds::{Row, confirm},
    timing::{self, Run, ours, side_by_side},
};

const ROUNDS: usize = 5;

/// A run on two threads is disturbed by whatever happens on either core.
const THREAD_ROUNDS: usize = 20;

/// A game, with the largest heap of our board for outcomes and for Grundy values, and of igs's board.
struct Contest {
    n: usize,
    k: u64,
    m: u64,
    max: u64,
    grundy_max: u64,
    igs_max: u64,
}

const CONTESTS: [Contest; 3] = [
    Contest { n: 5, k: 2, m: 2, max: 255, grundy_max: 100, igs_max: 40 },
    Contest { n: 6, k: 3, m: 3, max: 100, grundy_max: 45, igs_max: 30 },
    Contest { n: 8, k: 4, m: 2, max: 40, grundy_max: 24, igs_max: 15 },
];

/// Where a kernel might fall off a cliff. Boards of one game stand together, each over ten times the last.
const CLIFFS: [&str; 13] = [
    "-n 12 --max 16 -k 6 -m 2",
    "-n 24 --max 6 -k 3 -m 1",
    "-n 5 --max 60 -k 2 -m 30",
    "-n 5 --max 100 -k 2 -m 30",
    "-n 5 --max 60 -k 2",
    "-n 5 --max 100 -k 2",
    "-n 5 --max 60 -k 2 -m 2",
    "-n 5 --max 100 -k 2 -m 2",
    "-n 5 --max 100 -k 2 -m 2 --misere",
    "-n 5 --max 100 --touch 2,4 -m 3",
    "-n 5 --max 60 --touch 2",
    "-n 5 --max 60 -k 2 -m 2 --value remoteness",
    "-n 5 --max 100 -k 2 -m 2 --value remoteness",
];

impl Contest {
    fn flags(&self, max: u64) -> String {
        format!("-n {} --max {max} -k {} -m {}", self.n, self.k, self.m)
    }
}

/// A page that is printed as it grows.
struct Page(String);

impl Page {
    fn line(&mut self, line: impl AsRef<str>) {
        println!("{}", line.as_ref());
        self.0 += &format!("{}\n", line.as_ref());
    }
}

pub fn run(write: bool) -> Result<()> {
    let mut page = Page(String::new());
    page.line(format!(
        "# Speed\n\nMeasured by `cargo xtask bench --write` on {}, with the default release build. Each time is the \
         best of {ROUNDS} runs, taken in turn with those that it is compared with.",
        timing::machine()
    ));
    let headline = against_igs(&mut page)?;
    threads(&mut page)?;
    cliffs(&mut page)?;
    listing(&mut page)?;
    if write {
        let mut generated = Generated::default();
        let root = &in_repository(".");
        generated.file("docs/results/speed.md", page.0);
        generated.sections(root, "README.md", &[("speed", headline)])?;
        generated.write(root)?;
    }
    Ok(())
}

fn confirm_counts(flags: &str, expected: &Row, run: &Run) -> Result<()> {
    confirm(&format!("positions of `count {flags}`"), &expected["positions"], &run.positions)?;
    confirm(&format!("losses of `count {flags}`"), &expected["losses"], &run.losses).map(drop)
}

/// Returns a sentence for the README.
fn against_igs(page: &mut Page) -> Result<String> {
    page.line(
        "\n## Against igs 0.1.4, on one thread\n\n\
         igs runs with its best settings (see `bench/igs`) on a smaller board of the same game, which favours it. \
         Both programs must give the same counts on that board.\n\n\
         | our board | value | ns a position | memory | igs's `max` | igs's ns | igs's memory | ratio |\n\
         |---|---|--:|--:|--:|--:|--:|--:|",
    );
    let igs = timing::igs()?;
    let known = boards::large(|_| true)?;
    let mut ranges = Vec::new();
    for value in ["outcome", "grundy"] {
        let mut ratios = Vec::new();
        for contest @ Contest { n, k, m, igs_max, .. } in &CONTESTS {
            let flags =
                contest.flags(if value == "outcome" { contest.max } else { contest.grundy_max });
            let count = |flags: &str| ours(&format!("count {flags} --value {value} --threads 1"));
            let peer = igs(&format!("{n} {igs_max} {k} {m} {value}"));
            let [us, peer, us_on_theirs] =
                side_by_side(ROUNDS, [count(&flags)?, peer, count(&contest.flags(*igs_max))?])?;
            ensure!(
                peer.answer() == us_on_theirs.answer(),
                "igs finds {peer:?}, and we find {us_on_theirs:?}"
            );
            // The losses come from the other kernel, or from the seeds.
            let [by_outcomes] = side_by_side(1, [ours(&format!("count {flags}"))?])?;
            ensure!(us.losses == by_outcomes.losses, "the kernels disagree on `{flags}`");
            known
                .iter()
                .filter(|board| board.flags == flags)
                .try_for_each(|board| confirm_counts(&flags, &board.expected, &us))?;
            let ours = us.nanoseconds();
            let theirs = peer.nanoseconds();
            let memory = us.memory();
            let peer_memory = peer.memory();
            let ratio = theirs / ours;
            page.line(format!("| `{flags}` | {value} | {ours:.2} | {memory} | {igs_max} | {theirs:.0} | {peer_memory} | {ratio:.0} |"));
            ratios.push(ratio);
        }
        ratios.sort_by(f64::total_cmp);
        ranges.push(format!("{:.0} to {:.0}", ratios[0], ratios[ratios.len() - 1]));
    }
    Ok(format!(
        "On one thread and three games, outcomes come {} times as fast a position as from the `igs` crate,\nand Grundy values {} times. The boards differ: igs is timed on a smaller one.\n",
        ranges[0], ranges[1]
    ))
}

fn threads(page: &mut Page) -> Result<()> {
    page.line(format!(
        "\n## Two threads on one board\n\n\
         The batches of a wave are independent, though they differ in length. Where they are too few, up to eight \
         waves [overlap](../algorithms.md#the-wavefront) as well. These times are the best of {THREAD_ROUNDS}.\n\n\
         On shared cores these ratios are unsteady: a repeat can give much lower ones, \
         most of all where the run is short.\n\n\
         | board | one thread, s | two, s | ratio | waves | batches a wave: mean | most |\n|---|--:|--:|--:|--:|--:|--:|",
    ));
    for contest in &CONTESTS {
        let flags = contest.flags(contest.max);
        let count = |threads| ours(&format!("count {flags} --threads {threads}"));
        let [one, two] = side_by_side(THREAD_ROUNDS, [count(1)?, count(2)?])?;
        ensure!(one.answer() == two.answer(), "the threads change the answer to `{flags}`");
        let search = Search::new(
            Game::new(contest.k, Some(contest.m))?,
            Board::new(contest.n, contest.max)?,
        );
        let batches = search.batches_per_wave()?.context("this board has no waves")?;
        let waves = batches.len();
        let most = batches.iter().max().unwrap_or(&0);
        let mean = batches.iter().sum::<usize>() as f64 / waves as f64;
        let ratio = one.seconds / two.seconds;
        page.line(format!(
            "| `{flags}` | {:.2} | {:.2} | {ratio:.2} | {waves} | {mean:.1} | {most} |",
            one.seconds, two.seconds
        ));
    }
    Ok(())
}

fn cliffs(page: &mut Page) -> Result<()> {
    page.line(
        "\n## Other shapes, on one thread\n\n\
         The sweep picks its own kernel. Where it picks the scalar one, the two times differ only by noise.\n\n\
         | board | positions | ns a position | with `--engine scalar` | memory |\n|---|--:|--:|--:|--:|",
    );
    for flags in CLIFFS {
        let count = |engine| ours(&format!("count {flags} --threads 1 --engine {engine}"));
        let [chosen, scalar] = side_by_side(ROUNDS, [count("sweep")?, count("scalar")?])?;
        ensure!(chosen.answer() == scalar.answer(), "the kernels disagree on `{flags}`");
        let ours = chosen.nanoseconds();
        let plain = scalar.nanoseconds();
        page.line(format!(
            "| `{flags}` | {} | {ours:.2} | {plain:.2} | {} |",
            chosen.positions,
            chosen.memory()
        ));
    }
    Ok(())
}

fn listing(page: &mut Page) -> Result<()> {
    let flags = "-n 5 --max 100 -k 2 -m 2 --threads 1";
    let [count, list] = side_by_side(
        ROUNDS,
        [ours(&format!("count {flags}"))?, ours(&format!("list --only loss {flags}"))?],
    )?;
    ensure!(
        list.output_bytes >= count.losses * "0 0 0 0 0  loss\n".len() as u64,
        "the list is too short"
    );
    page.line(format!(
        "\n## Listing\n\n`list --only loss {flags}` writes {} lines in {:.2} s, which is {:.0} MB a second. \
         Counting the same board takes {:.2} s.",
        count.losses,
        list.seconds,
        list.output_bytes as f64 / list.seconds / 1e6,
        count.seconds,
    ));
    Ok(())
}

pub fn records() -> Result<()> {
    let mut page = Page(String::new());
    page.line(format!(
        "# Records\n\nCounted by `cargo xtask records` on {}. Each count equals that of an independent program in \
         `seeds/large.csv`.\n\n| command | positions | losses | seconds | peak memory |\n|---|--:|--:|--:|--:|",
        timing::machine()
    ));
    for Seed { flags, expected, .. } in boards::large(|positions| positions > MAX_POSITIONS)? {
        let command = format!("count {flags} --memory-limit 2GiB");
        let [run] = side_by_side(1, [ours(&command)?])?;
        confirm_counts(&flags, &expected, &run)?;
        page.line(format!(
            "| `moore-nim {command}` | {} | {} | {:.0} | {} |",
            run.positions,
            run.losses,
            run.seconds,
            run.memory()
        ));
    }
    let mut generated = Generated::default();
    generated.file("docs/results/records.md", page.0);
    generated.write(&in_repository("."))
}
