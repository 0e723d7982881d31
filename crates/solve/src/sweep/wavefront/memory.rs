//! An estimate of the wavefront's memory, which errs high.

use super::{
    lanes::{LANES, Lanes},
    layout::stored_touches,
};
use crate::sweep::{
    Problem,
    estimates::binomial,
    loads::{self, Peaks},
    low,
    split::{self, PEAK_OF_TOTALS},
};

const VECTOR_BYTES: f64 = size_of::<Lanes>() as f64;

/// In each wave, for each key of a block: its number and its start, in a list that may have doubled.
const BYTES_PER_KEY: f64 = 24.0;

/// In the list of a wave's blocks, which may have doubled.
const BYTES_PER_LISTED_HEAP: f64 = 16.0;

/// For each size of a heap: each run of bits of its crossings, and its entries in the other tables.
const BYTES_PER_RUN: f64 = 48.0;
const BYTES_PER_SIZE: f64 = 256.0;

/// A batch's planes are allocated an eighth longer than they need be.
const HEADROOM: f64 = 1.125;

/// The bytes that a thread needs for a bundle's planes, and for the pieces that it hands out.
const STRIP_BYTES: f64 = 96.0 * 1024.0;

/// Mail waits in lists that may have doubled.
const MAIL_COPIES: f64 = 2.0;

/// About the most vectors that a plane of one wave fills, erring high.
pub(super) fn wave_vectors(problem: &Problem, low_heaps: usize) -> Peaks {
    let (blocks, positions) = split::largest_wave(problem, low_heaps);
    let whole = positions / LANES as f64 + blocks;
    let Some(share) = &problem.share else { return Peaks { own: whole, halo: 0.0, lent: 0.0 } };
    let vectors = |floor| loads::positions(problem, low_heaps, floor) / LANES as f64 + 1.0;
    Peaks::of(problem, share, low_heaps, vectors, whole)
}

/// About the most batches of one wave that go on past a first band of `band` low ranks, erring high.
fn long_batches(problem: &Problem, low_heaps: usize, band: f64) -> f64 {
    let max = problem.board.max();
    let is_long = |floor: &u64| problem.board.offset(low_heaps - 1, floor + 1) as f64 > band;
    let Some(floor) = (0..=problem.board.ceiling().heaps()[low_heaps - 1]).find(is_long) else {
        return 0.0;
    };
    // The high heaps of those blocks lie between that floor and `max`.
    let high_heaps = problem.board.heaps() - low_heaps;
    let heaps = high_heaps as f64;
    let room = (max - floor) as f64;
    let deviation = (heaps * room * (room + heaps + 1.0) / 12.0).sqrt();
    let blocks = binomial(room + heaps, high_heaps) * (PEAK_OF_TOTALS / deviation).min(1.0);
    (blocks / LANES as f64).ceil()
}

/// The peak bytes of working memory.
pub(super) fn bytes(problem: &Problem, low_heaps: usize, waves_at_once: usize) -> f64 {
    let at_once = waves_at_once as f64;
    let high_heaps = problem.board.heaps() - low_heaps;
    let cap = problem.reach() as f64;

    let touches = problem.most_touched_of(high_heaps);
    let stored: usize = (0..high_heaps).map(|heap| stored_touches(touches, high_heaps, heap)).sum();
    let vectors = wave_vectors(problem, low_heaps);
    let plane = VECTOR_BYTES * vectors.own;
    let keys = split::most_keys(problem, low_heaps);
    let waves = (cap + at_once) * ((stored + 1) as f64 * plane + BYTES_PER_KEY * keys);
    let lists = at_once * keys * BYTES_PER_LISTED_HEAP * high_heaps as f64;
    let halos = cap * (VECTOR_BYTES * vectors.halo + BYTES_PER_KEY * keys);
    let mail = MAIL_COPIES * VECTOR_BYTES * (vectors.halo + vectors.lent);
    let shared = if problem.share.is_some() { halos + mail + lists } else { 0.0 };

    let (moves, ring_cells) = low::footprint(problem, low_heaps);
    let runs = binomial(cap + low_heaps as f64, low_heaps);
    let sizes = problem.board.ceiling().heaps()[low_heaps - 1] as f64 + 1.0;
    let tables = moves + (BYTES_PER_RUN * runs + BYTES_PER_SIZE) * sizes + split::bytes(problem);

    let band = (problem.tuning.vectors_per_band * LANES) as f64;
    let tile = VECTOR_BYTES * LANES as f64;
    let wins = plane.min(VECTOR_BYTES * problem.tuples(low_heaps).min(band) + tile);
    let rings = VECTOR_BYTES * ring_cells;
    let batch = low::inputs(problem, low_heaps) as f64 * (HEADROOM * wins + tile) + rings;
    // A batch that is held up between two bands keeps its rings.
    let held_rings = (at_once - 1.0) * long_batches(problem, low_heaps, band) * rings;

    waves + lists + shared + tables + held_rings + problem.threads as f64 * (batch + STRIP_BYTES)
}
