//! The positions that have a move into a set.
//!
//! A move is made one heap at a time, from the smallest up, and the list is sorted after each. A heap
//! that is lowered can pass only heaps before it. So when the turn of index `i` comes, the heaps from
//! `i` on are still untouched and in their places, and each heap has exactly one turn.
//!
//! Each answer is asked for `within` a set, and is exact there. Elsewhere it may lack members. That
//! does no harm if no lowering leaves `within`, and saves most of the work on a bounded region.

use moore_rules::{Game, Heap, Stop};

use super::sets::{ALL, NONE, Operation, Set, Sets, Shape};

/// The amounts of a game, up to a cap.
#[derive(Clone, Copy)]
struct Amounts<'a> {
    game: &'a Game,
    cap: Heap,
}

impl Sets<'_> {
    /// The positions with an option in `targets`, when a move takes at most `cap` from a heap. To lower
    /// a heap of a member of `within` must give a member.
    pub(super) fn with_move_into(
        &mut self,
        targets: Set,
        within: Set,
        game: &Game,
        heaps: u16,
        cap: Heap,
    ) -> Result<Set, Stop> {
        let amounts = Amounts { game, cap };
        // `can_finish[t]` holds the lists from which the turns that are left can end a legal move in
        // `targets`, if `t` heaps have been lowered so far. The turns are taken back, last first.
        let when_done = |touched| if game.allows(touched) { targets } else { NONE };
        let mut can_finish: Vec<Set> = (0..=usize::from(heaps)).map(when_done).collect();
        for index in (0..heaps).rev() {
            for touched in 0..=usize::from(index) {
                let by_lowering =
                    self.by_lowering(can_finish[touched + 1], within, index, amounts)?;
                can_finish[touched] = self.union(can_finish[touched], by_lowering)?;
            }
        }
        let by_all = if game.may_touch_all() {
            self.by_lowering_all(targets, within, heaps, amounts)?
        } else {
            NONE
        };
        self.union(can_finish[0], by_all)
    }

    /// The lists that are in `targets` once every heap that is not empty is lowered.
    fn by_lowering_all(
        &mut self,
        targets: Set,
        within: Set,
        heaps: u16,
        amounts: Amounts<'_>,
    ) -> Result<Set, Stop> {
        let mut lists = NONE;
        let mut from_here_on = targets;
        for index in (0..heaps).rev() {
            from_here_on = self.by_lowering(from_here_on, within, index, amounts)?;
            let empty_before =
                index.checked_sub(1).map_or(Ok(ALL), |last| self.at_most(last, 0))?;
            let skips_a_heap = self.difference(ALL, empty_before)?;
            let more = self.difference(from_here_on, skips_a_heap)?;
            lists = self.union(lists, more)?;
        }
        Ok(lists)
    }

    /// The lists `x` with `x[index] <= max`.
    pub(super) fn at_most(&mut self, index: u16, max: Heap) -> Result<Set, Stop> {
        let shape = Shape { prefix: max.saturating_add(1), period: 1 };
        self.remembered(Operation::AtMost { index, max }, |sets| {
            sets.build(shape, |sets, first| match index {
                _ if first > max => Ok(NONE),
                0 => Ok(ALL),
                _ => sets.at_most(index - 1, max - first),
            })
        })
    }

    /// The lists `x` that are in `set` once `x[index]` is lowered by one of the `amounts`, to
    /// no less than 0, and they are sorted again.
    fn by_lowering(
        &mut self,
        set: Set,
        within: Set,
        index: u16,
        amounts: Amounts<'_>,
    ) -> Result<Set, Stop> {
        if set == NONE {
            return Ok(NONE);
        }
        self.remembered(Operation::ByLowering { set, within, index }, |sets| {
            // The child for `first` reads only the children of `set` from `first - cap` to `first`.
            let Shape { prefix, period } = sets.shape(set);
            let shape = Shape { prefix: prefix.saturating_add(amounts.cap), period };
            sets.build(shape.common(sets.shape(within)), |sets, first| {
                match sets.child(within, first) {
                    NONE => Ok(NONE),
                    within => sets.by_lowering_after(set, within, index, amounts, first),
                }
            })
        })
    }

    /// The child of [`Self::by_lowering`] for `x[0] = first`. `within` is a child too.
    fn by_lowering_after(
        &mut self,
        set: Set,
        within: Set,
        index: u16,
        amounts: Amounts<'_>,
        first: Heap,
    ) -> Result<Set, Stop> {
        let cap = amounts.cap;
        // Either the lowered heap lands at `first` or above, and `x[0]` stays in front ...
        let mut lists = match index {
            0 => NONE,
            _ => self.by_lowering(self.child(set, first), within, index - 1, amounts)?,
        };
        // ... or it lands `depth` below `first`, and is in front itself.
        self.count_steps(cap.min(first))?;
        for depth in 1..=cap.min(first) {
            let others = self.child(set, first - depth);
            let landing_there = match index {
                0 if !amounts.game.may_take(depth) => NONE,
                // The others are `depth` further from it than they were.
                0 => self.raised(others, depth)?,
                // `x[0]` comes second, `depth` above it. It came from `cap - depth` above `x[0]` at most.
                _ => self.with_extra_heap(
                    self.child(others, depth),
                    within,
                    index - 1,
                    cap - depth,
                    amounts,
                )?,
            };
            lists = self.union(lists, landing_there)?;
        }
        Ok(lists)
    }

    /// The lists `x` with `x[index] <= max` that are in `set` once `x[index]` is left out. At `max` that
    /// heap would fall by the cap, and it must fall by one of the `amounts`.
    fn with_extra_heap(
        &mut self,
        set: Set,
        within: Set,
        index: u16,
        max: Heap,
        amounts: Amounts<'_>,
    ) -> Result<Set, Stop> {
        if set == NONE {
            return Ok(NONE);
        }
        let shape = Shape { prefix: max.saturating_add(1), period: 1 };
        self.remembered(Operation::WithExtraHeap { set, within, index, max }, |sets| {
            sets.build(shape, |sets, first| match index {
                _ if first > max || sets.child(within, first) == NONE => Ok(NONE),
                0 if !amounts.game.may_take(amounts.cap - (max - first)) => Ok(NONE),
                0 => sets.raised(set, first),
                _ => {
                    let [set, within] = [set, within].map(|set| sets.child(set, first));
                    sets.with_extra_heap(set, within, index - 1, max - first, amounts)
                }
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
        for round in 0..160 {
            let heaps = random.u16(1..=4);
            let cap = random.u64(1..=3);
            let counts = [random.u64(1..=heaps.into()), random.u64(1..=5)];
            let new = if round % 4 == 0 { Game::touching_or_all } else { Game::touching };
            let game = match round % 3 {
                0 => new(counts, None).unwrap().with_take([random.u64(1..=cap), cap]).unwrap(),
                _ => new(counts, Some(cap)).unwrap(),
            };
            let sets = &mut Sets::new(Limits::default());
            let targets = random_set(sets, heaps.into(), &mut random);
            let reaching = sets.with_move_into(targets, ALL, &game, heaps, cap).unwrap();
            let region = sets.at_most(random.u16(..heaps), random.u64(..8)).unwrap();
            let in_region = sets.with_move_into(targets, region, &game, heaps, cap).unwrap();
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
                if contains(sets, region, position.heaps()) {
                    let found = contains(sets, in_region, position.heaps());
                    assert_eq!(found, listed, "{game}, in a region: {position}");
                }
                answers[usize::from(listed)] += 1;
            }
        }
        assert!(answers.iter().all(|&count| count > 5_000), "{answers:?}");
    }
}
