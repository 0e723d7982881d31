//! The positions that have a move into a set.
//!
//! A move is made one heap at a time, from the smallest up, and the list is sorted after each. A heap
//! that is lowered can pass only heaps before it. So when the turn of index `i` comes, the heaps from
//! `i` on are still untouched and in their places, and each heap has exactly one turn.

use moore_rules::{Game, Heap, Stop};

use super::sets::{ALL, NONE, Operation, Set, Sets, Shape};

impl Sets<'_> {
    /// The positions with an option in `targets`, when a move takes at most `cap` from a heap.
    pub(super) fn with_move_into(
        &mut self,
        targets: Set,
        game: &Game,
        heaps: u16,
        cap: Heap,
    ) -> Result<Set, Stop> {
        // `can_finish[t]` holds the lists from which the turns that are left can end a legal move in
        // `targets`, if `t` heaps have been lowered so far. The turns are taken back, last first.
        let when_done = |touched| if game.allows(touched) { targets } else { NONE };
        let mut can_finish: Vec<Set> = (0..=usize::from(heaps)).map(when_done).collect();
        for index in (0..heaps).rev() {
            for touched in 0..=usize::from(index) {
                let by_lowering = self.by_lowering(can_finish[touched + 1], index, cap)?;
                can_finish[touched] = self.union(can_finish[touched], by_lowering)?;
            }
        }
        Ok(can_finish[0])
    }

    /// The lists `x` with `x[index] <= max`.
    pub(super) fn at_most(&mut self, index: u16, max: Heap) -> Result<Set, Stop> {
        self.with_extra_heap(ALL, index, max)
    }

    /// The lists `x` that are in `set` once `x[index]` is lowered by some amount from 1 to `cap`, to
    /// no less than 0, and they are sorted again.
    fn by_lowering(&mut self, set: Set, index: u16, cap: Heap) -> Result<Set, Stop> {
        if set == NONE {
            return Ok(NONE);
        }
        // The child for `first` reads only the children of `set` from `first - cap` to `first`.
        let Shape { prefix, period } = self.shape(set);
        let shape = Shape { prefix: prefix.saturating_add(cap), period };
        self.remembered(Operation::ByLowering { set, index, cap }, |sets| {
            sets.build(shape, |sets, first| sets.by_lowering_after(set, index, cap, first))
        })
    }

    /// The child of [`Self::by_lowering`] for `x[0] = first`.
    fn by_lowering_after(
        &mut self,
        set: Set,
        index: u16,
        cap: Heap,
        first: Heap,
    ) -> Result<Set, Stop> {
        // Either the lowered heap lands at `first` or above, and `x[0]` stays in front ...
        let mut lists = match index {
            0 => NONE,
            _ => self.by_lowering(self.child(set, first), index - 1, cap)?,
        };
        // ... or it lands `depth` below `first`, and is in front itself.
        self.count_steps(cap.min(first))?;
        for depth in 1..=cap.min(first) {
            let others = self.child(set, first - depth);
            let landing_there = match index {
                // The others are `depth` further from it than they were.
                0 => self.raised(others, depth)?,
                // `x[0]` comes second, `depth` above it. It came from `cap - depth` above `x[0]` at most.
                _ => self.with_extra_heap(self.child(others, depth), index - 1, cap - depth)?,
            };
            lists = self.union(lists, landing_there)?;
        }
        Ok(lists)
    }

    /// The lists `x` with `x[index] <= max` that are in `set` once `x[index]` is left out.
    fn with_extra_heap(&mut self, set: Set, index: u16, max: Heap) -> Result<Set, Stop> {
        if set == NONE {
            return Ok(NONE);
        }
        let shape = Shape { prefix: max.saturating_add(1), period: 1 };
        self.remembered(Operation::WithExtraHeap { set, index, max }, |sets| {
            sets.build(shape, |sets, first| match index {
                _ if first > max => Ok(NONE),
                0 => sets.raised(set, first),
                _ => sets.with_extra_heap(sets.child(set, first), index - 1, max - first),
            })
        })
    }

    /// The lists that are in `set` once `amount` is added to every heap.
    fn raised(&mut self, set: Set, amount: Heap) -> Result<Set, Stop> {
        if amount == 0 || set == NONE || set == ALL {
            return Ok(set);
        }
        self.remembered(Operation::Raised(set, amount), |sets| {
            sets.build(sets.shape(set), |sets, first| Ok(sets.child(set, first + amount)))
        })
    }
}

#[cfg(test)]
mod tests {
    use moore_rules::{Board, Limits, Ruleset};

    use super::*;

    fn random_set(sets: &mut Sets<'_>, heaps: usize, random: &mut fastrand::Rng) -> Set {
        if heaps == 0 {
            return if random.u8(..12) == 0 { ALL } else { NONE };
        }
        let shape = Shape { prefix: random.u64(0..3), period: random.u64(1..4) };
        sets.build(shape, |sets, _| Ok(random_set(sets, heaps - 1, random))).unwrap()
    }

    fn contains(sets: &Sets<'_>, set: Set, heaps: &[Heap]) -> bool {
        let gaps = heaps.iter().zip([0].iter().chain(heaps)).map(|(heap, below)| heap - below);
        gaps.fold(set, |set, gap| sets.child(set, gap)) == ALL
    }

    #[test]
    fn the_moves_into_any_set_are_those_that_the_move_generator_lists() {
        let mut random = fastrand::Rng::with_seed(1);
        let mut answers = [0; 2];
        for _ in 0..80 {
            let heaps = random.u16(1..=4);
            let cap = random.u64(1..=3);
            let counts = [random.u64(1..=heaps.into()), random.u64(1..=5)];
            let game = Game::touching(counts, Some(cap)).unwrap();
            let sets = &mut Sets::new(Limits::default());
            let targets = random_set(sets, heaps.into(), &mut random);
            let reaching = sets.with_move_into(targets, &game, heaps, cap).unwrap();
            for position in Board::new(heaps.into(), 13).unwrap().iter() {
                let mut listed = false;
                game.for_each_option(position.heaps(), &mut |option| {
                    listed |= contains(sets, targets, option);
                });
                assert_eq!(
                    contains(sets, reaching, position.heaps()),
                    listed,
                    "{game}: {position}"
                );
                answers[usize::from(listed)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 5_000), "{answers:?}");
    }
}
