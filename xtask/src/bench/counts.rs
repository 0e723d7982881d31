//! The plain count of a board of each kind.

use anyhow::{Result, ensure};

use super::ROUNDS;
use crate::{
    boards,
    page::Page,
    timing::{by_cpu_time, confirm_counts, lacks_avx512, ours, ours_without_avx512},
};

/// Each with the kernel that solves it.
const BOARDS: [(&str, &str); 19] = [
    ("wavefront", "-n 5 --max 150 -k 2 -m 2"),
    ("wavefront", "-n 5 --max 100 -k 2 -m 2 --misere"),
    ("wavefront", "-n 8 --max 40 -k 4 -m 2"),
    ("wavefront", "-n 12 --max 16 -k 6 -m 2"),
    ("wavefront", "-n 24 --max 6 -k 3 -m 1"),
    ("wavefront", "-n 5 --max 100 -k 2 --take 1,3,4"),
    ("wavefront", "-n 5 --max 40 --touch 1,all -m 1"),
    ("lines", "-n 3 --max 1500 -k 2"),
    ("lines", "-n 5 --max 100 -k 2"),
    ("lines", "-n 5 --max 100 -k 2 -m 30"),
    ("lines", "-n 5 --max 100 --touch 2"),
    ("lines", "-n 6 --max 50 -k 3"),
    ("values", "-n 5 --max 100 -k 2 -m 2 --value grundy"),
    ("values", "-n 6 --max 45 -k 3 -m 3 --value grundy"),
    ("values", "-n 5 --max 100 -k 2 -m 2 --value remoteness"),
    ("values", "-n 6 --max 45 -k 3 -m 3 --value remoteness"),
    ("scalar", "-n 5 --max 60 -k 2 --value grundy"),
    ("scalar", "-n 5 --max 60 -k 2 -m 20 --value grundy"),
    ("scalar", "-n 5 --max 40 --touch 1,all"),
];

pub(super) fn time(page: &mut Page) -> Result<()> {
    let remark = if lacks_avx512() {
        " This processor has none, so both runs use the same code."
    } else {
        ""
    };
    page.line(format!(
        "\n## Counts\n\n\
         Each board is given to `count`, with the best instructions of the processor and then without AVX-512.{remark} Both \
         must find the same. Memory includes the program itself.\n\n\
         | kernel | board | ns a position | without AVX-512 | memory |\n|---|---|--:|--:|--:|",
    ));
    let known = boards::large(|_| true)?;
    for (kernel, flags) in BOARDS {
        let count = format!("count {flags} --threads 1");
        let [best, lesser] = by_cpu_time(ROUNDS, [ours(&count)?, ours_without_avx512(&count)?])?;
        ensure!(
            best.run.answer() == lesser.run.answer(),
            "AVX-512 changes the answer to `{flags}`"
        );
        for board in known.iter().filter(|board| board.flags == flags) {
            confirm_counts(flags, &board.expected, &best.run)?;
        }
        page.line(format!(
            "| {kernel} | `{flags}` | {} | {} | {} |",
            best.nanoseconds(),
            lesser.nanoseconds(),
            best.run.memory()
        ));
    }
    Ok(())
}
