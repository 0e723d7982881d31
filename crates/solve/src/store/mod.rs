//! Values in memory, each in as few bits as will do.

mod shared;

use bitvec::prelude::*;
use moore_rules::Measure;
pub(crate) use shared::SharedStore;

use crate::run::Values;

/// The bits that hold any value up to `value_bound`: 1, 8, 16 or 32.
pub(crate) fn value_bits(measure: Measure, value_bound: u64) -> u64 {
    match (measure, value_bound) {
        (Measure::Outcome, _) => 1,
        (_, ..=0xFF) => 8,
        (_, 0x100..=0xFFFF) => 16,
        _ => 32,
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
