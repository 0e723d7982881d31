//! The layout of one panel of a slice: its cells and its axes.

use moore_nim::{
    Grid, Measure,
    slice::{Mark, Size},
};

use super::{
    drawing::{Align, Area, Drawing, LETTER_WIDTH, LINE_HEIGHT, Raster, Shape, text_width},
    labels::{panel_name, tick_step, ticks, widest_label},
    palette::{Colour, ERROR, FAINT_INK, INK, Palette, legible_on},
};

const TICK: usize = 5;

/// From the top of a panel to its cells.
const HEAD: usize = LINE_HEIGHT + 12;

/// From its cells to its foot.
const FOOT: usize = TICK + 2 * LINE_HEIGHT + 4;

/// Into how many parts each side of a cell is cut. A wrong number keeps its colour, but for one corner.
pub(super) fn parts_of_a_side(grid: &Grid) -> usize {
    let has_wrong_numbers = grid.measure != Measure::Outcome && grid.count(Mark::is_error) > 0;
    if has_wrong_numbers { 3 } else { 1 }
}

/// How each panel of a grid is drawn.
pub(super) struct Panel<'a> {
    grid: &'a Grid,
    palette: Palette,
    parts: usize,
    /// The pixels to a cell, a multiple of `parts`.
    scale: usize,
}

impl<'a> Panel<'a> {
    /// With cells that best fill `room`.
    pub(super) fn new(grid: &'a Grid, palette: Palette, room: Size) -> Self {
        let Size { width, height } = grid.slice.size();
        let parts = parts_of_a_side(grid);
        let scale = (room.width / width).min(room.height / height).clamp(parts, 32);
        Self { grid, palette, parts, scale: scale - scale % parts }
    }

    /// Where the cells start, after the labels of the upward axis.
    fn left(&self) -> usize {
        let slice = &self.grid.slice;
        let labels = widest_label(slice.origin().up, slice.size().height).max(2) * LETTER_WIDTH;
        (labels + TICK + 4).max(self.column_label_width() / 2)
    }

    fn column_label_width(&self) -> usize {
        let slice = &self.grid.slice;
        widest_label(slice.origin().across, slice.size().width) * LETTER_WIDTH
    }

    /// The pixels that a panel takes, with its labels.
    pub(super) fn size(&self) -> Size {
        let slice = &self.grid.slice;
        let Size { width, height } = slice.size();
        let overhang = (2 * LETTER_WIDTH).max(self.column_label_width() / 2);
        let name = panel_name(slice, slice.panels().len() - 1);
        let head = text_width(&slice.axes().up.to_string())
            + name.map_or(0, |name| text_width(&name) + 3 * LETTER_WIDTH);
        let foot = self.left() + text_width(&slice.axes().across.to_string());
        Size {
            width: (self.left() + width * self.scale + overhang).max(head).max(foot),
            height: HEAD + height * self.scale + FOOT,
        }
    }

    /// Draws a panel with its top left corner at `left` and `top`.
    pub(super) fn draw(&self, drawing: &mut Drawing, panel: usize, left: usize, top: usize) {
        let slice = &self.grid.slice;
        let Size { width, height } = slice.size();
        let (x, y) = (left + self.left(), top + HEAD);
        let area = Area { x, y, width: width * self.scale, height: height * self.scale };
        drawing.frame(area);
        let (columns, scale) = (width * self.parts, self.scale / self.parts);
        let colours = self.colours(panel);
        drawing.shapes.push(Shape::Raster(Raster { x, y, columns, scale, colours }));
        self.draw_numbers(drawing, panel, area);
        let (up, line) = (slice.axes().up.to_string(), y - LINE_HEIGHT - 8);
        if let Some(name) = panel_name(slice, panel) {
            let least = left + text_width(&up) + 3 * LETTER_WIDTH + text_width(&name);
            drawing.aligned(Align::End, least.max(x + area.width), line, name, INK);
        }
        drawing.text(left, line, up, INK);
        self.draw_axes(drawing, area);
    }

    fn colours(&self, panel: usize) -> Vec<Colour> {
        let Size { width, height } = self.grid.slice.size();
        let mut colours = Vec::with_capacity(width * height * self.parts * self.parts);
        for marks in self.grid.rows(panel) {
            for line in 0..self.parts {
                for &mark in marks {
                    colours.resize(colours.len() + self.parts - 1, self.palette.colour(mark));
                    let is_corner = line == 0 && matches!(mark, Mark::Wrong(_));
                    colours.push(if is_corner { ERROR } else { self.palette.colour(mark) });
                }
            }
        }
        colours
    }

    /// Writes each number in its cell, if the largest fits.
    fn draw_numbers(&self, drawing: &mut Drawing, panel: usize, area: Area) {
        let Self { scale, palette, .. } = *self;
        if scale < LINE_HEIGHT || scale < text_width(&palette.largest.to_string()) + 2 {
            return;
        }
        for (row, marks) in self.grid.rows(panel).enumerate() {
            for (column, &mark) in marks.iter().enumerate() {
                let (Mark::Number(number) | Mark::Wrong(number)) = mark else { continue };
                let x = area.x + column * scale + scale / 2;
                let y = area.y + row * scale + (scale - LINE_HEIGHT) / 2;
                let ink = legible_on(palette.colour(mark));
                drawing.aligned(Align::Middle, x, y, number.to_string(), ink);
            }
        }
    }

    fn draw_axes(&self, drawing: &mut Drawing, area: Area) {
        let (slice, scale) = (&self.grid.slice, self.scale);
        let (size, origin) = (slice.size(), slice.origin());
        let bottom = area.y + area.height;
        for (row, label) in ticks(origin.up, size.height, tick_step(36_usize.div_ceil(scale))) {
            let y = bottom - row * scale - scale.div_ceil(2);
            drawing.rectangle(Area { x: area.x - TICK, y, width: TICK, height: 1 }, FAINT_INK);
            drawing.aligned(Align::End, area.x - TICK - 3, y - LINE_HEIGHT / 2, label, INK);
        }
        let spacing = (self.column_label_width() + LETTER_WIDTH).max(50);
        let step = tick_step(spacing.div_ceil(scale));
        for (column, label) in ticks(origin.across, size.width, step) {
            let x = area.x + column * scale + scale / 2;
            drawing.rectangle(Area { x, y: bottom, width: 1, height: TICK }, FAINT_INK);
            drawing.aligned(Align::Middle, x, bottom + TICK, label, INK);
        }
        let name = slice.axes().across.to_string();
        let middle = area.x + area.width.max(text_width(&name)) / 2;
        drawing.aligned(Align::Middle, middle, bottom + TICK + LINE_HEIGHT, name, INK);
    }
}
