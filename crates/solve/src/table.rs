//! Solved boards in memory.

use std::{
    fmt,
    ops::Range,
    sync::atomic::{AtomicU64, Ordering::Relaxed},
};

use bitvec::prelude::*;
use moore_rules::{Board, Game, Heap, Measure, Outcome};

use crate::{
    index,
    run::{Piece, Values},
};

/// The value of every position of a board: a bit each for outcomes, and otherwise the fewest of
/// one, two or four bytes that hold the largest value.
#[derive(Clone)]
pub struct Table {
    pub(crate) game: Game,
    pub(crate) board: Board,
    pub(crate) measure: Measure,
    pub(crate) store: Store,
}

impl Table {
    /// The game that was solved.
    pub fn game(&self) -> &Game {
        &self.game
    }

    /// The board that was solved.
    pub fn board(&self) -> &Board {
        &self.board
    }

    /// What the values are.
    pub fn measure(&self) -> Measure {
        self.measure
    }

    /// The value of these heaps, or `None` unless they are ascending and on the board.
    #[inline]
    pub fn value(&self, heaps: &[Heap]) -> Option<u64> {
        Some(self.store.values().get(index(self.board.rank(heaps)?)))
    }

    /// Who wins these heaps, or `None` unless they are ascending and on the board.
    #[inline]
    pub fn outcome(&self, heaps: &[Heap]) -> Option<Outcome> {
        Some(self.measure.outcome(self.value(heaps)?, self.game.play()))
    }

    /// For a table of outcomes, a bit for each rank. A set bit is a loss.
    pub fn loss_bits(&self) -> Option<&BitSlice<u64, Lsb0>> {
        match &self.store {
            Store::Losses(bits) => Some(bits),
            _ => None,
        }
    }
}

impl fmt::Debug for Table {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Table({}; {}; {:?})", self.game, self.measure, self.board)
    }
}

/// Owned [`Values`], which widen when a larger value arrives.
#[derive(Debug, Clone)]
pub(crate) enum Store {
    Losses(BitVec<u64, Lsb0>),
    Bytes(Vec<u8>),
    Shorts(Vec<u16>),
    Words(Vec<u32>),
}

impl Store {
    pub(crate) fn with_capacity(measure: Measure, positions: usize) -> Self {
        match measure {
            Measure::Outcome => Self::Losses(BitVec::with_capacity(positions)),
            _ => Self::Bytes(Vec::with_capacity(positions)),
        }
    }

    /// The peak bytes of a store whose values reach `value_bound`, the last widening included.
    pub(crate) fn bytes(measure: Measure, positions: u64, value_bound: u64) -> u64 {
        match (measure, value_bound) {
            (Measure::Outcome, _) => positions.div_ceil(8),
            (_, 0..=0xFF) => positions,
            (_, 0x100..=0xFFFF) => 3 * positions,
            _ => 6 * positions,
        }
    }

    /// Appends a value, which is at most `u32::MAX`.
    #[inline]
    pub(crate) fn push(&mut self, value: u64) {
        fn widened<A: Copy, B: From<A>>(narrow: &Vec<A>, last: B) -> Vec<B> {
            let mut wide = Vec::with_capacity(narrow.capacity());
            wide.extend(narrow.iter().map(|&value| B::from(value)).chain([last]));
            wide
        }
        let word = u32::try_from(value).expect("larger values are refused before a search");
        match (&mut *self, u8::try_from(word), u16::try_from(word)) {
            (Self::Losses(bits), ..) => bits.push(value == 0),
            (Self::Bytes(bytes), Ok(byte), _) => bytes.push(byte),
            (Self::Bytes(bytes), _, Ok(short)) => *self = Self::Shorts(widened(bytes, short)),
            (Self::Bytes(bytes), ..) => *self = Self::Words(widened(bytes, word)),
            (Self::Shorts(shorts), _, Ok(short)) => shorts.push(short),
            (Self::Shorts(shorts), ..) => *self = Self::Words(widened(shorts, word)),
            (Self::Words(words), ..) => words.push(word),
        }
    }

    #[inline]
    pub(crate) fn values(&self) -> Values<'_> {
        match self {
            Self::Losses(bits) => Values::Losses(bits.as_raw_slice()),
            Self::Bytes(bytes) => Values::Bytes(bytes),
            Self::Shorts(shorts) => Values::Shorts(shorts),
            Self::Words(words) => Values::Words(words),
        }
    }
}

/// The outcomes of a range of ranks, filled by several threads in any order.
pub(crate) struct SharedBits {
    ranks: Range<u64>,
    words: Vec<AtomicU64>,
}

impl SharedBits {
    pub(crate) fn new(ranks: Range<u64>) -> Self {
        // A spare word takes the empty overhang of the last piece.
        let words = (0..=(ranks.end - ranks.start).div_ceil(64)).map(|_| AtomicU64::new(0));
        Self { words: words.collect(), ranks }
    }

    /// Takes in a piece of outcomes that lies wholly inside the range or wholly before it.
    pub(crate) fn write(&self, piece: &Piece<'_>) {
        let (Values::Losses(source), Some(start)) =
            (piece.values, piece.first_rank.checked_sub(self.ranks.start))
        else {
            return;
        };
        let shift = start % 64;
        let target = &self.words[index(start / 64)..][..=source.len()];
        let mut carried = 0;
        for (at, (slot, word)) in target.iter().zip(source.iter().chain(&[0])).enumerate() {
            let bits = word << shift | carried;
            carried = word >> 1 >> (63 - shift);
            // Only the words at the ends can be shared with another piece.
            if at == 0 || at + 1 >= source.len() {
                slot.fetch_or(bits, Relaxed);
            } else {
                slot.store(bits, Relaxed);
            }
        }
    }

    pub(crate) fn into_store(self) -> Store {
        let mut bits =
            BitVec::from_vec(self.words.into_iter().map(AtomicU64::into_inner).collect());
        bits.truncate(index(self.ranks.end - self.ranks.start));
        Store::Losses(bits)
    }
}
