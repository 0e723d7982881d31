//! What the leading digits of a position say of its moves, and of the region.

use moore_rules::{Heap, Meter, Region};

use crate::automata::{Excess, Letter, Numbering, Table, narrow};

/// What is to be known of the heaps.
#[derive(Clone, Copy)]
pub(super) enum Detail {
    /// That they ascend, and each gap up to this size. The first gap is the smallest heap.
    Gaps(Heap),
    /// Which are empty.
    Emptiness,
    /// Nothing.
    None,
}

/// What is known of the heaps that the digits so far spell.
#[derive(Clone, PartialEq, Eq, Hash)]
struct Known {
    /// The heap whose digit comes next.
    heap: usize,
    /// The gaps, or 1 for each heap that is not empty.
    sizes: Vec<Heap>,
    /// For each heap with a bound, a size that passes it after the same further digits.
    bounded: Vec<Heap>,
}

/// An automaton whose states are *places*. Place 0 is the start.
pub(super) struct Places {
    table: Table,
    /// `None` for the words that begin no position of the region.
    known: Vec<Option<Known>>,
    detail: Detail,
}

impl Places {
    pub(super) fn new(
        heaps: usize,
        region: &Region,
        detail: Detail,
        meter: &Meter<'_>,
    ) -> Result<Self, Excess> {
        let start = Known { heap: heaps - 1, sizes: vec![0; heaps], bounded: vec![0; heaps] };
        let lists = |known: &Option<Known>| known.as_ref().map_or(0, Known::bytes_behind);
        let bytes = size_of::<Option<Known>>() + start.bytes_behind();
        let mut places = Numbering::new(usize::MAX, meter).counting(lists);
        places.number(Some(start))?;
        let table = places.explore(2, |known, digit| {
            let after = |known: &Known| known.after(digit as Heap, region, detail);
            Ok::<_, Excess>(known.as_ref().and_then(after))
        })?;
        let known = places.into_items();
        meter.keep(table.bytes() + known.len() * bytes)?;
        Ok(Self { table, known, detail })
    }

    pub(super) fn len(&self) -> u32 {
        narrow(self.known.len())
    }

    /// The next place, unless no position of the region begins so.
    #[inline]
    pub(super) fn after(&self, place: u32, digit: Letter) -> Option<u32> {
        let next = self.table.after(place as usize, digit);
        self.known[next].is_some().then(|| narrow(next))
    }

    /// If `place` is between columns, the least heaps of which all that it knows is true.
    pub(super) fn least_heaps(&self, place: u32) -> Option<Vec<Heap>> {
        let Known { heap, sizes, .. } = self.known[place as usize].as_ref()?;
        let mut heaps = sizes.clone();
        if let Detail::Gaps(_) = self.detail {
            (1..heaps.len()).for_each(|index| heaps[index] += heaps[index - 1]);
        }
        (*heap == heaps.len() - 1).then_some(heaps)
    }
}

impl Known {
    fn bytes_behind(&self) -> usize {
        (self.sizes.len() + self.bounded.len()) * size_of::<Heap>()
    }

    fn after(&self, digit: Heap, region: &Region, detail: Detail) -> Option<Self> {
        let Self { heap, mut sizes, mut bounded } = self.clone();
        match detail {
            Detail::Gaps(most) => {
                // The gap above has been doubled already, and has the digit of its upper heap.
                if let Some(above) = sizes.get_mut(heap + 1) {
                    *above = above.checked_sub(digit)?.min(most);
                }
                sizes[heap] = 2 * sizes[heap] + digit;
                sizes[0] = sizes[0].min(most);
            }
            Detail::Emptiness => sizes[heap] |= digit,
            Detail::None => {}
        }
        if let Some(bound) = region.bound(heap) {
            bounded[heap] = stand_in(bounded[heap].checked_mul(2)? + digit, bound)?;
        }
        Some(Self { heap: heap.checked_sub(1).unwrap_or(sizes.len() - 1), sizes, bounded })
    }
}

/// One of a few numbers that further digits take past `bound` exactly when they take `size` past it.
/// All that matters is how many digits it has, and how it compares with as many of the bound's.
fn stand_in(size: Heap, bound: Heap) -> Option<Heap> {
    if size > bound || size == 0 {
        return (size == 0).then_some(0);
    }
    let leading = bound >> (bound.ilog2() - size.ilog2());
    Some(size.clamp(leading - 1, leading.saturating_add(1)))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_stand_in_passes_the_bound_when_the_size_does() {
        for bound in 0..70 {
            for size in 0..256 {
                let digits = (0..8).rev().map(|column| size >> column & 1);
                let end =
                    digits.into_iter().try_fold(0, |so_far, d| stand_in(2 * so_far + d, bound));
                assert_eq!(end.is_some(), size <= bound, "{size} against {bound}");
            }
        }
    }
}
