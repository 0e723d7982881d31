//! What the pictures of an atlas show.

use std::collections::BTreeSet;

use moore_rules::{Board, Heap, Limits};
use moore_solve::{Search, Tally};

use super::entry::Entry;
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
    /// Each game, with its count.
    pub densities: Vec<(&'a Entry, Tally)>,
    /// The first games' slices, each from its rule or else from search.
    pub slices: Vec<Grid>,
}

pub(super) fn all<'a>(entries: &'a [Entry], mut limits: Limits<'_>) -> Result<Vec<Gallery<'a>>> {
    let heap_counts: BTreeSet<usize> = entries.iter().map(|entry| entry.heaps).collect();
    heap_counts.into_iter().map(|heaps| gallery(entries, heaps, &mut limits)).collect()
}

fn gallery<'a>(entries: &'a [Entry], heaps: usize, limits: &mut Limits<'_>) -> Result<Gallery<'a>> {
    let is_small = |board: &Board| board.positions() <= DENSITY_POSITIONS;
    let largest =
        (1..=DENSITY_MAX).map_while(|max| Board::new(heaps, max).ok().filter(is_small)).last();
    let board = largest.map_or_else(|| Board::new(heaps, 0), Ok)?;
    let mut gallery = Gallery { board, densities: Vec::new(), slices: Vec::new() };
    for entry in entries.iter().filter(|entry| entry.heaps == heaps) {
        let search = Search::new(entry.game.clone(), gallery.board.clone());
        gallery.densities.push((entry, search.with_limits(*limits).tally()?));
        if gallery.densities.len() <= thumbnail::MAX_COUNT {
            gallery.slices.extend(
                match entry.theorem().and_then(|theorem| theorem.claim().as_rule()) {
                    Some(rule) => thumbnail::proved(rule, limits)?,
                    None => thumbnail::searched(&entry.game, heaps, SLICE_POSITIONS, None, limits)?,
                },
            );
        }
    }
    Ok(gallery)
}
