//! Counts the outcomes of a statistic with few values in a flat table, without the heaps or a key.
//!
//! A class keeps some position of its own, so its first few positions must still be looked at. The
//! caller puts positions in some order, and is left those that may come before any that it has noted
//! with the same value of the statistic and the same outcome.

use moore_formula::Flags;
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
    /// The wins of each slot, and then the losses of each. It is empty while nothing is counted here.
    cells: Vec<Cell>,
    /// For each position of the last chunk, the number of its cell.
    numbers: Vec<u16>,
    /// A bit for each of those that is left to the caller.
    left: Vec<u64>,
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
    ) -> Result<Option<Flags>, ConjectureError> {
        let room = limits.memory() / PARTS_OF_MEMORY / rayon::current_num_threads() as u64;
        let fits = |slots: &usize| (slots * size_of::<[Cell; 2]>()) as u64 <= room;
        let evaluator = reader.evaluator();
        let slots = evaluator.as_ref().and_then(|evaluator| evaluator.slot_count()).filter(fits);
        let (Values::Losses(losses), Some(evaluator), Some(slots)) =
            (chunk.values, evaluator, slots)
        else {
            return Ok(Some(chunk.included.clone()));
        };
        self.cells.resize(2 * slots, Cell { counted: 0, least: u64::MAX });
        evaluator.slots(chunk.start, chunk.included, &mut self.numbers)?;
        let slots = u16::try_from(slots).expect("slots are few");
        let words = self.numbers.chunks_mut(64).zip(chunk.included.words()).zip(losses);
        self.left.clear();
        self.left.extend(words.map(|((numbers, &included), &losses)| {
            for_each_one(losses & included, |at| numbers[at] += slots);
            count_word(&mut self.cells, numbers, included, floor)
        }));
        Ok(self.left.iter().any(|&word| word != 0).then(|| {
            let mut left = chunk.included.clone();
            left.keep(self.left.iter().copied());
            left
        }))
    }

    /// Notes the place in the order of a position of the last chunk that was left. Gives its slot.
    pub(crate) fn note(&mut self, at: usize, place: u64) -> Option<u16> {
        let number = usize::from(*self.numbers.get(at)?);
        self.cells[number].least = self.cells[number].least.min(place);
        (number % (self.cells.len() / 2)).try_into().ok()
    }

    /// The losses and the wins that were counted here.
    pub(crate) fn counted(&self, slot: Option<u16>) -> [u64; 2] {
        let (wins, losses) = self.cells.split_at(self.cells.len() / 2);
        slot.map_or([0; 2], |slot| [losses, wins].map(|cells| cells[usize::from(slot)].counted))
    }
}

/// Counts the `included` of up to 64 positions in their cells, and gives the bits of those that it leaves.
#[inline]
fn count_word(cells: &mut [Cell], numbers: &[u16], included: u64, floor: u64) -> u64 {
    let mut left = 0;
    let mut count = |at: usize, number: u16| {
        let cell = &mut cells[usize::from(number)];
        if cell.least < floor {
            cell.counted = cell.counted.wrapping_add(1);
        } else {
            std::hint::cold_path();
            left |= 1 << at;
        }
    };
    match <&[u16; 64]>::try_from(numbers) {
        Ok(numbers) if included == u64::MAX => {
            numbers.iter().enumerate().for_each(|(at, &number)| count(at, number));
        }
        _ => for_each_one(included, |at| count(at, numbers[at])),
    }
    left
}

#[inline]
fn for_each_one(mut word: u64, mut visit: impl FnMut(usize)) {
    while word != 0 {
        visit(word.trailing_zeros() as usize);
        word &= word - 1;
    }
}
