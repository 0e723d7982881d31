//! Two-dimensional slices of a game.
//!
//! A [`Slice`] says which position each cell stands for, a [`Plot`] searches it, and the [`Grid`] is
//! what was found there.

mod axis;
mod cells;
mod coordinates;
mod crossing;
mod grid;
mod motion;
mod naming;
mod plot;
pub(crate) mod thumbnail;

pub use axis::{Axes, Axis};
pub use cells::Slice;
pub use coordinates::{Coordinate, Fixed, Origin, Size};
pub use grid::{Basis, Grid, Mark};
pub use plot::Plot;
