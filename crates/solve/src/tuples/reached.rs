//! What must be kept of a set of positions to give the value of one that has them as its options.

use moore_rules::{Measure, Outcome, Play};

use crate::index;

/// A set is some words, which are all the default if it is empty. Two are joined word by word.
pub(super) trait Reached {
    type Word: Copy + Default;

    fn words(&self) -> usize;

    fn join(one: Self::Word, other: Self::Word) -> Self::Word;

    /// Writes the set of one position with this value.
    fn write(&self, value: u32, set: &mut [Self::Word]);

    /// The value of a position with these options.
    fn value(&self, options: &[Self::Word]) -> u32;
}

/// A bit for each value that occurs.
pub(super) struct ValueSet {
    words: usize,
    at_the_end: u32,
    most: u32,
}

impl ValueSet {
    pub(super) fn new(measure: Measure, play: Play, value_bound: u64) -> Self {
        Self {
            words: index(value_bound / 8 + 1),
            at_the_end: (measure.terminal_value(play) == 1).into(),
            most: if measure == Measure::Outcome { 1 } else { u32::MAX },
        }
    }
}

impl Reached for ValueSet {
    type Word = u8;

    fn words(&self) -> usize {
        self.words
    }

    #[inline]
    fn join(one: u8, other: u8) -> u8 {
        one | other
    }

    #[inline]
    fn write(&self, value: u32, set: &mut [u8]) {
        for (word, at) in set.iter_mut().zip(0..) {
            *word = u8::from(at == value / 8) << (value % 8);
        }
    }

    #[inline]
    fn value(&self, options: &[u8]) -> u32 {
        if options.iter().all(|&word| word == 0) {
            return self.at_the_end;
        }
        let gap = (0..).zip(options).find(|(_, word)| **word != u8::MAX);
        let (at, word) = gap.expect("no value passes the bound");
        self.most.min(8 * at + word.trailing_ones())
    }
}

/// The option that best play chooses, as a number that is the larger the better that is: the quickest
/// loss for the opponent, or else the slowest win.
pub(super) struct BestReply(pub Play);

impl Reached for BestReply {
    type Word = u32;

    fn words(&self) -> usize {
        1
    }

    #[inline]
    fn join(one: u32, other: u32) -> u32 {
        one.max(other)
    }

    // All losses have one parity and all wins the other, so halving tells them apart, and leaves a bit.
    #[inline]
    fn write(&self, value: u32, set: &mut [u32]) {
        let is_loss = Measure::Remoteness.outcome(value.into(), self.0) == Outcome::Loss;
        set[0] = if is_loss { u32::MAX - value / 2 } else { 1 + value / 2 };
    }

    #[inline]
    fn value(&self, options: &[u32]) -> u32 {
        let parity_of_losses = u32::from(self.0 == Play::Misere);
        match options[0] {
            0 => 0,
            loss if loss > u32::MAX / 2 => 2 * (u32::MAX - loss) + parity_of_losses + 1,
            win => 2 * (win - 1) + (1 - parity_of_losses) + 1,
        }
    }
}
