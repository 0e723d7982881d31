//! A board cut into *low* heaps and *high* ones, as both wavefronts see it.
//!
//! A *block* is one choice of high heaps, and a run of ranks. Its *floor* is its smallest high heap. A
//! *wave* is all blocks whose high heaps have one total. Lowering a high heap lands in an earlier
//! wave, so the blocks of a wave are independent.

use moore_rules::{Board, Heap, Play, Position};

use super::{Problem, estimates::binomial, low, shape::Shape, share::Share};
use crate::index;

/// One high heap would give each wave a single block.
const LEAST_HIGH_HEAPS: usize = 2;

/// The largest share of positions with one high total, times the totals' standard deviation. It is
/// 0.4 for a bell curve, and 0.56 in the most lopsided case: two high heaps above many low ones.
pub(super) const PEAK_OF_TOTALS: f64 = 0.6;

/// Lanes that stand idle add about this share of the longest batches to the work.
const IDLE_SHARE: f64 = 0.7;

pub(super) struct Split {
    pub low_heaps: usize,
    pub high_heaps: usize,
    /// The ranks of the low heaps.
    pub shape: Shape,
    /// In misère play, a high heap that is empty exactly when there is no move.
    pub terminal_heap: Option<usize>,
    /// In misère play, the low ranks that have no move whatever the high heaps are, ascending.
    pub terminal_ranks: Vec<usize>,
    pub share: Option<Share>,
    board: Board,
    /// The largest size of each high heap.
    ceiling: Vec<usize>,
    /// The ranks of the high heaps but the largest.
    keys: Shape,
}

/// The numbers of low heaps with which a wavefront can solve `problem`, or what it needs.
pub(super) fn choices(problem: &Problem) -> Result<impl Iterator<Item = usize>, &'static str> {
    let heaps = problem.board.heaps();
    if !problem.has_moves() || problem.board.max() == 0 {
        return Err("a board with a move");
    }
    if problem.play == Play::Misere && problem.take.as_ref().is_some_and(|take| take.least() > 1) {
        return Err("normal play, or 1 among the amounts");
    }
    if heaps <= LEAST_HIGH_HEAPS {
        return Err("more heaps");
    }
    Ok((1..=heaps - LEAST_HIGH_HEAPS).filter(|&low_heaps| {
        low::planes(problem, low_heaps) <= low::MAX_PLANES
            && low_heaps <= low::MAX_HEAPS
            && problem.tuples(low_heaps).max(low::footprint(problem, low_heaps).1)
                < f64::from(u32::MAX)
    }))
}

/// About the largest share of the positions that one wave has, erring high.
fn wave_share(problem: &Problem, low_heaps: usize) -> f64 {
    let heaps = problem.board.heaps();
    if !problem.board.is_full() {
        // In a wave, the other heaps decide the largest.
        return problem.tuples(heaps - 1) / problem.tuples(heaps);
    }
    let max = problem.board.max() as f64;
    // The high total is a weighted sum of the gaps, which share `max` evenly with the room above
    // the largest heap. The likeliest value of such a sum follows from its standard deviation.
    let gaps = (heaps + 1) as f64;
    let weights = || (0..=heaps).map(|gap| (heaps - gap.max(low_heaps)) as f64);
    let mean = weights().sum::<f64>() / gaps;
    let spread = weights().map(|weight| (weight - mean).powi(2)).sum::<f64>() / gaps;
    let deviation = (spread * max * (max + gaps) / (gaps + 1.0)).sqrt();
    (PEAK_OF_TOTALS / deviation).min(1.0)
}

/// At least the number of keys, and so of the blocks of one wave.
pub(super) fn most_keys(problem: &Problem, low_heaps: usize) -> f64 {
    let ceiling = problem.board.ceiling().heaps();
    let keyed = &ceiling[low_heaps..ceiling.len() - 1];
    let in_any_order: f64 = keyed.iter().map(|&heap| heap as f64 + 1.0).product();
    in_any_order.min(binomial(keyed[keyed.len() - 1] as f64 + keyed.len() as f64, keyed.len()))
}

/// The most blocks of one wave, about, and the most positions.
pub(super) fn largest_wave(problem: &Problem, low_heaps: usize) -> (f64, f64) {
    let share = wave_share(problem, low_heaps);
    let blocks = if problem.board.is_full() {
        share * problem.tuples_from(low_heaps)
    } else {
        most_keys(problem, low_heaps)
    };
    (blocks, share * problem.board.positions() as f64)
}

/// The number of waves.
pub(super) fn waves(problem: &Problem, low_heaps: usize) -> f64 {
    1.0 + problem.board.ceiling().heaps()[low_heaps..].iter().sum::<Heap>() as f64
}

/// About how many low ranks batches go through. Each takes as many as its longest block has.
pub(super) struct LowRanks {
    pub of_all_batches: f64,
    /// Counting only the longest batch of each wave.
    pub of_longest_batches: f64,
}

/// For batches of `lanes` blocks.
pub(super) fn low_ranks(problem: &Problem, low_heaps: usize, lanes: f64) -> LowRanks {
    let heaps = problem.board.heaps();
    let floor = problem.board.ceiling().heaps()[low_heaps];
    // The floor rises by one in as many waves as there are high heaps, until it meets its ceiling.
    let rising = (heaps - low_heaps) as f64 * problem.board.offset(low_heaps, floor + 1) as f64;
    let level = waves(problem, low_heaps) - 1.0 - (heaps - low_heaps) as f64 * floor as f64;
    let longest = rising + level * problem.tuples(low_heaps);
    // Every rank has a longest batch in each wave.
    let ranks = problem.share.as_ref().map_or(1, |share| share.ranks) as f64;
    LowRanks {
        of_all_batches: problem.tuples(heaps) / lanes + IDLE_SHARE * longest * ranks,
        of_longest_batches: longest,
    }
}

/// The memory of a [`Split`].
pub(super) fn bytes(problem: &Problem) -> f64 {
    2.0 * Board::bytes_below(problem.board.ceiling()) as f64
}

impl Split {
    pub(super) fn new(problem: &Problem, low_heaps: usize) -> Self {
        let heaps = problem.board.heaps();
        let high_heaps = heaps - low_heaps;
        let ceiling = &problem.board.ceiling().heaps()[low_heaps..];
        let high = Board::below(&Position::sorting(ceiling)).expect("smaller than the whole board");
        let shape = Shape::new(&problem.board, low_heaps);
        let needed = problem.terminal_heap().filter(|_| problem.play == Play::Misere);
        Self {
            low_heaps,
            high_heaps,
            terminal_heap: needed.and_then(|heap| heap.checked_sub(low_heaps)),
            terminal_ranks: needed
                .map_or(Vec::new(), |heap| ranks_with_empty(&shape, low_heaps, heap)),
            shape,
            share: problem.share.clone(),
            board: problem.board.clone(),
            ceiling: ceiling.iter().map(|&heap| index(heap)).collect(),
            keys: Shape::new(&high, high_heaps - 1),
        }
    }

    pub(super) fn waves(&self) -> usize {
        self.ceiling.iter().sum::<usize>() + 1
    }

    /// The largest size of a low heap.
    #[inline(always)]
    pub(super) fn low_limit(&self) -> usize {
        self.shape.limit(self.low_heaps - 1)
    }

    /// The positions in a block with this floor.
    #[inline(always)]
    pub(super) fn positions(&self, floor: usize) -> usize {
        self.shape.tuples(self.low_heaps, floor)
    }

    /// The rank of the first position of the block with these high heaps.
    #[inline]
    pub(super) fn first_rank(&self, high: &[usize]) -> u64 {
        (self.low_heaps..)
            .zip(high)
            .map(|(heap, &size)| self.board.offset(heap, size as Heap))
            .sum()
    }

    /// A number for a block within its wave: the rank of its high heaps but the largest, which is implied.
    #[inline(always)]
    pub(super) fn key(&self, high: impl Fn(usize) -> usize) -> usize {
        (0..self.high_heaps - 1).map(|heap| self.key_part(heap, high(heap))).sum()
    }

    /// What one high heap adds to a key.
    #[inline(always)]
    pub(super) fn key_part(&self, heap: usize, size: usize) -> usize {
        self.keys.offset(heap, size)
    }

    /// One more than the largest [`Split::key`].
    pub(super) fn keys(&self) -> usize {
        self.keys.tuples(self.high_heaps - 1, self.ceiling[self.high_heaps - 1])
    }

    /// Replaces `heaps` with the high heaps of one block after another, for all that are solved here in the
    /// wave with this total. The floor descends, so that neighbours have about the same length and the longest come first.
    pub(super) fn list(&self, total: usize, heaps: &mut Vec<usize>) {
        heaps.clear();
        let chosen = &mut Vec::with_capacity(self.high_heaps);
        match &self.share {
            None => self.extend(chosen, total, &|_| true, heaps),
            Some(share) => self.extend(chosen, total, &|largest| share.owns(largest), heaps),
        }
    }

    /// Adds to `heaps` the blocks of the halo in that wave, in the same order.
    pub(super) fn add_halo(&self, total: usize, heaps: &mut Vec<usize>) {
        if let Some(share) = &self.share {
            self.extend(&mut Vec::new(), total, &|largest| share.borrows(largest), heaps);
        }
    }

    fn extend(
        &self,
        chosen: &mut Vec<usize>,
        rest: usize,
        is_wanted: &impl Fn(usize) -> bool,
        heaps: &mut Vec<usize>,
    ) {
        let (&limit, larger) = self.ceiling[chosen.len()..].split_first().expect("two are left");
        let least = rest.saturating_sub(larger.iter().sum()).max(*chosen.last().unwrap_or(&0));
        for size in (least..=limit.min(rest / (larger.len() + 1))).rev() {
            if larger.len() > 1 {
                chosen.push(size);
                self.extend(chosen, rest - size, is_wanted, heaps);
                chosen.pop();
            } else if is_wanted(rest - size) {
                chosen.iter().for_each(|&smaller| heaps.push(smaller));
                heaps.extend_from_slice(&[size, rest - size]);
            }
        }
    }

    /// Says where the low ranks go whose largest heap is `risen`, when that changes sides with a high
    /// heap of the smaller size `sunk`. It calls `visit(rank before, rank after, length)` for each run.
    pub(super) fn for_each_crossing(
        &self,
        risen: usize,
        sunk: usize,
        mut visit: impl FnMut(usize, usize, usize),
    ) {
        let slab = self.shape.offset(self.low_heaps - 1, risen);
        self.shape.for_each_insertion(
            self.low_heaps - 1,
            risen,
            sunk,
            &mut |before, after, len| {
                visit(slab + before, after, len);
            },
        );
    }
}

/// The low ranks at which `heap` is empty: each is the start of a block of that heap.
fn ranks_with_empty(shape: &Shape, low_heaps: usize, heap: usize) -> Vec<usize> {
    if heap >= low_heaps {
        return Vec::new();
    }
    let mut blocks = vec![(0, usize::MAX)];
    for larger in (heap + 1..low_heaps).rev() {
        let slabs = |(start, top): (usize, usize)| {
            (0..=top.min(shape.limit(larger)))
                .map(move |size| (start + shape.offset(larger, size), size))
        };
        blocks = blocks.into_iter().flat_map(slabs).collect();
    }
    blocks.into_iter().map(|(start, _)| start).collect()
}
