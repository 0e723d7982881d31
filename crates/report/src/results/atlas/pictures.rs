//! The charts of an atlas.

use moore_nim::{
    Tally,
    atlas::{Entry, Gallery},
};

use crate::{document::Document, picture::Chart};

pub(super) fn compare_densities(document: &mut Document<'_>, galleries: &[Gallery<'_>]) {
    let galleries = galleries.iter().filter(|gallery| !gallery.densities.is_empty());
    let charts: Vec<Chart> = galleries.map(density_chart).collect();
    if charts.is_empty() {
        return;
    }
    document.heading("The density of losses");
    document.paragraph(
        "The share of losses, by search on one board for each number of heaps. A star marks a game \
         with a proved rule.",
    );
    document.charts(charts);
}

fn density_chart(gallery: &Gallery<'_>) -> Chart {
    let bar = |(entry, tally): &(&Entry, Tally)| {
        let star = if entry.is_solved() { " *" } else { "" };
        (format!("{}{star}", entry.game), vec![(tally.losses, tally.positions)])
    };
    let circle = if gallery.densities[0].0.circle().is_some() { " on a circle" } else { "" };
    let title = format!("n = {}{circle}, max = {}", gallery.board.heaps(), gallery.board.max());
    Chart { title, series: &["losses"], rows: gallery.densities.iter().map(bar).collect() }
}
