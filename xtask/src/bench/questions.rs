//! Questions about a board, each beside the plain count of that board.

use anyhow::Result;

use super::ROUNDS;
use crate::{
    page::Page,
    timing::{by_cpu_time, ours},
};

const LARGE: &str = "-n 5 --max 150 -k 2 -m 2";
const MIDDLING: &str = "-n 5 --max 100 -k 2 -m 2";

/// Each is a board, and a command without that board.
const QUESTIONS: [(&str, &str); 10] = [
    (LARGE, "check 'g[0]%3==g[2]%3==0'"),
    (LARGE, "check 'columns([h % 3 for h in x], 3)'"),
    (LARGE, "count --where 'g[1]%2==0'"),
    (LARGE, "count --by 'sum(x)'"),
    (LARGE, "count --tuples"),
    (MIDDLING, "separate 'sorted(h % 3 for h in x)'"),
    (MIDDLING, "list --only loss"),
    (MIDDLING, "save -o target/bench.table"),
    ("-n 5 --max 40 -k 2 -m 2", "check 'loss([h+3 for h in x])'"),
    ("-n 4 --max 200 -k 3 -m 30", "check 'all(v % 31 == 0 for v in g[1:])'"),
];

pub(super) fn time(page: &mut Page) -> Result<()> {
    page.line(
        "\n## Questions\n\n\
         | board | question | ns a position | the plain count's | times the count's |\n|---|---|--:|--:|--:|",
    );
    for (board, question) in QUESTIONS {
        let on_board = |command: &str| ours(&format!("{command} {board} --threads 1"));
        let [asked, counted] = by_cpu_time(ROUNDS, [on_board(question)?, on_board("count")?])?;
        page.line(format!(
            "| `{board}` | `{question}` | {} | {} | {:.1} |",
            asked.nanoseconds_on(counted.run.positions),
            counted.nanoseconds(),
            asked.run.seconds / counted.run.seconds
        ));
    }
    Ok(())
}
