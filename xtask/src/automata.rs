//! Holds the atlas's automata to `seeds/automata.csv`.

use anyhow::{Context, Result};
use moore_boxes::Problem;
use moore_nim::{
    AutomatonSearch, BoxValues, Game, Heap, HeapAutomaton, Limits, Play, Theorem,
    atlas::{Atlas, Entry},
};
use moore_rules::Region;

use crate::seeds::{self, Row, confirm, entry_of};

const SEEDS: &str = "automata.csv";

/// The largest heap of the second board whose losses the seeds give.
const LARGE_MAX: Heap = (1 << 20) - 1;

/// The flags of each game of the seeds.
pub fn flags() -> Result<Vec<String>> {
    let flags = |row: &Row| {
        let (flag, count) =
            if row["k"].is_empty() { ("--touch", &row["touch"]) } else { ("-k", &row["k"]) };
        let cap = if row["m"].is_empty() { "none" } else { &row["m"] };
        let play = if row["misere"] == "true" { " --misere" } else { "" };
        format!("-n {} {flag} {count} -m {cap}{play}", row["n"])
    };
    Ok(seeds::read(SEEDS)?.iter().map(flags).collect())
}

pub fn confirm_all(atlas: &Atlas<'_>, limits: Limits<'_>) -> Result<()> {
    for row in seeds::read(SEEDS)? {
        let entry = entry_of(atlas, &game(&row)?, row["n"].parse()?)?;
        let what = |column: &str| format!("seeds/{SEEDS}, {column} of {}", entry.stem());
        let theorem = automaton_of(entry, limits)?;
        let states = theorem.claim().as_automaton().map(HeapAutomaton::states_between_columns);
        confirm(&what("states"), &row["states"], &states.unwrap_or_default())?;
        if row["counted"].is_empty() {
            continue;
        }
        let (maxes, tuples) = ([row["max"].parse()?, LARGE_MAX], row["counted"] == "tuples");
        let counts =
            BoxValues::of_theorem(&theorem)?.count(&Region::all(), &maxes, tuples, limits)?;
        for (column, counts) in ["losses", &format!("losses_to_{LARGE_MAX}")].iter().zip(counts) {
            confirm(&what(column), &row[*column], &counts.losing_tuples.unwrap_or(counts.losses))?;
        }
    }
    Ok(())
}

fn game(row: &Row) -> Result<Game> {
    let cap = (!row["m"].is_empty()).then(|| row["m"].parse()).transpose()?;
    let game = match &*row["k"] {
        "" => Game::touching([row["touch"].parse()?], cap)?,
        k => Game::new(k.parse()?, cap)?,
    };
    Ok(game.with_play(if row["misere"].parse()? { Play::Misere } else { Play::Normal }))
}

/// The automaton that the atlas has just proved. Where it has a formula instead, boxes find one.
fn automaton_of(entry: &Entry, limits: Limits<'_>) -> Result<Theorem> {
    let theorem = entry.theorem().with_context(|| format!("{} is not solved", entry.stem()))?;
    if entry.automaton().is_some() {
        return Ok(theorem.clone());
    }
    let mut search = AutomatonSearch::new(Problem::new(entry.game.clone(), entry.heaps))?;
    search.advance(u64::MAX, limits)?.context("boxes gave up unasked")
}
