//! Lists the moves that end a game in which a move lowers exactly `k` heaps, with no cap.
//!
//! Such a move keeps some heaps, empties others, and leaves a *remnant* of each of the rest, so that
//! fewer than `k` heaps are non-empty. With the kept heaps fixed, no option is found twice. Each
//! choice of kept heaps also finds an option that no other does, the one without remnants. Hence
//! `wanted` options take at most `wanted` choices of at most `wanted` steps each.

use std::collections::HashSet;

use moore_rules::Heap;

/// Up to `wanted` distinct positions with fewer than `k` non-empty heaps that lowering exactly `k`
/// of the ascending `heaps` can leave. Of those, `k` to `2k - 1` must be non-empty.
pub(crate) fn terminal_within_reach(heaps: &[Heap], k: usize, wanted: usize) -> Vec<Vec<Heap>> {
    let non_empty: Vec<Heap> = heaps.iter().rev().copied().take_while(|&heap| heap > 0).collect();
    let mut walk = Walk {
        heaps: heaps.len(),
        k,
        wanted,
        lowered: Vec::new(),
        left: Vec::new(),
        found: HashSet::new(),
    };
    walk.share_out(&non_empty);
    walk.found.into_iter().collect()
}

struct Walk {
    heaps: usize,
    k: usize,
    wanted: usize,
    /// The old sizes of the heaps that the move lowers, descending.
    lowered: Vec<Heap>,
    /// The kept heaps, and then the remnants.
    left: Vec<Heap>,
    found: HashSet<Vec<Heap>>,
}

impl Walk {
    /// Decides which of the descending `rest` are lowered. Equal heaps are only counted.
    fn share_out(&mut self, rest: &[Heap]) {
        let Some(&size) = rest.first() else { return self.leave_remnants(0, Heap::MAX) };
        let (equal, later) = rest.split_at(rest.partition_point(|&heap| heap == size));
        let lowered = self.lowered.len();
        let left = self.left.len();
        let owed = self.k - lowered;
        for count in owed.saturating_sub(later.len())..=owed.min(equal.len()) {
            if self.found.len() >= self.wanted {
                return;
            }
            self.lowered.extend(&equal[..count]);
            self.left.extend(&equal[count..]);
            self.share_out(later);
            self.lowered.truncate(lowered);
            self.left.truncate(left);
        }
    }

    /// Empties the lowered heaps from `next` on, and then tries remnants of up to `most` instead.
    /// Remnants descend and come from the largest heaps, which allows any that another order would.
    fn leave_remnants(&mut self, next: usize, most: Heap) {
        let mut option = self.left.clone();
        option.resize(self.heaps, 0);
        option.sort_unstable();
        self.found.insert(option);
        if self.left.len() + 1 >= self.k {
            return;
        }
        for remnant in 1..=most.min(self.lowered[next] - 1) {
            if self.found.len() >= self.wanted {
                return;
            }
            self.left.push(remnant);
            self.leave_remnants(next + 1, remnant);
            self.left.pop();
        }
    }
}
