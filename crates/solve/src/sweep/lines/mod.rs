//! The sweep for outcomes at a large cap or none, at a cost that does not grow with the cap.
//!
//! A *line* is the positions that differ only in one heap. Lowering that heap reaches a set of
//! positions exactly if the latest member of the set on the line lies within the cap. So a window of
//! any length is one number for each line, or with no cap one bit, and 64 lines are read at once.
//!
//! The recursion over heaps and its planes are those of the scalar kernel. Only moves that are not yet
//! whole are entered in lines. Each member is entered in the line of every one of its heaps, which is all
//! there is to crossings and ties.

mod bits;
mod cost;
mod entry;
mod levels;
mod marks;
mod pair;
mod slabs;
mod table;
mod window;

use entry::Entry;
use moore_rules::Measure;
use slabs::LinesSweep;
use table::{Expiries, Seen};

use super::{
    Problem,
    kernel::{Kernel, Setting, Sweep, require},
    work::Work,
};
use crate::{SolveError, vector::with_simd};

/// The two smallest heaps are solved as a pair, for each size of a third.
const LEAST_HEAPS: usize = 3;

pub(super) struct Lines;

impl Kernel for Lines {
    fn name(&self) -> &'static str {
        "lines"
    }

    fn keeps_rank_order(&self) -> bool {
        false
    }

    fn applies(&self, problem: &Problem) -> Result<Vec<Setting>, &'static str> {
        require(problem.take.is_none(), "a game with no subtraction set")?;
        require(!problem.touches_all, "a game with no move of all heaps")?;
        require(problem.measure == Measure::Outcome, "a search for outcomes")?;
        require(problem.counts != 0, "a board with a move")?;
        require(problem.board.heaps() >= LEAST_HEAPS, "more heaps")?;
        require(problem.board.max() < u16::MAX.into(), "smaller heaps")?;
        let ranks = problem.tuples(levels::last_level(problem) + 1);
        require(ranks < usize::MAX as f64, "a smaller board")?;
        Ok(vec![Setting::PLAIN])
    }

    fn work(&self, problem: &Problem, _: Setting) -> Work {
        cost::work(problem)
    }

    fn memory(&self, problem: &Problem, _: Setting) -> f64 {
        cost::bytes(problem)
    }

    fn start(&self, problem: &Problem, _: Setting) -> Result<Box<dyn Sweep>, SolveError> {
        Ok(with_simd!(problem.isa, simd => match Entry::of(problem) {
            Entry::Bit => Box::new(LinesSweep::<_, Seen>::new(simd, problem)),
            Entry::Byte => Box::new(LinesSweep::<_, Expiries<u8>>::new(simd, problem)),
            Entry::Short => Box::new(LinesSweep::<_, Expiries<u16>>::new(simd, problem)),
        }))
    }
}
