//! The moves of a game, as conditions on the gaps.

use std::collections::BTreeMap;

use moore_rules::{Game, Heap};

use super::{
    script::Script,
    term::{Fall, Written, any, gap},
};

/// Each fall that a move can make, with conditions of which some holds exactly where it can.
pub(super) type Options = BTreeMap<Fall, Vec<String>>;

/// What one way to make a move takes in the two maps that hold it, apart from its fall.
const MOVE_BYTES: usize = 512;

impl Script<'_> {
    /// The options in a game whose largest amount is `cap`.
    pub(super) fn options(&mut self, heaps: usize, game: &Game, cap: Heap) -> Written<Options> {
        let counts = game.counts(heaps);
        // By the number of heaps lowered so far. Lowering a heap leaves the later ones in place.
        let mut moves = BTreeMap::from([((0, vec![0; heaps]), vec!["true".to_owned()])]);
        for heap in 0..heaps {
            for ((count, fall), ways) in moves.clone() {
                if counts.last().is_some_and(|&most| count < most) {
                    let possible = self.define("Bool", any(&ways))?;
                    for (fall, way) in self.lowerings(heap, fall, possible, game, cap)? {
                        moves.entry((count + 1, fall)).or_default().push(way);
                    }
                }
            }
        }
        let mut options = BTreeMap::<_, Vec<_>>::new();
        for ((_, fall), ways) in moves.into_iter().filter(|((count, _), _)| counts.contains(count))
        {
            options.entry(fall).or_default().extend(ways);
        }
        Ok(options)
    }

    /// The falls once an amount is taken from `heap`, each with its condition.
    fn lowerings(
        &mut self,
        heap: usize,
        fall: Fall,
        possible: String,
        game: &Game,
        cap: Heap,
    ) -> Written<Vec<(Fall, String)>> {
        let mut all = Vec::new();
        let mut last = vec![(heap, fall, possible)];
        for taken in 0..cap {
            for (place, fall, possible) in std::mem::take(&mut last) {
                // To keep the heaps sorted, a counter comes off the first of equal heaps. Equal
                // heaps have the same moves, so `heap` may be taken to start as the first.
                let mut ties = String::new();
                for first in (if taken == 0 { place } else { 0 }..=place).rev() {
                    self.count_term()?;
                    let gap = gap(first, &fall);
                    if Heap::from(fall[first]) < cap {
                        let way = format!("(and {possible}{ties} (> {} 0))", gap.text());
                        let way = self.define("Bool", way)?;
                        self.hold(MOVE_BYTES + 2 * size_of_val(&fall[..]))?;
                        let mut fall = fall.clone();
                        fall[first] += 1;
                        if game.may_take(taken + 1) {
                            all.push((fall.clone(), way.clone()));
                        }
                        last.push((first, fall, way));
                    }
                    if gap.constant > 0 {
                        break;
                    }
                    ties += &format!(" (= {} 0)", gap.text());
                }
            }
        }
        Ok(all)
    }
}
