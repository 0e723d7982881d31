//! Makes a move while it reads the word of a position, and writes the word of the option.
//!
//! Its runs write exactly the options, perhaps with rises after the last heap. It has finitely many
//! states because either the heaps that are touched or those that are spared are few.

use moore_rules::{Family, HeapsTouched};

use super::word::{HEAP, Letter, RISE};
use crate::{Reason, automata::Sparing};

/// The largest cap, and the most heaps that are touched or spared.
const MAX_CAP: u64 = 100;
const MAX_FEW: u64 = 32;

/// A move that is partly made.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) enum Mover {
    /// For `k = n - d`.
    Sparing(Sparing),
    Touching(Touching),
}

/// For a fixed `k`. It writes each new size as that level is passed, and strikes out the old size
/// when it comes. The lowered heaps keep their order, as they do in [`Sparing`].
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(super) struct Touching {
    /// How far below the level each new size is whose old size has not come yet, ascending.
    owed: Vec<usize>,
    left_to_touch: usize,
    has_lowered: bool,
}

/// A mover's next state, and what it writes on the way.
pub(super) type Step = (Mover, Vec<Letter>);

impl Mover {
    /// The first state, and the cap.
    pub(super) fn of(family: &Family) -> Result<(Self, usize), Reason> {
        let small = |number: u64, most: u64| {
            usize::try_from(number).ok().filter(|_| number <= most).ok_or(Reason::AutomatonTooLarge)
        };
        let mover = match family.heaps_per_move() {
            HeapsTouched::AllBut(spared) => Self::Sparing(Sparing::new(small(spared, MAX_FEW)?)),
            HeapsTouched::Fixed(count) => Self::Touching(Touching {
                owed: Vec::new(),
                left_to_touch: small(count, MAX_FEW)?,
                has_lowered: false,
            }),
            _ => return Err(Reason::OtherKindOfClaim),
        };
        Ok((mover, small(family.cap(), MAX_CAP)?))
    }

    /// Everything that it can do on reading `letter`.
    pub(super) fn steps(&self, letter: Letter, cap: usize) -> Vec<Step> {
        match (self, letter) {
            (Self::Sparing(mover), _) => {
                let steps = mover.steps(letter, 0..=cap).into_iter();
                steps.map(|(next, written)| (Self::Sparing(next), written)).collect()
            }
            (Self::Touching(mover), RISE) => mover.clone().rise(cap),
            (Self::Touching(mover), _) => mover.clone().heap(),
        }
    }

    /// What is left to write at the end of the position, if a whole move has been made.
    pub(super) fn ending(&self) -> Option<Vec<Letter>> {
        match self {
            Self::Sparing(mover) => mover.is_final().then(|| mover.last_word()),
            Self::Touching(mover) => (mover.has_lowered && mover.owed.is_empty()).then(Vec::new),
        }
    }
}

impl Touching {
    fn rise(mut self, cap: usize) -> Vec<Step> {
        if self.owed.contains(&cap) {
            return Vec::new();
        }
        self.owed.iter_mut().for_each(|depth| *depth += 1);
        let writing = |new_sizes: usize| {
            let mover = Self {
                owed: [&vec![1; new_sizes][..], &self.owed].concat(),
                left_to_touch: self.left_to_touch - new_sizes,
                has_lowered: self.has_lowered || new_sizes > 0,
            };
            (Mover::Touching(mover), [&vec![HEAP; new_sizes][..], &[RISE]].concat())
        };
        (0..=self.left_to_touch).map(writing).collect()
    }

    fn heap(mut self) -> Vec<Step> {
        let mut steps = vec![(Mover::Touching(self.clone()), vec![HEAP])];
        if self.owed.pop().is_some() {
            steps.push((Mover::Touching(self), Vec::new()));
        }
        steps
    }
}

#[cfg(test)]
mod tests {
    use std::collections::BTreeSet;

    use moore_rules::{Board, Heap, Position, Ruleset};

    use super::*;

    fn options_written(family: &Family, position: &Position) -> BTreeSet<Position> {
        let (mover, cap) = Mover::of(family).unwrap();
        let mut runs = vec![(mover, Vec::new())];
        for gap in position.gaps() {
            for letter in (0..gap).map(|_| RISE).chain([HEAP]) {
                let longer = |(mover, written): &Step| {
                    let steps = mover.steps(letter, cap).into_iter();
                    steps
                        .map(|(next, more)| (next, [&written[..], &more].concat()))
                        .collect::<Vec<_>>()
                };
                runs = runs.iter().flat_map(longer).collect();
            }
        }
        let option = |(mover, written): Step| {
            let word = [written, mover.ending()?].concat();
            let level =
                |at: usize| word[..at].iter().filter(|&&letter| letter == RISE).count() as Heap;
            let heaps: Vec<Heap> =
                (0..word.len()).filter(|&at| word[at] == HEAP).map(level).collect();
            Some(Position::sorting(heaps))
        };
        runs.into_iter().filter_map(option).collect()
    }

    #[test]
    fn it_writes_exactly_what_the_move_generator_lists() {
        let counts = (0..4).map(HeapsTouched::AllBut).chain((1..4).map(HeapsTouched::Fixed));
        for (count, cap) in counts.flat_map(|count| [(count, 1), (count, 2), (count, 3)]) {
            let family = Family::new(4, count, cap).unwrap();
            for (heaps, max) in [(4, 6), (5, 4)] {
                let game = family.game(heaps).unwrap();
                for position in Board::new(heaps, max).unwrap().iter() {
                    let listed: BTreeSet<Position> = game.options(&position).into_iter().collect();
                    assert_eq!(options_written(&family, &position), listed, "{family}: {position}");
                }
            }
        }
    }
}
