//! The *place* of a box: what its leading digits say of its moves, and of the region.

use foldhash::HashMap;
use moore_rules::{Heap, Measure, Meter, Play, Stop};

use crate::{offsets::Offsets, pairs::next_number, problem::Problem};

/// What a place takes in a list and in a table, besides its sizes.
const BYTES_PER_PLACE: usize = 192;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(crate) struct Place {
    /// With a cap, the smallest heap and the gaps that the digits so far spell, each up to a size past
    /// which the moves are the same. With none, 1 for each heap that may be taken not to be empty.
    /// Under patterns, each heap up to a size past which the moves are the same.
    sizes: Vec<Heap>,
    /// A bit for each heap whose digits so far are those of its bound.
    at_bound: u32,
}

impl Place {
    /// The place of the board whose heaps have so many digits.
    pub(crate) fn of_board(problem: &Problem, columns: u32) -> Self {
        let binds = |bound: Heap| bound.checked_shr(columns).unwrap_or(0) == 0;
        let bounded = (0..problem.heaps).filter(|&at| problem.region.bound(at).is_some_and(binds));
        // In normal play an empty heap shows in the halo, unless a move touches all the others.
        let ignores_empty = problem.game.play() == Play::Normal && !problem.game.may_touch_all();
        let size = match problem.game.patterns() {
            Some(_) if ignores_empty && problem.measure == Measure::Outcome => Heap::MAX,
            Some(_) => 0,
            None => Heap::from(problem.reach().is_none() && ignores_empty),
        };
        Self { sizes: vec![size; problem.heaps], at_bound: bounded.map(|at| 1 << at).sum() }
    }

    /// The place of one `half` of a box of this `level`, unless it is outside the problem.
    pub(crate) fn of_half(
        &self,
        problem: &Problem,
        cells: &Offsets,
        level: usize,
        half: usize,
    ) -> Option<Self> {
        let (column, axis) = ((level - 1) / problem.heaps, (level - 1) % problem.heaps);
        let Self { mut sizes, mut at_bound } = self.clone();
        let digit = half as Heap;
        if at_bound >> axis & 1 == 1 {
            let own = problem.region.bound(axis)? >> column & 1;
            if own.checked_sub(digit)? == 1 {
                at_bound ^= 1 << axis;
            }
        }
        if let Some(reach) = problem.reach() {
            // The later columns narrow a gap of `g` here to no less than `(g - 1) * 2^column + 1`.
            let wide = (reach - 1).div_ceil(1 << column) + 1;
            if let Some(above) = sizes.get_mut(axis + 1) {
                *above = above.checked_sub(digit)?.min(wide);
            }
            sizes[axis] = 2 * sizes[axis] + digit;
            if axis == 0 {
                sizes[0] = sizes[0].min(wide);
            }
        } else if problem.game.patterns().is_some() {
            let large = (cells.exact(axis) + 1).div_ceil(1 << column);
            if sizes[axis] != Heap::MAX {
                sizes[axis] = large.min(2 * sizes[axis] + digit);
            }
        } else {
            sizes[axis] |= digit;
            if !problem.game.may_touch_all() && !problem.game.is_terminal(&sizes) {
                sizes.fill(1);
            }
        }
        Some(Self { sizes, at_bound })
    }

    /// For a cell, the least heaps that have the same moves.
    pub(crate) fn least_heaps(&self, problem: &Problem) -> Vec<Heap> {
        let mut heaps = self.sizes.clone();
        if problem.reach().is_some() {
            (1..heaps.len()).for_each(|at| heaps[at] += heaps[at - 1]);
        }
        heaps
    }
}

/// The places of one level, numbered as they are met, each with what is worked out of it.
pub(crate) struct Places<T> {
    list: Vec<(Place, Option<T>)>,
    numbers: HashMap<Place, u32>,
}

impl<T> Places<T> {
    pub(crate) fn new() -> Self {
        Self { list: Vec::new(), numbers: HashMap::default() }
    }

    pub(crate) fn number(&mut self, place: Place, meter: &Meter<'_>) -> Result<u32, Stop> {
        if let Some(&number) = self.numbers.get(&place) {
            return Ok(number);
        }
        meter.keep(BYTES_PER_PLACE + 2 * size_of_val(&place.sizes[..]))?;
        let number = next_number(self.list.len(), meter)?;
        self.numbers.insert(place.clone(), number);
        self.list.push((place, None));
        Ok(number)
    }

    /// What `work` makes of a place. It is asked once.
    #[inline]
    pub(crate) fn worked_out(
        &mut self,
        number: u32,
        work: impl FnOnce(&Place) -> Result<T, Stop>,
    ) -> Result<&T, Stop> {
        match &mut self.list[number as usize] {
            (_, Some(known)) => Ok(known),
            (place, unknown) => Ok(unknown.insert(work(place)?)),
        }
    }
}
