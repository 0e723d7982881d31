//! This tree beside the `igs` crate.

use anyhow::{Result, ensure};

use super::ROUNDS;
use crate::{
    boards,
    page::Page,
    timing::{self, by_cpu_time, confirm_counts, once, ours},
};

/// A game, with the largest heap of our board and of igs's.
struct Contest {
    n: usize,
    k: u64,
    cap: Option<u64>,
    max: u64,
    igs_max: u64,
}

const OUTCOMES: [Contest; 5] = [
    Contest { n: 5, k: 2, cap: Some(2), max: 255, igs_max: 40 },
    Contest { n: 6, k: 3, cap: Some(3), max: 100, igs_max: 22 },
    Contest { n: 8, k: 4, cap: Some(2), max: 40, igs_max: 14 },
    Contest { n: 5, k: 2, cap: Some(30), max: 100, igs_max: 24 },
    Contest { n: 5, k: 2, cap: None, max: 100, igs_max: 24 },
];

const GRUNDY_VALUES: [Contest; 3] = [
    Contest { n: 5, k: 2, cap: Some(2), max: 100, igs_max: 40 },
    Contest { n: 6, k: 3, cap: Some(3), max: 45, igs_max: 18 },
    Contest { n: 8, k: 4, cap: Some(2), max: 24, igs_max: 12 },
];

impl Contest {
    fn flags(&self, max: u64) -> String {
        let cap = self.cap.map_or(String::new(), |cap| format!(" -m {cap}"));
        format!("-n {} --max {max} -k {}{cap}", self.n, self.k)
    }

    fn for_igs(&self, value: &str) -> String {
        let Self { n, k, cap, igs_max, .. } = self;
        format!("{n} {igs_max} {k} {} {value}", cap.unwrap_or(*igs_max))
    }
}

/// Returns a sentence for the README.
pub(super) fn compare(page: &mut Page) -> Result<String> {
    page.line(
        "\n## Beside igs 0.1.4\n\n\
         igs runs with its best settings (see `bench/igs`) on a smaller board of the same game, which favours it. \
         Both programs must give the same counts on that board.\n\n\
         | our board | value | ns a position | memory | igs's `max` | igs's ns | igs's memory | ratio |\n\
         |---|---|--:|--:|--:|--:|--:|--:|",
    );
    let outcomes = range_of_ratios(page, "outcome", &OUTCOMES)?;
    let grundy_values = range_of_ratios(page, "grundy", &GRUNDY_VALUES)?;
    memo(page)?;
    Ok(format!(
        "On one thread, outcomes come {outcomes} times as fast a position as from the `igs` crate,\n\
         and Grundy values {grundy_values} times. The boards differ: igs is timed on a smaller one.\n"
    ))
}

/// Both programs list moves, on one board.
fn memo(page: &mut Page) -> Result<()> {
    let contest = &OUTCOMES[0];
    let count = format!("count {} --engine memo", contest.flags(contest.igs_max));
    let commands =
        [ours(&format!("{count} --threads 1"))?, timing::igs()?(&contest.for_igs("outcome"))];
    let [us, peer] = by_cpu_time(ROUNDS, commands)?;
    ensure!(
        us.run.answer() == peer.run.answer(),
        "igs finds {:?}, and memo {:?}",
        peer.run,
        us.run
    );
    page.line(format!(
        "\n`{count}` takes {} ns a position, and igs {} on the same board: a ratio of {:.1}.",
        us.nanoseconds(),
        peer.nanoseconds(),
        peer.run.seconds / us.run.seconds
    ));
    Ok(())
}

fn range_of_ratios(page: &mut Page, value: &str, contests: &[Contest]) -> Result<String> {
    let igs = timing::igs()?;
    let known = boards::large(|_| true)?;
    let count = |flags: &str| ours(&format!("count {flags} --value {value} --threads 1"));
    let mut ratios = Vec::new();
    for contest @ Contest { igs_max, .. } in contests {
        let flags = contest.flags(contest.max);
        let peer = igs(&contest.for_igs(value));
        let [us, peer] = by_cpu_time(ROUNDS, [count(&flags)?, peer])?;
        let us_on_theirs = once(count(&contest.flags(*igs_max))?)?;
        ensure!(
            peer.run.answer() == us_on_theirs.answer(),
            "igs finds {:?}, and we find {us_on_theirs:?}",
            peer.run
        );
        for board in known.iter().filter(|board| board.flags == flags) {
            confirm_counts(&flags, &board.expected, &us.run)?;
        }
        let ratio = peer.run.nanoseconds() / us.run.nanoseconds();
        page.line(format!(
            "| `{flags}` | {value} | {} | {} | {igs_max} | {} | {} | {ratio:.0} |",
            us.nanoseconds(),
            us.run.memory(),
            peer.nanoseconds(),
            peer.run.memory()
        ));
        ratios.push(ratio);
    }
    ratios.sort_by(f64::total_cmp);
    Ok(format!("{:.0} to {:.0}", ratios[0], ratios[ratios.len() - 1]))
}
