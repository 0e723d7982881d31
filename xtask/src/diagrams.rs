//! `cargo xtask diagrams`: the diagram engine's timings and its record.

use std::process::Command;

use anyhow::Result;

use crate::{
    generated::Generated,
    in_repository,
    timing::{self, once, ours, side_by_side},
};

const ROUNDS: usize = 5;

const TIMED: [&str; 2] =
    ["-n 4 --max 1000 -k 2 -m 2 --where 'x[0]<=160'", "-n 40 --max 9 -k 2 -m 1"];

/// A bound on the smallest heap of the game with n = 4, k = 2 and m = 2 that nearly fills 8 GiB.
const RECORD: u64 = 570;

pub fn run() -> Result<()> {
    let mut page = format!(
        "# Speed of diagrams\n\nMeasured by `cargo xtask diagrams` on {}. Each command is `moore-nim count --engine diagram \
         --threads 1` with the flags shown. A time is the median of {ROUNDS} runs, with their range.\n\n\
         | flags | losses | seconds | peak memory |\n|---|--:|--:|--:|\n",
        timing::machine()
    );
    for flags in TIMED {
        let [timing] = side_by_side(ROUNDS, [count(flags)?])?;
        let run = &timing.run;
        page +=
            &format!("| `{flags}` | {} | {} | {} |\n", run.losses, timing.seconds(), run.memory());
    }
    let flags = format!("-n 4 --max 1000 -k 2 -m 2 --where 'x[0]<={RECORD}' --memory-limit 8GiB");
    let run = once(count(&flags)?)?;
    page += &format!(
        "\n## Record\n\nWith `n = 4, k = 2, m = 2`, the other three heaps have a diagram for every smallest heap up to \
         {RECORD}. One run of `{}` took {:.0} s and {}, and counted {} losses.\n",
        flags,
        run.seconds,
        run.memory(),
        run.losses
    );
    let mut generated = Generated::default();
    generated.file("docs/results/diagrams.md", page);
    generated.write(&in_repository("."))
}

fn count(flags: &str) -> Result<Command> {
    ours(&format!("count {flags} --engine diagram --threads 1"))
}
