//! Goes through the options of a position, within the limits.

use std::{collections::BTreeSet, ops::ControlFlow};

use moore_rules::{Game, Heap, Limits, Meter, Position, Ruleset};

use crate::error::{Doing, Result};

/// The steps of work that looking up one option counts as.
const STEPS_PER_OPTION: usize = 8;

/// Distinct options of a position, smallest first.
pub(super) struct Options {
    pub positions: Vec<Position>,
    /// Whether no other is of the kind that was wanted.
    pub is_complete: bool,
}

impl Options {
    pub(super) fn all(positions: Vec<Position>) -> Self {
        Self { positions, is_complete: true }
    }

    /// Options that were found with other empty heaps than `position` has, or in another order.
    pub(super) fn of(
        position: &Position,
        found: impl IntoIterator<Item = Position>,
        is_complete: bool,
    ) -> Self {
        let like_position = |option: Position| option.padded(position.heaps().len());
        let mut positions: Vec<Position> = found.into_iter().map(like_position).collect();
        positions.sort_unstable();
        Self { positions, is_complete }
    }
}

/// Every position that one move makes of these heaps, each once, smallest first. Fails at once if
/// they could not fit in memory.
pub fn options(game: &Game, heaps: &[Heap], limits: Limits<'_>) -> Result<Vec<Position>> {
    let position = game.position(heaps)?;
    let mut sizes = position.heaps().to_vec();
    if game.is_by_counts() {
        // Equal heaps give many moves, and few options.
        sizes.dedup();
    }
    limits
        .holding(game.most_options(&sizes).saturating_mul(move_bytes(&position)))
        .doing(|| format!("{position} has too many options to list"))?;
    Ok(sifted(game, &position, &limits, |_| Ok(true))?.positions)
}

/// Fails unless up to `most` options of `position` fit.
pub(super) fn admit_options(
    game: &Game,
    position: &Position,
    most: usize,
    limits: &Limits<'_>,
) -> Result<()> {
    let bytes = move_bytes(position);
    // Counting the options takes `n * n` steps, so it is done only if it matters.
    if limits.holding(bytes * most as u64).is_err() {
        limits.holding(bytes * game.most_options(position.heaps()).min(most as u64))?;
    }
    Ok(())
}

/// What an option takes in a list or a tree that grows, with its copy in another form.
fn move_bytes(position: &Position) -> u64 {
    16 * position.heaps().len() as u64 + 96
}

/// An option may be visited more than once.
pub(super) fn for_each_option(
    game: &Game,
    position: &Position,
    limits: &Limits<'_>,
    mut visit: impl FnMut(Position) -> Result<()>,
) -> Result<()> {
    let meter = Meter::new(*limits);
    let mut result = Ok(());
    let _ = game.try_for_each_option(position.heaps(), &mut |option| {
        let go_on = meter.spend(STEPS_PER_OPTION).map_err(Into::into);
        result = go_on.and_then(|()| visit(game.order().position(option)));
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result
}

/// The options that pass a test.
pub(super) fn sifted(
    game: &Game,
    position: &Position,
    limits: &Limits<'_>,
    is_wanted: impl Fn(&Position) -> Result<bool>,
) -> Result<Options> {
    let mut options = BTreeSet::new();
    for_each_option(game, position, limits, |option| {
        if is_wanted(&option)? {
            limits.holding(move_bytes(position) * options.len() as u64)?;
            options.insert(option);
        }
        Ok(())
    })?;
    Ok(Options::all(options.into_iter().collect()))
}

/// Takes the least from as few of the largest heaps as the game allows, unless there is no move.
pub(super) fn modest_move(game: &Game, position: &Position) -> Option<Position> {
    if !game.is_by_counts() {
        let mut first = None;
        let _ = game.try_for_each_option(position.heaps(), &mut |option| {
            first = Some(game.order().position(option));
            ControlFlow::Break(())
        });
        return first;
    }
    let mut heaps = position.heaps().to_vec();
    let &touched = game.counts_from(&heaps).first()?;
    heaps.iter_mut().rev().take(touched).for_each(|heap| *heap -= game.least_amount());
    Some(Position::sorting(heaps))
}
