//! What can be proved of an open game: the regions in which it has a diagram or an automaton.

use moore_diagram::{Diagram, Problem};
use moore_proof::Theorem;
use moore_rules::{Heap, Limits, Region};
use serde::{Deserialize, Serialize};

use super::{finder::Finder, subject::Subject};
use crate::{
    diagram_proof::prove_diagram,
    error::{Doing, Result},
};

/// The atlas asks how many heaps are free when the others have at most this many counters.
pub const SMALL_HEAP: Heap = 9;

/// A larger smallest heap is sought in few games, so each try gets this many times the steps.
pub(super) const FOR_SMALLEST_HEAP: u64 = 3;

/// The statement that an engine solves the region `x[index] <= max`.
#[derive(Debug, Clone, Copy, PartialEq, Eq, Serialize, Deserialize)]
#[serde(deny_unknown_fields)]
pub(super) struct Bound {
    pub index: usize,
    pub max: Heap,
    #[serde(default)]
    pub engine: RegionEngine,
}

#[derive(Debug, Clone, Copy, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub(super) enum RegionEngine {
    #[default]
    Diagram,
    Boxes,
}

/// A region whose values have been found afresh, and proved by the checker.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct ProvedRegion {
    /// The positions.
    pub region: Region,
    /// What gives their values.
    pub solution: Solution,
}

/// What gives the values of a [`ProvedRegion`].
#[derive(Debug, Clone)]
pub enum Solution {
    /// The very diagram that was proved.
    Diagram(Diagram),
    /// The theorem of an automaton.
    Automaton(Theorem),
}

impl ProvedRegion {
    pub(super) fn bytes(&self) -> u64 {
        match &self.solution {
            Solution::Diagram(diagram) => diagram.bytes(),
            Solution::Automaton(theorem) => theorem.bytes(),
        }
    }
}

impl Bound {
    pub(super) fn region(self) -> Region {
        Region::all().with_bound(self.index, self.max)
    }

    pub(super) fn for_a_diagram(self, subject: &Subject, steps: u64) -> Problem {
        let mut problem = Problem::new(subject.game.clone(), subject.heaps);
        (problem.measure, problem.region, problem.budget) = (subject.measure, self.region(), steps);
        problem
    }

    /// Proves the statement, which was found with a budget of `steps`.
    pub(super) fn prove(
        self,
        subject: &Subject,
        steps: u64,
        finder: Finder<'_>,
        limits: Limits<'_>,
    ) -> Result<ProvedRegion> {
        let region = self.region();
        let solve = || -> Result<Solution> {
            if self.engine == RegionEngine::Boxes {
                return finder.theorem(subject, self.region(), limits).map(Solution::Automaton);
            }
            let steps = steps.saturating_mul(FOR_SMALLEST_HEAP).max(Problem::DEFAULT_BUDGET);
            let diagram = self.for_a_diagram(subject, steps).solve(limits)?;
            prove_diagram(&diagram, limits)?;
            Ok(Solution::Diagram(diagram))
        };
        let Subject { game, heaps, .. } = subject;
        let solution =
            solve().doing(|| format!("cannot prove n = {heaps}, {game} where {region}"))?;
        Ok(ProvedRegion { region, solution })
    }
}
