//! Lists the moves of Moore's game that leave every binary column a multiple of `k + 1`.
//!
//! Options are built column by column from the top bit. A *prefix* is an option with the later
//! columns cut off. It is kept if it is balanced and within reach of the position, cut likewise:
//! nowhere larger, and with at most `k` sizes that the position lacks. Every such prefix extends by
//! another column, which is Moore's proof, so there are no dead ends. Equal sizes are never told
//! apart, only counted, so no option is found twice. Hence `wanted` prefixes in each column are
//! enough for `wanted` options.

use moore_rules::Heap;

/// Up to `wanted` distinct balanced positions that lowering at most `k` of the ascending `heaps`
/// can leave. If `heaps` are balanced, they are the only one.
pub(crate) fn balanced_within_reach(heaps: &[Heap], k: usize, wanted: usize) -> Vec<Vec<Heap>> {
    let width = heaps.last().map_or(0, |largest| Heap::BITS - largest.leading_zeros());
    let mut prefixes = vec![vec![0; heaps.len()]];
    for bit in (0..width).rev() {
        let cut: Vec<Heap> = heaps.iter().map(|heap| heap >> bit).collect();
        let mut column = Column { modulus: k + 1, wanted, prefix: Vec::new(), found: Vec::new() };
        for prefix in &prefixes {
            if column.found.len() < wanted {
                let (groups, touched) = groups_of(prefix, &cut);
                column.fill(&groups, 0, k - touched);
            }
        }
        prefixes = column.found;
    }
    prefixes
}

/// How many heaps may get a 1 in the next column.
#[derive(Clone, Copy, Default)]
struct Ones {
    /// From here to `free_to`, no further heap has to be touched. Each step outside touches one.
    free_from: usize,
    free_to: usize,
    /// Any more would make the option larger than the position somewhere.
    most: usize,
}

impl Ones {
    fn plus(self, other: Self) -> Self {
        Self {
            free_from: self.free_from + other.free_from,
            free_to: self.free_to + other.free_to,
            most: self.most + other.most,
        }
    }

    /// The least and the most that touch at most `spare` further heaps.
    fn within(self, spare: usize) -> (usize, usize) {
        (self.free_from.saturating_sub(spare), self.most.min(self.free_to + spare))
    }

    fn touched_by(self, ones: usize) -> usize {
        ones.abs_diff(ones.clamp(self.free_from, self.free_to))
    }
}

/// The heaps of one size in a prefix.
struct Group {
    /// That size, with a 0 in the next column.
    even: Heap,
    heaps: usize,
    ones: Ones,
    /// The same for all later groups together.
    later_ones: Ones,
}

/// The groups of `prefix`, and how many heaps it touches. `cut` is the position, a column longer.
fn groups_of(prefix: &[Heap], cut: &[Heap]) -> (Vec<Group>, usize) {
    let mut groups = Vec::with_capacity(prefix.len());
    let mut touched = 0;
    let mut end = 0;
    for equal in prefix.chunk_by(|a, b| a == b) {
        let even = equal[0] << 1;
        let heaps = equal.len();
        end += heaps;
        let first_even = cut.partition_point(|&size| size < even);
        let first_odd = cut.partition_point(|&size| size <= even);
        let evens = first_odd - first_even;
        let odds = cut[first_odd..].partition_point(|&size| size == even | 1);
        touched += heaps.saturating_sub(evens + odds);
        // What it takes to match all of the position's odd heaps, and all of its even ones.
        let for_odds = odds.min(heaps);
        let for_evens = heaps.saturating_sub(evens);
        let ones = Ones {
            free_from: for_odds.min(for_evens),
            free_to: for_odds.max(for_evens),
            most: heaps.min(end - first_odd),
        };
        groups.push(Group { even, heaps, ones, later_ones: Ones::default() });
    }
    let mut later_ones = Ones::default();
    for group in groups.iter_mut().rev() {
        group.later_ones = later_ones;
        later_ones = later_ones.plus(group.ones);
    }
    (groups, touched)
}

/// Gathers the prefixes that are one column longer.
struct Column {
    modulus: usize,
    wanted: usize,
    /// The one being built, ascending.
    prefix: Vec<Heap>,
    found: Vec<Vec<Heap>>,
}

impl Column {
    /// Shares out ones among `groups`, when the column holds `sum` of them so far and `spare` more
    /// heaps may be touched.
    fn fill(&mut self, groups: &[Group], sum: usize, spare: usize) {
        let Some((group, later)) = groups.split_first() else {
            return self.found.push(self.prefix.clone());
        };
        let start = self.prefix.len();
        let (least, most) = group.ones.within(spare);
        for ones in least..=most {
            let sum = sum + ones;
            let spare = spare - group.ones.touched_by(ones);
            let (least_later, most_later) = group.later_ones.within(spare);
            let can_balance =
                (sum + least_later).next_multiple_of(self.modulus) <= sum + most_later;
            if can_balance && self.found.len() < self.wanted {
                self.prefix.resize(start + group.heaps - ones, group.even);
                self.prefix.resize(start + group.heaps, group.even | 1);
                self.fill(later, sum, spare);
                self.prefix.truncate(start);
            }
        }
    }
}
