//! Pictures: two-dimensional slices of a game, and charts.
//!
//! A [`Slice`] says which position each cell stands for, and a [`Grid`] what was found there. A grid
//! or a [`Chart`] is laid out as a drawing, which is then written as PNG or SVG.

mod chart;
mod drawing;
mod grid;
mod palette;
mod plate;
mod png;
mod slice;
mod svg;
mod terminal;
pub(crate) mod thumbnail;

pub(crate) use chart::Chart;
pub(crate) use grid::{Claims, Grid, Mark, beside, plan};
pub(crate) use plate::Plate;
pub(crate) use slice::{Axes, Fixed, Size, Slice};
pub(crate) use terminal::MAX_SIZE as MAX_TERMINAL_SIZE;
