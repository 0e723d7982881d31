//! With no cap, builds the automaton of the positions that have a move to a claimed loss.
//!
//! The heaps are in any order, so a move can be made one heap at a time.

use std::{collections::BTreeMap, ops::Range};

use moore_rules::{Game, Heap, Meter, Order, Play, Position, Stop};

use super::{
    antichain::short_proof,
    places::{Detail, Places},
    reader::{LOSS, Reader},
    subject::{Subject, Test},
    walk::{Findings, Walk, Wanted},
};
use crate::{
    ProofError,
    automata::{Excess, narrow},
};

/// The number of states that were built, and a position at which the test fails, if there is one.
pub(super) fn examine(
    subject: &Subject<'_>,
    test: Test,
    wanted: Wanted,
    meter: &Meter<'_>,
) -> Result<Findings, ProofError> {
    let Subject { game, reader, .. } = *subject;
    let heaps = reader.heaps();
    // In normal play a position with no move is a loss like any other with no move to a loss. But a
    // move of all heaps has been taken to lead from the empty position to itself.
    let is_end_special = game.play() == Play::Misere || game.may_touch_all();
    let detail = if is_end_special { Detail::Emptiness } else { Detail::None };
    let places = Places::new(heaps, subject.bounds, detail, meter)?;
    let is_end =
        |place| is_end_special && places.least_heaps(place).is_some_and(|x| game.is_terminal(&x));
    let ends: Vec<bool> = (0..places.len()).map(is_end).collect();

    if test == Test::Consistency
        && let Some(states) = short_proof(subject, &places, &ends, meter)?
    {
        return Ok(Findings { states: states as u64, failure: None });
    }

    let is_target = |value| match test {
        Test::Consistency => value == LOSS,
        Test::Closure => subject.is_outside(value),
    };
    let targets = reader.mapped(|value| u32::from(!is_target(value)), meter)?;
    let mut builder = Builder { meter, gathered: reader.emptied(), built: 0 };
    builder.add_moves(&targets, 0..heaps, &game.counts(heaps))?;
    if game.may_touch_all() {
        builder.add_moves_of_all(&targets, heaps)?;
    }
    let above = &builder.gathered;

    // The empty list stands for the words that begin no position of the region.
    let step = |triple: &[u32], digit, next: &mut Vec<u32>| {
        if let [place, own, other] = *triple
            && let Some(place) = places.after(place, digit)
        {
            next.extend([place, reader.after(own, digit), above.after(other, digit)]);
        }
    };
    let fault = |triple: &[u32]| {
        let [place, own, other] = *triple else { return None };
        let value = reader.value_at(own);
        if !reader.is_between_columns(own) || subject.is_outside(value) {
            return None;
        }
        let reaches_a_target = above.value_at(other) == LOSS;
        let due = match test {
            Test::Closure => return (value != 0 || reaches_a_target).then_some(0),
            Test::Consistency if ends[place as usize] => subject.value_at_the_end(),
            Test::Consistency => reaches_a_target.into(),
        };
        (due != value).then_some(due)
    };
    let findings = Walk { order: Order::Ascending, heaps, start: &[0; 3], step, fault }
        .search(wanted, meter)?;
    Ok(Findings { states: findings.states + builder.built as u64, ..findings })
}

/// An option of `position` to which `reader` gives `value`. This lists no options.
pub(crate) fn option_with_value(
    reader: &Reader,
    game: &Game,
    position: &Position,
    value: u32,
    meter: &Meter<'_>,
) -> Result<Option<Position>, Stop> {
    let old = position.heaps();
    let counts = game.counts_from(old);
    let most = counts.last().map_or(0, |&most| narrow(most));
    // One beginning of an option for each state, and each set of the heaps that it has lowered.
    let mut prefixes = BTreeMap::from([((0, 0_u64), vec![0 as Heap; old.len()])]);
    for (column, heap) in
        (0..Heap::BITS).rev().flat_map(|c| (0..old.len()).rev().map(move |h| (c, h)))
    {
        meter.room_for(3 * prefixes.len() * (size_of_val(old) + 128))?;
        let old_digit = old[heap] >> column & 1;
        for ((state, lowered), new) in std::mem::take(&mut prefixes) {
            meter.spend(1)?;
            for digit in 0..=old_digit | (lowered >> heap & 1) {
                let lowered = lowered | u64::from(digit < old_digit) << heap;
                let mut new = new.clone();
                new[heap] |= digit << column;
                if lowered.count_ones() <= most {
                    prefixes
                        .entry((reader.after(state, (digit == 1).into()), lowered))
                        .or_insert(new);
                }
            }
        }
    }
    let options = prefixes.into_iter().filter(|&((state, lowered), _)| {
        reader.value_at(state) == value && counts.contains(&(lowered.count_ones() as usize))
    });
    Ok(options.map(|(_, heaps)| Position::sorting(heaps)).min())
}

/// Gathers the positions that have a move into some set.
struct Builder<'m> {
    meter: &'m Meter<'m>,
    gathered: Reader,
    /// The states of all readers that it has made.
    built: usize,
}

impl Builder<'_> {
    /// Adds those that reach `set` by lowering some of `heaps`, as many as one of `counts`.
    fn add_moves(
        &mut self,
        set: &Reader,
        heaps: Range<usize>,
        counts: &[usize],
    ) -> Result<(), Excess> {
        let _held = self.meter.lease(set.bytes())?;
        if counts.contains(&0) {
            self.add(set)?;
        }
        for heap in heaps.clone() {
            let later = heap + 1..heaps.end;
            let fewer = counts.iter().filter_map(|count| count.checked_sub(1));
            let fewer: Vec<usize> = fewer.filter(|&count| count <= later.len()).collect();
            if !fewer.is_empty() {
                let lowered = self.above_along(set, heap)?;
                self.add_moves(&lowered, later, &fewer)?;
            }
        }
        Ok(())
    }

    /// Adds those that reach `set` by lowering every heap that is not empty.
    fn add_moves_of_all(&mut self, set: &Reader, heaps: usize) -> Result<(), Excess> {
        let mut reaching = set.clone();
        for heap in 0..heaps {
            let lowered = self.above_along(&reaching, heap)?;
            reaching = reaching.where_empty(heap, self.meter)?.union(&lowered, self.meter)?;
        }
        self.add(&reaching)
    }

    fn above_along(&mut self, set: &Reader, heap: usize) -> Result<Reader, Excess> {
        let _held = self.meter.lease(self.gathered.bytes())?;
        let above = set.above_along(heap, self.meter)?;
        self.built += above.states().len();
        Ok(above)
    }

    fn add(&mut self, set: &Reader) -> Result<(), Excess> {
        let _held = self.meter.lease(self.gathered.bytes())?;
        self.gathered = self.gathered.union(set, self.meter)?;
        self.built += self.gathered.states().len();
        Ok(())
    }
}
