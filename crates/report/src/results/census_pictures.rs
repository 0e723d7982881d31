//! The charts and slices of the census's page.

use moore_nim::{
    Grid,
    census::{BoardCensus, Census, Figures},
    slice::Mark,
};

use crate::{document::Document, picture::Chart, words::counted};

/// A chart for each `k`, with a row for each cap.
fn charts(
    figures: &[Figures],
    series: &'static [&'static str],
    shares: impl Fn(&Figures) -> Vec<(u64, u64)>,
) -> Vec<Chart> {
    let chart = |games: &[Figures]| {
        let rows = games.iter().map(|game| (format!("m = {}", game.cap), shares(game))).collect();
        Chart { title: format!("k = {}", games[0].k), series, rows }
    };
    figures.chunk_by(|a, b| a.k == b.k).map(chart).collect()
}

/// Opens the page with the slice in which the residue rule is wrong most often.
pub(super) fn open<'a>(document: &mut Document<'a>, census: &'a Census) {
    let errors = |grid: &&Grid| grid.count(Mark::is_error);
    if let Some(worst) = census.boards.iter().flat_map(|board| &board.slices).max_by_key(errors) {
        document.beside(worst);
    }
}

pub(super) fn illustrate<'a>(document: &mut Document<'a>, census: &'a BoardCensus) {
    let BoardCensus { board, figures, slices, .. } = census;
    document.heading(format!("Charts (n = {}, max = {})", board.heaps(), board.max()));
    document.paragraph(
        "The share of the board that the residue rule gets wrong, against \"always a win\":",
    );
    document.charts(charts(figures, &["residue rule", "always a win"], |game| {
        let all = board.positions();
        vec![(all - game.residue_rule_agrees, all), (all - game.always_win(), all)]
    }));
    document.paragraph("The share of the multisets of residues that hold both a win and a loss:");
    document.charts(charts(figures, &["classes split"], |game| {
        vec![(game.residue.split, game.residue.count)]
    }));
    if !slices.is_empty() {
        document.heading(format!("Slices (n = {})", board.heaps()));
        document.paragraph(format!(
            "Outcomes in {} of the {}, where the smallest heap is g0 and every other is g0 + g1. \
             A slice has its own search, and may reach past the board. A false loss is a win that \
             the residue rule calls a loss, and a false win the reverse.",
            slices.len(),
            counted(figures.len() as u64, "game")
        ));
        document.slices(slices);
    }
}
