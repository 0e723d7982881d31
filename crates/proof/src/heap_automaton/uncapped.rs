//! With no cap, builds the automaton of the positions that have a move to a claimed loss.
//!
//! The heaps are in any order, so a move can be made one heap at a time.

use std::ops::Range;

use moore_rules::{Measure, Meter, Play};

use super::{
    claim::HeapAutomaton,
    places::{Detail, Places},
    reader::{LOSS, Reader},
};
use crate::automata::{Excess, Letter, Numbering};

/// The number of states that were built, and the shortest word at which `losses` is not consistent,
/// if there is one.
pub(super) fn inconsistency(
    claim: &HeapAutomaton,
    losses: &Reader,
    meter: &Meter<'_>,
) -> Result<(usize, Option<Vec<Letter>>), Excess> {
    let (game, heaps) = (claim.game(), claim.heaps());
    let mut builder = Builder { meter, gathered: losses.emptied(), built: 0 };
    builder.add_moves(losses, 0..heaps, &game.counts(heaps))?;
    if game.may_touch_all() {
        builder.add_moves_of_all(losses, heaps)?;
    }
    let wins = &builder.gathered;

    // In normal play a position with no move is a loss like any other with no move to a loss. But a
    // move of all heaps has been taken to lead from the empty position to itself.
    let is_end_special = game.play() == Play::Misere || game.may_touch_all();
    let detail = if is_end_special { Detail::Emptiness } else { Detail::None };
    let places = Places::new(heaps, claim.region(), detail, meter)?;
    let is_end =
        |place| is_end_special && places.least_heaps(place).is_some_and(|x| game.is_terminal(&x));
    let ends: Vec<bool> = (0..places.len()).map(is_end).collect();
    let is_end_a_loss = Measure::Outcome.terminal_value(game.play()) == u64::from(LOSS);

    let step = |triple: &Option<[u32; 3]>, digit| {
        Ok::<_, Excess>(triple.and_then(|[place, loss, win]| {
            Some([places.after(place, digit)?, losses.after(loss, digit), wins.after(win, digit)])
        }))
    };
    let is_inconsistent = |triple: &Option<[u32; 3]>| {
        triple.is_some_and(|[place, loss, win]| {
            let due = if ends[place as usize] { is_end_a_loss } else { wins.value_at(win) != LOSS };
            losses.is_between_columns(loss) && (losses.value_at(loss) == LOSS) != due
        })
    };
    let mut triples = Numbering::new(usize::MAX, meter);
    triples.number(Some([0; 3]))?;
    let table = triples.explore_until(2, step, is_inconsistent)?;
    let found = triples.items().len();
    let word = (table.len() < found).then(|| table.shortest_words(&[table.len()]).remove(0));
    Ok((builder.built + found, word))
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
