//! The general form of the sweep: any value, any cap and any board, in rank order.

mod base;
mod carry;
mod cost;
mod levels;
mod pair;
mod pipeline;
mod reach;
mod row;
mod slab;
mod tiers;
mod window;

use std::{
    io::{self, Read, Write},
    ops::Range,
};

use carry::{LongRemoteness, Outcomes, Sets32, Sets64, ShortRemoteness, WideSets};
use moore_rules::{Measure, Observer};
use pipeline::Pipeline;
use tiers::{Tiers, positions_per_tier, widest_sets, workers};
use window::Span;

use super::{
    Problem,
    kernel::{Kernel, Setting, Step, Sweep, at_most, read_number},
    planes::planes,
    work::Work,
};
use crate::{
    SolveError, index,
    run::{Piece, Sink, Values},
};

/// The largest value that the kernel can carry.
pub(crate) const MAX_VALUE: u64 = LongRemoteness::LIMIT;

/// In a state, this is set in the width of sets if the windows are those of [`Span::Distinct`].
const KEEPS_VALUES: u64 = 1 << 63;

pub(super) struct Scalar;

impl Kernel for Scalar {
    fn name(&self) -> &'static str {
        "scalar"
    }

    fn keeps_rank_order(&self) -> bool {
        true
    }

    fn applies(&self, _: &Problem) -> Result<Vec<Setting>, &'static str> {
        Ok(vec![Setting::PLAIN])
    }

    fn work(&self, problem: &Problem, _: Setting) -> Work {
        cost::work(problem)
    }

    fn memory(&self, problem: &Problem, _: Setting) -> f64 {
        cost::bytes(problem)
    }

    fn start(&self, problem: &Problem, _: Setting) -> Result<Box<dyn Sweep>, SolveError> {
        Ok(Box::new(ScalarSweep::new(problem.clone())))
    }
}

struct ScalarSweep {
    problem: Problem,
    tiers: Box<dyn Tiers>,
    /// The number of Grundy values that a cell has room for.
    set_bits: u64,
    next_size: usize,
    /// The size that `tiers` has come to. It is less than `next_size` if it has had to start again.
    reached: usize,
    loss_words: Vec<u64>,
}

impl ScalarSweep {
    fn new(problem: Problem) -> Self {
        // Under a cap Grundy values stay far below any bound that we know, so sets start narrow.
        let set_bits = if problem.cap.is_some() {
            problem.tuning.least_set_bits
        } else {
            widest_sets(&problem)
        };
        let tiers = pipeline(&problem, set_bits);
        Self { problem, tiers, set_bits, next_size: 0, reached: 0, loss_words: Vec::new() }
    }

    /// Whether the window of the largest heap is a [`Span::Distinct`].
    fn keeps_values(&self) -> bool {
        let problem = &self.problem;
        let plane = planes(problem)[problem.board.heaps() - 1][0];
        let has_wide_sets = problem.measure == Measure::Grundy && self.set_bits > u64::BITS.into();
        let span = Span::new(problem, problem.board.max()).of_plane(problem, plane, has_wide_sets);
        matches!(span, Span::Distinct(_))
    }

    fn offset(&self, size: usize) -> u64 {
        self.problem.board.offset(self.problem.board.heaps() - 1, size as u64)
    }

    /// The tier from `start`, ending by `end`, and whether each of its slabs should have a thread.
    fn tier(&self, start: usize, end: usize) -> (Range<usize>, bool) {
        let end = end.min(index(self.problem.board.max()) + 1);
        let threads = workers(&self.problem);
        let least = positions_per_tier(&self.problem);
        if threads > 1 && self.offset(start + 1) - self.offset(start) >= least {
            return (start..end.min(start + threads), true);
        }
        let enough = |&size: &usize| self.offset(size) - self.offset(start) >= least;
        (start..(start + 1..end).find(enough).unwrap_or(end), false)
    }
}

impl Sweep for ScalarSweep {
    /// A step is a tier.
    fn advance(&mut self, _: Sink<'_>, observer: &dyn Observer) -> Result<Step<'_>, SolveError> {
        let start = self.next_size;
        if start as u64 > self.problem.board.max() {
            return Ok(Step::Finished);
        }
        // If a value does not fit, start again with wider sets and catch up in silence.
        let mut size = self.reached;
        while size <= start {
            let (sizes, in_parallel) =
                self.tier(size, if size < start { start } else { usize::MAX });
            size = sizes.end;
            let fits = self.tiers.solve(sizes, in_parallel, observer);
            if observer.cancelled() {
                return Err(SolveError::Cancelled);
            }
            if !fits {
                self.set_bits = (2 * self.set_bits).min(widest_sets(&self.problem));
                self.tiers = pipeline(&self.problem, self.set_bits);
                size = 0;
            }
        }
        (self.next_size, self.reached) = (size, size);
        let first_rank = self.offset(start);
        let len = index(self.offset(size) - first_rank);
        let values = match (self.problem.measure, self.tiers.values()) {
            (Measure::Outcome, Values::Bytes(wins)) => {
                self.loss_words.clear();
                self.loss_words.reserve_exact(len.div_ceil(64));
                self.loss_words.extend(wins.chunks(64).map(pack_losses));
                Values::Losses(&self.loss_words)
            }
            (_, values) => values,
        };
        Ok(Step::InRankOrder(Piece { first_rank, len, values }))
    }

    /// The state is the next size of the largest heap, the width of sets, and that heap's windows.
    fn write_state(&self, out: &mut dyn Write) -> io::Result<()> {
        out.write_all(&(self.next_size as u64).to_le_bytes())?;
        let flag = if self.keeps_values() { KEEPS_VALUES } else { 0 };
        out.write_all(&(self.set_bits | flag).to_le_bytes())?;
        self.tiers.write_windows(out)
    }

    fn read_state(&mut self, input: &mut dyn Read) -> Result<(), SolveError> {
        self.next_size = index(read_number(input, self.problem.board.max() + 1)?);
        let width = read_number(input, u64::MAX)?;
        self.set_bits = at_most(width & !KEEPS_VALUES, widest_sets(&self.problem))?.max(32);
        self.tiers = pipeline(&self.problem, self.set_bits);
        // Windows in the other form are solved again.
        if self.keeps_values() == (width & KEEPS_VALUES != 0) {
            self.tiers.read_windows(self.next_size, input)?;
            self.reached = self.next_size;
        } else {
            self.reached = 0;
        }
        Ok(())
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

fn pipeline(problem: &Problem, set_bits: u64) -> Box<dyn Tiers> {
    let play = problem.play;
    match (problem.measure, set_bits) {
        (Measure::Grundy, ..=32) => Box::new(Pipeline::new(problem, Sets32(play))),
        (Measure::Grundy, ..=64) => Box::new(Pipeline::new(problem, Sets64(play))),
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
