//! Pictures: two-dimensional slices of a game, and charts.
//!
//! A grid or a [`Chart`] is laid out as a drawing, which is then written as PNG or SVG.

mod captions;
mod chart;
mod drawing;
mod legend;
mod palette;
mod plate;
mod png;
mod svg;
mod terminal;

pub use captions::Captions;
pub(crate) use chart::Chart;
use moore_nim::{Grid, Limits, Result};
pub(crate) use terminal::{MAX_SIZE as MAX_TEXT_SIZE, text};

use self::{drawing::Drawing, plate::Plate};
use crate::provenance::Provenance;

/// A slice with its title, axes and legend, laid out for a file of its own.
pub struct Picture(Drawing);

impl Picture {
    /// Lays out `grid`, if that and writing it fit `limits`.
    pub fn new(
        grid: &Grid,
        captions: Captions,
        provenance: &Provenance,
        limits: Limits<'_>,
    ) -> Result<Self> {
        let limits =
            limits.holding(grid.bytes())?.holding(Drawing::raster_bytes(grid.slice.size()))?;
        let drawing = Plate { grid }.drawing(captions, provenance);
        limits.holding(drawing.encoding_bytes())?.check()?;
        Ok(Self(drawing))
    }

    /// The bytes of a PNG file. They are the same on every machine.
    pub fn png(&self) -> Result<Vec<u8>> {
        Ok(self.0.png()?)
    }

    /// The text of an SVG file.
    pub fn svg(&self) -> String {
        self.0.svg()
    }
}

impl std::fmt::Debug for Picture {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "Picture({:?})", self.0.title)
    }
}

/// The `svg` element of a slice on a page.
pub(crate) fn thumbnail(grid: &Grid) -> String {
    Plate { grid }.thumbnail().svg_element()
}
