//! The small slices of a page: the first two gaps, as far as they are cheap to search.

use moore_conjecture::Wall;
use moore_formula::Formula;
use moore_proof::Theorem;
use moore_rules::{Game, Heap, Limits, Ruleset};

use super::{
    axis::Axes,
    cells::Slice,
    coordinates::{Coordinate, Fixed, Origin, Size},
    grid::{Basis, Grid, Mark},
    plot::Plot,
};
use crate::error::{Error, Result};

/// The most slices under one heading, which keeps a page of thousands of games quick to make and open.
pub(crate) const MAX_COUNT: usize = 200;

/// The numbers of cells a side that are tried, in turn.
const SIDES: [usize; 9] = [48, 40, 30, 24, 20, 16, 12, 8, 4];

/// Labelled heaps that no axis names have this size. Empty ones would leave only a game of two heaps.
const OTHER_HEAPS: Heap = 3;

fn square(game: &Game, heaps: usize, side: usize) -> Option<Slice> {
    let (order, size) = (game.order(), Size { width: side, height: side });
    let others = (2..heaps).filter(|_| game.is_labelled());
    let fixed: Vec<Fixed> =
        others.map(|heap| Fixed::at(Coordinate::Heap(heap), OTHER_HEAPS)).collect();
    Slice::in_order(order, Origin::default(), heaps, Axes::first(order), size, &fixed).ok()
}

/// The largest slice with at most `positions` below it, with the errors of `rule` if one is given.
/// There is none for one heap, or if even the smallest does not fit. Its memory is then held in `limits`.
pub(crate) fn searched(
    game: &Game,
    heaps: usize,
    positions: u64,
    rule: Option<&Formula>,
    limits: &mut Limits<'_>,
) -> Result<Option<Grid>> {
    let affordable = |side| {
        let slice = square(game, heaps, side)?;
        game.board_below(slice.ceiling()).ok().filter(|board| board.positions() <= positions)?;
        Some(Plot::new(game.clone(), slice)).filter(|plot| plot.vet(*limits).is_ok())
    };
    let Some(mut plot) = SIDES.into_iter().find_map(affordable) else { return Ok(None) };
    plot.rule = rule.cloned();
    kept(plot.run(*limits)?, limits)
}

/// The slice that a theorem about one whole game gives, in the way of [`searched`]. It crosses
/// as many of the game's `walls` as it can.
pub(crate) fn proved(
    theorem: &Theorem,
    walls: &[Wall],
    limits: &mut Limits<'_>,
) -> Result<Option<Grid>> {
    let Some((game, heaps)) = theorem.statement().games.one() else { return Ok(None) };
    let walls: Vec<&[i64]> = walls.iter().map(|wall| &wall.coefficients[..]).collect();
    let size = Size { width: SIDES[0], height: SIDES[0] };
    let slice = match game.is_labelled() {
        true => square(game, heaps, SIDES[0]),
        false => Slice::crossing(heaps, &walls, size).ok(),
    };
    let Some(slice) = slice else { return Ok(None) };
    limits.check()?;
    let (claim, measure) = (theorem.claim(), theorem.claim().measure());
    let mut position = Vec::new();
    let mark = |cell| -> Result<Mark> {
        let Some(heaps) = slice.position(cell, &mut position) else { return Ok(Mark::Blank) };
        let value = claim.value(heaps)?.try_into();
        let value = value.map_err(|_| Error::internal("a proved value is out of range"))?;
        Ok(Mark::new(measure, value, true))
    };
    let marks = (0..slice.cells()).map(mark).collect::<Result<Vec<_>>>()?.into();
    let grid =
        Grid { game: game.clone(), slice, measure, basis: Basis::Theorem, rule: None, marks };
    kept(grid, limits)
}

fn kept(grid: Grid, limits: &mut Limits<'_>) -> Result<Option<Grid>> {
    *limits = limits.holding(grid.bytes())?;
    Ok(Some(grid))
}
