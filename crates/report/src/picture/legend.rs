//! What the marks of a grid mean.

use moore_nim::{Grid, Measure, slice::Mark};

use super::{
    drawing::{Align, Area, Drawing, LETTER_WIDTH, LINE_HEIGHT, MARGIN, text_width},
    palette::{ERROR, INK, Palette, legible_on},
};

/// The marks other than numbers that a legend explains, with their labels.
pub(super) fn legend(grid: &Grid) -> Vec<(Mark, String)> {
    let count = |mark| grid.count(|other| other == mark);
    let counted = |mark, name: &str| (mark, format!("{name} ({})", count(mark)));
    let mut legend = Vec::new();
    if grid.measure == Measure::Outcome {
        legend.extend([(Mark::Loss, "loss".to_owned()), (Mark::Win, "win".to_owned())]);
        if grid.rule.is_some() {
            legend.push(counted(Mark::FalseLoss, "false loss"));
            legend.push(counted(Mark::FalseWin, "false win"));
        }
    } else if grid.rule.is_some() {
        legend.push((Mark::Wrong(0), format!("rule wrong ({})", grid.count(Mark::is_error))));
    }
    if count(Mark::Blank) > 0 {
        legend.push((Mark::Blank, "no position".to_owned()));
    }
    legend
}

/// Adds what each colour means at the foot.
pub(super) fn draw(drawing: &mut Drawing, grid: &Grid, palette: Palette) {
    if palette.distinct > 0 {
        draw_small_values(drawing, grid.measure, palette);
    }
    if grid.measure != Measure::Outcome && palette.largest >= palette.distinct {
        draw_colour_bar(drawing, grid.measure, palette);
    }
    let swatch = |(mark, label)| match mark {
        Mark::Wrong(_) => (ERROR, label),
        _ => (palette.colour(mark), label),
    };
    drawing.legend(legend(grid).into_iter().map(swatch));
}

/// Adds the numbers that have a colour of their own at the foot, each on its colour.
fn draw_small_values(drawing: &mut Drawing, measure: Measure, palette: Palette) {
    let label = measure.to_string();
    let y = drawing.height;
    let mut x = MARGIN + text_width(&label) + 2 * LETTER_WIDTH;
    drawing.text(MARGIN, y, label, INK);
    for number in 0..palette.distinct.min(palette.largest + 1) {
        let colour = palette.colour(Mark::Number(number));
        drawing.rectangle(Area { x, y, width: LINE_HEIGHT, height: LINE_HEIGHT }, colour);
        let middle = x + LINE_HEIGHT / 2;
        drawing.aligned(Align::Middle, middle, y, number.to_string(), legible_on(colour));
        x += LINE_HEIGHT + 4;
    }
    drawing.height += LINE_HEIGHT + 4;
}

/// Adds the scale of the other numbers at the foot: a band for each, or for an even sample of them.
fn draw_colour_bar(drawing: &mut Drawing, measure: Measure, palette: Palette) {
    const MAX_BANDS: usize = 64;
    let Palette { distinct, largest } = palette;
    let last = usize::try_from(largest - distinct).unwrap_or(usize::MAX).min(MAX_BANDS - 1);
    let label = format!("{measure}  {distinct}");
    let band = (320 / (last + 1)).min(32);
    let x = MARGIN + text_width(&label) + 6;
    let y = drawing.height;
    let bar = Area { x, y: y + 3, width: band * (last + 1), height: 14 };
    drawing.text(MARGIN, y, label, INK);
    drawing.frame(bar);
    for at in 0..=last {
        let colour = palette.on_scale(at as f64 / last.max(1) as f64);
        drawing.rectangle(Area { x: x + at * band, width: band, ..bar }, colour);
    }
    drawing.text(x + bar.width + 6, y, largest.to_string(), INK);
    drawing.height += LINE_HEIGHT;
}
