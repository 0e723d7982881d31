//! The few positions at a time on which functions are evaluated.

use moore_rules::{Cursor, Heap};

/// Few enough positions that their numbers stay in the nearest cache.
pub(crate) const CHUNK: usize = 512;

/// The part of a reader's memory that its chunk takes.
pub(crate) const CHUNK_BYTES: u64 = 24 << 10;

/// Consecutive positions with their true values.
pub(crate) struct Chunk<'a> {
    pub start: &'a Cursor<'a>,
    pub values: &'a [u64],
    /// Which positions meet the survey's condition.
    pub included: &'a [bool],
}

/// Calls `visit` with the place and the heaps of each wanted position from `start` onwards.
#[inline]
pub(crate) fn for_each_wanted(
    start: &Cursor<'_>,
    wanted: &[bool],
    mut visit: impl FnMut(usize, &[Heap]),
) {
    let mut cursor = start.clone();
    for (at, &wanted) in wanted.iter().enumerate() {
        if wanted {
            visit(at, cursor.heaps());
        }
        cursor.advance(1);
    }
}
