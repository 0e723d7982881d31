//! The gallery and the charts of an atlas.

use std::cmp::Reverse;

use moore_nim::{
    Tally,
    atlas::{Entry, Gallery},
};

use crate::{document::Document, picture::Chart};

/// How many solved games the gallery shows, and how many open ones.
const OF_EACH_KIND: usize = 2;

/// Shows the solved games with the most walls, and the open ones with the fewest heaps, whose slices
/// are the largest.
pub(super) fn show_the_most_varied<'a>(document: &mut Document<'a>, galleries: &'a [Gallery<'_>]) {
    let slices = galleries.iter().flat_map(|gallery| &gallery.slices);
    let (mut solved, open): (Vec<_>, Vec<_>) = slices.partition(|(entry, _)| entry.is_solved());
    solved.sort_by_key(|(entry, _)| Reverse(entry.shape.walls.len()));
    let shown = [solved, open].into_iter().flat_map(|kind| kind.into_iter().take(OF_EACH_KIND));
    let shown: Vec<_> = shown.map(|(entry, grid)| (grid, entry.stem())).collect();
    if !shown.is_empty() {
        document.gallery(shown);
    }
}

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
