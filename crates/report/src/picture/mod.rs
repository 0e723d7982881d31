//! Pictures: two-dimensional slices of a game, charts, and the states of automata.
//!
//! A grid or a [`Chart`] is laid out as a drawing, which is then written as PNG, SVG or PDF.

mod captions;
mod chart;
mod drawing;
mod labels;
mod legend;
mod palette;
mod panel;
mod pdf;
mod plate;
mod png;
mod states;
mod svg;
mod terminal;
mod typeset;

pub use captions::Captions;
pub(crate) use chart::Chart;
use moore_nim::{Grid, Limits, Result};
pub(crate) use states::{Arrow, StateDrawing};
pub(crate) use terminal::{MAX_SIZE as MAX_TEXT_SIZE, text};

use self::{
    drawing::Drawing,
    palette::Colour,
    plate::{Medium, Plate},
};
use crate::provenance::Provenance;

/// A slice with its title, axes and legend, laid out for a file of its own.
pub struct Picture {
    grid: Grid,
    on_screen: Drawing,
    on_paper: Drawing,
}

impl Picture {
    /// Lays out `grid`, if that and writing it fit `limits`.
    pub fn new(
        grid: &Grid,
        captions: Captions,
        provenance: &Provenance,
        limits: Limits<'_>,
    ) -> Result<Self> {
        let colours = grid.slice.cells() * panel::parts_of_a_side(grid).pow(2);
        let rasters = 2 * (colours * size_of::<Colour>()) as u64;
        let limits = limits.holding(grid.bytes())?.holding(rasters)?;
        let [on_screen, on_paper] = [Medium::SCREEN, Medium::PAPER]
            .map(|medium| Plate::drawing(grid, medium, captions, provenance));
        limits.holding(on_screen.encoding_bytes())?.check()?;
        Ok(Self { grid: grid.clone(), on_screen, on_paper })
    }

    /// The values that it shows.
    pub fn grid(&self) -> &Grid {
        &self.grid
    }

    /// The bytes of a PNG file. They are the same on every machine.
    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(self.on_screen.png()?)
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        self.on_screen.svg()
    }

    /// The bytes of a PDF file, about as wide as the text of a page, with labels in mathematics.
    pub fn pdf(&self) -> Vec<u8> {
        self.on_paper.pdf()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({:?})", self.on_screen.title)
    }
}

/// The `svg` element of a slice on a page.
pub(crate) fn thumbnail(grid: &Grid) -> String {
    Plate::thumbnail(grid).svg_element()
}
