//! Checks what the axes and the fixed values of a slice name, and works out what follows from them.

use super::{
    axis::Axes,
    coordinates::{Coordinate, Fixed},
    motion::Motion,
};
use crate::error::{Error, Result, require};

const MAX_PANELS: usize = 64;

/// The most coordinates that the axes may leave free. A cell may try every pair of them.
const MAX_FREE: usize = 8;

fn on_axes(axes: &Axes) -> impl Iterator<Item = Coordinate> {
    axes.across.terms().iter().chain(axes.up.terms()).map(|term| term.0)
}

/// For each heap, the coordinate that sets it, if one is named.
pub(super) fn names(heaps: usize, axes: &Axes, fixed: &[Fixed]) -> Result<Vec<Option<Coordinate>>> {
    let last = heaps - 1;
    let held = || fixed.iter().map(|fixed| fixed.coordinate);
    let mut names = vec![None; heaps];
    for name in on_axes(axes).chain(held()) {
        require!(
            name.index() < heaps,
            "there is no {name}: {heaps} heaps are x0 to x{last}, with gaps g0 to g{last}"
        );
        if let Some(earlier) = names[name.index()].replace(name) {
            require!(earlier == name, "{earlier} and {name} both set one heap; name only one");
        }
    }
    // A term of a sum may be named again, but not what is a whole axis.
    let whole_axes = [&axes.across, &axes.up].into_iter().filter(|axis| axis.terms().len() == 1);
    let mut set = Vec::new();
    for name in whole_axes.map(|axis| axis.terms()[0].0).chain(held()) {
        require!(!set.contains(&name), "{name} is named twice");
        set.push(name);
    }
    Ok(names)
}

/// The ways to reach a cell. There is at least one.
pub(super) fn motions(axes: &Axes, fixed: &[Fixed]) -> Result<Vec<Motion>> {
    let mut free = Vec::new();
    for name in on_axes(axes) {
        if !free.contains(&name) && fixed.iter().all(|fixed| fixed.coordinate != name) {
            free.push(name);
        }
    }
    if free.len() > MAX_FREE {
        return Err(Error::limit(format!(
            "the axes leave {} gaps or heaps free, past the limit of {MAX_FREE}",
            free.len()
        )));
    }
    let motions = Motion::all(axes, &free);
    let Axes { across, up } = axes;
    require!(
        !motions.is_empty(),
        "the axes {across} and {up} cannot both vary: one is fixed, or follows from the other"
    );
    Ok(motions)
}

/// Every choice of one value for each fixed coordinate.
pub(super) fn panels(fixed: &[Fixed]) -> Result<Vec<Vec<Fixed>>> {
    let mut panels = vec![Vec::new()];
    for &range in fixed {
        require!(range.first <= range.last, "{range} has no values: put the smaller first");
        if range.values().saturating_mul(panels.len()) > MAX_PANELS {
            return Err(Error::limit(format!("{range} is past the limit of {MAX_PANELS} panels")));
        }
        let values = (range.first..=range.last).map(|value| Fixed::at(range.coordinate, value));
        let extended =
            |panel: Vec<Fixed>| values.clone().map(move |value| [&panel[..], &[value]].concat());
        panels = panels.into_iter().flat_map(extended).collect();
    }
    Ok(panels)
}
