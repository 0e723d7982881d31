//! Boxes of values, each stored once.
//!
//! A box of level 0 is one *cell*. A box of any other level is two of the level below, side by side
//! along one heap's axis. The axes take turns, so each `heaps` levels double every side.

use moore_rules::{Meter, Stop};

use crate::pairs::{Pairs, next_number};

/// Names a box among those of its level.
pub(crate) type Id = u32;

/// At any level, the box that has only wins, or lies outside the problem.
pub(crate) const BLANK: Id = 0;

/// At any level, the box that has only losses.
pub(crate) const FULL: Id = 1;

const UNKNOWN: Id = Id::MAX;

/// The cell of a value, and the value of a cell. It exchanges 0 and 1, so that a win is blank.
pub(crate) fn cell(value: u32) -> Id {
    value ^ 1
}

/// The boxes of one level.
struct Shelf {
    axis: usize,
    halves: Vec<[Id; 2]>,
    ids: Pairs,
    /// For each box and axis, its face or its shadow. An axis uses only one of the two.
    outlines: Vec<Id>,
    unions: Pairs,
    /// Whether each box has been counted as part of a board.
    is_counted: Vec<bool>,
}

pub(crate) struct Boxes {
    heaps: usize,
    /// That of level 0 is not used.
    shelves: Vec<Shelf>,
}

impl Boxes {
    pub(crate) fn new(heaps: usize) -> Self {
        Self { heaps, shelves: Vec::new() }
    }

    /// Makes sure that there is this level.
    pub(crate) fn extend_to(&mut self, level: usize) {
        for level in self.shelves.len()..=level {
            self.shelves.push(Shelf {
                axis: level.saturating_sub(1) % self.heaps,
                halves: vec![[BLANK; 2], [FULL; 2]],
                ids: Pairs::default(),
                outlines: Vec::new(),
                unions: Pairs::default(),
                is_counted: vec![false; 2],
            });
        }
    }

    /// The lower and the upper half of each box of a level.
    #[inline]
    pub(crate) fn halves(&self, level: usize) -> &[[Id; 2]] {
        &self.shelves[level].halves
    }

    /// The box with these halves.
    #[inline]
    pub(crate) fn of(
        &mut self,
        level: usize,
        halves: [Id; 2],
        meter: &Meter<'_>,
    ) -> Result<Id, Stop> {
        if let [BLANK, BLANK] | [FULL, FULL] = halves {
            return Ok(halves[0]);
        }
        let shelf = &mut self.shelves[level];
        if let Some(id) = shelf.ids.get(halves) {
            return Ok(id);
        }
        let id = next_number(shelf.halves.len(), meter)?;
        meter.reserve(&mut shelf.halves, 1)?;
        meter.reserve(&mut shelf.is_counted, 1)?;
        shelf.ids.add(halves, id, meter)?;
        shelf.halves.push(halves);
        shelf.is_counted.push(false);
        Ok(id)
    }

    /// A box with all but its upper layers along `axis` made blank. The layers that stay are those
    /// of a box of level `thin`, which is no higher.
    #[inline]
    pub(crate) fn face(
        &mut self,
        level: usize,
        id: Id,
        axis: usize,
        thin: usize,
        meter: &Meter<'_>,
    ) -> Result<Id, Stop> {
        if id == BLANK || level <= thin {
            return Ok(id);
        }
        self.outline(level, id, axis, meter, |boxes, [low, high], is_along| {
            let low =
                if is_along { BLANK } else { boxes.face(level - 1, low, axis, thin, meter)? };
            Ok([low, boxes.face(level - 1, high, axis, thin, meter)?])
        })
    }

    /// The box that has a loss wherever this one has a loss on the same line along `axis`.
    #[inline]
    pub(crate) fn shadow(
        &mut self,
        level: usize,
        id: Id,
        axis: usize,
        meter: &Meter<'_>,
    ) -> Result<Id, Stop> {
        if id <= FULL {
            return Ok(id);
        }
        self.outline(level, id, axis, meter, |boxes, [low, high], is_along| {
            let low = boxes.shadow(level - 1, low, axis, meter)?;
            let high = boxes.shadow(level - 1, high, axis, meter)?;
            Ok(if is_along { [boxes.union(level - 1, low, high, meter)?; 2] } else { [low, high] })
        })
    }

    /// Remembers a face or a shadow. `work` gets the halves of the box, and whether they lie side by
    /// side along `axis`.
    #[inline]
    fn outline(
        &mut self,
        level: usize,
        id: Id,
        axis: usize,
        meter: &Meter<'_>,
        work: impl FnOnce(&mut Self, [Id; 2], bool) -> Result<[Id; 2], Stop>,
    ) -> Result<Id, Stop> {
        let slot = id as usize * self.heaps + axis;
        match self.shelves[level].outlines.get(slot) {
            Some(&known) if known != UNKNOWN => Ok(known),
            _ => self.new_outline(level, id, axis, meter, work),
        }
    }

    #[inline(never)]
    fn new_outline(
        &mut self,
        level: usize,
        id: Id,
        axis: usize,
        meter: &Meter<'_>,
        work: impl FnOnce(&mut Self, [Id; 2], bool) -> Result<[Id; 2], Stop>,
    ) -> Result<Id, Stop> {
        meter.spend(1)?;
        let shelf = &mut self.shelves[level];
        let missing = shelf.halves.len() * self.heaps - shelf.outlines.len();
        meter.reserve(&mut shelf.outlines, missing)?;
        shelf.outlines.resize(shelf.halves.len() * self.heaps, UNKNOWN);
        let (halves, is_along) = (shelf.halves[id as usize], shelf.axis == axis);
        let halves = work(self, halves, is_along)?;
        let outline = self.of(level, halves, meter)?;
        self.shelves[level].outlines[id as usize * self.heaps + axis] = outline;
        Ok(outline)
    }

    /// The box that has the losses of both.
    pub(crate) fn union(
        &mut self,
        level: usize,
        a: Id,
        b: Id,
        meter: &Meter<'_>,
    ) -> Result<Id, Stop> {
        let pair = [a.min(b), a.max(b)];
        match pair {
            [FULL, _] => return Ok(FULL),
            [first, second] if first == BLANK || first == second => return Ok(second),
            _ => {}
        }
        let shelf = &self.shelves[level];
        if let Some(known) = shelf.unions.get(pair) {
            return Ok(known);
        }
        meter.spend(1)?;
        let [first, second] = pair.map(|id| shelf.halves[id as usize]);
        let low = self.union(level - 1, first[0], second[0], meter)?;
        let high = self.union(level - 1, first[1], second[1], meter)?;
        let union = self.of(level, [low, high], meter)?;
        self.shelves[level].unions.add(pair, union, meter)?;
        Ok(union)
    }

    /// How many distinct boxes, other than cells, lie in this one and in none that was asked about before.
    pub(crate) fn count_new(&mut self, level: usize, id: Id) -> u64 {
        if level == 0 {
            return 0;
        }
        let shelf = &mut self.shelves[level];
        if std::mem::replace(&mut shelf.is_counted[id as usize], true) {
            return 0;
        }
        let [low, high] = shelf.halves[id as usize];
        1 + self.count_new(level - 1, low) + self.count_new(level - 1, high)
    }
}
