//! The proof: that the set of the positions at which a diagram is not consistent is empty.
//!
//! A diagram is *consistent* at a position if it gives there what the definition makes of its own
//! values at the options. A move raises no sorted heap, so it stays in the region, and it lowers the
//! total. So by induction a diagram that is consistent in all of its region is right there.

use moore_rules::{Heap, Limits, Measure, Observer, Position, Stop};

use super::{
    claim::{DiagramLevel, GapDiagram},
    one_heap,
    sets::{ALL, NONE, Set, Sets, Shape},
};
use crate::{DiagramFault, ProofError, spot::Valued};

impl GapDiagram {
    /// Proves the claim for every heap size, or says why not. The claim's own memory counts against
    /// `limits`.
    pub(crate) fn check(&self, limits: &Limits<'_>) -> Result<(), ProofError> {
        limits.check()?;
        let valued = Valued {
            game: self.game(),
            heaps: self.heaps(),
            measure: self.measure(),
            region: self.region(),
            value: &|heaps| self.value(heaps),
        };
        if self.is_sum() {
            // Sprague and Grundy's theorem does the rest.
            self.summand().check(limits)?;
            return valued.check_small_positions(*limits);
        }
        // Reading the diagram into sets takes a name for each node of two levels at a time.
        let limits = limits.holding(self.bytes() + (self.nodes() * size_of::<Set>()) as u64)?;
        self.check_region(limits)?;
        if let Some(position) = self.inconsistency(limits)? {
            valued.confirm(&position, limits)?;
            return Err(ProofError::Inconsistent(position));
        }
        valued.check_small_positions(limits)
    }

    /// Fails unless the positions that have a value are exactly those of the region.
    fn check_region(&self, limits: Limits<'_>) -> Result<(), ProofError> {
        let sets = &mut Sets::new(limits);
        let region = self.region_in(sets)?;
        let valued = self.positions_with(sets, |_| true)?;
        let missing = sets.difference(region, valued)?;
        if let Some(position) = self.member(sets, missing) {
            return Err(DiagramFault::Missing(position).into());
        }
        let stray = sets.difference(valued, region)?;
        self.member(sets, stray)
            .map_or(Ok(()), |position| Err(DiagramFault::Stray(position).into()))
    }

    fn region_in(&self, sets: &mut Sets<'_>) -> Result<Set, Stop> {
        let mut region = ALL;
        for &(index, max) in self.region().bounds() {
            let within = sets.at_most(small(index), max)?;
            let beyond = sets.difference(ALL, within)?;
            region = sets.difference(region, beyond)?;
        }
        Ok(region)
    }

    /// The positions with an option in `targets`. Outside the region it may lack any.
    fn with_move_into(&self, sets: &mut Sets<'_>, targets: Set) -> Result<Set, Stop> {
        let region = self.region_in(sets)?;
        sets.with_move_into(targets, region, self.game(), small(self.heaps()), self.cap())
    }

    /// A position at which the diagram is not consistent, if there is one.
    fn inconsistency(&self, limits: Limits<'_>) -> Result<Option<Position>, Stop> {
        // No search finds a period under a move that is longer than the memory. Sets refuse one at once.
        let is_one_heap = self.game().is_sum(1) && self.cap() <= limits.memory();
        if let Some(period) = self.period().filter(|_| is_one_heap) {
            return one_heap::inconsistency(self, period, limits);
        }
        let sets = &mut Sets::new(limits);
        let terminal = self.terminal_positions(sets)?;
        let due = self.measure().terminal_value(self.game().play());
        let others = self.positions_with(sets, |value| u64::from(value) != due)?;
        let others_with_a_move = sets.difference(others, terminal)?;
        let wrong = sets.difference(others, others_with_a_move)?;
        if wrong != NONE {
            return Ok(self.member(sets, wrong));
        }

        // A value that no position has fails at any position that claims a larger one. So a huge
        // value does not make this loop long.
        let last = if self.measure() == Measure::Outcome { 0 } else { self.largest_value() };
        for value in 0..=last {
            limits.progress(value.into(), u64::from(last) + 1);
            *sets = Sets::new(limits);
            let wrong = self.wrong_about(sets, value)?;
            if wrong != NONE {
                return Ok(self.member(sets, wrong));
            }
        }
        Ok(None)
    }

    /// The positions that have `value` and an option with it too, or that have a larger value and
    /// some options, but none with `value`.
    ///
    /// If there are none for any value, each position with a move has the least value that its
    /// options lack. For outcomes the value 0 says it all: a win is a position with a move to a loss.
    fn wrong_about(&self, sets: &mut Sets<'_>, value: u32) -> Result<Set, Stop> {
        let equal = self.positions_with(sets, |other| other == value)?;
        let reaching = self.with_move_into(sets, equal)?;

        let equal_and_right = sets.difference(equal, reaching)?;
        let too_small = sets.difference(equal, equal_and_right)?;

        let larger = self.positions_with(sets, |other| other > value)?;
        let not_reaching = sets.difference(larger, reaching)?;
        let terminal = self.terminal_positions(sets)?;
        let too_large = sets.difference(not_reaching, terminal)?;
        sets.union(too_small, too_large)
    }

    /// The positions with no move. Outside the region it may hold any.
    fn terminal_positions(&self, sets: &mut Sets<'_>) -> Result<Set, Stop> {
        let game = self.game();
        if !game.is_plain() {
            let movable = self.with_move_into(sets, ALL)?;
            return sets.difference(ALL, movable);
        }
        // Fewer heaps hold a counter than any move touches.
        match game.counts(self.heaps()).first() {
            Some(fewest) => sets.at_most(small(self.heaps() - fewest), 0),
            None => Ok(ALL),
        }
    }

    /// The positions that have a value which `is_wanted`.
    fn positions_with(
        &self,
        sets: &mut Sets<'_>,
        is_wanted: impl Fn(u32) -> bool,
    ) -> Result<Set, Stop> {
        let mut next_level: Option<Vec<Set>> = None;
        for level in self.levels().iter().rev() {
            let set_of = |child: u32| match &next_level {
                Some(next_level) => next_level[child as usize],
                None if child != DiagramLevel::OUTSIDE && is_wanted(child) => ALL,
                None => NONE,
            };
            let mut this_level = Vec::with_capacity(level.nodes().len());
            for (prefix, cycle) in level.nodes() {
                let shape = Shape { prefix: prefix.len() as u64, period: cycle.len() as u64 };
                let mut children = prefix.iter().chain(cycle);
                let next =
                    |_: &mut Sets<'_>, _| Ok(set_of(*children.next().expect("of the shape")));
                this_level.push(sets.build(shape, next)?);
            }
            next_level = Some(this_level);
        }
        Ok(next_level.expect("a diagram has a level")[0])
    }

    fn largest_value(&self) -> u32 {
        let nodes = self.levels()[self.heaps() - 1].nodes();
        let children = nodes.flat_map(|(prefix, cycle)| prefix.iter().chain(cycle));
        children.copied().filter(|&child| child != DiagramLevel::OUTSIDE).max().unwrap_or(0)
    }

    /// The most that a move in the region takes from one heap.
    fn cap(&self) -> Heap {
        let cap = self.game().reach().expect("a claim has a cap");
        self.region().bound(self.heaps() - 1).map_or(cap, |largest| cap.min(largest))
    }

    fn member(&self, sets: &Sets<'_>, set: Set) -> Option<Position> {
        sets.first_member(set, self.heaps()).map(Position::sorting)
    }
}

fn small(heaps: usize) -> u16 {
    u16::try_from(heaps).expect("a claim has few levels")
}
