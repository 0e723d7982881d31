//! The small slices of a page: the first two gaps, as far as they are cheap to search.

use anyhow::Result;
use moore_formula::{Compiled, Formula};
use moore_rules::{Board, Game, Limits, Measure};

use super::{Axes, Claims, Grid, Plate, Size, Slice, plan, slice::Coordinate};
use crate::{cli::SearchFlags, formulas, output::Figure};

/// The most slices under one heading, which keeps a page of thousands of games quick to make and open.
pub(crate) const MAX_COUNT: usize = 200;

/// The numbers of cells a side that are tried, in turn.
const SIDES: [usize; 9] = [48, 40, 30, 24, 20, 16, 12, 8, 4];

fn square(heaps: usize, side: usize) -> Result<Slice> {
    let axes = Axes { across: Coordinate::Gap(0), up: Coordinate::Gap(1) };
    Slice::new(heaps, axes, Size { width: side, height: side }, &[])
}

/// The figure, whose memory is then held in `limits`.
fn figure(grid: &Grid, game: &Game, caption: &str, limits: &mut Limits<'_>) -> Result<Figure> {
    let mut svg = Plate { grid, game, rule: None }.thumbnail().svg_element();
    svg.shrink_to_fit();
    *limits = limits.holding(svg.len() as u64)?;
    Ok(Figure { svg, caption: caption.to_owned() })
}

/// The largest slice with at most `positions` below it, with the errors of `rule` if one is given.
/// There is none for one heap, or if even the smallest does not fit.
pub(crate) fn searched(
    limits: &mut Limits<'_>,
    game: &Game,
    heaps: usize,
    positions: u64,
    rule: Option<&Formula>,
) -> Result<Option<Figure>> {
    let affordable = |side| {
        let slice = square(heaps, side).ok()?;
        Board::below(slice.ceiling()).ok().filter(|board| board.positions() <= positions)?;
        Some((plan(*limits, game, &SearchFlags::default(), &slice).ok()?, slice))
    };
    let Some((mut search, slice)) = SIDES.into_iter().find_map(affordable) else { return Ok(None) };
    let rule = rule.map(|rule| formulas::compile(rule, &mut search)).transpose()?;
    let claims = rule
        .map(|rule| Claims::of(&rule, Measure::Outcome, &slice, search.limits()))
        .transpose()?;
    let grid = Grid::search(slice, &search, claims.as_ref())?;
    figure(&grid, game, "From search.", limits).map(Some)
}

/// The slice that a proved rule gives. There is none for one heap.
pub(crate) fn proved(
    game: &Game,
    heaps: usize,
    rule: &Compiled,
    limits: &mut Limits<'_>,
) -> Result<Option<Figure>> {
    let Ok(slice) = square(heaps, SIDES[0]) else { return Ok(None) };
    figure(&Grid::of_theorem(slice, rule, *limits)?, game, "From the proved rule.", limits)
        .map(Some)
}
