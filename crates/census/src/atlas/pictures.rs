//! The charts and slices of the atlas's page.

use std::collections::BTreeSet;

use anyhow::Result;
use moore_rules::{Board, Limits};

use super::entry::{Entry, State};
use crate::{
    context::Searches,
    output::Document,
    picture::{Chart, thumbnail},
};

/// The most positions of a board whose losses are counted for the chart.
const CHART_POSITIONS: u64 = 200_000;

/// The most positions below the slice of an open game.
const SLICE_POSITIONS: u64 = 4_000_000;

pub(super) fn illustrate(
    document: &mut Document,
    mut limits: Limits<'_>,
    entries: &[Entry],
) -> Result<()> {
    let heap_counts: BTreeSet<usize> = entries.iter().map(|entry| entry.heaps).collect();
    let games_of = |heaps| entries.iter().filter(move |entry| entry.heaps == heaps);
    let chart = |&heaps: &usize| density_chart(limits, heaps, games_of(heaps));
    let charts: Vec<Chart> = heap_counts.iter().map(chart).collect::<Result<_>>()?;
    document.heading("The density of losses");
    document.paragraph(
        "The share of losses, by search on one board for each number of heaps. A star marks a game \
         with a proved rule.",
    );
    document.figures(Chart::figures(&charts));

    for &heaps in &heap_counts {
        let mut slices = Vec::new();
        for Entry { game, state, .. } in games_of(heaps).take(thumbnail::MAX_COUNT) {
            slices.extend(match state {
                State::Proved(theorem) => {
                    thumbnail::proved(game, heaps, theorem.claim().rule(), &mut limits)?
                }
                State::Open { .. } => {
                    thumbnail::searched(&mut limits, game, heaps, SLICE_POSITIONS, None)?
                }
            });
        }
        if !slices.is_empty() {
            document.heading(format!("Slices (n = {heaps})"));
            document
                .paragraph("Outcomes where the smallest heap is g0 and every other is g0 + g1.");
            document.figures(slices);
        }
    }
    Ok(())
}

fn density_chart<'a>(
    limits: Limits<'_>,
    heaps: usize,
    entries: impl Iterator<Item = &'a Entry>,
) -> Result<Chart> {
    let is_small = |board: &Board| board.positions() <= CHART_POSITIONS;
    let largest = (1..=100).map_while(|max| Board::new(heaps, max).ok().filter(is_small)).last();
    let board = largest.map_or_else(|| Board::new(heaps, 0), Ok)?;
    let mut rows = Vec::new();
    for Entry { game, state, .. } in entries {
        let tally = limits.search(game.clone(), board.clone()).tally()?;
        let star = if matches!(state, State::Proved(_)) { " *" } else { "" };
        rows.push((format!("{game}{star}"), vec![(tally.losses, tally.positions)]));
    }
    let title = format!("n = {heaps}, max = {}", board.max());
    Ok(Chart { title, series: &["losses"], rows })
}
