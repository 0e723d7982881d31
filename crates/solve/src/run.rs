//! The pieces in which a solved board is handed out.

use std::ops::ControlFlow;

use bitvec::prelude::*;
use moore_rules::{Board, Cursor, Heap, Measure, Outcome, Play};

use crate::isa::count_ones;

/// Values of consecutive ranks, as the engines store them.
#[derive(Debug, Clone, Copy)]
pub(crate) enum Values<'a> {
    /// A set bit is a loss. Bits past the end of the run are clear.
    Losses(&'a [u64]),
    Bytes(&'a [u8]),
    Shorts(&'a [u16]),
    Words(&'a [u32]),
}

/// Runs `$body` with `$numbers` bound to the slice of any variant that holds numbers.
macro_rules! match_values {
    ($values:expr, $words:pat => $bits:expr, $numbers:ident => $body:expr) => {
        match $values {
            Values::Losses($words) => $bits,
            Values::Bytes($numbers) => $body,
            Values::Shorts($numbers) => $body,
            Values::Words($numbers) => $body,
        }
    };
}

impl Values<'_> {
    #[inline]
    pub(crate) fn get(self, at: usize) -> u64 {
        match_values!(self, words => !words[at / 64] >> (at % 64) & 1, numbers => numbers[at].into())
    }

    /// The `len` values from `start`, which must be a multiple of 64, as must `len` unless it
    /// reaches the end.
    #[inline]
    pub(crate) fn slice(self, start: usize, len: usize) -> Self {
        match self {
            Self::Losses(words) => Self::Losses(&words[start / 64..][..len.div_ceil(64)]),
            Self::Bytes(numbers) => Self::Bytes(&numbers[start..][..len]),
            Self::Shorts(numbers) => Self::Shorts(&numbers[start..][..len]),
            Self::Words(numbers) => Self::Words(&numbers[start..][..len]),
        }
    }
}

/// Values of consecutive ranks, with no word of what they mean.
#[derive(Debug, Clone, Copy)]
pub(crate) struct Piece<'a> {
    pub first_rank: u64,
    pub len: usize,
    pub values: Values<'a>,
}

impl<'a> Piece<'a> {
    /// Small enough to share among threads, and large enough to be worth handing over.
    pub(crate) const CHUNK: usize = 1 << 16;

    /// Cuts the piece into pieces of at most [`Piece::CHUNK`] positions.
    #[inline]
    pub(crate) fn chunks(self) -> impl Iterator<Item = Piece<'a>> + Send {
        (0..self.len).step_by(Self::CHUNK).map(move |start| {
            let len = Self::CHUNK.min(self.len - start);
            let values = self.values.slice(start, len);
            Piece { first_rank: self.first_rank + start as u64, len, values }
        })
    }
}

/// Takes solved pieces from an engine, on any thread, and says whether it wants more.
pub(crate) type Sink<'a> = &'a (dyn Fn(&[Piece<'_>]) -> ControlFlow<()> + Sync);

/// Takes solved pieces in rank order, on the calling thread, and says whether it wants more.
pub(crate) type Deliver<'a> = &'a mut dyn FnMut(Piece<'_>) -> ControlFlow<()>;

/// Solved positions with consecutive ranks. A run is never empty.
#[derive(Debug, Clone, Copy)]
pub struct Run<'a> {
    pub(crate) board: &'a Board,
    pub(crate) measure: Measure,
    pub(crate) play: Play,
    pub(crate) piece: Piece<'a>,
}

impl<'a> Run<'a> {
    /// The rank of the first position.
    pub fn first_rank(&self) -> u64 {
        self.piece.first_rank
    }

    /// The number of positions.
    pub fn positions(&self) -> usize {
        self.piece.len
    }

    /// A cursor on the first position.
    pub fn cursor(&self) -> Cursor<'a> {
        self.board.cursor(self.piece.first_rank).expect("a run lies on its board")
    }

    /// The value of the position `at` places from the first, in the search's [`Measure`].
    ///
    /// # Panics
    ///
    /// If `at` is not below [`Run::positions`].
    #[inline]
    pub fn value(&self, at: usize) -> u64 {
        assert!(at < self.piece.len, "a run of {} has no position {at}", self.piece.len);
        self.piece.values.get(at)
    }

    /// Fills `values` with those of the positions from `first` places into the run.
    ///
    /// # Panics
    ///
    /// If that passes the end of the run.
    pub fn copy_values(&self, first: usize, values: &mut [u64]) {
        assert!(first + values.len() <= self.piece.len, "past the end of the run");
        match_values!(
            self.piece.values,
            words => (first..).zip(values).for_each(|(at, value)| *value = !words[at / 64] >> (at % 64) & 1),
            numbers => values.iter_mut().zip(&numbers[first..]).for_each(|(to, &from)| *to = from.into())
        );
    }

    /// Fills `words` with a bit for each position from `first` places into the run, which is set for a
    /// loss. Bits past the end of the run are clear.
    ///
    /// # Panics
    ///
    /// Unless `first` is a multiple of 64, and each word holds some position.
    pub fn copy_losses(&self, first: usize, words: &mut [u64]) {
        assert!(first.is_multiple_of(64), "a word starts at a multiple of 64");
        if let Values::Losses(losses) = self.piece.values {
            return words.copy_from_slice(&losses[first / 64..][..words.len()]);
        }
        for (start, word) in (first..).step_by(64).zip(words) {
            let is_loss = |at: usize| u64::from(self.is_loss(self.piece.values.get(at)));
            *word =
                (start..self.piece.len.min(start + 64)).map(|at| is_loss(at) << (at % 64)).sum();
        }
    }

    /// The outcomes, when those are what was searched for. A set bit is a loss.
    pub fn loss_bits(&self) -> Option<&'a BitSlice<u64, Lsb0>> {
        match_values!(self.piece.values, words => Some(&words.view_bits()[..self.piece.len]), _numbers => None)
    }

    /// The number of losses.
    pub fn losses(&self) -> u64 {
        match_values!(
            self.piece.values,
            words => count_ones(words),
            numbers => numbers.iter().filter(|&&value| self.is_loss(value.into())).count() as u64
        )
    }

    /// Calls `visit` with the heaps and the value of each position, in rank order.
    #[inline]
    pub fn for_each(&self, mut visit: impl FnMut(&[Heap], u64)) {
        let mut cursor = self.cursor();
        self.for_each_value(|value| {
            visit(cursor.heaps(), value);
            cursor.advance(1);
        });
    }

    /// Calls `visit` with the heaps and the value of each loss, in rank order. Among outcomes, the
    /// wins between cost next to nothing.
    #[inline]
    pub fn for_each_loss(&self, mut visit: impl FnMut(&[Heap], u64)) {
        let Values::Losses(words) = self.piece.values else {
            return self.for_each(|heaps, value| {
                if self.is_loss(value) {
                    visit(heaps, value);
                }
            });
        };
        let mut cursor = self.cursor();
        let mut reached = 0;
        for (word_start, &word) in (0u64..).step_by(64).zip(words) {
            let mut rest = word;
            while rest != 0 {
                let at = word_start + u64::from(rest.trailing_zeros());
                cursor.advance(at - reached);
                reached = at;
                visit(cursor.heaps(), 0);
                rest &= rest - 1;
            }
        }
    }

    /// Calls `visit` with each value, in rank order.
    #[inline]
    pub fn for_each_value(&self, mut visit: impl FnMut(u64)) {
        match_values!(
            self.piece.values,
            words => (0..self.piece.len).for_each(|at| visit(!words[at / 64] >> (at % 64) & 1)),
            numbers => numbers.iter().for_each(|&value| visit(value.into()))
        );
    }

    #[inline]
    fn is_loss(&self, value: u64) -> bool {
        self.measure.outcome(value, self.play) == Outcome::Loss
    }
}
