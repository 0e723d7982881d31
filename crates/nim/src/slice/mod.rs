//! Two-dimensional slices of a game.
//!
//! A [`Slice`] says which position each cell stands for, a [`Plot`] searches it, and the [`Grid`] is
//! what was found there.

mod cells;
mod coordinates;
mod grid;
mod plot;
pub(crate) mod thumbnail;

pub use cells::Slice;
pub use coordinates::{Axes, Coordinate, Fixed, Origin, Size};
pub use grid::{Basis, Grid, Mark};
pub use plot::Plot;
