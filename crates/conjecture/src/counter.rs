//! Counts the outcomes of a statistic with few values in a flat table, without the heaps or a key.
//!
//! A class keeps some position of its own, so its first few positions must still be looked at. The
//! caller puts positions in some order, and is left those that may come before any that it has noted
//! with the same value of the statistic and the same outcome.

use moore_rules::Limits;

use crate::{
    ConjectureError,
    chunk::{Chunk, Values},
    function::Reader,
};

/// The tables of all threads take at most one part in so many of the memory for results.
const PARTS_OF_MEMORY: u64 = 16;

/// The part of the memory for results that is left beside the tables.
pub(crate) fn room_beside(limits: &Limits<'_>) -> u64 {
    limits.memory() - limits.memory() / PARTS_OF_MEMORY
}

#[derive(Clone, Copy)]
struct Cell {
    counted: u64,
    /// The least place in the order that has been noted.
    least: u64,
}

#[derive(Default)]
pub(crate) struct Counter {
    /// For each slot, its losses and its wins. It is empty while nothing is counted here.
    cells: Vec<[Cell; 2]>,
    /// Of the last chunk.
    slots: Vec<u16>,
    left: Vec<bool>,
}

impl Counter {
    /// Counts what it can of a chunk, none of whose positions is before `floor` in the order. Gives
    /// the flags of the positions that are left to the caller, if there are any.
    pub(crate) fn count(
        &mut self,
        reader: &mut Reader<'_>,
        chunk: &Chunk<'_>,
        floor: u64,
        limits: &Limits<'_>,
    ) -> Result<Option<Vec<bool>>, ConjectureError> {
        let room = limits.memory() / PARTS_OF_MEMORY / rayon::current_num_threads() as u64;
        let fits = |slots: &usize| (slots * size_of::<[Cell; 2]>()) as u64 <= room;
        let evaluator = reader.evaluator();
        let slots = evaluator.as_ref().and_then(|evaluator| evaluator.slot_count()).filter(fits);
        let (Values::Losses(losses), Some(evaluator), Some(slots)) =
            (chunk.values, evaluator, slots)
        else {
            return Ok(Some(chunk.included.to_vec()));
        };
        self.cells.resize(slots, [Cell { counted: 0, least: u64::MAX }; 2]);
        evaluator.slots(chunk.start, chunk.included, &mut self.slots)?;
        self.left.clear();
        let parts = self.slots.chunks(64).zip(chunk.included.chunks(64)).zip(losses);
        for (first, ((slots, included), &losses)) in (0..).step_by(64).zip(parts) {
            let mut wins = !losses;
            for (at, (&slot, &included)) in slots.iter().zip(included).enumerate() {
                let outcome = usize::from(wins & 1 == 1);
                wins >>= 1;
                // A position that is not included may have any slot.
                let Some(cells) = self.cells.get_mut(usize::from(slot)) else { continue };
                let cell = &mut cells[outcome];
                if cell.least < floor {
                    cell.counted += u64::from(included);
                } else if included {
                    self.left.resize(chunk.included.len(), false);
                    self.left[first + at] = true;
                }
            }
        }
        Ok((!self.left.is_empty()).then(|| self.left.clone()))
    }

    /// Notes the place in the order of a position of the last chunk that was left. Gives its slot.
    pub(crate) fn note(&mut self, chunk: &Chunk<'_>, at: usize, place: u64) -> Option<u16> {
        let slot = *self.slots.get(at)?;
        let cell = &mut self.cells[usize::from(slot)][usize::from(chunk.value(at) != 0)];
        cell.least = cell.least.min(place);
        Some(slot)
    }

    /// The losses and the wins that were counted here.
    pub(crate) fn counted(&self, slot: Option<u16>) -> [u64; 2] {
        slot.map_or([0; 2], |slot| self.cells[usize::from(slot)].map(|cell| cell.counted))
    }
}
