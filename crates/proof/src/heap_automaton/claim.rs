//! An automaton as plain data, and what it is said to give.

use std::sync::Arc;

use moore_rules::{Game, Heap, Measure, Region, Ruleset};

use super::reader::{DigitState, Reader, WIN};
use crate::{AutomatonFault, error::MAX_HEAPS_READ};

/// An automaton that is to give the outcomes, or the Grundy values, of the positions of a region. It
/// is one [`Form`](crate::Form) of a claim. Clones share its states.
///
/// It reads the binary columns of the heaps from the top, and in each column the heaps from the last
/// to the first. With a cap or a subtraction set the heaps ascend. With neither they are in any
/// order, and the heap at each index obeys the region's bound for that index. Labelled heaps keep their
/// places, and take no region. Nothing is claimed of
/// any other word.
#[derive(Debug, Clone)]
pub struct HeapAutomaton {
    game: Game,
    heaps: usize,
    measure: Measure,
    region: Region,
    reader: Arc<Reader>,
}

impl HeapAutomaton {
    /// State 0 is the start, and a column of zeros must lead back to it. An outcome is 0 for a loss
    /// and 1 for a win. This checks the automaton's form, and not that the claim is true.
    pub fn new(
        game: Game,
        heaps: usize,
        measure: Measure,
        region: Region,
        states: Vec<DigitState>,
    ) -> Result<Self, AutomatonFault> {
        if !(1..=MAX_HEAPS_READ).contains(&heaps) {
            return Err(AutomatonFault::HeapCount(heaps));
        }
        if let Some(&(index, _)) = region.bounds().last().filter(|(index, _)| *index >= heaps) {
            return Err(AutomatonFault::NoSuchHeap(index));
        }
        game.check_heap_count(heaps)?;
        if game.is_labelled() && !region.is_all() {
            return Err(AutomatonFault::LabelledRegion);
        }
        let reader = Reader::new(heaps, states)?;
        match measure {
            Measure::Outcome => {
                if let Some(state) = reader.states().iter().position(|state| state.value > WIN) {
                    return Err(AutomatonFault::NoOutcome(state));
                }
            }
            Measure::Grundy if game.has_finite_moves() => {}
            _ => return Err(AutomatonFault::OtherMeasure),
        }
        Ok(Self { game, heaps, measure, region, reader: Arc::new(reader) })
    }

    /// The game.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The number of heaps.
    pub fn heaps(&self) -> usize {
        self.heaps
    }

    /// What its values are.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The positions that it covers.
    pub fn region(&self) -> &Region {
        &self.region
    }

    /// All its states, those inside a column too.
    pub fn states(&self) -> &[DigitState] {
        self.reader.states()
    }

    /// The index of the heap whose digit `state` reads. Between columns that is the last.
    ///
    /// # Panics
    ///
    /// If there is no such state.
    pub fn heap_at(&self, state: u32) -> usize {
        self.reader.heap_at(state)
    }

    /// How many of its states lie between columns.
    pub fn states_between_columns(&self) -> usize {
        self.reader.states_between_columns()
    }

    /// The value that it claims for these ascending heaps, if they are in its region.
    pub fn value(&self, heaps: &[Heap]) -> Option<u32> {
        let is_covered = heaps.len() == self.heaps && self.game.order().admits(heaps);
        (is_covered && self.region.contains(heaps)).then(|| self.reader.value(heaps))
    }

    /// The memory that it takes.
    pub fn bytes(&self) -> u64 {
        self.reader.bytes() as u64
    }

    pub(super) fn reader(&self) -> &Reader {
        &self.reader
    }
}
