//! The general form of the sweep: any value, any cap and any board, in rank order.

mod base;
mod carry;
mod levels;
mod pair;
mod pipeline;
mod plan;
mod row;
mod slab;
mod window;

use std::{
    io::{self, Read, Write},
    ops::Range,
};

use carry::{LongRemoteness, Outcomes, Sets32, Sets64, Sets128, ShortRemoteness, WideSets};
use moore_rules::{Measure, Observer};
use pipeline::{LEAST_HEAPS, POSITIONS_PER_STEP, Pipeline};
use window::Span;

use super::Problem;
use crate::{
    SolveError, index,
    journal::{Resumable, read_number},
    run::{Piece, Values},
};

/// The largest value that the kernel can carry.
pub(crate) const MAX_VALUE: u64 = LongRemoteness::LIMIT;

/// Small slabs are solved together until they have this many positions.
const POSITIONS_PER_BAND: u64 = 4 * POSITIONS_PER_STEP as u64;

/// A [`Pipeline`] with its carry hidden. A *band* is a range of sizes of the largest heap.
trait Bands: Send {
    /// Solves the next band. Returns `false` if a value did not fit, which spoils the pipeline.
    /// So does stopping early, which it does once `observer` cancels.
    fn solve(&mut self, sizes: Range<usize>, in_parallel: bool, observer: &dyn Observer) -> bool;

    /// The values of the last band.
    fn values(&self) -> Values<'_>;

    /// Writes all that later bands need: the windows of the largest heap.
    fn write_windows(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Reads what was written when the sizes below `end` had been solved.
    fn read_windows(&mut self, end: usize, input: &mut dyn Read) -> io::Result<()>;
}

pub(crate) struct Scalar {
    problem: Problem,
    bands: Box<dyn Bands>,
    /// The number of Grundy values that a cell has room for.
    set_bits: u64,
    next_size: usize,
    loss_words: Vec<u64>,
}

impl Scalar {
    pub(crate) fn new(problem: Problem) -> Self {
        // Under a cap Grundy values stay far below any bound that we know, so sets start narrow.
        let set_bits = if problem.cap.is_some() { 32 } else { widest_sets(&problem) };
        let bands = pipeline(&problem, set_bits);
        Self { problem, bands, set_bits, next_size: 0, loss_words: Vec::new() }
    }

    /// Solves the next band, if there is one. Once `observer` has cancelled, the sweep cannot go on.
    pub(crate) fn advance(
        &mut self,
        observer: &dyn Observer,
    ) -> Result<Option<Piece<'_>>, SolveError> {
        let start = self.next_size;
        if start as u64 > self.problem.board.max() {
            return Ok(None);
        }
        // If a value does not fit, start again with wider sets and catch up in silence.
        let mut size = start;
        while size <= start {
            let (sizes, in_parallel) =
                self.band(size, if size < start { start } else { usize::MAX });
            size = sizes.end;
            let fits = self.bands.solve(sizes, in_parallel, observer);
            if observer.cancelled() {
                return Err(SolveError::Cancelled);
            }
            if !fits {
                self.set_bits = (2 * self.set_bits).min(widest_sets(&self.problem));
                self.bands = pipeline(&self.problem, self.set_bits);
                size = 0;
            }
        }
        self.next_size = size;
        let first_rank = self.offset(start);
        let len = index(self.offset(size) - first_rank);
        let values = match (self.problem.measure, self.bands.values()) {
            (Measure::Outcome, Values::Bytes(wins)) => {
                self.loss_words.clear();
                self.loss_words.reserve_exact(len.div_ceil(64));
                self.loss_words.extend(wins.chunks(64).map(pack_losses));
                Values::Losses(&self.loss_words)
            }
            (_, values) => values,
        };
        Ok(Some(Piece { first_rank, len, values }))
    }

    fn offset(&self, size: usize) -> u64 {
        self.problem.board.offset(self.problem.board.heaps() - 1, size as u64)
    }

    /// The band from `start`, ending by `end`, and whether each of its slabs should have a thread.
    fn band(&self, start: usize, end: usize) -> (Range<usize>, bool) {
        let end = end.min(index(self.problem.board.max()) + 1);
        let threads = workers(&self.problem);
        if threads > 1 && self.offset(start + 1) - self.offset(start) >= POSITIONS_PER_BAND {
            return (start..end.min(start + threads), true);
        }
        let enough = |&size: &usize| self.offset(size) - self.offset(start) >= POSITIONS_PER_BAND;
        (start..(start + 1..end).find(enough).unwrap_or(end), false)
    }
}

/// The state is the next size of the largest heap, the width of sets, and that heap's windows.
impl Resumable for Scalar {
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_size as u64).to_le_bytes())?;
        out.write_all(&self.set_bits.to_le_bytes())?;
        self.bands.write_windows(out)
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        self.next_size = index(read_number(input, self.problem.board.max() + 1)?);
        self.set_bits = read_number(input, widest_sets(&self.problem))?.max(32);
        self.bands = pipeline(&self.problem, self.set_bits);
        Ok(self.bands.read_windows(self.next_size, input)?)
    }
}

/// One bit for each of up to 64 outcomes, set for a loss.
fn pack_losses(wins: &[u8]) -> u64 {
    let mut padded = [1; 64];
    padded[..wins.len()].copy_from_slice(wins);
    // The product gathers the lowest bit of each byte in the top byte.
    let pack =
        |bytes: &[u8; 8]| u64::from_le_bytes(*bytes).wrapping_mul(0x0102_0408_1020_4080) >> 56;
    !padded.as_chunks().0.iter().rev().fold(0, |word, bytes| word << 8 | pack(bytes))
}

fn pipeline(problem: &Problem, set_bits: u64) -> Box<dyn Bands> {
    let play = problem.play;
    match (problem.measure, set_bits) {
        (Measure::Grundy, ..=32) => Box::new(Pipeline::new(problem, Sets32(play))),
        (Measure::Grundy, ..=64) => Box::new(Pipeline::new(problem, Sets64(play))),
        (Measure::Grundy, ..=128) => Box::new(Pipeline::new(problem, Sets128(play))),
        (Measure::Grundy, _) => {
            Box::new(Pipeline::new(problem, WideSets { play, words: index(set_bits / 64) }))
        }
        (Measure::Remoteness, _) if problem.value_bound() <= ShortRemoteness::LIMIT => {
            Box::new(Pipeline::new(problem, ShortRemoteness(play)))
        }
        (Measure::Remoteness, _) => Box::new(Pipeline::new(problem, LongRemoteness(play))),
        _ => Box::new(Pipeline::new(problem, Outcomes(play))),
    }
}

/// The bits of a set that has room for every Grundy value that the board could have.
fn widest_sets(problem: &Problem) -> u64 {
    match problem.value_bound() {
        ..32 => 32,
        bound => (bound + 1).next_multiple_of(64),
    }
}

fn workers(problem: &Problem) -> usize {
    if problem.board.heaps() < LEAST_HEAPS { 1 } else { rayon::current_num_threads() }
}

/// The peak bytes of working memory, if sets grow as wide as they could.
pub(super) fn bytes(problem: &Problem) -> f64 {
    let (cell, value) = match problem.measure {
        Measure::Grundy if widest_sets(problem) <= 128 => (widest_sets(problem) as f64 / 8.0, 1.0),
        Measure::Grundy => (widest_sets(problem) as f64 / 8.0, 4.0),
        Measure::Remoteness if problem.value_bound() <= ShortRemoteness::LIMIT => (2.0, 2.0),
        Measure::Remoteness => (4.0, 4.0),
        _ => (1.0, 1.125),
    };
    /// A vector's header, and the allocator's.
    const ROW_OVERHEAD: f64 = 56.0;
    let (ceiling, top) = (problem.board.ceiling().heaps(), problem.board.heaps() - 1);
    // Only large slabs get a worker each.
    let is_large = |&size: &u64| {
        problem.board.offset(top, size + 1) - problem.board.offset(top, size) >= POSITIONS_PER_BAND
    };
    let largest_slabs = (0..=problem.board.max()).rev().take(workers(problem));
    let workers = largest_slabs.filter(is_large).count().max(1) as f64;
    let slab = problem.tuples(top);
    // A band of small slabs ends with the one that fills it.
    let band = (workers * slab).max(slab + POSITIONS_PER_BAND as f64).min(problem.tuples(top + 1));
    let mut bytes = band * value;
    for (heap, planes) in plan::planes(problem).iter().enumerate() {
        let rows = Span::new(problem.cap, ceiling[heap]).rows() as f64;
        let row = problem.tuples(heap) * cell;
        bytes += if heap == top && top + 1 >= LEAST_HEAPS {
            rows * (row + ROW_OVERHEAD * (ceiling[top - 1] + 1) as f64)
        } else {
            workers * (planes.len() as f64 * (rows + 1.0) + 3.0) * (row + ROW_OVERHEAD)
        };
    }
    if let Some(heaps) = base::heaps(problem, 1).filter(|&heaps| heaps > 2) {
        let (table, ring_cells) = super::low::footprint(problem, heaps);
        bytes += table + workers * (ring_cells + problem.tuples(heaps)) * cell;
    }
    bytes + 8.0 * ceiling[..top].iter().sum::<u64>() as f64
}

/// A rough running time for outcomes on one thread of a full board, fitted as the wavefront's is.
pub(super) fn nanoseconds(problem: &Problem) -> f64 {
    let (heaps, positions, cap) =
        (problem.board.heaps(), problem.board.positions() as f64, problem.reach() as f64);
    let base = base::heaps(problem, 1).unwrap_or(1);
    let ring_planes: usize =
        (0..base).filter(|_| base > 2).map(|heap| problem.most_touched().min(heap + 1)).sum();
    let mut time = positions * (0.4 + 0.7 * cap * ring_planes as f64);
    for (heap, planes) in plan::planes(problem).iter().enumerate().skip(base) {
        // There are as many slabs as ways to choose this heap and the larger ones.
        let slabs = problem.tuples(heaps - heap);
        let crossing =
            cap * heaps as f64 / (problem.board.max() as f64 + heaps as f64) / (heap + 1) as f64;
        time += planes.len() as f64
            * ((15.0 + 2.0 * cap) * slabs + (1.5 + 4.7 * crossing.min(1.0).powi(2)) * positions);
    }
    time
}
