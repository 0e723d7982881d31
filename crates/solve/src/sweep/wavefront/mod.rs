//! The sweep for outcomes at a small cap, a vector of positions to an instruction.
//!
//! A [block](super::split) has a bit for each choice of low heaps. Lowering a high heap lands at most `m`
//! waves back, so only the last few waves are kept.
//!
//! The low ranks are cut into *bands*. No move raises the low rank, so a band of a wave needs only
//! that band and the lower ones of earlier waves, and several waves can be solved at once, each a band
//! behind the last.

mod batch;
mod blocks;
mod cost;
mod gather;
mod lanes;
mod layout;
mod memory;
mod schedule;
mod solver;
mod tile;
mod transpose;
mod wave;
mod waves;

use moore_rules::Measure;
use waves::WavefrontSweep;

use super::{
    Problem,
    kernel::{Kernel, Setting, Sweep, require},
    split,
    work::Work,
};
use crate::SolveError;

/// Past this cap the crossings cost more than the scalar kernel on any board that can be searched.
const MAX_CAP: u64 = 64;

pub(super) struct Wavefront;

impl Kernel for Wavefront {
    fn name(&self) -> &'static str {
        "wavefront"
    }

    fn keeps_rank_order(&self) -> bool {
        false
    }

    fn applies(&self, problem: &Problem) -> Result<Vec<Setting>, &'static str> {
        require(problem.measure == Measure::Outcome, "a search for outcomes")?;
        require(problem.reach() <= MAX_CAP, "a smaller cap")?;
        let setting = |low_heaps| Setting {
            low_heaps: Some(low_heaps),
            waves_at_once: cost::useful_waves(problem, low_heaps),
        };
        Ok(split::choices(problem)?.map(setting).collect())
    }

    fn work(&self, problem: &Problem, setting: Setting) -> Work {
        cost::work(problem, setting.split())
    }

    fn memory(&self, problem: &Problem, setting: Setting) -> f64 {
        memory::bytes(problem, setting.split(), setting.waves_at_once)
    }

    fn start(&self, problem: &Problem, setting: Setting) -> Result<Box<dyn Sweep>, SolveError> {
        Ok(Box::new(WavefrontSweep::new(problem, setting.split(), setting.waves_at_once)?))
    }
}
