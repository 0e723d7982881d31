//! Bar charts of shares.

use super::{
    drawing::{Area, Drawing, LINE_HEIGHT, MARGIN, text_width},
    palette::{FAINT_INK, INK, SERIES},
};

/// The pixels of the longest bar.
const LONGEST_BAR: usize = 180;

/// Labelled rows of horizontal bars, each with its percentage beside it.
pub(crate) struct Chart {
    pub title: String,
    /// What each bar of a row shows.
    pub series: &'static [&'static str],
    /// A label, and for each series a part with its whole.
    pub rows: Vec<(String, Vec<(u64, u64)>)>,
}

impl Chart {
    /// Draws charts as `svg` elements on one scale, so that bars can be compared between them.
    pub(crate) fn figures(charts: &[Self]) -> impl Iterator<Item = String> {
        let shares = charts.iter().flat_map(|chart| &chart.rows).flat_map(|(_, shares)| shares);
        let largest = shares.map(|&(part, whole)| millionths(part, whole)).max().unwrap_or(0);
        charts.iter().map(move |chart| chart.figure(largest.max(1)))
    }

    /// `full_scale` is the share, in millionths, of the longest bar.
    fn figure(&self, full_scale: usize) -> String {
        let labels = self.rows.iter().map(|(label, _)| text_width(label)).max().unwrap_or(0);
        let left = MARGIN + labels + 8;
        let width = left + LONGEST_BAR + text_width(" 100.0%") + MARGIN;
        let mut drawing = Drawing::new(width, &self.title);
        let colours = || SERIES.into_iter().cycle();
        drawing.legend(colours().zip(self.series.iter().map(|&name| name.to_owned())));
        drawing.height += 6;
        let top = drawing.height;
        for (label, shares) in &self.rows {
            let middle = drawing.height + shares.len().saturating_sub(1) * 8;
            drawing.text(MARGIN, middle, label, INK);
            for (&(part, whole), colour) in shares.iter().zip(colours()) {
                let y = drawing.height;
                let width = (millionths(part, whole) * LONGEST_BAR).div_ceil(full_scale);
                drawing.rectangle(Area { x: left, y: y + 3, width, height: 14 }, colour);
                drawing.text(left + width + 5, y, percentage(part, whole), FAINT_INK);
                drawing.height += 16;
            }
            drawing.height += 8;
        }
        let axis = Area { x: left - 1, y: top, width: 1, height: drawing.height - top };
        drawing.rectangle(axis, FAINT_INK);
        drawing.height += LINE_HEIGHT / 2;
        drawing.svg_element()
    }
}

fn millionths(part: u64, whole: u64) -> usize {
    let share = (u128::from(part.min(whole)) * 1_000_000).div_ceil(whole.max(1).into());
    share.try_into().expect("a share is at most a million millionths")
}

/// Only all reads as 100%, and only none as 0%.
fn percentage(part: u64, whole: u64) -> String {
    match 100.0 * part as f64 / whole.max(1) as f64 {
        _ if part == 0 => "0%".to_owned(),
        _ if part == whole => "100%".to_owned(),
        share if share < 0.1 => "<0.1%".to_owned(),
        share => format!("{:.1}%", share.min(99.9)),
    }
}
