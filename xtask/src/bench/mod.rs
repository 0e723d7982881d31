//! `cargo xtask bench`. Every count that is timed has its answer asserted.

mod counts;
mod igs;
mod questions;

use anyhow::{Result, ensure};

use crate::{
    generated::Generated,
    in_repository,
    page::Page,
    timing::{self, by_cpu_time, ours, side_by_side},
};

const ROUNDS: usize = 5;

/// Jobs that are long enough to share.
const THREADED: [&str; 6] = [
    "count -n 5 --max 255 -k 2 -m 2",
    "count -n 5 --max 160 -k 2 --take 1,3,4",
    "count -n 5 --max 160 --touch 2",
    "count -n 5 --max 130 -k 2 -m 2 --value grundy",
    "count -n 5 --max 70 -k 2 --value grundy",
    "count -n 5 --max 150 -k 2 -m 2 --by 'sum(x)'",
];

const RULE: &str = "'g[0] % 3 == g[2] % 3 == g[3] % 3 == 0'";

/// A full board, and then regions of the same game.
const REGIONS: [&str; 3] =
    ["--max 300", "--max 1000 --where 'x[0] <= 1'", "--max 2000 --where 'sum(x) <= 400'"];

pub fn run(write: bool) -> Result<()> {
    let mut page = Page::default();
    page.line(format!(
        "# Speed\n\nMeasured by `cargo xtask bench --write` on {}, with the default release build. A time is the median \
         of {ROUNDS} runs, with their range, taken in turn with those that it is compared with. A ratio is that of two medians. \
         Times are CPU time on one thread, but for the last table. [Python](python.md) has a page of its own.",
        timing::machine()
    ));
    counts::time(&mut page)?;
    questions::time(&mut page)?;
    regions(&mut page)?;
    other_jobs(&mut page)?;
    let headline = igs::compare(&mut page)?;
    threads(&mut page)?;
    if write {
        let mut generated = Generated::default();
        let root = &in_repository(".");
        generated.file("docs/results/speed.md", page.into_text());
        generated.sections(root, "README.md", &[("speed", headline)])?;
        generated.write(root)?;
    }
    Ok(())
}

fn threads(page: &mut Page) -> Result<()> {
    page.line(
        "\n## Two threads\n\n\
         These are times by the clock, so the ratios mean something only on an idle machine.\n\n\
         | command | one thread, s | two, s | ratio |\n|---|--:|--:|--:|",
    );
    for command in THREADED {
        let on = |threads| ours(&format!("{command} --threads {threads}"));
        let [one, two] = side_by_side(ROUNDS, [on(1)?, on(2)?])?;
        ensure!(
            one.run.answer() == two.run.answer(),
            "the threads change the answer to `{command}`"
        );
        let ratio = one.run.seconds / two.run.seconds;
        page.line(format!("| `{command}` | {} | {} | {ratio:.2} |", one.seconds(), two.seconds()));
    }
    Ok(())
}

fn regions(page: &mut Page) -> Result<()> {
    let check = "check -n 4 -k 2 -m 2 --threads 1";
    page.line(format!(
        "\n## Thin regions\n\nEach row is `{check} {RULE}` with the flags shown. A bound on the sum is searched as a box \
         around it.\n\n| flags | positions | ns for each | times the full board's |\n|---|--:|--:|--:|"
    ));
    let [full, thin, summed] = REGIONS.map(|flags| ours(&format!("{check} {RULE} {flags}")));
    let timings = by_cpu_time(ROUNDS, [full?, thin?, summed?])?;
    for (flags, timing) in REGIONS.iter().zip(&timings) {
        let ratio = timing.run.nanoseconds() / timings[0].run.nanoseconds();
        page.line(format!(
            "| `{flags}` | {} | {} | {ratio:.2} |",
            timing.run.positions,
            timing.nanoseconds()
        ));
    }
    Ok(())
}

fn other_jobs(page: &mut Page) -> Result<()> {
    page.line("\n## Other jobs\n\n| job | seconds |\n|---|--:|");
    let squares: Vec<String> = (1..=1000).map(|root: u64| (root * root).to_string()).collect();
    let one_heap = "count -n 1 --max 1000000 -k 1 --take";
    for (name, command) in [
        (format!("`{one_heap}` the squares"), format!("{one_heap} {}", squares.join(","))),
        ("`census`".to_owned(), "census".to_owned()),
    ] {
        let [timing] = by_cpu_time(ROUNDS, [ours(&format!("{command} --threads 1"))?])?;
        page.line(format!("| {name} | {} |", timing.seconds()));
    }
    Ok(())
}
