//! What the pictures of an atlas show.

use std::collections::BTreeSet;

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

/// The games with one number of heaps, side by side.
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
    let heap_counts: BTreeSet<usize> = entries.iter().map(|entry| entry.heaps).collect();
    heap_counts.into_iter().map(|heaps| gallery(entries, heaps, &mut limits)).collect()
}

fn gallery<'a>(entries: &'a [Entry], heaps: usize, limits: &mut Limits<'_>) -> Result<Gallery<'a>> {
    let board = largest_board(heaps, DENSITY_POSITIONS, DENSITY_MAX)?;
    let mut gallery = Gallery { board, densities: Vec::new(), slices: Vec::new() };
    for (at, entry) in entries.iter().filter(|entry| entry.heaps == heaps).enumerate() {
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
