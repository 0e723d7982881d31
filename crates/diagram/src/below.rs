//! Chooses how many heaps to bound.
//!
//! Whether a region will become periodic cannot be told beforehand. So several take turns, with
//! allowances that grow, and each keeps its work from one turn to the next.

use moore_rules::{Heap, Limits, Region, Stop};

use crate::{diagram::Diagram, engine::Engine, error::DiagramError, problem::Problem};

/// The steps of a first turn. Most periodic games need fewer.
const FIRST_ALLOWANCE: u64 = 1 << 17;

/// Up to this size, bounding a heap usually costs less than leaving it free.
const SMALL_HEAP: Heap = 32;

/// The region that bounds just the small heaps gets this many times the steps of all others together.
const FAVOUR: u64 = 4;

/// Among many heaps, only the regions are tried that bound or leave free at most so many.
const FEW_HEAPS: usize = 4;

struct Candidate<'a> {
    region: Region,
    weight: u64,
    /// Its work so far, unless that has been given up for the memory.
    engine: Option<Engine<'a>>,
}

impl Problem {
    /// A diagram that is right at least for those positions of the region that are, heap by heap, at
    /// most `ceiling`. For a board that is `[max; heaps]`.
    ///
    /// It bounds the smallest heaps by the ceiling, and as few as will do at about the least cost.
    /// The choice depends on no clock.
    ///
    /// # Panics
    ///
    /// Unless `ceiling` has as many heaps as the problem, and they ascend.
    pub fn solve_below(
        &self,
        ceiling: &[Heap],
        limits: Limits<'_>,
    ) -> Result<Diagram, DiagramError> {
        self.vet()?;
        assert!(ceiling.len() == self.heaps && ceiling.is_sorted(), "the ceiling is a position");
        let mut candidates = self.candidates(ceiling);
        let mut left = self.budget;
        let mut allowance = FIRST_ALLOWANCE;
        // If a region is given up for the memory, more steps are not what is lacking.
        let mut failure = DiagramError::NoPeriod;
        loop {
            let is_last_round = allowance >= self.budget;
            let mut turn = 0;
            while turn < candidates.len() {
                let mut engine = match candidates[turn].engine.take() {
                    Some(engine) => engine,
                    None => self.engine(candidates[turn].region.clone())?,
                };
                let others: u64 =
                    candidates.iter().flat_map(|other| &other.engine).map(Engine::bytes).sum();
                let before = engine.steps();
                let steps = allowance.saturating_mul(candidates[turn].weight).min(left);
                let result = engine.run(steps, limits.holding(others)?);
                left = left.saturating_sub(engine.steps() - before);
                match result {
                    Err(DiagramError::NoPeriod) => {
                        candidates[turn].engine = Some(engine);
                        turn += 1;
                    }
                    Err(DiagramError::Stopped(Stop::Memory { .. }))
                        if others > engine.bytes() / 4 && left > 0 =>
                    {
                        candidates.iter_mut().for_each(|other| other.engine = None);
                        candidates[turn].engine = Some(engine);
                    }
                    Err(lack @ DiagramError::Stopped(Stop::Memory { .. }))
                        if candidates.len() > 1 =>
                    {
                        failure = lack;
                        candidates.remove(turn);
                    }
                    result => return result,
                }
            }
            if is_last_round || left == 0 {
                return Err(failure);
            }
            allowance = allowance.saturating_add(allowance / 2);
        }
    }

    /// From the loosest region to the tightest.
    fn candidates<'a>(&self, ceiling: &[Heap]) -> Vec<Candidate<'a>> {
        // A bound that the ceiling implies would only keep a heap from being free.
        let binding = self.region.bounds().iter().filter(|&&(index, max)| max < ceiling[index]);
        let mut region =
            binding.fold(Region::all(), |region, &(index, max)| region.with_bound(index, max));
        let largest =
            |index: usize| ceiling[index].min(self.region.bound(index).unwrap_or(Heap::MAX));
        let small_heaps = (0..self.heaps).take_while(|&index| largest(index) <= SMALL_HEAP).count();

        let mut candidates: Vec<Candidate<'_>> = Vec::new();
        // Whoever gives a region expects it to have a diagram.
        let mut favourite = (!region.is_all()).then_some(0);
        for bounded in 0..=self.heaps {
            if let Some(index) = bounded.checked_sub(1) {
                region = region.with_bound(index, ceiling[index]);
            }
            let is_tried =
                bounded <= FEW_HEAPS || self.heaps - bounded <= FEW_HEAPS || bounded == small_heaps;
            if is_tried && candidates.last().is_none_or(|last| last.region != region) {
                candidates.push(Candidate { region: region.clone(), weight: 1, engine: None });
            }
            if bounded > 0 && bounded == small_heaps {
                favourite = Some(candidates.len() - 1);
            }
        }
        if let Some(favourite) = favourite {
            candidates[favourite].weight = FAVOUR * candidates.len() as u64;
        }
        candidates
    }
}
