//! What is to be solved.

use moore_rules::{Entry, Game, Heap, Measure, Region, RulesError};

use crate::error::{BoxesError, MAX_HEAPS};

/// The values of a game in a region.
///
/// With a cap or a subtraction set the heaps ascend. With neither they are in any order, and the heap
/// at each index obeys the region's bound for that index. Labelled heaps keep their places, and
/// take no region.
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
        self.game.patterns().map_or(Ok(()), |patterns| patterns.check_heap_count(self.heaps))?;
        match (self.heaps, self.region.bounds().last()) {
            (0, _) => Err(RulesError::NoHeaps.into()),
            (heaps, _) if heaps > MAX_HEAPS => Err(BoxesError::TooManyHeaps(heaps)),
            (heaps, Some(&(index, _))) if index >= heaps => Err(BoxesError::NoSuchHeap(index)),
            _ if self.game.ruleset_name().is_some() => Err(BoxesError::OwnRuleset),
            _ if self.game.is_labelled() && !self.region.is_all() => {
                Err(BoxesError::LabelledRegion)
            }
            _ => match self.measure {
                Measure::Outcome => Ok(()),
                Measure::Grundy if self.game.has_finite_moves() => Ok(()),
                Measure::Grundy => Err(BoxesError::UnboundedValues),
                _ => Err(BoxesError::Remoteness),
            },
        }
    }

    /// Whether lowering just the heaps that are far at `offset`, by any far amounts, is a move wherever it can be done.
    pub(crate) fn is_always_a_far_move(&self, offset: &[Heap]) -> bool {
        let far = offset.iter().filter(|&&by| by == Heap::MAX).count();
        let is_allowed = || match self.game.patterns() {
            Some(patterns) => patterns.on(self.heaps).iter().any(|pattern| fits(pattern, offset)),
            None => self.game.allows(far),
        };
        offset.iter().all(|&by| by == 0 || by == Heap::MAX) && is_allowed()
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

/// Whether a pattern allows these amounts. Only an open entry allows what is far.
pub(crate) fn fits(pattern: &[Entry], offset: &[Heap]) -> bool {
    pattern.iter().zip(offset).all(|(entry, by)| entry.contains(by))
}
