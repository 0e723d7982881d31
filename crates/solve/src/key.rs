//! Packs the positions below a root into `u64` keys. An option's key is smaller than its position's.

use moore_rules::{Board, Heap, Position};

use crate::SolveError;

#[derive(Debug, Clone)]
pub(crate) enum Packing {
    /// Heap `i` is a digit with the radix `root[i] + 1`. This suits a few large heaps.
    Digits(Vec<Heap>),
    /// The rank below the root, for many small heaps, where most digit strings are not ascending.
    Rank(Board),
}

impl Packing {
    pub(crate) fn new(root: &Position) -> Result<Self, SolveError> {
        let radix_product = (root.heaps().iter())
            .try_fold(1u64, |product, &heap| product.checked_mul(heap.checked_add(1)?));
        match radix_product {
            Some(_) => Ok(Self::Digits(root.heaps().iter().map(|heap| heap + 1).collect())),
            None => (Board::below(root).map(Self::Rank))
                .map_err(|_| SolveError::KeyOverflow(root.clone())),
        }
    }

    /// The key of ascending heaps that are below the root.
    pub(crate) fn pack(&self, heaps: &[Heap]) -> u64 {
        match self {
            Self::Digits(radices) => {
                heaps.iter().zip(radices).rev().fold(0, |key, (heap, radix)| key * radix + heap)
            }
            Self::Rank(board) => board.rank(heaps).expect("the heaps are below the root"),
        }
    }

    pub(crate) fn unpack(&self, mut key: u64, heaps: &mut Vec<Heap>) {
        heaps.clear();
        match self {
            Self::Digits(radices) => {
                for radix in radices {
                    heaps.push(key % radix);
                    key /= radix;
                }
            }
            Self::Rank(board) => {
                heaps.extend(board.cursor(key).expect("keys come from `pack`").heaps());
            }
        }
    }
}

/// A one-to-one shuffle of keys. `fxhash` multiplies once and the map picks a bucket from the low
/// bits, so keys that differ only in their larger heaps would otherwise share a bucket.
pub(crate) fn scatter(key: u64) -> u64 {
    let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ (mixed >> 32)
}
