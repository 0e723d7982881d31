//! Solves a box from its halo.
//!
//! The values of a box follow from its place and its *halo*: the boxes below it that a move can reach.
//! With a cap those are its neighbours, of which only the faces matter. With none they are the shadows
//! of all boxes below, one for each set of lowered heaps. Patterns may mix the two.
//!
//! The lower half of a box has its halo within
//! the box's own. The upper half has its halo within that and the lower half. So the work halves a box
//! until it is a cell, and solves each distinct halo once.

use moore_rules::{Heap, Meter, Stop};

use crate::{
    boxes::{BLANK, Boxes, FULL, Id},
    cells::Cells,
    halos::{Halos, Tag},
    offsets::{FAR, Offset, Offsets, outer},
    places::{Place, Places},
    problem::Problem,
};

/// A halo costs one step more for so many boxes.
const BOXES_PER_STEP: usize = 16;

/// What a level and its shelf of boxes take when they are empty, in lists that double.
const BYTES_PER_LEVEL: usize = 2 << 10;

/// What solving needs besides the levels.
///
/// A halo is a list, in the order of the level's offsets. In its first slot, which would be that of
/// the box itself, it has the number of the place.
pub(crate) struct Work<'a> {
    pub problem: &'a Problem,
    pub boxes: &'a mut Boxes,
    pub cells: &'a mut Cells,
    pub meter: &'a Meter<'a>,
}

/// A level above the cells.
pub(crate) struct Level {
    axis: usize,
    /// For each half, where each box of its halo is among the halves of this level's halo.
    sources: [Vec<u32>; 2],
    /// The slots in the halo of the upper half whose boxes lie beside it along the axis, and of which
    /// a move reaches no deeper than a box of level `thin` is long.
    beside: Vec<usize>,
    thin: usize,
    /// For each half, the slots of its halo that are far along the axis, each with a half of this
    /// level's halo that is far from it and not from the whole box.
    nearly_far: [Vec<(usize, u32)>; 2],
    /// The slots of which every loss is an option of the position in the same place.
    moves: Vec<usize>,
    /// With each, the places of its halves.
    places: Places<[Option<u32>; 2]>,
    halos: Halos,
    /// Room for the halves of a halo, and for the halo of a half.
    split: Vec<Id>,
    inner: Vec<Id>,
}

impl Level {
    /// A level and its offsets, from those of the `cells` and those of the level just below.
    pub(crate) fn new(
        problem: &Problem,
        level: usize,
        [cells, inner]: [&Offsets; 2],
        meter: &Meter<'_>,
    ) -> Result<(Self, Offsets), Stop> {
        let axis = (level - 1) % problem.heaps;
        let slots = inner.all().len();
        meter.spend(slots)?;
        meter.keep(BYTES_PER_LEVEL + slots * 24 * size_of::<Id>())?;
        let offsets = inner.doubled(axis);
        let source = |offset: &Offset, half| {
            let (offset, side) = outer(offset, axis, half);
            u32::try_from(2 * offsets.index(&offset) + side).expect("a halo is short")
        };
        let along = |distance| (0..slots).filter(move |&slot| inner.all()[slot][axis] == distance);
        let nearly_far = |half: usize| {
            let distances = inner.exact(axis) + 1..=2 * offsets.exact(axis) + half as Heap;
            let pairs =
                along(FAR).flat_map(|slot| distances.clone().map(move |distance| (slot, distance)));
            let with_source = |(slot, distance): (usize, Heap)| {
                let mut offset = inner.all()[slot].clone();
                offset[axis] = distance;
                (slot, source(&offset, half))
            };
            pairs.map(with_source).collect()
        };
        let is_move = |&slot: &usize| problem.is_always_a_far_move(&offsets.all()[slot]);
        let level = Self {
            axis,
            sources: [0, 1].map(|half| inner.all().iter().map(|at| source(at, half)).collect()),
            // What will be far from a smaller box must be kept whole.
            beside: if along(FAR).next().is_none() { along(1).collect() } else { Vec::new() },
            thin: cells.exact(axis).next_power_of_two().ilog2() as usize * problem.heaps + axis,
            nearly_far: [0, 1].map(nearly_far),
            moves: (1..offsets.all().len()).filter(is_move).collect(),
            places: Places::new(),
            halos: Halos::default(),
            split: vec![BLANK; 2 * offsets.all().len()],
            inner: vec![BLANK; slots],
        };
        Ok((level, offsets))
    }

    /// Forgets the halos, and gives the memory that they took.
    pub(crate) fn forget_halos(&mut self) -> usize {
        std::mem::take(&mut self.halos).bytes()
    }
}

impl Work<'_> {
    /// The box with nothing below it, whose level is the last of `levels`.
    pub(crate) fn solve_corner(&mut self, levels: &mut [Level], place: Place) -> Result<Id, Stop> {
        let slots = levels.last().map_or(self.cells.offsets.all().len(), |top| top.split.len() / 2);
        let mut halo = vec![BLANK; slots];
        halo[0] = self.number(levels, place)?;
        self.solve(levels, &halo)
    }

    /// The number of a place at the last of `levels`.
    fn number(&mut self, levels: &mut [Level], place: Place) -> Result<u32, Stop> {
        match levels.last_mut() {
            Some(level) => level.places.number(place, self.meter),
            None => self.cells.places.number(place, self.meter),
        }
    }

    /// The box with this halo, at the last of `levels`.
    fn solve(&mut self, levels: &mut [Level], halo: &[Id]) -> Result<Id, Stop> {
        let height = levels.len();
        let Some((level, below)) = levels.split_last_mut() else {
            return self.cells.solve(self.problem, halo, self.meter);
        };
        if level.moves.iter().any(|&slot| halo[slot] == FULL) {
            return Ok(BLANK);
        }
        let tag = Tag::of(halo);
        if let Some(known) = level.halos.get(tag, halo) {
            return Ok(known);
        }
        self.meter.spend(1 + halo.len() / BOXES_PER_STEP)?;
        let places = *level.places.worked_out(halo[0], |place| {
            let [low, high] =
                [0, 1].map(|half| place.of_half(self.problem, &self.cells.offsets, height, half));
            let mut number =
                |place: Option<Place>| place.map(|it| self.number(below, it)).transpose();
            Ok([number(low)?, number(high)?])
        })?;
        let all_halves = self.boxes.halves(height);
        for (split, &id) in level.split.as_chunks_mut().0.iter_mut().zip(halo).skip(1) {
            *split = all_halves[id as usize];
        }
        let mut halves = [BLANK; 2];
        for (half, place) in places.into_iter().enumerate() {
            let Some(place) = place else { continue };
            level.split[0] = halves[0];
            for (inner, &source) in level.inner.iter_mut().zip(&level.sources[half]) {
                *inner = level.split[source as usize];
            }
            self.look_back(level, half, height - 1)?;
            level.inner[0] = place;
            halves[half] = self.solve(below, &level.inner)?;
        }
        let id = self.boxes.of(height, halves, self.meter)?;
        level.halos.add(tag, halo, id, self.meter)?;
        Ok(id)
    }

    /// In the halo of a half, keeps of the boxes below it along the axis only what a move can see.
    #[inline]
    fn look_back(&mut self, level: &mut Level, half: usize, height: usize) -> Result<(), Stop> {
        let Self { boxes, meter, .. } = self;
        let Level { axis, thin, inner, split, .. } = level;
        for &slot in if half == 1 { &level.beside[..] } else { &[] } {
            inner[slot] = boxes.face(height, inner[slot], *axis, *thin, meter)?;
        }
        for &(slot, source) in &level.nearly_far[half] {
            let shadow = boxes.shadow(height, split[source as usize], *axis, meter)?;
            inner[slot] = boxes.union(height, inner[slot], shadow, meter)?;
        }
        Ok(())
    }
}
