//! Goes through the options of a position, within the limits.

use std::{collections::BTreeSet, ops::ControlFlow};

use moore_rules::{Game, Limits, Position, Ruleset};

use crate::error::Result;

/// The steps of work that looking up one option counts as.
const STEPS_PER_OPTION: u64 = 8;

/// What an option takes in a list or a tree that grows, with its copy in another form.
pub(super) fn move_bytes(position: &Position) -> u64 {
    16 * position.heaps().len() as u64 + 96
}

/// An option may be visited more than once.
pub(super) fn for_each_option(
    game: &Game,
    position: &Position,
    limits: &Limits<'_>,
    mut visit: impl FnMut(Position) -> Result<()>,
) -> Result<()> {
    let mut pace = limits.pace();
    let mut result = Ok(());
    let _ = game.try_for_each_option(position.heaps(), &mut |option| {
        let go_on = pace.advance(STEPS_PER_OPTION).map_err(Into::into);
        result = go_on.and_then(|()| visit(Position::sorting(option)));
        if result.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    result
}

/// The distinct options that pass a test, smallest first.
pub(super) fn sifted(
    game: &Game,
    position: &Position,
    limits: &Limits<'_>,
    is_wanted: impl Fn(&Position) -> Result<bool>,
) -> Result<Vec<Position>> {
    let mut options = BTreeSet::new();
    for_each_option(game, position, limits, |option| {
        if is_wanted(&option)? {
            limits.holding(move_bytes(position) * options.len() as u64)?;
            options.insert(option);
        }
        Ok(())
    })?;
    Ok(options.into_iter().collect())
}

/// Takes the least from as few of the largest heaps as the game allows, unless there is no move.
pub(super) fn modest_move(game: &Game, position: &Position) -> Option<Position> {
    let mut heaps = position.heaps().to_vec();
    let &touched = game.counts_from(&heaps).first()?;
    heaps.iter_mut().rev().take(touched).for_each(|heap| *heap -= game.least_amount());
    Some(Position::sorting(heaps))
}
