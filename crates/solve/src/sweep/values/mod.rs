//! The wavefront for Grundy values and remoteness at a small cap, with a block in each lane.
//!
//! A summary of options is several times as wide as a value, so only values are kept between
//! [waves](super::split). Each move of the high heaps is listed, and reads one earlier block from start
//! to end. The low heaps go one at a time, as in the wavefront for outcomes.

mod batch;
mod carry;
mod cost;
mod layout;
mod margins;
mod moves;
mod wave;
mod waves;

use carry::{Keys, Sets, has_bytes};
use moore_rules::Measure;
use moves::{MAX_AMOUNTS, MAX_HIGH_HEAPS, MAX_LISTED_MOVES};
use waves::ValuesSweep;

use super::{
    Problem,
    kernel::{Kernel, Setting, Sweep, require},
    split,
    work::Work,
};
use crate::{SolveError, vector::with_simd};

pub(super) struct ValueWavefront;

impl Kernel for ValueWavefront {
    fn name(&self) -> &'static str {
        "values"
    }

    fn keeps_rank_order(&self) -> bool {
        false
    }

    fn applies(&self, problem: &Problem) -> Result<Vec<Setting>, &'static str> {
        require(problem.measure != Measure::Outcome, "a search for Grundy values or remoteness")?;
        require(problem.reach() < MAX_AMOUNTS as u64, "a smaller cap")?;
        let choices = split::choices(problem)?;
        require(problem.value_bound() <= carry::MAX_VALUE, "smaller values")?;
        let has_few_moves = |&low_heaps: &usize| {
            problem.board.heaps() - low_heaps <= MAX_HIGH_HEAPS
                && moves::patterns(problem, low_heaps) * moves::count(problem, low_heaps)
                    <= MAX_LISTED_MOVES
        };
        let setting = |low_heaps| Setting { low_heaps: Some(low_heaps), waves_at_once: 1 };
        Ok(choices.filter(has_few_moves).map(setting).collect())
    }

    fn work(&self, problem: &Problem, setting: Setting) -> Work {
        cost::work(problem, setting.split())
    }

    fn memory(&self, problem: &Problem, setting: Setting) -> f64 {
        cost::bytes(problem, setting.split())
    }

    fn start(&self, problem: &Problem, setting: Setting) -> Result<Box<dyn Sweep>, SolveError> {
        let low_heaps = setting.split();
        Ok(with_simd!(problem.isa, simd => match problem.measure {
            Measure::Remoteness => Box::new(ValuesSweep::new(Keys(simd), problem, low_heaps)?),
            _ if has_bytes(problem) => {
                Box::new(ValuesSweep::new(Sets::<_, u8>::new(simd), problem, low_heaps)?)
            }
            _ => Box::new(ValuesSweep::new(Sets::<_, u16>::new(simd), problem, low_heaps)?),
        }))
    }
}
