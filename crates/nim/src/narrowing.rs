//! The part of a board that a condition's bounds leave.

use moore_formula::{Formula, HeapBounds, Node};
use moore_rules::{Heap, Limits, Position};

use crate::place::Place;

/// The bounds of `condition`, if leaving out the positions beyond them can hide no error of it.
pub(crate) fn bounds(
    condition: &Formula,
    place: &Place,
    limits: &Limits<'_>,
) -> Option<HeapBounds> {
    let bounds =
        condition.region(&place.game, place.heaps).ok().filter(|bounds| !bounds.region.is_all())?;
    let compiled =
        condition.compile_within(&place.game, place.heaps, Some(place.max), limits).ok()?;
    let circuit = compiled.circuit().ok().filter(|_| !compiled.may_overflow())?;
    (circuit.nodes()[circuit.fault()] == Node::Constant(0)).then_some(bounds)
}

/// The largest position of the board of `place` within `bounds`.
pub(crate) fn ceiling(bounds: &HeapBounds, place: &Place) -> Position {
    let limit = |heap| bounds.region.bound(heap).map_or(place.max, |bound| bound.min(place.max));
    Position::sorting((0..place.heaps).map(limit).collect::<Vec<Heap>>())
}
