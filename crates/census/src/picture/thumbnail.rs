//! The small slices of a page: the first two gaps, as far as they are cheap to search.

use anyhow::Result;
use moore_formula::{Compiled, Formula};
use moore_rules::{Board, Game, Measure};

use super::{Axes, Claims, Grid, Plate, Size, Slice, plan, slice::Coordinate};
use crate::{cli::SearchFlags, context::Resources, formulas, output::Figure};

/// The most slices under one heading, which keeps a page of thousands of games quick to make and open.
pub(crate) const MAX_COUNT: usize = 200;

/// The numbers of cells a side that are tried, in turn.
const SIDES: [usize; 9] = [48, 40, 30, 24, 20, 16, 12, 8, 4];

fn square(heaps: usize, side: usize) -> Result<Slice> {
    let axes = Axes { across: Coordinate::Gap(0), up: Coordinate::Gap(1) };
    Slice::new(heaps, axes, Size { width: side, height: side }, &[])
}

fn figure(grid: &Grid, game: &Game, caption: &str) -> Figure {
    let svg = Plate { grid, game, rule: None }.thumbnail().svg_element();
    Figure { svg, caption: caption.to_owned() }
}

/// The largest slice with at most `positions` below it, with the errors of `rule` if one is given.
/// There is none for one heap, or if even the smallest does not fit.
pub(crate) fn searched(
    resources: Resources<'_>,
    game: &Game,
    heaps: usize,
    positions: u64,
    rule: Option<&Formula>,
) -> Result<Option<Figure>> {
    let affordable = |side| {
        let slice = square(heaps, side).ok()?;
        Board::below(slice.ceiling()).ok().filter(|board| board.positions() <= positions)?;
        Some((plan(resources, game, &SearchFlags::default(), &slice).ok()?, slice))
    };
    let Some((search, slice)) = SIDES.into_iter().find_map(affordable) else { return Ok(None) };
    let claims = |rule| Claims::of(&formulas::compile(rule, &search)?, Measure::Outcome, &slice);
    let claims = rule.map(claims).transpose()?;
    Ok(Some(figure(&Grid::search(slice, &search, claims.as_ref())?, game, "From search.")))
}

/// The slice that a proved rule gives. There is none for one heap.
pub(crate) fn proved(game: &Game, heaps: usize, rule: &Compiled) -> Result<Option<Figure>> {
    let Ok(slice) = square(heaps, SIDES[0]) else { return Ok(None) };
    Ok(Some(figure(&Grid::of_theorem(slice, rule)?, game, "From the proved rule.")))
}
