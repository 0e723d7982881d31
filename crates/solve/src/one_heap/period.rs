//! Proves that the values of one heap repeat.
//!
//! A value depends only on the `reach` values before it. So once a stretch of that many comes again,
//! all that followed it comes again too.

use moore_rules::{Heap, Limits, Meter, Period, Stop};

/// The memory that [`find`] takes.
pub(super) fn bytes(reach: Heap) -> u64 {
    reach.saturating_mul(size_of::<usize>() as u64)
}

/// The least period and its least start, if the last `reach` of the first `solved` values have come before.
pub(super) fn find(
    value: impl Fn(usize) -> u32,
    solved: usize,
    reach: usize,
    limits: Limits<'_>,
) -> Result<Option<Period>, Stop> {
    // This is Knuth, Morris and Pratt's search, backwards from the end, for the end itself.
    let from_end = |offset: usize| value(solved - 1 - offset);
    let meter = Meter::new(limits);
    let mut borders = Vec::with_capacity(reach);
    borders.push(0);
    let mut matched = 0;
    for offset in 1..solved {
        meter.spend(1)?;
        while matched > 0 && from_end(offset) != from_end(matched) {
            matched = borders[matched - 1];
        }
        matched += usize::from(from_end(offset) == from_end(matched));
        if offset < reach {
            borders.push(matched);
        }
        if matched == reach {
            let length = offset + 1 - reach;
            let last_break =
                (0..solved - length).rfind(|&size| value(size) != value(size + length));
            let start = last_break.map_or(0, |size| size + 1);
            return Ok(Some(Period { start: start as Heap, length: length as Heap }));
        }
    }
    Ok(None)
}
