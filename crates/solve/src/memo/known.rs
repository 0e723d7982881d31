//! The values that a memo has found, by their positions' keys.

/// `fxhash` is unmaintained (RUSTSEC-2025-0057; no vulnerability is known). Only this line names it.
type Map = fxhash::FxHashMap<u64, u64>;

/// The peak cost of a word: 17 bytes in a table that is 7/8 full, and in its doubled successor.
pub(crate) const BYTES_PER_WORD: u64 = 60;

/// A map from keys to values. Neighbouring keys share a word, in which each has a field of bits:
/// 0 while its value is not known, and then the value plus 1.
pub(super) struct Known {
    words: Map,
    /// A field has `2^width_log` bits.
    width_log: u32,
}

impl Known {
    /// For values up to `largest`.
    pub(super) fn new(largest: u64) -> Self {
        let bits = largest.saturating_add(1).ilog2() + 1;
        Self { words: Map::default(), width_log: bits.next_power_of_two().ilog2() }
    }

    #[inline]
    pub(super) fn get(&self, key: u64) -> Option<u64> {
        let (word, shift) = self.place(key);
        let mask = u64::MAX >> (u64::BITS - (1 << self.width_log));
        (self.words.get(&word)? >> shift & mask).checked_sub(1)
    }

    /// Adds a key that is not there.
    #[inline]
    pub(super) fn insert(&mut self, key: u64, value: u64) {
        let (word, shift) = self.place(key);
        *self.words.entry(word).or_default() |= (value + 1) << shift;
    }

    pub(super) fn words(&self) -> u64 {
        self.words.len() as u64
    }

    /// The word of a key, and the lowest bit of its field.
    #[inline]
    fn place(&self, key: u64) -> (u64, u64) {
        (scatter(key >> (u64::BITS.ilog2() - self.width_log)), (key << self.width_log) % 64)
    }
}

/// A one-to-one shuffle of keys. `fxhash` multiplies once and the map picks a bucket from the low
/// bits, so keys that differ only in their larger heaps would otherwise share a bucket.
#[inline]
fn scatter(key: u64) -> u64 {
    let mixed = key.wrapping_mul(0x9E37_79B9_7F4A_7C15);
    mixed ^ (mixed >> 32)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn neighbours_keep_their_own_values_at_every_width() {
        for largest in [1, 2, 3, 14, 15, 254, 255, 65_535, 1 << 32, u64::MAX - 1] {
            let due =
                |key: u64| [Some(largest), Some(0), None, Some(1), None][crate::index(key % 5)];
            let keys = || (0..200).chain(u64::MAX - 200..=u64::MAX);
            let mut known = Known::new(largest);
            keys().for_each(|key| due(key).into_iter().for_each(|value| known.insert(key, value)));
            assert!(keys().all(|key| known.get(key) == due(key)), "{largest}");
        }
    }
}
