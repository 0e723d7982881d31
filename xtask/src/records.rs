//! `cargo xtask records`: the boards that take minutes.

use anyhow::{Result, ensure};

use crate::{
    boards::{self, MAX_POSITIONS, Seed},
    generated::Generated,
    in_repository,
    page::Page,
    timing::{self, Run, confirm_counts, once, ours},
};

pub const PAGE: &str = "docs/results/records.md";

/// Exactly two of five heaps with no cap, which is open.
const OPEN_GAME: &str = "-n 5 --touch 2";

/// As far as 20 minutes go on two cores, and as far as the scalar kernel is asked.
const OPEN_GAME_MAX: u64 = 830;
const SCALAR_MAX: u64 = 200;

const COLUMNS: &str =
    "| command | positions | losses | seconds | peak memory |\n|---|--:|--:|--:|--:|";

pub fn run() -> Result<()> {
    let mut page = Page::default();
    page.line(format!(
        "Counted once each by `cargo xtask records` on {}. These counts equal those of an independent \
         program in `seeds/large.csv`.\n\n{COLUMNS}",
        timing::machine()
    ));
    for Seed { flags, expected, .. } in boards::large(|positions| positions > MAX_POSITIONS)? {
        let command = format!("count {flags} --memory-limit 2GiB");
        let run = once(ours(&command)?)?;
        confirm_counts(&flags, &expected, &run)?;
        page.line(row(&command, &run));
    }

    let by_scalar = once(ours(&format!("count {OPEN_GAME} --max {SCALAR_MAX} --engine scalar"))?)?;
    let command = format!("count {OPEN_GAME} --max {SCALAR_MAX},{OPEN_GAME_MAX}");
    let run = once(ours(&command)?)?;
    ensure!(
        run.losses_by_row.first() == Some(&by_scalar.losses),
        "the kernels disagree on `{OPEN_GAME}`"
    );
    page.line(format!(
        "\n## Exactly two of five heaps, with no cap\n\nThe figures are those of the larger board. In the same pass the \
         smaller has {} losses, as it does by the scalar kernel. We have no independent count of the larger.\n\n{COLUMNS}\n{}",
        by_scalar.losses,
        row(&command, &run)
    ));
    let mut generated = Generated::default();
    generated.sections(&in_repository("."), PAGE, &[("one machine", page.into_text())])?;
    generated.write(&in_repository("."))
}

fn row(command: &str, run: &Run) -> String {
    let Run { positions, losses, seconds, .. } = run;
    format!("| `moore-nim {command}` | {positions} | {losses} | {seconds:.0} | {} |", run.memory())
}
