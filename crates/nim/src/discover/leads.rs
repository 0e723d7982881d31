//! What a search that found no theorem leaves to go on.

use std::collections::HashSet;

use moore_rules::{Board, Game, Heap, Limits, Measure, Region};
use moore_solve::{Search, Table};

use super::{
    discovered::{Leads, Trouble, unless_limited},
    turns::is_solved_in_one_turn,
};
use crate::error::Result;

/// Regions and slices are tried only for so many heaps, since each may take a turn.
const MOST_HEAPS: usize = 10;

/// The bounds that are tried on a heap, in turn.
const BOUNDS: [Heap; 6] = [1, 3, 7, 15, 31, 63];

/// The most positions that are searched for a slice, and the most cells along its side.
const POSITIONS: u64 = 4_000_000;
const MOST_SIDE: Heap = 48;

/// A slice is the more troubled the more distinct squares of this side it has.
const PATCH: Heap = 4;

/// A problem that was not solved.
pub(super) struct Unsolved<'a> {
    pub game: &'a Game,
    pub heaps: usize,
    pub measure: Measure,
    pub region: Region,
}

impl Unsolved<'_> {
    /// Leaves out what the limits do not allow.
    pub(super) fn leads(&self, boxes: Vec<u64>, limits: Limits<'_>) -> Result<Leads> {
        let mut leads = Leads { boxes, region: None, plot: None };
        if (2..=MOST_HEAPS).contains(&self.heaps) && self.game.is_by_counts() {
            let plain = Trouble { axes: [0, 1], other_gaps: 0, side: PATCH * PATCH };
            leads.plot =
                Some(unless_limited(self.trouble(limits))?.ok().flatten().unwrap_or(plain));
            leads.region = self.largest_region(limits)?;
        }
        Ok(leads)
    }

    /// Of the regions that are quick to solve, one with the most free heaps, and then the highest bound.
    fn largest_region(&self, limits: Limits<'_>) -> Result<Option<Region>> {
        for index in 0..self.heaps - 1 {
            let mut largest = None;
            for bound in BOUNDS {
                let region = self.region.clone().with_bound(index, bound);
                if region == self.region
                    || !is_solved_in_one_turn(self.game, self.heaps, self.measure, &region, limits)?
                {
                    break;
                }
                largest = Some(region);
            }
            if largest.is_some() {
                return Ok(largest);
            }
        }
        Ok(None)
    }

    /// The least regular of the slices along two gaps, on a small board.
    fn trouble(&self, limits: Limits<'_>) -> Result<Option<Trouble>> {
        let boards = (0..=4 * MOST_SIDE).map_while(|max| Board::new(self.heaps, max).ok());
        let Some(board) = boards.take_while(|board| board.positions() <= POSITIONS).last() else {
            return Ok(None);
        };
        let max = board.max();
        let search = Search::new(self.game.clone(), board).with_measure(self.measure);
        let table = search.with_limits(limits).table()?;
        let pairs = (0..self.heaps).flat_map(|up| (0..up).map(move |across| [across, up]));
        let slices = pairs.flat_map(|axes| {
            (0..3).map(move |other_gaps| {
                let room = max.saturating_sub(other_gaps * (self.heaps as Heap - 2));
                Trouble { axes, other_gaps, side: (room / 2 + 1).min(MOST_SIDE) }
            })
        });
        // Of equals, the first is the plainest.
        Ok(slices.min_by_key(|slice| std::cmp::Reverse(self.patches(slice, &table))))
    }

    /// How many distinct squares of values lie in the slice.
    fn patches(&self, slice: &Trouble, table: &Table) -> usize {
        let value = |across, up| {
            let mut heaps = vec![slice.other_gaps; self.heaps];
            (heaps[slice.axes[0]], heaps[slice.axes[1]]) = (across, up);
            (1..self.heaps).for_each(|at| heaps[at] += heaps[at - 1]);
            table.value(&heaps).filter(|_| self.region.contains(&heaps))
        };
        let square = |side| (0..side).flat_map(move |up| (0..side).map(move |across| (across, up)));
        let patch = |(left, bottom)| -> Option<Vec<u64>> {
            square(PATCH).map(|(across, up)| value(left + across, bottom + up)).collect()
        };
        let corners = square((slice.side + 1).saturating_sub(PATCH));
        corners.filter_map(patch).collect::<HashSet<_>>().len()
    }
}
