//! The steps of the scalar kernel, and how large they are.

use std::{
    io::{self, Read, Write},
    ops::Range,
};

use moore_rules::Observer;

use crate::{run::Values, sweep::Problem};

/// The least number of heaps that has a top window to cut. Smaller boards run on one thread.
pub(super) const LEAST_HEAPS: usize = 3;

/// Small slabs are solved together until they have the positions of this many stages.
const STAGES_PER_TIER: u64 = 4;

/// A pipeline with its carry hidden. A *tier* is the consecutive slabs of one step.
pub(super) trait Tiers: Send {
    /// Solves the next tier. Returns `false` if a value did not fit, which spoils the pipeline.
    /// So does stopping early, which it does once `observer` cancels.
    fn solve(&mut self, sizes: Range<usize>, in_parallel: bool, observer: &dyn Observer) -> bool;

    /// The values of the last tier.
    fn values(&self) -> Values<'_>;

    /// Writes all that later tiers need: the windows of the largest heap.
    fn write_windows(&self, out: &mut dyn Write) -> io::Result<()>;

    /// Reads what was written when the sizes below `end` had been solved.
    fn read_windows(&mut self, end: usize, input: &mut dyn Read) -> io::Result<()>;
}

/// The bits of a set that has room for every Grundy value that the board could have.
pub(super) fn widest_sets(problem: &Problem) -> u64 {
    match problem.value_bound().max(problem.tuning.least_set_bits - 1) {
        ..32 => 32,
        bound => (bound + 1).next_multiple_of(64),
    }
}

pub(super) fn workers(problem: &Problem) -> usize {
    if problem.board.heaps() < LEAST_HEAPS { 1 } else { problem.threads }
}

pub(super) fn positions_per_tier(problem: &Problem) -> u64 {
    STAGES_PER_TIER * problem.tuning.positions_per_stage as u64
}
