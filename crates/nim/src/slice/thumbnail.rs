//! The small slices of a page.

use std::cmp::Reverse;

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

/// A choice of axes is judged by a corner of this side, and among so many gaps or heaps.
const PREVIEW_SIDE: usize = 12;
const MOST_AXES: usize = 8;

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
    let slice = match game.reach() {
        Some(_) if !game.is_labelled() => Slice::crossing(heaps, &walls, size).ok(),
        _ => with_most_losses(theorem, game, heaps, size),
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

/// With no cap the losses are so sparse that most slices have next to none. This tries each pair of
/// axes, with the rest at 0 and then at [`OTHER_HEAPS`].
fn with_most_losses(theorem: &Theorem, game: &Game, heaps: usize, size: Size) -> Option<Slice> {
    let coordinate = if game.is_labelled() { Coordinate::Heap } else { Coordinate::Gap };
    let slice = |(across, up, rest): (usize, usize, Heap), size| {
        let axes = Axes { across: coordinate(across).into(), up: coordinate(up).into() };
        let others = (0..heaps).filter(|other| rest > 0 && ![across, up].contains(other));
        let fixed: Vec<Fixed> = others.map(|other| Fixed::at(coordinate(other), rest)).collect();
        Slice::in_order(game.order(), Origin::default(), heaps, axes, size, &fixed).ok()
    };
    let mut position = Vec::new();
    let mut balance = |choice| {
        let corner = slice(choice, Size { width: PREVIEW_SIDE, height: PREVIEW_SIDE })?;
        let is_loss = |&cell: &usize| {
            let heaps = corner.position(cell, &mut position);
            heaps.is_some_and(|heaps| theorem.claim().value(heaps).is_ok_and(|value| value == 0))
        };
        let losses = (0..corner.cells()).filter(is_loss).count();
        Some(losses.min(corner.cells() - losses))
    };
    let pairs = (1..heaps.min(MOST_AXES)).flat_map(|up| (0..up).map(move |across| (across, up)));
    let choices = pairs.flat_map(|(across, up)| [0, OTHER_HEAPS].map(|rest| (across, up, rest)));
    slice(choices.min_by_key(|&choice| Reverse(balance(choice)))?, size)
}

fn kept(grid: Grid, limits: &mut Limits<'_>) -> Result<Option<Grid>> {
    *limits = limits.holding(grid.bytes())?;
    Ok(Some(grid))
}
