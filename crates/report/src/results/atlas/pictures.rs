//! The pictures of an atlas.

use moore_nim::{
    Tally,
    atlas::{Entry, Gallery},
};

use crate::{document::Document, picture::Chart};

pub(super) fn illustrate<'a>(document: &mut Document<'a>, galleries: &'a [Gallery<'_>]) {
    if galleries.is_empty() {
        return;
    }
    document.heading("The density of losses");
    document.paragraph(
        "The share of losses, by search on one board for each number of heaps. A star marks a game \
         with a proved rule.",
    );
    document.charts(galleries.iter().map(density_chart).collect());
    for gallery in galleries.iter().filter(|gallery| !gallery.slices.is_empty()) {
        document.heading(format!("Slices (n = {})", gallery.board.heaps()));
        document.paragraph("Outcomes where the smallest heap is g0 and every other is g0 + g1.");
        document.slices(&gallery.slices);
    }
}

fn density_chart(gallery: &Gallery<'_>) -> Chart {
    let bar = |(entry, tally): &(&Entry, Tally)| {
        let star = if entry.is_solved() { " *" } else { "" };
        (format!("{}{star}", entry.game), vec![(tally.losses, tally.positions)])
    };
    let title = format!("n = {}, max = {}", gallery.board.heaps(), gallery.board.max());
    Chart { title, series: &["losses"], rows: gallery.densities.iter().map(bar).collect() }
}
