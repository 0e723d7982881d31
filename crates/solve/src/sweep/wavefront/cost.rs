//! An estimate of the wavefront's time, and of how many waves it pays to solve at once.

use super::lanes::{LANES, WORD_BITS};
use crate::{
    index,
    sweep::{
        Problem, estimates::binomial, estimates::saturating_count, low, split, terms::*, work::Work,
    },
};

/// Threads keep busy as long as each has this many times the work of the longest batch.
const BATCHES_PER_THREAD: f64 = 2.0;

/// Each wave that is being solved holds the memory of one, and has several batches to share out.
const MAX_WAVES_AT_ONCE: usize = 8;

pub(super) fn work(problem: &Problem, low_heaps: usize) -> Work {
    let heaps = problem.board.heaps();
    let high_heaps = heaps - low_heaps;
    let cap = problem.reach() as f64;
    let amounts = problem.amount_count() as f64;
    let max = problem.board.max() as f64;
    let blocks = problem.tuples_from(low_heaps);

    let planes = low::inputs(problem, low_heaps);
    let ranks = split::low_ranks(problem, low_heaps, LANES as f64).of_all_batches;

    let touches = problem.most_touched_of(high_heaps);
    let reads: usize = (0..high_heaps).map(|heap| touches.min(high_heaps - heap)).sum();
    let untied_share = max / (max + high_heaps as f64);

    let runs = binomial(cap + low_heaps as f64, low_heaps + 1) - cap;
    let heaps_near_floor =
        1.0 + (cap * high_heaps as f64 / (max + 1.0)).min(high_heaps as f64 - 1.0);
    let crossers = touches as f64 * heaps_near_floor * amounts / cap;
    let words = problem.tuples(heaps) / WORD_BITS as f64;
    let crossed_words = words * binomial(cap, 2) * heaps as f64 / (max + heaps as f64);

    Work::new([
        (WAVEFRONT_TRANSPOSE, ranks * (planes + 1) as f64),
        (WAVEFRONT_RING_READ, ranks * amounts * low::ring_planes(problem, low_heaps) as f64),
        (WAVEFRONT_TABLE_ENTRY, problem.tuples(low_heaps) * low_heaps as f64 * amounts),
        (WAVEFRONT_HIGH_HEAP, blocks * high_heaps as f64),
        (WAVEFRONT_BLOCK_READ, blocks * untied_share * amounts * reads as f64),
        (WAVEFRONT_CROSSING_RUN, crossers * blocks * runs),
        (WAVEFRONT_CROSSING_WORD, crossers * crossed_words),
        (WAVEFRONT_KEPT_WAVE, cap),
        (WAVEFRONT_WAVE, split::waves(problem, low_heaps)),
    ])
}

/// The most waves that it pays to solve at once on the problem's threads.
pub(super) fn useful_waves(problem: &Problem, low_heaps: usize) -> usize {
    if problem.share.is_some() {
        // A wave needs the halo of the one before, which comes when that is whole.
        return 1;
    }
    let band = problem.tuning.vectors_per_band * LANES;
    let bands = index(saturating_count(problem.tuples(low_heaps))).div_ceil(band);
    let ranks = split::low_ranks(problem, low_heaps, LANES as f64);
    let wanted = BATCHES_PER_THREAD * problem.threads as f64 * ranks.of_longest_batches
        / ranks.of_all_batches;
    index(saturating_count(wanted)).min(problem.threads).min(bands).clamp(1, MAX_WAVES_AT_ONCE)
}
