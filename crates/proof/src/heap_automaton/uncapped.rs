//! With no cap, builds the automaton of the positions that have a move to a claimed loss.
//!
//! The heaps are in any order, so a move can be made one heap at a time.

use moore_rules::{Game, Measure, Meter, Play};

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
    let mut builder = Builder { meter, built: 0 };
    let wins = builder.with_a_move_to(losses, game, heaps)?;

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

/// Counts the states and the memory of the readers that it makes.
struct Builder<'m> {
    meter: &'m Meter<'m>,
    built: usize,
}

impl Builder<'_> {
    fn with_a_move_to(
        &mut self,
        set: &Reader,
        game: &Game,
        heaps: usize,
    ) -> Result<Reader, Excess> {
        let meter = self.meter;
        let counts = game.counts(heaps);
        // `above[c]` has the positions that reach the set by lowering exactly `c` of the heaps so far.
        let mut above = vec![Reader::empty(heaps); counts.last().map_or(1, |most| most + 1)];
        above[0] = set.clone();
        for heap in 0..heaps {
            let heaps_left = heaps - 1 - heap;
            for count in (1..above.len().min(heap + 2)).rev() {
                if counts.iter().any(|wanted| (count..=count + heaps_left).contains(wanted)) {
                    let lowered = self.counted(above[count - 1].above_along(heap, meter)?)?;
                    above[count] = self.counted(above[count].union(&lowered, meter)?)?;
                }
            }
        }
        let mut all = Reader::empty(heaps);
        if game.may_touch_all() {
            all = set.clone();
            for heap in 0..heaps {
                let lowered = self.counted(all.above_along(heap, meter)?)?;
                all = self.counted(all.where_empty(heap, meter)?.union(&lowered, meter)?)?;
            }
        }
        counts.iter().try_fold(all, |all, &count| self.counted(all.union(&above[count], meter)?))
    }

    fn counted(&mut self, reader: Reader) -> Result<Reader, Excess> {
        self.built += reader.states().len();
        self.meter.keep(reader.bytes())?;
        Ok(reader)
    }
}
