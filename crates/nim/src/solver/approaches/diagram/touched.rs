//! How many heaps a move must touch, and may touch, to reach an option that is read heap by heap.
//!
//! Let `x` be the position and `y` the option, both ascending, with `x[i] - m <= y[i] <= x[i]`.
//! Lowering each `x[i]` to `y[i]` touches the most heaps. A move may touch fewer, since 5 to 4 and 4 to
//! 3 leave what 5 to 3 leaves. The heaps that pass from above a size `s` to `s` or below are as many
//! however the move is made, and all of them land within `m` sizes of `s`. Meeting each such demand
//! with the largest sizes that can serve touches the fewest heaps, and every count between is possible.

use moore_rules::Heap;

/// What matters to the rest of an option about the heaps of it that have been read.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(super) struct Touched {
    /// The sizes read that are within the cap of the last one, ascending.
    recent: Vec<Landing>,
    /// How many heaps of the last size have been read.
    equal_heaps: usize,
    pub fewest: usize,
    pub most: usize,
}

/// The heaps of one size in the option.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
struct Landing {
    size: Heap,
    /// How many of them the move with the fewest touches has lowered to this size.
    lowered: usize,
    /// How many more it could.
    spare: usize,
}

impl Touched {
    /// The size of the last heap read, or 0.
    pub(super) fn floor(&self) -> Heap {
        self.recent.last().map_or(0, |landing| landing.size)
    }

    /// Reads `size` as the heap at `index` of an option of `heaps`.
    pub(super) fn read(&mut self, heaps: &[Heap], cap: Heap, index: usize, size: Heap) {
        if self.recent.is_empty() || size > self.floor() {
            self.meet_demands(&heaps[..index], cap, size);
            self.recent.retain(|landing| size - landing.size < cap);
            self.recent.push(Landing { size, lowered: 0, spare: 0 });
            self.equal_heaps = 0;
        }
        self.equal_heaps += 1;
        if size == heaps[index] {
            return;
        }
        let were_there = count_up_to(heaps, size) - heaps.partition_point(|&heap| heap < size);
        let landing = self.recent.last_mut().expect("one was pushed");
        self.most += 1;
        if self.equal_heaps > were_there {
            landing.lowered += 1;
            self.fewest += 1;
        } else {
            landing.spare += 1;
        }
    }

    /// Completes `fewest`, once all of an option of `heaps` has been read.
    pub(super) fn finish(&mut self, heaps: &[Heap], cap: Heap) {
        self.meet_demands(heaps, cap, Heap::MAX);
    }

    /// Meets the demand at each size from the floor up to, and not including, `end`.
    /// `read` is the part of the position whose heaps of the option have been read.
    fn meet_demands(&mut self, read: &[Heap], cap: Heap, end: Heap) {
        for size in self.floor()..end.min(read.last().copied().unwrap_or(0)) {
            let in_reach = self.recent.partition_point(|landing| size - landing.size >= cap);
            let in_reach = &mut self.recent[in_reach..];
            let passing = read.len() - count_up_to(read, size);
            let mut wanted =
                passing.saturating_sub(in_reach.iter().map(|landing| landing.lowered).sum());
            self.fewest += wanted;
            for landing in in_reach.iter_mut().rev() {
                let more = wanted.min(landing.spare);
                landing.lowered += more;
                landing.spare -= more;
                wanted -= more;
            }
        }
    }

    /// About the memory that it takes.
    pub(super) fn bytes(&self) -> u64 {
        (size_of::<Self>() + 2 * size_of_val(&self.recent[..])) as u64
    }
}

fn count_up_to(heaps: &[Heap], size: Heap) -> usize {
    heaps.partition_point(|&heap| heap <= size)
}
