//! A store that several threads fill, in any order.

use std::{
    ops::Range,
    sync::atomic::{AtomicU8, AtomicU16, AtomicU32, AtomicU64, Ordering::Relaxed},
};

use bitvec::vec::BitVec;

use super::Store;
use crate::{
    index,
    run::{Piece, Values},
};

/// The values of a range of ranks. Each rank must be written once.
pub(crate) struct SharedStore {
    ranks: Range<u64>,
    slots: Slots,
}

enum Slots {
    Losses(Vec<AtomicU64>),
    Bytes(Vec<AtomicU8>),
    Shorts(Vec<AtomicU16>),
    Words(Vec<AtomicU32>),
}

impl SharedStore {
    /// `bits` comes from [`value_bits`](super::value_bits).
    pub(crate) fn new(ranks: Range<u64>, bits: u64) -> Self {
        fn zeros<T: Default>(len: u64) -> Vec<T> {
            (0..len).map(|_| T::default()).collect()
        }
        let len = ranks.end - ranks.start;
        let slots = match bits {
            // A spare word takes the empty overhang of the last piece.
            1 => Slots::Losses(zeros(len.div_ceil(64) + 1)),
            8 => Slots::Bytes(zeros(len)),
            16 => Slots::Shorts(zeros(len)),
            _ => Slots::Words(zeros(len)),
        };
        Self { ranks, slots }
    }

    /// Takes in a piece of any width, but for the ranks that lie before the range.
    ///
    /// # Panics
    ///
    /// If a value does not fit the store.
    pub(crate) fn write(&self, piece: &Piece<'_>) {
        let first = self.ranks.start;
        if let (Slots::Losses(words), Values::Losses(source)) = (&self.slots, piece.values)
            && let Some(start) = piece.first_rank.checked_sub(first)
        {
            return write_bits(words, start, source);
        }
        for rank in piece.first_rank.max(first)..piece.first_rank + piece.len as u64 {
            self.set(index(rank - first), piece.values.get(index(rank - piece.first_rank)));
        }
    }

    fn set(&self, at: usize, value: u64) {
        const FITS: &str = "no value exceeds the bound of its board";
        match &self.slots {
            Slots::Losses(words) => {
                let loss = 1u64.checked_sub(value).expect(FITS);
                words[at / 64].fetch_or(loss << (at % 64), Relaxed);
            }
            Slots::Bytes(slots) => slots[at].store(value.try_into().expect(FITS), Relaxed),
            Slots::Shorts(slots) => slots[at].store(value.try_into().expect(FITS), Relaxed),
            Slots::Words(slots) => slots[at].store(value.try_into().expect(FITS), Relaxed),
        }
    }

    pub(crate) fn into_store(self) -> Store {
        fn plain<A, B>(slots: Vec<A>, into_inner: impl Fn(A) -> B) -> Vec<B> {
            slots.into_iter().map(into_inner).collect()
        }
        match self.slots {
            Slots::Losses(words) => {
                let mut bits = BitVec::from_vec(plain(words, AtomicU64::into_inner));
                bits.truncate(index(self.ranks.end - self.ranks.start));
                Store::Losses(bits)
            }
            Slots::Bytes(slots) => Store::Bytes(plain(slots, AtomicU8::into_inner)),
            Slots::Shorts(slots) => Store::Shorts(plain(slots, AtomicU16::into_inner)),
            Slots::Words(slots) => Store::Words(plain(slots, AtomicU32::into_inner)),
        }
    }
}

/// Copies the bits of `source` into `words`, from bit `start` on.
fn write_bits(words: &[AtomicU64], start: u64, source: &[u64]) {
    let shift = start % 64;
    let target = &words[index(start / 64)..][..=source.len()];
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn pieces_of_any_width_are_kept_in_any_order() {
        for (bits, largest) in [(1, 1), (8, 255), (16, 65_535), (32, u32::MAX)] {
            let store = SharedStore::new(10..15, bits);
            store.write(&Piece { first_rank: 13, len: 2, values: Values::Words(&[largest, 0]) });
            store.write(&Piece { first_rank: 11, len: 2, values: Values::Bytes(&[0, 1]) });
            store.write(&Piece { first_rank: 8, len: 3, values: Values::Losses(&[0b011]) });
            store.write(&Piece { first_rank: 0, len: 2, values: Values::Shorts(&[7, 7]) });
            let store = store.into_store();
            let values: Vec<_> = (0..5).map(|at| store.values().get(at)).collect();
            assert_eq!(values, [1, 0, 1, largest.into(), 0]);
        }
    }

    #[test]
    #[should_panic(expected = "no value exceeds")]
    fn a_value_that_does_not_fit_is_not_dropped() {
        let piece = Piece { first_rank: 0, len: 1, values: Values::Shorts(&[256]) };
        SharedStore::new(0..1, 8).write(&piece);
    }
}
