//! Solves a single position from its options. Here the rules of the game come in.

use moore_rules::{Measure, Meter, Ruleset, Stop};

use crate::{
    boxes::{Id, cell},
    offsets::{FAR, Offset, Offsets, lowered},
    pairs::next_number,
    places::{Place, Places},
    problem::{Problem, fits},
};

/// Level 0.
pub(crate) struct Cells {
    pub offsets: Offsets,
    /// With each, the slots of its options.
    pub places: Places<Vec<u32>>,
    /// Room to tick off Grundy values.
    occurs: Vec<bool>,
}

impl Cells {
    pub(crate) fn new(offsets: Offsets) -> Self {
        Self { offsets, places: Places::new(), occurs: Vec::new() }
    }

    pub(crate) fn solve(
        &mut self,
        problem: &Problem,
        halo: &[Id],
        meter: &Meter<'_>,
    ) -> Result<Id, Stop> {
        let list = |place: &Place| options(problem, place, &self.offsets, meter);
        let slots = self.places.worked_out(halo[0], list)?;
        let mut values = slots.iter().map(|&slot| cell(halo[slot as usize]));
        let value = if slots.is_empty() {
            usize::from(problem.measure.terminal_value(problem.game.play()) == 1)
        } else if problem.measure == Measure::Outcome {
            usize::from(values.any(|value| value == 0))
        } else {
            self.occurs.clear();
            self.occurs.resize(slots.len(), false);
            for value in values.map(|value| value as usize).filter(|&value| value < slots.len()) {
                self.occurs[value] = true;
            }
            self.occurs.iter().take_while(|&&occurs| occurs).count()
        };
        Ok(cell(next_number(value, meter)?))
    }
}

/// The slots of a cell's halo that hold its options.
fn options(
    problem: &Problem,
    place: &Place,
    offsets: &Offsets,
    meter: &Meter<'_>,
) -> Result<Vec<u32>, Stop> {
    let heaps = place.least_heaps(problem);
    let mut slots = Vec::new();
    if problem.reach().is_some() {
        problem.game.for_each_option(&heaps, &mut |option| {
            slots.push(
                offsets.index(&heaps.iter().zip(option).map(|(old, new)| old - new).collect()),
            );
        });
    } else {
        let counts = problem.game.counts_from(&heaps);
        let patterns = problem.game.patterns().map(|patterns| patterns.on(heaps.len()));
        let is_move = |offset: &Offset| {
            let least =
                |axis| if offset[axis] == FAR { offsets.exact(axis) + 1 } else { offset[axis] };
            let is_allowed = match &patterns {
                Some(patterns) => lowered(offset) > 0 && patterns.iter().any(|it| fits(it, offset)),
                None => counts.contains(&lowered(offset)),
            };
            is_allowed && (0..heaps.len()).all(|axis| least(axis) <= heaps[axis])
        };
        meter.spend(offsets.all().len() * patterns.as_ref().map_or(0, Vec::len) / 16)?;
        slots.extend((0..offsets.all().len()).filter(|&slot| is_move(&offsets.all()[slot])));
    }
    meter.spend(slots.len())?;
    meter.keep(slots.len() * size_of::<u32>())?;
    slots.into_iter().map(|slot| next_number(slot, meter)).collect()
}
