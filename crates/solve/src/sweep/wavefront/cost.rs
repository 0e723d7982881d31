//! An estimate of the wavefront's time, and of how many waves it pays to solve at once.

use super::lanes::{LANES, WORD_BITS};
use crate::{
    index,
    sweep::{Problem, binomial, low, saturating_count},
};

/// Nanoseconds for each unit of work. They are a least-squares fit to timings of every split of 25
/// boards, and are good to a factor of about two.
mod time {
    /// For one low rank of a batch: transposing one plane, and one look-up in a ring.
    pub(super) const TRANSPOSE: f64 = 5.8;
    pub(super) const RING_READ: f64 = 0.9;
    /// Filling one entry of the table of low moves.
    pub(super) const TABLE_ENTRY: f64 = 13.0;
    /// For one block: listing and placing one high heap, and finding one plane of an earlier block.
    pub(super) const HIGH_HEAP: f64 = 60.0;
    pub(super) const BLOCK_READ: f64 = 11.0;
    /// Where a high heap drops below a low one: starting a run of bits, and shifting one word.
    pub(super) const CROSSING_RUN: f64 = 1.4;
    pub(super) const CROSSING_WORD: f64 = 0.5;
    /// Allocating a wave that is kept, and starting one that is solved.
    pub(super) const KEPT_WAVE: f64 = 2e4;
    pub(super) const WAVE: f64 = 2e3;
}

/// Lanes that stand idle add about this share of the longest batches to the work.
const IDLE_SHARE: f64 = 0.7;

/// Threads keep busy as long as each has this many times the work of the longest batch.
const BATCHES_PER_THREAD: f64 = 2.0;

/// Each wave that is being solved holds the memory of one, and has several batches to share out.
const MAX_WAVES_AT_ONCE: usize = 8;

/// About how many low ranks batches go through. Each takes as many as its longest block has.
struct LowRanks {
    of_all_batches: f64,
    /// Counting only the longest batch of each wave.
    of_longest_batches: f64,
}

fn low_ranks(problem: &Problem, low_heaps: usize) -> LowRanks {
    let heaps = problem.board.heaps();
    let longest = (heaps - low_heaps) as f64 * problem.tuples(low_heaps + 1);
    LowRanks {
        of_all_batches: problem.tuples(heaps) / LANES as f64 + IDLE_SHARE * longest,
        of_longest_batches: longest,
    }
}

/// A rough running time on one thread.
pub(super) fn nanoseconds(problem: &Problem, low_heaps: usize) -> f64 {
    let heaps = problem.board.heaps();
    let high_heaps = heaps - low_heaps;
    let cap = problem.reach() as f64;
    let max = problem.board.max() as f64;
    let blocks = problem.tuples(high_heaps);

    let planes = low::planes(problem, low_heaps);
    let ring_planes: usize = (0..low_heaps).map(|heap| planes.min(heap + 1)).sum();
    let per_rank =
        time::TRANSPOSE * (planes + 1) as f64 + time::RING_READ * cap * ring_planes as f64;
    let low_moves = low_ranks(problem, low_heaps).of_all_batches * per_rank;
    let table = time::TABLE_ENTRY * problem.tuples(low_heaps) * low_heaps as f64 * cap;

    let touches = problem.most_touched().min(high_heaps);
    let reads: usize = (0..high_heaps).map(|heap| touches.min(high_heaps - heap)).sum();
    let untied_share = max / (max + high_heaps as f64);
    let per_block =
        time::HIGH_HEAP * high_heaps as f64 + time::BLOCK_READ * untied_share * cap * reads as f64;
    let high_moves = blocks * per_block;

    let runs = binomial(cap + low_heaps as f64, low_heaps + 1) - cap;
    let heaps_near_floor =
        1.0 + (cap * high_heaps as f64 / (max + 1.0)).min(high_heaps as f64 - 1.0);
    let words = problem.tuples(heaps) / WORD_BITS as f64;
    let crossed_words = words * binomial(cap, 2) * heaps as f64 / (max + heaps as f64);
    let per_touch = time::CROSSING_RUN * blocks * runs + time::CROSSING_WORD * crossed_words;
    let crossings = touches as f64 * heaps_near_floor * per_touch;

    let waves = time::KEPT_WAVE * cap + time::WAVE * high_heaps as f64 * max;
    low_moves + table + high_moves + crossings + waves
}

/// The most waves that it pays to solve at once on the problem's threads.
pub(super) fn useful_waves(problem: &Problem, low_heaps: usize) -> usize {
    let band = problem.tuning.vectors_per_band * LANES;
    let bands = index(saturating_count(problem.tuples(low_heaps))).div_ceil(band);
    let ranks = low_ranks(problem, low_heaps);
    let wanted = BATCHES_PER_THREAD * problem.threads as f64 * ranks.of_longest_batches
        / ranks.of_all_batches;
    index(saturating_count(wanted)).min(problem.threads).min(bands).clamp(1, MAX_WAVES_AT_ONCE)
}
