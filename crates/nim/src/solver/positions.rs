//! A long list of positions in little memory.

use moore_rules::{Heap, Position};

/// Positions with the same number of heaps. Each is kept as its differences from the one before,
/// so a move of a capped game takes about a byte for each heap.
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Positions {
    last: Vec<Heap>,
    len: usize,
    /// The heaps that are empty in all of them, and are not in `last`.
    empty_heaps: usize,
    /// Seven bits to a byte, lowest first; the top bit says that more follow.
    differences: Vec<u8>,
}

impl Positions {
    /// How many there are.
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there are none.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The positions, in order.
    pub fn iter(&self) -> impl ExactSizeIterator<Item = Position> + '_ {
        let mut heaps = vec![0; self.empty_heaps + self.last.len()];
        let mut numbers = self.differences.split_inclusive(|byte| byte & 0x80 == 0);
        (0..self.len).map(move |_| {
            for (heap, bytes) in heaps[self.empty_heaps..].iter_mut().zip(&mut numbers) {
                let folded =
                    bytes.iter().rfold(0, |high, &byte| high << 7 | u64::from(byte & 0x7f));
                *heap = (folded >> 1 ^ (folded & 1).wrapping_neg()).wrapping_add(*heap);
            }
            // They are in their order already.
            Position::labelled(&heaps[..])
        })
    }

    pub(super) fn of(positions: &[Position]) -> Self {
        let mut list = Self::default();
        positions.iter().for_each(|position| list.push(position));
        list
    }

    /// The same positions, each with so many more empty heaps.
    pub(super) fn with_empty_heaps(self, empty_heaps: usize) -> Self {
        Self { empty_heaps, ..self }
    }

    pub(super) fn push(&mut self, position: &Position) {
        self.last.resize(position.heaps().len(), 0);
        for (last, &heap) in self.last.iter_mut().zip(position.heaps()) {
            let difference = heap.wrapping_sub(*last).cast_signed();
            // The sign goes in the lowest bit, so that a small fall is a small number.
            let mut folded = (difference << 1 ^ difference >> 63).cast_unsigned();
            while folded >= 0x80 {
                self.differences.push(folded.to_le_bytes()[0] | 0x80);
                folded >>= 7;
            }
            self.differences.push(folded.to_le_bytes()[0]);
            *last = heap;
        }
        self.len += 1;
    }

    /// The memory that the list takes, and may take for a moment as it grows.
    pub(super) fn bytes(&self) -> u64 {
        3 * (self.differences.len() + 10 * self.last.len()) as u64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn positions_come_back_whatever_their_differences() {
        let top = u64::MAX;
        let heaps = [[0, top], [top, top], [63, 64], [0, 0], [0, 1 << 63], [127, 128], [127, 128]];
        let positions = heaps.map(Position::sorting);
        assert!(Positions::of(&positions).iter().eq(positions));
    }
}
