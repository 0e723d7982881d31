//! The layout of a slice: title, panels, legend and signature.

use moore_nim::{Grid, Measure, slice::Size};

use super::{
    captions::Captions,
    drawing::{Drawing, MARGIN},
    labels::{game_name, title},
    legend,
    palette::{FAINT_INK, INK, Palette},
    panel::Panel,
};
use crate::provenance::Provenance;

/// The pixels that a picture is laid out for.
#[derive(Clone, Copy)]
pub(super) struct Medium {
    /// What the cells should fill.
    room: Size,
    /// The least widths at which its text fits: with captions, and with only a legend.
    captioned_width: usize,
    bare_width: usize,
}

impl Medium {
    pub(super) const SCREEN: Self =
        Self { room: Size { width: 1200, height: 720 }, captioned_width: 720, bare_width: 560 };

    /// Smaller, so that at the width of a page its letters are as large as those of the text.
    pub(super) const PAPER: Self =
        Self { room: Size { width: 540, height: 540 }, captioned_width: 600, bare_width: 480 };
}

/// A grid with all that a reader needs to know about it.
pub(super) struct Plate<'a> {
    grid: &'a Grid,
    palette: Palette,
    panel: Panel<'a>,
    /// How many panels stand side by side.
    columns: usize,
}

impl<'a> Plate<'a> {
    /// With as many panels side by side as gives the largest cells in `room`.
    fn new(grid: &'a Grid, room: Size) -> Self {
        /// About what the labels of one more panel take, each way.
        const LABELS: usize = 48;
        let (size, panels) = (grid.slice.size(), grid.slice.panels().len());
        let share = |side: usize, among: usize| ((side + LABELS) / among).saturating_sub(LABELS);
        let each = |columns: usize| Size {
            width: share(room.width, columns),
            height: share(room.height, panels.div_ceil(columns)),
        };
        let palette = Palette::of(grid);
        let fit = |&columns: &usize| {
            let Size { width, height } = each(columns);
            ((width * size.height).min(height * size.width), columns)
        };
        let columns = (1..=panels).max_by_key(fit).unwrap_or(1);
        Self { grid, palette, panel: Panel::new(grid, palette, each(columns)), columns }
    }

    /// The picture for a file of its own.
    pub(super) fn drawing(
        grid: &'a Grid,
        medium: Medium,
        captions: Captions,
        provenance: &Provenance,
    ) -> Drawing {
        let plate = Self::new(grid, medium.room);
        let mut drawing = match captions {
            Captions::Shown => {
                Drawing::new(plate.width().max(medium.captioned_width), &title(grid))
            }
            // Outcomes have a short legend, which wraps.
            Captions::Bare if grid.measure == Measure::Outcome => {
                Drawing::blank(plate.width().max(medium.bare_width / 2), &title(grid))
            }
            Captions::Bare => Drawing::blank(plate.width().max(medium.bare_width), &title(grid)),
        };
        let caption = |drawing: &mut Drawing, text: &str, colour| {
            if captions == Captions::Shown {
                drawing.quotation(text, colour);
            }
        };
        if let Some(rule) = grid.rule.as_ref().map(|rule| rule.one_line()) {
            caption(&mut drawing, &format!("Rule: {rule}"), INK);
            drawing.metadata.push(("Description", format!("Rule: {rule}")));
        }
        plate.draw_body(&mut drawing);
        caption(&mut drawing, &provenance.to_string(), FAINT_INK);
        drawing.height += MARGIN;
        drawing.metadata.push(("Software", format!("moore-nim {}", provenance.version)));
        drawing.metadata.push(("Comment", provenance.command.clone()));
        drawing
    }

    /// The picture for a page, which says once for all what is drawn and who made it.
    pub(super) fn thumbnail(grid: &'a Grid) -> Drawing {
        let plate = Self::new(grid, Size { width: 250, height: 250 });
        let name = grid
            .slice
            .fixed()
            .iter()
            .fold(game_name(grid), |name, fixed| format!("{name}, {fixed}"));
        let mut drawing = Drawing::new(plate.width().max(330), &name);
        plate.draw_body(&mut drawing);
        drawing
    }

    fn width(&self) -> usize {
        self.columns * self.panel.size().width + 2 * MARGIN
    }

    fn draw_body(&self, drawing: &mut Drawing) {
        let Size { width, height } = self.panel.size();
        let (top, panels) = (drawing.height, self.grid.slice.panels().len());
        for panel in 0..panels {
            let (row, column) = (panel / self.columns, panel % self.columns);
            self.panel.draw(drawing, panel, MARGIN + column * width, top + row * height);
        }
        drawing.height += panels.div_ceil(self.columns) * height;
        legend::draw(drawing, self.grid, self.palette);
        drawing.height += 8;
    }
}
