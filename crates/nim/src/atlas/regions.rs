//! What can be proved of an open game: the regions in which it has a diagram.

use moore_diagram::{Diagram, DiagramError, Problem};
use moore_rules::{Game, Heap, Limits, Region, Stop};
use serde::{Deserialize, Serialize};

use crate::{
    diagram_proof::prove_diagram,
    error::{Doing, Result},
    theorems::Budget,
};

/// The atlas asks how many heaps are free when the others have at most this many counters.
pub const SMALL_HEAP: Heap = 9;

/// The steps of one diagram, for each position that a budget allows a board.
const STEPS_PER_POSITION: u64 = 2;

/// A larger smallest heap is sought in few games, so each try gets this many times the steps.
const FOR_SMALLEST_HEAP: u64 = 3;

/// The first larger bound on the smallest heap. It is doubled for as long as there is a diagram.
const FIRST_LARGER: Heap = 20;

/// After that, the interval to the bound that failed is halved so often.
const HALVINGS: usize = 2;

/// The statement that the region `x[index] <= max` has a diagram.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bound {
    index: usize,
    max: Heap,
}

/// A region whose diagram of outcomes has been made afresh, and proved by the checker.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ProvedRegion {
    /// The positions.
    pub region: Region,
    /// The size of the diagram.
    pub nodes: usize,
    /// The very diagram that was proved.
    pub diagram: Diagram,
}

impl Bound {
    fn problem(self, game: &Game, heaps: usize, steps: u64) -> Problem {
        let mut problem = Problem::new(game.clone(), heaps);
        problem.region = Region::all().with_bound(self.index, self.max);
        problem.budget = steps;
        problem
    }

    /// Proves the statement, which was found with a budget of `steps`.
    pub(super) fn prove(
        self,
        game: &Game,
        heaps: usize,
        steps: u64,
        limits: Limits<'_>,
    ) -> Result<ProvedRegion> {
        let steps = steps.saturating_mul(FOR_SMALLEST_HEAP).max(Problem::DEFAULT_BUDGET);
        let problem = self.problem(game, heaps, steps);
        let prove = || -> Result<Diagram> {
            let diagram = problem.solve(limits)?;
            prove_diagram(&diagram, limits)?;
            Ok(diagram)
        };
        let diagram = prove()
            .doing(|| format!("cannot prove n = {heaps}, {game} where {}", problem.region))?;
        Ok(ProvedRegion { region: problem.region, nodes: diagram.nodes(), diagram })
    }
}

/// The steps that `budget` allows one diagram.
pub(super) fn steps(budget: Budget) -> u64 {
    budget.max_positions.saturating_mul(STEPS_PER_POSITION)
}

/// The search for a game's largest regions.
pub(super) struct Survey<'a> {
    game: &'a Game,
    heaps: usize,
    limits: Limits<'a>,
    /// Whether a limit of time or memory ended some try.
    pub is_cut_short: bool,
}

impl<'a> Survey<'a> {
    pub(super) fn new(game: &'a Game, heaps: usize, limits: Limits<'a>) -> Self {
        Self { game, heaps, limits, is_cut_short: false }
    }

    /// The region with the most free heaps beside small ones. If all but one are free, then also the
    /// region with the largest smallest heap.
    pub(super) fn best(&mut self, steps: u64) -> Result<Vec<Bound>> {
        let mut best = None;
        for index in (0..self.heaps - 1).rev() {
            let bound = Bound { index, max: SMALL_HEAP };
            if !self.has_diagram(bound, steps)? {
                return Ok(best.into_iter().collect());
            }
            best = Some(bound);
        }
        let Some(best) = best else { return Ok(Vec::new()) };
        let max = self.largest_smallest_heap(steps.saturating_mul(FOR_SMALLEST_HEAP))?;
        Ok([best]
            .into_iter()
            .chain((max > SMALL_HEAP).then_some(Bound { index: 0, max }))
            .collect())
    }

    fn largest_smallest_heap(&mut self, steps: u64) -> Result<Heap> {
        let mut reached = SMALL_HEAP;
        let mut failed = FIRST_LARGER;
        while self.has_diagram(Bound { index: 0, max: failed }, steps)? {
            reached = failed;
            failed *= 2;
        }
        for _ in 0..HALVINGS {
            let max = reached.midpoint(failed);
            if self.has_diagram(Bound { index: 0, max }, steps)? {
                reached = max;
            } else {
                failed = max;
            }
        }
        Ok(reached)
    }

    fn has_diagram(&mut self, bound: Bound, steps: u64) -> Result<bool> {
        // The checker needs memory beside the diagram.
        match bound.problem(self.game, self.heaps, steps).solve(self.limits.shared_among(4)) {
            Ok(_) => Ok(true),
            Err(DiagramError::NoPeriod | DiagramError::NoCap) => Ok(false),
            Err(DiagramError::Stopped(Stop::Time | Stop::Memory { .. })) => {
                self.is_cut_short = true;
                Ok(false)
            }
            Err(error) => Err(error.into()),
        }
    }
}
