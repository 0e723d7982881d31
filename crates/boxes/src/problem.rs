//! What is to be solved.

use moore_rules::{Game, Heap, Measure, Region, RulesError};

use crate::error::{BoxesError, MAX_HEAPS};

/// The values of a game in a region.
///
/// With a cap or a subtraction set the heaps ascend. With neither they are in any order, and the heap
/// at each index obeys the region's bound for that index.
#[derive(Debug, Clone)]
#[non_exhaustive]
pub struct Problem {
    /// The game.
    pub game: Game,
    /// The number of heaps.
    pub heaps: usize,
    /// Outcomes, or with a cap or a subtraction set Grundy values.
    pub measure: Measure,
    /// The positions to solve.
    pub region: Region,
}

impl Problem {
    /// The outcomes of the whole game.
    pub fn new(game: Game, heaps: usize) -> Self {
        Self { game, heaps, measure: Measure::Outcome, region: Region::all() }
    }

    pub(crate) fn vet(&self) -> Result<(), BoxesError> {
        match (self.heaps, self.region.bounds().last()) {
            (0, _) => Err(RulesError::NoHeaps.into()),
            (heaps, _) if heaps > MAX_HEAPS => Err(BoxesError::TooManyHeaps(heaps)),
            (heaps, Some(&(index, _))) if index >= heaps => Err(BoxesError::NoSuchHeap(index)),
            _ => match self.measure {
                Measure::Outcome => Ok(()),
                Measure::Grundy if self.reach().is_some() => Ok(()),
                Measure::Grundy => Err(BoxesError::UnboundedValues),
                _ => Err(BoxesError::Remoteness),
            },
        }
    }

    /// The most heaps that a move lowers.
    pub(crate) fn most_touched(&self) -> usize {
        let Self { game, heaps, .. } = self;
        if game.may_touch_all() { *heaps } else { game.counts(*heaps).pop().unwrap_or(0) }
    }

    /// A bound on what a move takes from one heap, if the game has one.
    pub(crate) fn reach(&self) -> Option<Heap> {
        self.game.reach().map(|reach| if self.most_touched() == 0 { 1 } else { reach })
    }
}
