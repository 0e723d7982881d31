//! The margins of blocks, which spare every move its special cases.
//!
//! A move may take a high heap below a low one. So each block goes on past its own positions, to low
//! heaps of up to `m` above its floor. That *margin* holds copies from the blocks to which those
//! positions belong, which lie in later waves, and each is copied in as soon as it has been solved.
//!
//! A copy that is still missing has the reader's own high heaps. Then the lowered heaps were as large
//! as some low ones, and the same move is made with those.

use rayon::prelude::*;

use super::{carry::Stored, layout::Layout, moves::High, wave::Wave};
use crate::sweep::Share;

/// Consecutive places of a margin, and where they come from in another block.
#[derive(Clone, Copy)]
struct Run {
    target: usize,
    source: usize,
    len: usize,
}

pub(super) struct Margins {
    /// For each size of the largest low heap, and each distance by which the floor is below that.
    runs: Vec<Vec<Run>>,
    blocks_per_task: usize,
}

impl Margins {
    pub(super) fn new(layout: &Layout, blocks_per_task: usize) -> Self {
        let runs = |(risen, rise): (usize, usize)| {
            let mut runs = Vec::new();
            if let Some(floor) = risen.checked_sub(rise) {
                let add = |target, source, len| runs.push(Run { target, source, len });
                layout.split.for_each_crossing(risen, floor, add);
            }
            runs
        };
        let rises = |risen| (1..=layout.cap).map(move |rise| (risen, rise));
        Self {
            runs: (0..=layout.split.low_limit()).flat_map(rises).map(runs).collect(),
            blocks_per_task,
        }
    }

    /// Brings the margins of `waves`, newest first, up to date with the newest.
    pub(super) fn fill<V: Stored>(&self, layout: &Layout, waves: &mut [Wave]) {
        // A copy may come from a margin of a younger wave, so those go first.
        for age in 1..waves.len() {
            let (younger, rest) = waves.split_at_mut(age);
            let groups = rest[0].groups::<V>(layout, self.blocks_per_task);
            groups.into_par_iter().for_each(|(heaps, mut stored)| {
                for high in heaps.chunks_exact(layout.split.high_heaps) {
                    let block = stored.split_off_mut(..layout.room(high[0]));
                    self.fill_block(
                        layout,
                        high,
                        block.expect("a group holds its blocks"),
                        younger,
                    );
                }
            });
        }
    }

    /// `younger` are all the waves since the block's own, newest first.
    #[inline]
    fn fill_block<V: Stored>(
        &self,
        layout: &Layout,
        high: &[usize],
        block: &mut [V],
        younger: &[Wave],
    ) {
        let age = younger.len();
        let floor = high[0];
        for risen in floor + 1..=layout.split.low_limit().min(floor + layout.cap.min(age)) {
            // By then every high heap below `risen` could have changed places with a low one.
            let last_age: usize = high.iter().map(|&size| risen.saturating_sub(size)).sum();
            // A reader's low heaps are within its own largest, so none wants a block that is not held.
            let largest = risen.max(high[high.len() - 1]);
            let is_missing = |share: &Share| !share.owns(largest) && !share.borrows(largest);
            if age > last_age || layout.split.share.as_ref().is_some_and(is_missing) {
                continue;
            }
            let rise = risen - floor;
            let source: &[V] = younger[age - rise].from(key_after_exchange(layout, high, risen));
            for run in &self.runs[risen * layout.cap + rise - 1] {
                block[run.target..][..run.len].copy_from_slice(&source[run.source..][..run.len]);
            }
        }
    }
}

/// The key of the block that has a heap of size `risen` in place of the floor of `high`.
#[inline]
fn key_after_exchange(layout: &Layout, high: &[usize], risen: usize) -> usize {
    let mut after = High::default();
    after[..high.len()].copy_from_slice(high);
    after[0] = risen;
    after[..high.len()].sort_unstable();
    layout.split.key(|heap| after[heap])
}
