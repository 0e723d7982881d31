//! Estimates of time and memory, from which a [`Plan`] is chosen.

use super::{Plan, lanes::LANES, layout::stored_touches};
use crate::{
    index,
    sweep::{Problem, low, saturating_count},
};

/// In vectors. Narrower bands pay more for each block, and wider ones leave threads idle.
const BAND_WIDTH: usize = if cfg!(test) { 1 } else { 32 };

/// Each wave that is being solved holds the memory of one, and has several batches to share out.
const MAX_WAVES_AT_ONCE: usize = 8;

/// Past this cap the crossings cost more than the scalar kernel on any board that can be searched.
const MAX_CAP: u64 = 64;

/// The largest share of positions with one high total, times the totals' standard deviation. It is
/// 0.4 for a bell curve, and 0.56 in the most lopsided case: two high heaps above many low ones.
const PEAK_OF_TOTALS: f64 = 0.6;

/// The bytes that a thread needs for a strip's planes, and for the pieces that it hands out.
const STRIPS: f64 = 96.0 * 1024.0;

/// The numbers of low heaps with which the wavefront can solve this problem.
pub(crate) fn splits(problem: &Problem) -> impl Iterator<Item = usize> {
    let applies = problem.board.is_full() && problem.counts != 0 && cap(problem) <= MAX_CAP as f64;
    // One high heap would give each wave a single block.
    (1..problem.board.heaps().saturating_sub(1)).filter(move |&low_heaps| {
        applies
            && problem.board.max() > 0
            && low::planes(problem, low_heaps) <= low::MAX_PLANES
            && low_heaps <= low::MAX_HEAPS
            && problem.tuples(low_heaps) < f64::from(u32::MAX)
    })
}

fn cap(problem: &Problem) -> f64 {
    problem.reach() as f64
}

fn binomial(n: f64, k: usize) -> f64 {
    (0..k).map(|i| (n - i as f64) / (i + 1) as f64).product()
}

/// About the steps over the low heaps that all batches take, and that the longest of each wave take.
/// A batch takes as many as its longest block has positions.
fn steps(problem: &Problem, low_heaps: usize) -> (f64, f64) {
    let heaps = problem.board.heaps();
    let longest = (heaps - low_heaps) as f64 * problem.tuples(low_heaps + 1);
    (problem.tuples(heaps) / LANES as f64 + 0.7 * longest, longest)
}

/// A rough running time on one thread. The weights are a least-squares fit to timings of every split
/// of 25 boards, and are good to a factor of about two.
pub(crate) fn nanoseconds(problem: &Problem, low_heaps: usize) -> f64 {
    let (heaps, cap) = (problem.board.heaps(), cap(problem));
    let (high_heaps, planes) = (heaps - low_heaps, low::planes(problem, low_heaps));
    let (max, blocks) = (problem.board.max() as f64, problem.tuples(high_heaps));
    let (steps, _) = steps(problem, low_heaps);
    let ring_planes: usize = (0..low_heaps).map(|heap| planes.min(heap + 1)).sum();
    let low = steps * (5.8 * (planes + 1) as f64 + 0.9 * cap * ring_planes as f64);
    let table = 13.0 * problem.tuples(low_heaps) * low_heaps as f64 * cap;

    let touches = problem.most_touched().min(high_heaps);
    let reads: usize = (0..high_heaps).map(|heap| touches.min(high_heaps - heap)).sum();
    let untied = max / (max + high_heaps as f64);
    let high = blocks * (60.0 * high_heaps as f64 + 11.0 * untied * cap * reads as f64);

    let runs = binomial(cap + low_heaps as f64, low_heaps + 1) - cap;
    let near_floor = 1.0 + (cap * high_heaps as f64 / (max + 1.0)).min(high_heaps as f64 - 1.0);
    let crossed =
        problem.tuples(heaps) / 128.0 * cap * (cap - 1.0) * heaps as f64 / (max + heaps as f64);
    let crossings = touches as f64 * near_floor * (1.4 * blocks * runs + 0.5 * crossed);
    low + table + high + crossings + 2e4 * cap + 2e3 * high_heaps as f64 * max
}

/// The most waves that it pays to solve at once on the current thread pool.
pub(crate) fn useful_waves(problem: &Problem, low_heaps: usize) -> usize {
    let bands = index(saturating_count(problem.tuples(low_heaps))).div_ceil(BAND_WIDTH * LANES);
    let (threads, (all, longest)) = (rayon::current_num_threads(), steps(problem, low_heaps));
    // Threads keep busy as long as the longest batch is about half of what each has to do.
    let wanted = index(saturating_count(2.0 * threads as f64 * longest / all));
    wanted.min(threads).min(bands).clamp(1, MAX_WAVES_AT_ONCE)
}

/// The vectors of a block that one band holds. Bands cost a little, so a lone wave has only one.
pub(super) fn band_width(problem: &Problem, plan: Plan) -> usize {
    let whole = index(saturating_count(problem.tuples(plan.low_heaps))) / LANES + 1;
    if plan.waves_at_once > 1 { BAND_WIDTH } else { whole }
}

/// About the most vectors that a plane of one wave fills, erring high.
pub(super) fn wave_vectors(problem: &Problem, low_heaps: usize) -> f64 {
    let (heaps, max) = (problem.board.heaps(), problem.board.max() as f64);
    // The high total is a weighted sum of the gaps, which share `max` evenly with the room above
    // the largest heap. The likeliest value of such a sum follows from its standard deviation.
    let parts = (heaps + 1) as f64;
    let weights = || (0..=heaps).map(|gap| (heaps - gap.max(low_heaps)) as f64);
    let mean = weights().sum::<f64>() / parts;
    let spread = weights().map(|weight| (weight - mean).powi(2)).sum::<f64>() / parts;
    let deviation = (spread * max * (max + parts) / (parts + 1.0)).sqrt();
    let share = (PEAK_OF_TOTALS / deviation).min(1.0);
    share * (problem.tuples(heaps) / LANES as f64 + problem.tuples(heaps - low_heaps))
}

/// About the most batches of one wave that go on past a first band of `band` low ranks, erring high.
fn long_batches(problem: &Problem, low_heaps: usize, band: f64) -> f64 {
    let max = problem.board.max();
    let is_long = |floor: &u64| problem.board.offset(low_heaps - 1, floor + 1) as f64 > band;
    let Some(floor) = (0..=max).find(is_long) else { return 0.0 };
    // The high heaps of those blocks lie between that floor and `max`.
    let high_heaps = problem.board.heaps() - low_heaps;
    let (heaps, room) = (high_heaps as f64, (max - floor) as f64);
    let deviation = (heaps * room * (room + heaps + 1.0) / 12.0).sqrt();
    let blocks = binomial(room + heaps, high_heaps) * (PEAK_OF_TOTALS / deviation).min(1.0);
    (blocks / LANES as f64).ceil()
}

/// The peak bytes of working memory.
pub(crate) fn bytes(problem: &Problem, plan: Plan) -> f64 {
    let (low_heaps, at_once) = (plan.low_heaps, plan.waves_at_once as f64);
    let (high_heaps, cap) = (problem.board.heaps() - low_heaps, cap(problem));
    let touches = problem.most_touched().min(high_heaps);
    let stored: usize = (0..high_heaps).map(|heap| stored_touches(touches, high_heaps, heap)).sum();
    let (plane, keys) = (32.0 * wave_vectors(problem, low_heaps), problem.tuples(high_heaps - 1));
    let waves = (cap + at_once) * ((stored + 1) as f64 * plane + 24.0 * keys);
    let blocks = at_once * keys * 16.0 * high_heaps as f64;
    let (table, ring_cells) = low::footprint(problem, low_heaps);
    let runs = binomial(cap + low_heaps as f64, low_heaps);
    let tables = table + (48.0 * runs + 256.0) * (problem.board.max() + 1) as f64;
    let (longest, band) = (problem.tuples(low_heaps), (band_width(problem, plan) * LANES) as f64);
    let wins = plane.min(32.0 * (longest.min(band) + 256.0));
    let batch =
        low::planes(problem, low_heaps) as f64 * (1.125 * wins + 32.0 * 256.0) + 32.0 * ring_cells;
    // A batch that is held up between two bands keeps its rings.
    let held = (at_once - 1.0) * long_batches(problem, low_heaps, band);
    let carried = held * 32.0 * ring_cells;
    waves + blocks + tables + carried + rayon::current_num_threads() as f64 * (batch + STRIPS)
}
