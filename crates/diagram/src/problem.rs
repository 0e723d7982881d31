//! What is to be solved.

use moore_rules::{Game, Limits, MAX_HEAPS, Measure, Region, RulesError};

use crate::{diagram::Diagram, engine::Engine, error::DiagramError};

/// The values of a game in a region.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Problem {
    /// The game, which needs a cap or a subtraction set.
    pub game: Game,
    /// The number of heaps.
    pub heaps: usize,
    /// Outcomes or Grundy values.
    pub measure: Measure,
    /// The positions to solve.
    pub region: Region,
    /// The steps after which to give up. A step is one edge that is worked out, so their number is
    /// the same on every machine.
    pub budget: u64,
}

impl Problem {
    /// A few minutes' work.
    pub const DEFAULT_BUDGET: u64 = 3_000_000_000;

    /// The outcomes of the whole game.
    pub fn new(game: Game, heaps: usize) -> Self {
        Self {
            game,
            heaps,
            measure: Measure::Outcome,
            region: Region::all(),
            budget: Self::DEFAULT_BUDGET,
        }
    }

    /// The diagram of exactly this region.
    pub fn solve(&self, limits: Limits<'_>) -> Result<Diagram, DiagramError> {
        self.vet()?;
        self.engine(self.region.clone())?.run(self.budget, limits)
    }

    pub(crate) fn engine<'a>(&self, region: Region) -> Result<Engine<'a>, DiagramError> {
        Engine::new(&self.game, self.heaps, self.measure, region)
    }

    pub(crate) fn vet(&self) -> Result<(), DiagramError> {
        match (self.heaps, self.region.bounds().last()) {
            (0, _) => Err(RulesError::NoHeaps.into()),
            (heaps, _) if heaps > MAX_HEAPS => Err(RulesError::TooManyHeaps(heaps).into()),
            (heaps, Some(&(index, _))) if index >= heaps => Err(DiagramError::NoSuchHeap(index)),
            _ if !self.game.is_by_counts() => Err(DiagramError::OtherGame),
            _ if self.game.reach().is_none() => Err(DiagramError::NoCap),
            _ if self.measure == Measure::Remoteness => Err(DiagramError::Remoteness),
            _ => Ok(()),
        }
    }
}
