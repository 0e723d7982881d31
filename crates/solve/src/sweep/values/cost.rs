//! Estimates of the kernel's time and memory.

use moore_rules::Measure;

use super::{
    batch::{PIECE, TILE},
    carry::has_bytes,
    layout::ALIGNMENT,
    moves::{self, Descent, High},
    wave::OVERHANG,
};
use crate::{
    index,
    isa::Isa,
    sweep::{
        Problem,
        estimates::binomial,
        loads::{self, Peaks},
        low, split,
        terms::*,
        work::Work,
    },
    vector::{SHORTS, WORDS},
};

const VECTOR_BYTES: f64 = 64.0;

/// Rings of this size are as often outside the near caches as in them.
const NEAR_BYTES: f64 = 2e6;

/// A wave is allocated an eighth longer than it need be.
const HEADROOM: f64 = 1.125;

/// Mail waits in lists that may have doubled.
const MAIL_COPIES: f64 = 2.0;

/// For each run of a margin, and for each list of them, in lists that may have doubled.
const BYTES_PER_RUN: f64 = 48.0;

/// For each block of a batch, beside its sources.
const BYTES_PER_LANE: f64 = 128.0;

/// How many times as long the vector code takes as with AVX-512, on which the terms are fitted.
fn slowness(isa: Isa) -> f64 {
    match isa {
        Isa::Portable => 5.0,
        #[cfg(target_arch = "x86_64")]
        Isa::Avx2(_) => 1.5,
        #[cfg(target_arch = "x86_64")]
        Isa::Avx512(_) => 1.0,
    }
}

pub(super) fn work(problem: &Problem, low_heaps: usize) -> Work {
    let has_sets = problem.measure == Measure::Grundy;
    let lanes = if has_sets { WORDS } else { SHORTS } as f64;
    let passes =
        if has_sets { (problem.likely_value() / f64::from(u32::BITS)).max(1.0) } else { 1.0 };
    let passes = passes * slowness(problem.isa);
    let positions = problem.board.positions() as f64;
    let blocks = problem.tuples_from(low_heaps);
    let amounts = problem.amount_count() as f64;
    let moves = moves::count(problem, low_heaps);

    // Blocks are read in strides of four vectors, half of the last one in vain.
    let reads = passes * moves * (positions / lanes + 2.0 * blocks);
    let ranks = passes * split::low_ranks(problem, low_heaps, lanes).of_all_batches;
    let planes = low::inputs(problem, low_heaps);
    let ring_reads = ranks * (amounts + 1.0) * low::ring_planes(problem, low_heaps) as f64;
    let ring_bytes = VECTOR_BYTES * low::footprint(problem, low_heaps).1;
    Work::new([
        (VALUES_POSITION, positions),
        (if has_sets { VALUES_SET_READ } else { VALUES_KEY_READ }, reads),
        (VALUES_TRANSPOSE, ranks * (planes + 1) as f64),
        (VALUES_RING_READ, ring_reads),
        (VALUES_FAR_RING_READ, ring_reads * ring_bytes / (ring_bytes + NEAR_BYTES)),
        (VALUES_TABLE_ENTRY, problem.tuples(low_heaps) * low_heaps as f64 * amounts),
        (VALUES_LISTED_MOVE, moves::patterns(problem, low_heaps) * moves),
        (VALUES_MOVE, blocks * moves),
        (VALUES_BLOCK, blocks),
        (VALUES_WAVE, split::waves(problem, low_heaps)),
    ])
}

/// The peak bytes of working memory.
pub(super) fn bytes(problem: &Problem, low_heaps: usize) -> f64 {
    let heaps = problem.board.heaps();
    let high_heaps = (heaps - low_heaps) as f64;
    let cap = problem.reach() as f64;
    let value = if has_bytes(problem) { 1.0 } else { 2.0 };
    let word = size_of::<usize>() as f64;

    let blocks = split::largest_wave(problem, low_heaps).0;
    let places = wave_places(problem, low_heaps);
    let keys = split::most_keys(problem, low_heaps);
    let wave =
        HEADROOM * value * places.held + word * (keys + 2.0 * high_heaps * blocks) + BYTES_PER_LANE;
    let depth = moves::depth(problem, low_heaps) as f64;

    let (table, ring_cells) = low::footprint(problem, low_heaps);
    let runs = binomial(cap + low_heaps as f64, low_heaps) + cap;
    let sizes = problem.board.ceiling().heaps()[low_heaps - 1] as f64 + 1.0;
    let moves = moves::count(problem, low_heaps);
    let tables = table
        + BYTES_PER_RUN * runs * sizes
        + 2.0 * size_of::<High>() as f64 * moves
        + moves::patterns(problem, low_heaps)
            * (size_of::<Descent>() as f64 * moves + BYTES_PER_RUN * (high_heaps + 1.0))
        + split::bytes(problem);

    let tiles = (low::inputs(problem, low_heaps) * TILE) as f64;
    let sources = SHORTS as f64 * (BYTES_PER_LANE + 2.0 * word * moves);
    let piece = 2.0 * value * SHORTS as f64 * problem.tuples(low_heaps).min(PIECE as f64);
    let batch = VECTOR_BYTES * (tiles + ring_cells) + sources + piece;

    (depth + 1.0) * wave
        + MAIL_COPIES * value * places.mailed
        + tables
        + problem.threads as f64 * batch
}

/// About the most places of one wave, erring high.
pub(super) struct WavePlaces {
    pub held: f64,
    /// On a share, those that are sent or received.
    pub mailed: f64,
}

pub(super) fn wave_places(problem: &Problem, low_heaps: usize) -> WavePlaces {
    let (blocks, positions) = split::largest_wave(problem, low_heaps);
    let whole =
        positions * with_margins(problem, low_heaps) + blocks * ALIGNMENT as f64 + OVERHANG as f64;
    let Some(share) = &problem.share else { return WavePlaces { held: whole, mailed: 0.0 } };
    let cap = index(problem.reach());
    let room = |floor| loads::positions(problem, low_heaps, floor + cap) + ALIGNMENT as f64;
    let Peaks { own, halo, lent } = Peaks::of(problem, share, low_heaps, room, whole);
    WavePlaces { held: whole.min(own + halo + OVERHANG as f64), mailed: halo + lent }
}

/// By how much margins multiply the places of all blocks, erring high.
fn with_margins(problem: &Problem, low_heaps: usize) -> f64 {
    // Those places are positions of the board whose high heaps are each larger by the cap.
    let cap = problem.reach() as f64;
    let ceiling = problem.board.ceiling().heaps();
    let growth = |(heap, &size): (usize, &u64)| 1.0 + cap / (size as f64 + 1.0 + heap as f64);
    let heaps = if problem.board.is_full() { ceiling } else { &ceiling[..low_heaps + 1] };
    heaps.iter().enumerate().map(growth).product()
}
