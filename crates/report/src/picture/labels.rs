//! The words and numbers around the cells of a slice, in every format.

use moore_nim::{
    Grid,
    slice::{Axes, Slice},
};

pub(super) fn game_name(grid: &Grid) -> String {
    format!("n = {}, {}", grid.slice.heaps(), grid.game)
}

/// Reads as `n = 4, k = 2, m = 2: outcome by g0 and g1, g2 = 1, other gaps 0`.
pub(super) fn title(grid: &Grid) -> String {
    let Grid { slice, measure, .. } = grid;
    let Axes { across, up } = slice.axes();
    let mut title = format!("{}: {measure} by {across} and {up}", game_name(grid));
    title.extend(slice.fixed().iter().map(|fixed| format!(", {fixed}")));
    if slice.has_unnamed_gaps() {
        title += if grid.game.is_labelled() { ", other heaps 0" } else { ", other gaps 0" };
    }
    title
}

/// The values that set a panel apart from the others, if there are others.
pub(super) fn panel_name(slice: &Slice, panel: usize) -> Option<String> {
    let values = slice.fixed().iter().zip(&slice.panels()[panel]);
    let varied = values.filter(|(range, _)| range.first < range.last);
    let names: Vec<String> = varied.map(|(_, value)| value.to_string()).collect();
    (!names.is_empty()).then(|| names.join(", "))
}

/// The smallest of 1, 2, 5, 10, 20, 50, 100 and 200 that is at least `least`.
pub(super) fn tick_step(least: usize) -> usize {
    [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&step| step >= least).unwrap_or(200)
}

/// The cells of an axis that have a label, with that label: the multiples of `step`, or else the first.
pub(super) fn ticks(
    start: i128,
    cells: usize,
    step: usize,
) -> impl Iterator<Item = (usize, String)> {
    let value = move |cell: usize| start + cell as i128;
    let first = (0..cells).find(|&cell| value(cell) % step as i128 == 0).unwrap_or(0);
    (first..cells).step_by(step).map(move |cell| (cell, value(cell).to_string()))
}

/// The most characters in a number from `start` to so many `steps` further.
pub(super) fn widest_label(start: i128, steps: usize) -> usize {
    start.to_string().len().max((start + steps as i128).to_string().len())
}
