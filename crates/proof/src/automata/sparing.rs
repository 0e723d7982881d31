//! Makes a move while it reads the word of a position, and writes the word of the option.
//!
//! The move spares so many heaps, and lowers each other by up to a cap. If two of those others change
//! places, they can swap their new sizes instead. So they keep their order, and only the spared heaps
//! must wait for their turn to be written. `Transducer.lean` has the same states and steps, in the
//! same order, and proves that they write exactly the options.

use std::ops::RangeInclusive;

use super::lists::Letter;

/// Raises the level by one. The word of a position begins at the level 0.
pub(crate) const RISE: Letter = 0;

/// Puts a heap at the current level.
pub(crate) const HEAP: Letter = 1;

/// The letters of a position.
pub(crate) const LETTERS: [Letter; 2] = [RISE, HEAP];

/// A move that is partly made.
#[derive(Debug, Clone, PartialEq, Eq, Hash)]
pub(crate) struct Sparing {
    /// How far each spared heap that is not yet written is above the option's level, descending.
    pub waiting: Vec<usize>,
    /// How far the option's level is below the position's: at most the cap.
    pub lag: usize,
    /// How many more heaps must be spared.
    pub spare: usize,
    /// Whether a counter has been taken.
    pub moved: bool,
}

impl Sparing {
    /// The start of a move that spares so many heaps.
    pub(crate) fn new(spare: usize) -> Self {
        Self { waiting: Vec::new(), lag: 0, spare, moved: false }
    }

    /// Each state that can follow `letter`, and what is written on the way, if a heap that is not
    /// spared loses one of `amounts`.
    pub(crate) fn steps(
        &self,
        letter: Letter,
        amounts: RangeInclusive<usize>,
    ) -> Vec<(Self, Vec<Letter>)> {
        if letter == RISE {
            vec![self.on_rise(*amounts.end())]
        } else {
            self.on_heap(*amounts.start())
        }
    }

    /// Whether a whole move has been made, if the position ends here.
    pub(crate) fn is_final(&self) -> bool {
        self.spare == 0 && self.moved
    }

    /// The word of the heaps that wait.
    pub(crate) fn last_word(&self) -> Vec<Letter> {
        let mut rest = self.clone();
        let mut word = Vec::new();
        while !rest.waiting.is_empty() {
            rest.write_rise(&mut word);
        }
        word.pop();
        word
    }

    /// Writes the spared heaps that are due, and takes the option up a level.
    fn write_rise(&mut self, word: &mut Vec<Letter>) {
        while self.waiting.last() == Some(&0) {
            self.waiting.pop();
            word.push(HEAP);
        }
        word.push(RISE);
        self.waiting.iter_mut().for_each(|height| *height -= 1);
    }

    fn on_rise(&self, cap: usize) -> (Self, Vec<Letter>) {
        let mut next = self.clone();
        let mut word = Vec::new();
        if next.lag < cap {
            next.lag += 1;
        } else {
            next.write_rise(&mut word);
        }
        (next, word)
    }

    fn on_heap(&self, least: usize) -> Vec<(Self, Vec<Letter>)> {
        let mut steps = Vec::new();
        if self.spare > 0 {
            let mut spared = Self { spare: self.spare - 1, ..self.clone() };
            spared.waiting.insert(0, self.lag);
            steps.push((spared, Vec::new()));
        }
        let mut word = Vec::new();
        let mut risen = self.clone();
        for lag in (least..=self.lag).rev() {
            let lowered = Self { lag, moved: self.moved || lag > 0, ..risen.clone() };
            steps.push((lowered, [&word[..], &[HEAP]].concat()));
            risen.write_rise(&mut word);
        }
        steps
    }
}
