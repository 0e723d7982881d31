//! Estimates of the scalar kernel's time and memory.

use moore_rules::Measure;

use super::{
    base,
    carry::ShortRemoteness,
    tiers::{LEAST_HEAPS, positions_per_tier, widest_sets, workers},
    window::Span,
};
use crate::sweep::{
    Problem, low,
    planes::{Plane, planes},
    terms::*,
    work::Work,
};

/// The bytes of a vector's header, and of the allocator's.
const ROW_OVERHEAD: f64 = 56.0;

/// The bytes of a window itself, in a list that may have doubled.
const WINDOW_OVERHEAD: f64 = 160.0;

/// The bytes of the widest cell of one word.
const WORD: f64 = 8.0;

/// An amount in the list of a subtraction set, which may double and is copied once.
const BYTES_PER_AMOUNT: f64 = 24.0;

/// The rows that a heap has beside those of its planes.
const SPARE_ROWS: f64 = 3.0;

pub(super) fn work(problem: &Problem) -> Work {
    let heaps = problem.board.heaps();
    let positions = problem.board.positions() as f64;
    let cap = problem.reach() as f64;
    let base = base::heaps(problem, 1).unwrap_or(1);
    let ring_planes: usize =
        (0..base).filter(|_| base > 2).map(|heap| problem.most_touched().min(heap + 1)).sum();
    let mut slabs = 0.0;
    let mut joins = 0.0;
    let mut crossings = 0.0;
    for (heap, planes) in planes(problem).iter().enumerate().skip(base) {
        let planes = planes.len() as f64;
        let crossing_share =
            cap * heaps as f64 / (problem.board.max() as f64 + heaps as f64) / (heap + 1) as f64;
        slabs += planes * problem.tuples_from(heap);
        joins += planes * positions;
        crossings += planes * positions * crossing_share.min(1.0).powi(2);
    }
    // A window of a cap is kept as it slides, but each amount of a subtraction set is a join of its own.
    let amounts = problem.take.as_ref().map_or(0.0, |take| take.count() as f64);
    joins += amounts * (joins + positions) / 2.0;
    let ring_reads = positions * cap * ring_planes as f64;
    let summary_bytes = match problem.measure {
        Measure::Grundy => (problem.likely_value() / 4.0).max(4.0),
        _ => widths(problem).cell,
    };
    Work::new([
        (SCALAR_POSITION, positions),
        (SCALAR_RING_READ, ring_reads),
        (SCALAR_SLAB, slabs),
        (SCALAR_WINDOW_ROW, slabs * cap.min(Span::LONGEST_SHORT as f64)),
        (SCALAR_JOIN, joins),
        (SCALAR_CROSSING, crossings),
        (SCALAR_WIDE_JOIN, joins * (summary_bytes - 1.0)),
    ])
}

/// The bytes of one summary and of one value.
struct Widths {
    cell: f64,
    value: f64,
}

fn widths(problem: &Problem) -> Widths {
    match problem.measure {
        Measure::Grundy => {
            let set_bits = widest_sets(problem);
            let value = if set_bits <= u64::BITS.into() { 1.0 } else { 4.0 };
            Widths { cell: set_bits as f64 / 8.0, value }
        }
        Measure::Remoteness if problem.value_bound() <= ShortRemoteness::LIMIT => {
            Widths { cell: 2.0, value: 2.0 }
        }
        Measure::Remoteness => Widths { cell: 4.0, value: 4.0 },
        // An outcome is solved as a byte, and handed out as a bit.
        _ => Widths { cell: 1.0, value: 1.0 + 1.0 / 8.0 },
    }
}

/// The peak bytes of working memory, if sets grow as wide as they could.
pub(super) fn bytes(problem: &Problem) -> f64 {
    let Widths { cell, value } = widths(problem);
    let board = &problem.board;
    let ceiling = board.ceiling().heaps();
    let top = board.heaps() - 1;
    let least_tier = positions_per_tier(problem);
    // Only large slabs get a worker each.
    let is_large =
        |&size: &u64| board.offset(top, size + 1) - board.offset(top, size) >= least_tier;
    let largest_slabs = (0..=board.max()).rev().take(workers(problem));
    let workers = largest_slabs.filter(is_large).count().max(1) as f64;
    let slab = problem.tuples(top);
    // A tier of small slabs ends with the one that fills it.
    let tier = (workers * slab).max(slab + least_tier as f64).min(problem.tuples(top + 1));
    let mut bytes = tier * value;
    for (heap, planes) in planes(problem).iter().enumerate() {
        let span = Span::new(problem, ceiling[heap]);
        let rows = span.rows().0 as f64;
        // The bytes of a line. Before sets grow wide they are of one word, and keep no values.
        let line = |&plane: &Plane| match span.of_plane(problem, plane, cell > WORD) {
            Span::Distinct(cap) => (cell + cap as f64 * value).max(rows * WORD),
            _ => rows * cell,
        };
        let lines = problem.tuples(heap);
        let windows = lines * planes.iter().map(line).sum::<f64>();
        bytes += if heap == top && top + 1 >= LEAST_HEAPS {
            let cuts = (ceiling[top - 1] + 1) as f64;
            windows + cuts * (rows * ROW_OVERHEAD + WINDOW_OVERHEAD)
        } else {
            let others = planes.len() as f64 + SPARE_ROWS;
            let headers = (planes.len() as f64 * rows + others) * ROW_OVERHEAD;
            workers * (windows + others * lines * cell + headers)
        };
    }
    if let Some(heaps) = base::heaps(problem, 1).filter(|&heaps| heaps > 2) {
        let (table, ring_cells) = low::footprint(problem, heaps);
        bytes += table + workers * (ring_cells + problem.tuples(heaps)) * cell;
    }
    let rank_tables = size_of::<usize>() as f64 * ceiling[..top].iter().sum::<u64>() as f64;
    let past = problem.take.as_ref().map_or(0.0, |_| workers * problem.tuples(1) * cell);
    let amounts = problem.take.as_ref().map_or(0.0, |take| take.count() as f64);
    bytes += amounts * BYTES_PER_AMOUNT;
    bytes + rank_tables + if top > 0 { past } else { 0.0 }
}
