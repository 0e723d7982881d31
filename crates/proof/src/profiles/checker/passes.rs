//! Visits every profile, on all threads.

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use moore_rules::{Heap, Limits, Observer, Stop};
use rayon::prelude::*;

use crate::Pattern;

/// Profiles are handled this many at a time.
pub(super) const BLOCK: usize = 1 << 12;

/// The limits are looked at after about this many lowerings.
const LOWERINGS_PER_LOOK: usize = 1 << 16;

/// Passes over all profiles, which heed the limits and report their progress.
pub(super) struct Passes<'a> {
    pub profiles: &'a Pattern,
    /// The profiles between two looks at the limits. With a large cap, one pass can take hours.
    block: usize,
    limits: Limits<'a>,
    done: AtomicU64,
    total: u64,
}

impl<'a> Passes<'a> {
    pub(super) fn new(profiles: &'a Pattern, count: u64, cap: Heap, limits: Limits<'a>) -> Self {
        let block = usize::try_from(cap).map_or(1, |cap| LOWERINGS_PER_LOOK / cap).clamp(1, BLOCK);
        let total = count * profiles.cell_count() as u64;
        Self { profiles, block, limits, done: AtomicU64::new(0), total }
    }

    /// Sets each entry of `out` to `entry(profile, its coordinates)`.
    pub(super) fn fill<T: Send>(
        &self,
        out: &mut [T],
        entry: impl Fn(usize, &[usize]) -> T + Sync,
    ) -> Result<(), Stop> {
        let axes: Vec<usize> = self.profiles.axes().collect();
        out.par_chunks_mut(self.block).enumerate().try_for_each(|(block, out)| {
            self.limits.check()?;
            self.limits.progress(self.done.fetch_add(out.len() as u64, Relaxed), self.total);
            let first = block * self.block;
            let mut coordinates = self.profiles.coordinates(first);
            for (profile, slot) in (first..).zip(out) {
                *slot = entry(profile, &coordinates);
                for (coordinate, &size) in coordinates.iter_mut().zip(&axes) {
                    *coordinate = if *coordinate + 1 == size { 0 } else { *coordinate + 1 };
                    if *coordinate != 0 {
                        break;
                    }
                }
            }
            Ok(())
        })
    }
}
