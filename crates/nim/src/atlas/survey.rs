//! The search for the largest regions of an open game.

use moore_boxes::BoxesError;
use moore_diagram::DiagramError;
use moore_rules::{Heap, Limits, Stop};

use super::{
    regions::{Bound, FOR_SMALLEST_HEAP, RegionEngine, SMALL_HEAP},
    subject::Subject,
};
use crate::{
    automaton_proof::AutomatonSearch,
    error::{ErrorKind, Result},
    theorems::Budget,
};

/// The steps of one diagram, for each position that a budget allows a board.
const STEPS_PER_POSITION: u64 = 2;

/// In the time of so many steps of a diagram, boxes take one.
const STEPS_PER_STEP_OF_BOXES: u64 = 8;

/// The first larger bound on the smallest heap. It is doubled for as long as there is a diagram.
const FIRST_LARGER: Heap = 20;

/// After that, the interval to the bound that failed is halved so often.
const HALVINGS: usize = 2;

/// The steps that `budget` allows one diagram.
pub(super) fn steps(budget: Budget) -> u64 {
    budget.max_positions.saturating_mul(STEPS_PER_POSITION)
}

pub(super) struct Survey<'a> {
    subject: &'a Subject,
    limits: Limits<'a>,
    /// Whether a limit of time or memory ended some try.
    pub is_cut_short: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn new(subject: &'a Subject, limits: Limits<'a>) -> Self {
        Self { subject, limits, is_cut_short: false }
    }

    /// The region with the most free heaps beside small ones. If a diagram leaves all but one free,
    /// then also the region with the largest smallest heap.
    pub(super) fn best(&mut self, steps: u64) -> Result<Vec<Bound>> {
        // Where there is a diagram it is the cheaper, so boxes go on from where diagrams end.
        let mut best: Option<Bound> = None;
        for engine in [RegionEngine::Diagram, RegionEngine::Boxes] {
            let bounded = best.map_or(self.subject.heaps - 1, |best| best.index);
            for index in (0..bounded).rev() {
                let bound = Bound { index, max: SMALL_HEAP, engine };
                if !self.solves(bound, steps)? {
                    break;
                }
                best = Some(bound);
            }
        }
        let mut bounds = Vec::from_iter(best);
        if let Some(best @ Bound { index: 0, engine: RegionEngine::Diagram, .. }) = best {
            let raised = self.raised(best, steps.saturating_mul(FOR_SMALLEST_HEAP))?;
            bounds.extend((raised != best).then_some(raised));
        }
        Ok(bounds)
    }

    /// The same bound, as high as it is still solved.
    fn raised(&mut self, mut reached: Bound, steps: u64) -> Result<Bound> {
        let mut failed = FIRST_LARGER;
        while self.solves(Bound { max: failed, ..reached }, steps)? {
            reached.max = failed;
            failed *= 2;
        }
        for _ in 0..HALVINGS {
            let max = reached.max.midpoint(failed);
            if self.solves(Bound { max, ..reached }, steps)? {
                reached.max = max;
            } else {
                failed = max;
            }
        }
        Ok(reached)
    }

    fn solves(&mut self, bound: Bound, steps: u64) -> Result<bool> {
        match bound.engine {
            RegionEngine::Diagram => self.has_diagram(bound, steps),
            RegionEngine::Boxes => self.has_automaton(bound, steps / STEPS_PER_STEP_OF_BOXES),
        }
    }

    fn has_diagram(&mut self, bound: Bound, steps: u64) -> Result<bool> {
        // The checker needs memory beside the diagram.
        match bound.for_a_diagram(self.subject, steps).solve(self.limits.shared_among(4)) {
            Ok(_) => Ok(true),
            Err(DiagramError::NoPeriod | DiagramError::NoCap) => Ok(false),
            Err(DiagramError::Stopped(Stop::Time | Stop::Memory { .. })) => {
                self.is_cut_short = true;
                Ok(false)
            }
            Err(error) => Err(error.into()),
        }
    }

    fn has_automaton(&mut self, bound: Bound, steps: u64) -> Result<bool> {
        let Ok(mut search) = AutomatonSearch::new(self.subject.for_boxes(bound.region())) else {
            return Ok(false);
        };
        // It must be found again beside the other games of the folder.
        let error = match search.advance(steps, self.limits.shared_among(2)) {
            Ok(theorem) => return Ok(theorem.is_some()),
            Err(error) => error,
        };
        match (error.downcast_ref(), error.kind()) {
            (Some(BoxesError::Multiplying | BoxesError::NoGuess), _) => Ok(false),
            (_, ErrorKind::Time | ErrorKind::Limit) => {
                self.is_cut_short |= error.kind() == ErrorKind::Time || error.stop().is_some();
                Ok(false)
            }
            _ => Err(error),
        }
    }
}
