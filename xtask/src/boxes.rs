//! `cargo xtask boxes`: the time that boxes take to solve and prove a game, and how far they go where
//! they do not end.

use std::time::Duration;

use anyhow::Result;
use moore_boxes::Problem;
use moore_nim::{AutomatonSearch, BoxesError, Game, Heap, Limits, Patterns};

use crate::{
    generated::Generated,
    in_repository,
    page::Page,
    timing::{self, ours, side_by_side},
};

const ROUNDS: usize = 5;

/// Each game's flags, and its number of heaps.
const UNCAPPED: [(&str, u64); 3] = [("--touch 2", 5), ("--touch 3", 7), ("--circle 4", 6)];
const CAPPED: [(&str, u64); 2] = [("--touch 3 -m 1", 6), ("--touch 2 -m 1 --misere", 6)];

const LONG_TIME: Duration = Duration::from_secs(600);
const LONG_MEMORY_GIB: u64 = 16;

/// Times commands that find a game's automaton and prove it, and do little else.
pub fn time() -> Result<()> {
    let mut page = Page::default();
    page.line(format!(
        "# Speed of boxes\n\nMeasured by `cargo xtask boxes` on {}. Each row finds a game's automaton and proves it, on \
         one thread. With no cap that is `discover`. With one it is `solve --engine boxes` on heaps near 2^64, which \
         seeks no formula. A time is the median of {ROUNDS} runs, with their range.\n\n\
         | heaps | game | seconds | peak memory |\n|--:|---|--:|--:|",
        timing::machine()
    ));
    let discovered = UNCAPPED.map(|(flags, heaps)| (flags, heaps, format!("discover -n {heaps}")));
    let solved = CAPPED.map(|(flags, heaps)| {
        let position: Vec<String> =
            (1..=heaps).map(|part| (Heap::MAX / part).to_string()).collect();
        (flags, heaps, format!("solve --engine boxes {}", position.join(" ")))
    });
    for (flags, heaps, command) in discovered.into_iter().chain(solved) {
        let [timing] = side_by_side(ROUNDS, [ours(&format!("{command} {flags} --threads 1"))?])?;
        page.line(format!(
            "| {heaps} | `{flags}` | {} | {} |",
            timing.seconds(),
            timing.run.memory()
        ));
    }
    write("docs/results/boxes.md", page)
}

/// Gives a long run to each game of which it is not clear whether it has an automaton.
pub fn grow() -> Result<()> {
    let mut page = Page::default();
    page.line(format!(
        "# Long runs of boxes\n\nMeasured by `cargo xtask boxes --unsettled` on {}. Each game had {} \
         minutes and {LONG_MEMORY_GIB} GiB on one thread. Where there is an automaton, the number of boxes that a digit \
         adds levels off. Where it has not done so, that is evidence, and not proof, that there is no small one.\n\n\
         | game | distinct boxes that each digit added | ended by |\n|---|---|---|",
        timing::machine(),
        LONG_TIME.as_secs() / 60
    ));
    let exactly = |count| Game::touching([count], Some(1));
    let mut games = vec![(exactly(2)?, 7), (exactly(4)?, 6), (Game::new(3, Some(1))?, 7)];
    for (heaps, neighbours) in [(7, 3), (7, 4), (7, 5), (8, 3), (8, 6)] {
        games.push((Game::by_patterns(Patterns::circle(neighbours, None)?), heaps));
    }
    for (game, heaps) in games {
        let mut search = AutomatonSearch::new(Problem::new(game.clone(), heaps))?;
        let ending = run_to_the_limits(&mut search);
        let growth: Vec<String> = search.solver().growth().iter().map(u64::to_string).collect();
        page.line(format!("| n = {heaps}, {game} | {} | {ending} |", growth.join(", ")));
    }
    write("docs/results/unsettled.md", page)
}

/// Adds digits however hopeless the boxes look, and says what ended that.
fn run_to_the_limits(search: &mut AutomatonSearch) -> String {
    let limits = Limits::default().with_memory(LONG_MEMORY_GIB << 30).with_time(LONG_TIME);
    loop {
        match search.advance(u64::MAX, limits) {
            Ok(theorem) => {
                let automaton = theorem.as_ref().and_then(|theorem| theorem.claim().as_automaton());
                let states = automaton.expect("no steps are spared").states_between_columns();
                return format!("a proved automaton of {states} states");
            }
            Err(error) if error.downcast_ref() == Some(&BoxesError::Multiplying) => {}
            Err(error) => return error.to_string(),
        }
        let columns = u32::try_from(search.solver().growth().len()).expect("at most 64");
        if let Err(error) = search.solver().board(columns + 1, u64::MAX, limits) {
            return error.to_string();
        }
    }
}

fn write(path: &str, page: Page) -> Result<()> {
    let mut generated = Generated::default();
    generated.file(path, page.into_text());
    generated.write(&in_repository("."))
}
