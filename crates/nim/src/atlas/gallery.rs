//! What the pictures of an atlas show.

use std::collections::BTreeMap;

use moore_rules::{Board, Heap, Limits, Measure};
use moore_solve::{Search, Tally};

use super::{entry::Entry, search::largest_board};
use crate::{
    error::Result,
    slice::{Grid, thumbnail},
};

/// The most positions, and the largest heap, of a board on which the games are compared.
const DENSITY_POSITIONS: u64 = 200_000;
const DENSITY_MAX: Heap = 100;

/// The most positions below the slice of an open game.
const SLICE_POSITIONS: u64 = 4_000_000;

/// The games with one number of heaps, all ascending or all labelled, side by side.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Gallery<'a> {
    /// The board on which each game is counted.
    pub board: Board,
    /// Each game whose outcomes are in the atlas, with its count.
    pub densities: Vec<(&'a Entry, Tally)>,
    /// The first games' slices, each from its theorem or else from search.
    pub slices: Vec<(&'a Entry, Grid)>,
}

pub(super) fn all<'a>(entries: &'a [Entry], mut limits: Limits<'_>) -> Result<Vec<Gallery<'a>>> {
    let mut kinds: BTreeMap<(bool, usize), Vec<&Entry>> = BTreeMap::new();
    for entry in entries {
        kinds.entry((entry.game.is_labelled(), entry.heaps)).or_default().push(entry);
    }
    kinds.values().map(|entries| gallery(entries, &mut limits)).collect()
}

fn gallery<'a>(entries: &[&'a Entry], limits: &mut Limits<'_>) -> Result<Gallery<'a>> {
    let Entry { game, heaps, .. } = entries[0];
    let heaps = *heaps;
    let board = largest_board(game, heaps, DENSITY_POSITIONS, DENSITY_MAX)?;
    let mut gallery = Gallery { board, densities: Vec::new(), slices: Vec::new() };
    for (at, &entry) in entries.iter().enumerate() {
        let is_of_outcomes = entry.measure == Measure::Outcome;
        if is_of_outcomes {
            let search = Search::new(entry.game.clone(), gallery.board.clone());
            gallery.densities.push((entry, search.with_limits(*limits).tally()?));
        }
        let slice = match entry.theorem() {
            _ if at >= thumbnail::MAX_COUNT => None,
            Some(theorem) => thumbnail::proved(theorem, &entry.shape.walls, limits)?,
            None if is_of_outcomes => {
                thumbnail::searched(&entry.game, heaps, SLICE_POSITIONS, None, limits)?
            }
            None => None,
        };
        gallery.slices.extend(slice.map(|slice| (entry, slice)));
    }
    Ok(gallery)
}
