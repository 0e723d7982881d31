//! The charts and slices of the census's page.

use anyhow::Result;
use moore_formula::Formula;
use moore_rules::{Board, Limits};

use super::figures::{Figures, RESIDUE_RULE};
use crate::{
    output::{Document, Figure},
    picture::{Chart, thumbnail},
};

/// The most positions below a slice.
const SLICE_POSITIONS: u64 = 1_000_000;

/// The memory of a game's bars, and of their share of two charts.
const CHART_BYTES_PER_GAME: u64 = 8 << 10;

/// A chart for each `k`, with a row for each cap.
fn charts(
    figures: &[Figures],
    series: &'static [&'static str],
    shares: impl Fn(&Figures) -> Vec<(u64, u64)>,
) -> Vec<Figure> {
    let chart = |games: &[Figures]| {
        let rows = games.iter().map(|game| (format!("m = {}", game.cap), shares(game))).collect();
        Chart { title: format!("k = {}", games[0].k), series, rows }
    };
    Chart::figures(&figures.chunk_by(|a, b| a.k == b.k).map(chart).collect::<Vec<_>>())
}

pub(super) fn illustrate(
    document: &mut Document,
    limits: &mut Limits<'_>,
    board: &Board,
    figures: &[Figures],
) -> Result<()> {
    *limits = limits.holding(CHART_BYTES_PER_GAME * figures.len() as u64)?;
    let place = format!("n = {}, max = {}", board.heaps(), board.max());
    document.heading(format!("Charts ({place})"));
    document.paragraph(
        "The share of the board that the residue rule gets wrong, against \"always a win\":",
    );
    document.figures(charts(figures, &["residue rule", "always a win"], |game| {
        let all = board.positions();
        vec![(all - game.residue_rule_agrees, all), (all - game.always_win(), all)]
    }));
    document.paragraph("The share of the multisets of residues that hold both a win and a loss:");
    document.figures(charts(figures, &["classes split"], |game| {
        vec![(game.residue.split, game.residue.count)]
    }));

    let (rule, mut slices) = (Formula::parse(RESIDUE_RULE)?, Vec::new());
    for Figures { game, .. } in figures.iter().take(thumbnail::MAX_COUNT) {
        let heaps = board.heaps();
        slices.extend(thumbnail::searched(limits, game, heaps, SLICE_POSITIONS, Some(&rule))?);
    }
    if !slices.is_empty() {
        document.heading(format!("Slices (n = {})", board.heaps()));
        document.paragraph(format!(
            "Outcomes in {} of the {} games, where the smallest heap is g0 and every other is g0 + g1. \
             A slice has its own search, and may reach past the board. A false loss is a win that \
             the residue rule calls a loss, and a false win the reverse.",
            slices.len(),
            figures.len()
        ));
        document.figures(slices);
    }
    Ok(())
}
