//! Bar charts of shares.

use super::{
    drawing::{Area, Drawing, LINE_HEIGHT, MARGIN, text_width},
    palette::{FAINT_INK, INK, SERIES},
};
use crate::output::Figure;

/// The pixels of a bar that spans the whole scale.
const LONGEST_BAR: usize = 190;

/// Labelled rows of horizontal bars, each with its percentage beside it.
pub(crate) struct Chart {
    pub title: String,
    /// What each bar of a row shows.
    pub series: &'static [&'static str],
    /// A label, and for each series a part with its whole.
    pub rows: Vec<(String, Vec<(u64, u64)>)>,
    /// The percentage at which the scale ends.
    pub full_scale: u64,
}

impl Chart {
    pub(crate) fn figure(&self) -> Figure {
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
                let (y, width) = (drawing.height, self.length(part, whole));
                drawing.rectangle(Area { x: left, y: y + 3, width, height: 14 }, colour);
                drawing.text(left + width + 5, y, percentage(part, whole), FAINT_INK);
                drawing.height += 16;
            }
            drawing.height += 8;
        }
        let axis = Area { x: left - 1, y: top, width: 1, height: drawing.height - top };
        drawing.rectangle(axis, FAINT_INK);
        drawing.height += LINE_HEIGHT / 2;
        Figure { svg: drawing.svg_element(), caption: String::new() }
    }

    fn length(&self, part: u64, whole: u64) -> usize {
        let scale = (u128::from(whole) * u128::from(self.full_scale)).max(1);
        let length = (u128::from(part) * 100 * LONGEST_BAR as u128).div_ceil(scale);
        usize::try_from(length).unwrap_or(usize::MAX).min(LONGEST_BAR)
    }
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
