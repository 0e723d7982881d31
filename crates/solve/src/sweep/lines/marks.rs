//! Enters positions in the lines that pass through them.

use super::{bits::Bits, table::Table};
use crate::sweep::shape::Shape;

/// Turns a rank into the lines of its heaps.
pub(super) struct Marker {
    cap: usize,
    heaps: Vec<Decoder>,
}

/// For one heap above the smallest.
struct Decoder {
    /// Its size at each rank of the heaps up to it.
    sizes: Vec<u16>,
    /// For each size, what it adds to a rank in its own place, and one place lower if it fits there.
    offsets: Vec<(usize, Option<usize>)>,
}

impl Marker {
    /// A marker for slabs of up to `heaps` free heaps.
    pub(super) fn new(shape: &Shape, heaps: usize, cap: usize) -> Self {
        let decoder = |heap: usize| {
            let limit = shape.limit(heap);
            let mut sizes = Vec::with_capacity(shape.tuples(heap + 1, limit));
            for size in 0..=limit {
                let small = size.try_into().expect("the kernel applies only to small heaps");
                sizes.resize(shape.offset(heap, size + 1), small);
            }
            let lower = |size| (size <= shape.limit(heap - 1)).then(|| shape.offset(heap - 1, size));
            let offsets = (0..=limit).map(|size| (shape.offset(heap, size), lower(size))).collect();
            Decoder { sizes, offsets }
        };
        Self { cap, heaps: (1..heaps).map(decoder).collect() }
    }

    /// Where a member with a heap of `size` goes out of reach along the line of that heap.
    #[inline(always)]
    pub(super) fn expiry(&self, size: usize) -> usize {
        size + self.cap + 1
    }

    /// Marks each of `members` in the line of each of its heaps. They belong to the slab in which
    /// `heap` has `size` counters, and a line is named by the rank of the other heaps.
    #[inline(always)]
    pub(super) fn enter<T: Table>(
        &self,
        shape: &Shape,
        table: &mut T,
        heap: usize,
        size: usize,
        members: Bits<'_>,
    ) {
        let decoders = &self.heaps[..heap - 1];
        let has_lower_lines = size <= shape.limit(heap - 1);
        let slab = shape.offset(heap - 1, size);
        members.for_each(
            shape.tuples(heap, size),
            #[inline(always)]
            |rank| {
                table.mark(rank, self.expiry(size));
                if has_lower_lines {
                    self.enter_lower(table, decoders, slab, rank);
                }
            },
        );
    }

    /// Without one heap, each larger one moves down a place. `larger` is what they then add to a rank.
    #[inline(always)]
    fn enter_lower<T: Table>(
        &self,
        table: &mut T,
        decoders: &[Decoder],
        mut larger: usize,
        mut smaller: usize,
    ) {
        for decoder in decoders.iter().rev() {
            let size = usize::from(decoder.sizes[smaller]);
            let (in_place, moved_down) = decoder.offsets[size];
            smaller -= in_place;
            table.mark(larger + smaller, self.expiry(size));
            let Some(moved_down) = moved_down else { return };
            larger += moved_down;
        }
        table.mark(larger, self.expiry(smaller));
    }
}
