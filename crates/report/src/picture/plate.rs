//! The layout of a slice: title, cells, axes, legend and signature.

use moore_nim::{
    Grid, Measure,
    slice::{Axes, Fixed, Mark, Size},
};

use super::{
    drawing::{Area, Drawing, LETTER_WIDTH, LINE_HEIGHT, MARGIN, Raster, Shape, text_width},
    legend::legend,
    palette::{self, FAINT_INK, INK},
};
use crate::provenance::Provenance;

const TICK: usize = 5;

/// A grid with all that a reader needs to know about it.
pub(super) struct Plate<'a> {
    pub grid: &'a Grid,
}

impl Plate<'_> {
    fn game_name(&self) -> String {
        format!("n = {}, {}", self.grid.slice.heaps(), self.grid.game)
    }

    /// Reads as `n = 4, k = 2, m = 2: outcome by g0 and g1, g2 = 1, other gaps 0`.
    pub(super) fn title(&self) -> String {
        let Grid { slice, measure, .. } = self.grid;
        let Axes { across, up } = slice.axes();
        let mut title = format!("{}: {measure} by {across} and {up}", self.game_name());
        title.extend(slice.fixed().iter().map(|Fixed(name, value)| format!(", {name} = {value}")));
        if slice.fixed().len() + 2 < slice.heaps() {
            title += ", other gaps 0";
        }
        title
    }

    /// The picture for a file of its own.
    pub(super) fn drawing(&self, provenance: &Provenance) -> Drawing {
        let scale = self.scale(Size { width: 1200, height: 720 });
        let mut drawing = Drawing::new(self.width(scale).max(720), &self.title());
        if let Some(rule) = self.grid.rule.as_ref().map(|rule| rule.one_line()) {
            drawing.paragraph(&format!("Rule: {rule}"), INK);
            drawing.metadata.push(("Description", format!("Rule: {rule}")));
        }
        self.draw_body(&mut drawing, scale);
        drawing.paragraph(&provenance.to_string(), FAINT_INK);
        drawing.height += MARGIN;
        drawing.metadata.push(("Software", format!("moore-nim {}", provenance.version)));
        drawing.metadata.push(("Comment", provenance.command.clone()));
        drawing
    }

    /// The picture for a page, which says once for all what is drawn and who made it.
    pub(super) fn thumbnail(&self) -> Drawing {
        let scale = self.scale(Size { width: 250, height: 250 });
        let mut drawing = Drawing::new(self.width(scale).max(330), &self.game_name());
        self.draw_body(&mut drawing, scale);
        drawing
    }

    /// The pixels to a cell at which the cells best fill `room`.
    fn scale(&self, room: Size) -> usize {
        let Size { width, height } = self.grid.slice.size();
        (room.width / width).min(room.height / height).clamp(1, 32)
    }

    /// Where the cells start, after the labels of the upward axis.
    fn left(&self) -> usize {
        MARGIN + text_width(&self.grid.slice.size().height.to_string()).max(18) + TICK + 4
    }

    fn width(&self, scale: usize) -> usize {
        self.left() + self.grid.slice.size().width * scale + 2 * LETTER_WIDTH + MARGIN
    }

    fn draw_body(&self, drawing: &mut Drawing, scale: usize) {
        let grid = self.grid;
        let size = self.grid.slice.size();
        let largest = self.grid.largest();
        let x = self.left();
        let y = drawing.height + LINE_HEIGHT + 12;
        let area = Area { x, y, width: size.width * scale, height: size.height * scale };
        drawing.frame(area);
        let colours = grid.rows().flatten().map(|&mark| palette::of_mark(mark, largest)).collect();
        drawing.shapes.push(Shape::Raster(Raster { x, y, columns: size.width, scale, colours }));
        self.draw_axes(drawing, area, scale);
        if grid.measure != Measure::Outcome {
            draw_colour_bar(drawing, grid.measure, largest);
        }
        let swatch = |(mark, label)| (palette::of_mark(mark, largest), label);
        drawing.legend(legend(grid).into_iter().map(swatch));
        drawing.height += 8;
    }

    fn draw_axes(&self, drawing: &mut Drawing, area: Area, scale: usize) {
        let axes = self.grid.slice.axes();
        let size = self.grid.slice.size();
        let bottom = area.y + area.height;
        drawing.text(MARGIN, area.y - LINE_HEIGHT - 8, axes.up.to_string(), INK);
        for row in (0..size.height).step_by(tick_step(36_usize.div_ceil(scale))) {
            let y = bottom - row * scale - scale.div_ceil(2);
            let label = row.to_string();
            drawing.rectangle(Area { x: area.x - TICK, y, width: TICK, height: 1 }, FAINT_INK);
            drawing.text(area.x - TICK - 3 - text_width(&label), y - LINE_HEIGHT / 2, label, INK);
        }
        for column in (0..size.width).step_by(tick_step(50_usize.div_ceil(scale))) {
            let x = area.x + column * scale + scale / 2;
            let label = column.to_string();
            drawing.rectangle(Area { x, y: bottom, width: 1, height: TICK }, FAINT_INK);
            drawing.text(x - text_width(&label) / 2, bottom + TICK, label, INK);
        }
        let name = axes.across.to_string();
        let y = bottom + TICK + LINE_HEIGHT;
        drawing.text(area.x + area.width / 2 - text_width(&name) / 2, y, name, INK);
        drawing.height = y + LINE_HEIGHT + 4;
    }
}

/// The smallest of 1, 2, 5, 10, 20, 50 and 100 that is at least `least`.
pub(super) fn tick_step(least: usize) -> usize {
    [1, 2, 5, 10, 20, 50].into_iter().find(|&step| step >= least).unwrap_or(100)
}

/// Adds the scale of the numbers at the foot: a band for each, or for an even sample of them.
fn draw_colour_bar(drawing: &mut Drawing, measure: Measure, largest: u64) {
    const MAX_BANDS: usize = 64;
    let last = usize::try_from(largest).unwrap_or(usize::MAX).min(MAX_BANDS - 1);
    let label = format!("{measure}  0");
    let band = (320 / (last + 1)).min(32);
    let x = MARGIN + text_width(&label) + 6;
    let y = drawing.height;
    let bar = Area { x, y: y + 3, width: band * (last + 1), height: 14 };
    drawing.text(MARGIN, y, label, INK);
    drawing.frame(bar);
    for at in 0..=last {
        let colour = palette::of_mark(Mark::Number(at as u64), last as u64);
        drawing.rectangle(Area { x: x + at * band, width: band, ..bar }, colour);
    }
    drawing.text(x + bar.width + 6, y, largest.to_string(), INK);
    drawing.height += LINE_HEIGHT;
}
