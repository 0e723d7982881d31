//! This tree beside release 0.1.0.

use anyhow::{Result, ensure};

use super::ROUNDS;
use crate::{
    page::Page,
    timing::{self, Timing, ours, side_by_side},
};

/// The boards that have a target, as so many times the release's speed.
const TARGETS: [(&str, f64); 11] = [
    ("-n 5 --max 100 -k 2 -m 30", 15.0),
    ("-n 5 --max 100 -k 2", 12.0),
    ("-n 5 --max 100 --touch 2", 12.0),
    ("-n 6 --max 50 -k 3", 8.0),
    ("-n 5 --max 100 -k 2 -m 2 --value grundy", 2.5),
    ("-n 6 --max 45 -k 3 -m 3 --value grundy", 2.5),
    ("-n 8 --max 24 -k 4 -m 2 --value grundy", 2.5),
    ("-n 5 --max 100 -k 2 -m 2 --value remoteness", 5.0),
    ("-n 6 --max 45 -k 3 -m 3 --value remoteness", 5.0),
    ("-n 8 --max 24 -k 4 -m 2 --value remoteness", 5.0),
    ("-n 8 --max 40 -k 4 -m 2", 1.1),
];

/// Neighbours of those, and places where a kernel might fall off a cliff.
const OTHER_BOARDS: [&str; 17] = [
    "-n 5 --max 255 -k 2 -m 2",
    "-n 6 --max 100 -k 3 -m 3",
    "-n 12 --max 16 -k 6 -m 2",
    "-n 24 --max 6 -k 3 -m 1",
    "-n 5 --max 60 -k 2 -m 2",
    "-n 5 --max 100 -k 2 -m 2",
    "-n 5 --max 100 -k 2 -m 2 --misere",
    "-n 5 --max 100 --touch 2,4 -m 3",
    "-n 5 --max 100 -k 2 -m 8",
    "-n 5 --max 60 -k 2 -m 30",
    "-n 4 --max 270 -k 2 -m 30",
    "-n 5 --max 60 -k 2",
    "-n 5 --max 60 --touch 2",
    "-n 4 --max 270 --touch 2 --misere",
    "-n 5 --max 60 -k 2 -m 2 --value remoteness",
    "-n 4 --max 270 -k 2 -m 2 --value remoteness",
    "-n 4 --max 270 -k 2 -m 2 --value grundy",
];

const OTHER_COMMANDS: [&str; 5] = [
    "check -n 4 --max 200 -k 3 -m 30 'all(v % 31 == 0 for v in g[1:])'",
    "separate -n 4 --max 150 -k 3 -m 30 '[v % 31 == 0 for v in g[1:]]'",
    "save -n 5 --max 80 -k 2 -o target/bench.table",
    "save -n 6 --max 40 -k 3 -m 3 --value remoteness -o target/bench.table",
    "plot -n 4 -k 2 -m 30 --axes g0,g1 --size 140x80 -o target/bench.png",
];

pub(super) fn compare(page: &mut Page) -> Result<()> {
    let release = timing::release()?;
    let contest = |command: &str| -> Result<[Timing; 2]> {
        let command = format!("{command} --threads 1");
        let [now, then] = side_by_side(ROUNDS, [ours(&command)?, release(&command)?])?;
        ensure!(
            !command.starts_with("count") || now.run.answer() == then.run.answer(),
            "`{command}` changed its answer"
        );
        Ok([now, then])
    };
    page.line(
        "\n## Against release 0.1.0, on one thread\n\n\
         Each board is given to `count`, and both must find the same. Memory includes the program itself.\n\n\
         | board | ns a position | release's | times as fast | target | memory | release's |\n|---|--:|--:|--:|--:|--:|--:|",
    );
    let targets = TARGETS.map(|(flags, target)| (flags, target.to_string()));
    for (flags, target) in
        targets.into_iter().chain(OTHER_BOARDS.map(|flags| (flags, String::new())))
    {
        let [now, then] = contest(&format!("count {flags}"))?;
        page.line(format!(
            "| `{flags}` | {} | {} | {:.2} | {target} | {} | {} |",
            now.nanoseconds(),
            then.nanoseconds(),
            then.run.seconds / now.run.seconds,
            now.run.memory(),
            then.run.memory(),
        ));
    }
    page.line("\n| command | seconds | release's | times as fast |\n|---|--:|--:|--:|");
    for command in OTHER_COMMANDS {
        let [now, then] = contest(command)?;
        let ratio = then.run.seconds / now.run.seconds;
        page.line(format!("| `{command}` | {} | {} | {ratio:.2} |", now.seconds(), then.seconds()));
    }
    Ok(())
}
