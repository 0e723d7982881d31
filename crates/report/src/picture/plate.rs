//! The layout of a slice: title, cells, axes, legend and signature.

use moore_nim::{
    Grid, Heap, Measure,
    slice::{Axes, Fixed, Mark, Size},
};

use super::{
    captions::Captions,
    drawing::{Area, Drawing, LETTER_WIDTH, LINE_HEIGHT, MARGIN, Raster, Shape, text_width},
    legend::legend,
    palette::{FAINT_INK, INK, Palette, legible_on},
};
use crate::provenance::Provenance;

const TICK: usize = 5;

/// The least widths at which the text of a picture fits: with captions, and with only a legend.
const CAPTIONED_WIDTH: usize = 720;
const BARE_WIDTH: usize = 560;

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
    pub(super) fn drawing(&self, captions: Captions, provenance: &Provenance) -> Drawing {
        let scale = self.scale(Size { width: 1200, height: 720 });
        let mut drawing = match captions {
            Captions::Shown => Drawing::new(self.width(scale).max(CAPTIONED_WIDTH), &self.title()),
            Captions::Bare => Drawing::blank(self.width(scale).max(BARE_WIDTH), &self.title()),
        };
        let caption = |drawing: &mut Drawing, text: &str, colour| {
            if captions == Captions::Shown {
                drawing.paragraph(text, colour);
            }
        };
        if let Some(rule) = self.grid.rule.as_ref().map(|rule| rule.one_line()) {
            caption(&mut drawing, &format!("Rule: {rule}"), INK);
            drawing.metadata.push(("Description", format!("Rule: {rule}")));
        }
        self.draw_body(&mut drawing, scale);
        caption(&mut drawing, &provenance.to_string(), FAINT_INK);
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
        let slice = &self.grid.slice;
        let top = slice.origin().up + slice.size().height as Heap;
        let for_rows = text_width(&top.to_string()).max(18) + TICK + 4;
        MARGIN + for_rows.max(self.column_label_width() / 2)
    }

    fn column_label_width(&self) -> usize {
        let slice = &self.grid.slice;
        text_width(&(slice.origin().across + slice.size().width as Heap).to_string())
    }

    fn width(&self, scale: usize) -> usize {
        self.left()
            + self.grid.slice.size().width * scale
            + (2 * LETTER_WIDTH).max(self.column_label_width() / 2)
            + MARGIN
    }

    fn draw_body(&self, drawing: &mut Drawing, scale: usize) {
        let grid = self.grid;
        let size = self.grid.slice.size();
        let palette = Palette::of(grid);
        let x = self.left();
        let y = drawing.height + LINE_HEIGHT + 12;
        let area = Area { x, y, width: size.width * scale, height: size.height * scale };
        drawing.frame(area);
        let colours = grid.rows().flatten().map(|&mark| palette.colour(mark)).collect();
        drawing.shapes.push(Shape::Raster(Raster { x, y, columns: size.width, scale, colours }));
        self.draw_numbers(drawing, area, scale, palette);
        self.draw_axes(drawing, area, scale);
        if palette.distinct > 0 {
            draw_small_values(drawing, grid.measure, palette);
        }
        if grid.measure != Measure::Outcome && palette.largest >= palette.distinct {
            draw_colour_bar(drawing, grid.measure, palette);
        }
        let swatch = |(mark, label)| (palette.colour(mark), label);
        drawing.legend(legend(grid).into_iter().map(swatch));
        drawing.height += 8;
    }

    /// Writes each number in its cell, if the largest fits.
    fn draw_numbers(&self, drawing: &mut Drawing, area: Area, scale: usize, palette: Palette) {
        if scale < LINE_HEIGHT || scale < text_width(&palette.largest.to_string()) + 2 {
            return;
        }
        for (row, marks) in self.grid.rows().enumerate() {
            for (column, &mark) in marks.iter().enumerate() {
                let Mark::Number(number) = mark else { continue };
                let label = number.to_string();
                let x = area.x + column * scale + (scale - text_width(&label)) / 2;
                let y = area.y + row * scale + (scale - LINE_HEIGHT) / 2;
                drawing.text(x, y, label, legible_on(palette.colour(mark)));
            }
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing, area: Area, scale: usize) {
        let axes = self.grid.slice.axes();
        let size = self.grid.slice.size();
        let bottom = area.y + area.height;
        drawing.text(MARGIN, area.y - LINE_HEIGHT - 8, axes.up.to_string(), INK);
        let origin = self.grid.slice.origin();
        for (row, label) in ticks(origin.up, size.height, tick_step(36_usize.div_ceil(scale))) {
            let y = bottom - row * scale - scale.div_ceil(2);
            drawing.rectangle(Area { x: area.x - TICK, y, width: TICK, height: 1 }, FAINT_INK);
            drawing.text(area.x - TICK - 3 - text_width(&label), y - LINE_HEIGHT / 2, label, INK);
        }
        let spacing = (self.column_label_width() + LETTER_WIDTH).max(50);
        for (column, label) in ticks(origin.across, size.width, tick_step(spacing.div_ceil(scale)))
        {
            let x = area.x + column * scale + scale / 2;
            drawing.rectangle(Area { x, y: bottom, width: 1, height: TICK }, FAINT_INK);
            drawing.text(x - text_width(&label) / 2, bottom + TICK, label, INK);
        }
        let name = axes.across.to_string();
        let y = bottom + TICK + LINE_HEIGHT;
        drawing.text(area.x + area.width / 2 - text_width(&name) / 2, y, name, INK);
        drawing.height = y + LINE_HEIGHT + 4;
    }
}

/// The smallest of 1, 2, 5, 10, 20, 50, 100 and 200 that is at least `least`.
pub(super) fn tick_step(least: usize) -> usize {
    [1, 2, 5, 10, 20, 50, 100].into_iter().find(|&step| step >= least).unwrap_or(200)
}

/// The cells of an axis that have a label, with that label: the multiples of `step`, or else the first.
pub(super) fn ticks(
    start: Heap,
    cells: usize,
    step: usize,
) -> impl Iterator<Item = (usize, String)> {
    let value = move |cell: usize| start + cell as Heap;
    let first = (0..cells).find(|&cell| value(cell).is_multiple_of(step as Heap)).unwrap_or(0);
    (first..cells).step_by(step).map(move |cell| (cell, value(cell).to_string()))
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
        let middle = x + (LINE_HEIGHT - LETTER_WIDTH) / 2;
        drawing.text(middle, y, number.to_string(), legible_on(colour));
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
