//! `cargo xtask bench`. Every count that is timed has its answer asserted.

mod igs;
mod release;

use anyhow::{Result, ensure};

use crate::{
    generated::Generated,
    in_repository,
    page::Page,
    timing::{self, ours, side_by_side},
};

const ROUNDS: usize = 5;

/// A run on two threads is disturbed by whatever happens on either core.
const THREAD_ROUNDS: usize = 9;

/// Each with the kernel that solves it.
const THREADED: [(&str, &str); 11] = [
    ("wavefront", "-n 5 --max 255 -k 2 -m 2"),
    ("wavefront", "-n 6 --max 100 -k 3 -m 3"),
    ("wavefront", "-n 8 --max 40 -k 4 -m 2"),
    ("lines", "-n 5 --max 100 -k 2 -m 30"),
    ("lines", "-n 5 --max 160 --touch 2"),
    ("lines", "-n 6 --max 60 -k 3"),
    ("values", "-n 5 --max 100 -k 2 -m 2 --value grundy"),
    ("values", "-n 6 --max 45 -k 3 -m 3 --value grundy"),
    ("values", "-n 8 --max 24 -k 4 -m 2 --value grundy"),
    ("values", "-n 5 --max 100 -k 2 -m 2 --value remoteness"),
    ("values", "-n 8 --max 28 -k 4 -m 2 --value remoteness"),
];

const RULE: &str = "'g[0] % 3 == g[2] % 3 == g[3] % 3 == 0'";

/// A full board, and then regions of the same game.
const REGIONS: [&str; 3] =
    ["--max 500", "--max 2000 --where 'x[0] <= 1'", "--max 2000 --where 'sum(x) <= 400'"];

pub fn run(write: bool) -> Result<()> {
    let mut page = Page::default();
    page.line(format!(
        "# Speed\n\nMeasured by `cargo xtask bench --write` on {}, with the default release build. A time is the median \
         of {ROUNDS} runs, with their range, taken in turn with those that it is compared with. A ratio is that of two medians.",
        timing::machine()
    ));
    release::compare(&mut page)?;
    let headline = igs::compare(&mut page)?;
    threads(&mut page)?;
    regions(&mut page)?;
    listing(&mut page)?;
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
    page.line(format!(
        "\n## Two threads on one board\n\n\
         These are medians of {THREAD_ROUNDS}. On shared cores the ratios are unsteady, most of all where the run is short.\n\n\
         | kernel | board | one thread, s | two, s | ratio |\n|---|---|--:|--:|--:|",
    ));
    for (kernel, flags) in THREADED {
        let count = |threads| ours(&format!("count {flags} --threads {threads}"));
        let [one, two] = side_by_side(THREAD_ROUNDS, [count(1)?, count(2)?])?;
        ensure!(one.run.answer() == two.run.answer(), "the threads change the answer to `{flags}`");
        let ratio = one.run.seconds / two.run.seconds;
        page.line(format!(
            "| {kernel} | `{flags}` | {} | {} | {ratio:.2} |",
            one.seconds(),
            two.seconds()
        ));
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
    let timings = side_by_side(ROUNDS, [full?, thin?, summed?])?;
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

fn listing(page: &mut Page) -> Result<()> {
    let flags = "-n 5 --max 100 -k 2 -m 2 --threads 1";
    let [count, list] = side_by_side(
        ROUNDS,
        [ours(&format!("count {flags}"))?, ours(&format!("list --only loss {flags}"))?],
    )?;
    ensure!(
        list.run.output_bytes >= count.run.losses * "0 0 0 0 0  loss\n".len() as u64,
        "the list is too short"
    );
    page.line(format!(
        "\n## Listing\n\n`list --only loss {flags}` writes {} lines in {} s, which is {:.0} MB a second. \
         Counting the same board takes {} s.",
        count.run.losses,
        list.seconds(),
        list.run.output_bytes as f64 / list.run.seconds / 1e6,
        count.seconds(),
    ));
    Ok(())
}
