//! A truth value for each of some consecutive positions.

use std::ops::Range;

const WORD: usize = u64::BITS as usize;

/// A bit for each position, lowest first, in words like those in which engines give their losses.
///
/// ```
/// use moore_formula::Flags;
///
/// let flags: Flags = (0..70).map(|at| at % 33 == 0).collect();
/// assert_eq!(flags.words(), [1 << 33 | 1, 1 << 2]);
/// assert!(flags.ones().eq([0, 33, 66]));
/// ```
#[derive(Debug, Clone, Default, PartialEq, Eq)]
pub struct Flags {
    words: Vec<u64>,
    len: usize,
}

impl Flags {
    /// Makes them `len` flags, all set or all clear.
    #[inline]
    pub fn reset(&mut self, len: usize, is_set: bool) {
        self.words.clear();
        self.words.resize(len.div_ceil(WORD), if is_set { !0 } else { 0 });
        self.len = len;
        if let Some(last) = self.words.last_mut() {
            *last &= !0 >> (len.wrapping_neg() % WORD);
        }
    }

    /// The number of positions.
    #[inline]
    pub fn len(&self) -> usize {
        self.len
    }

    /// Whether there is no position.
    pub fn is_empty(&self) -> bool {
        self.len == 0
    }

    /// The bits. Those past the last position are clear.
    #[inline]
    pub fn words(&self) -> &[u64] {
        &self.words
    }

    /// Whether some flag is set.
    #[inline]
    pub fn any(&self) -> bool {
        self.words.iter().any(|&word| word != 0)
    }

    /// Whether the flag of a position is set.
    #[inline]
    pub fn get(&self, at: usize) -> bool {
        self.words[at / WORD] >> (at % WORD) & 1 == 1
    }

    /// Sets the flag of a position.
    ///
    /// # Panics
    ///
    /// If there is no such position.
    #[inline]
    pub fn set(&mut self, at: usize) {
        assert!(at < self.len, "past the last flag");
        self.words[at / WORD] |= 1 << (at % WORD);
    }

    /// The positions whose flags are set, ascending.
    #[inline]
    pub fn ones(&self) -> impl Iterator<Item = usize> {
        self.words.iter().enumerate().flat_map(|(index, &word)| {
            let mut rest = word;
            std::iter::from_fn(move || {
                let at = (rest != 0).then(|| index * WORD + rest.trailing_zeros() as usize);
                rest &= rest.wrapping_sub(1);
                at
            })
        })
    }

    /// Clears each flag whose bit in `words` is clear.
    #[inline]
    pub fn keep(&mut self, words: impl IntoIterator<Item = u64>) {
        self.words.iter_mut().zip(words).for_each(|(own, other)| *own &= other);
    }

    /// Makes room for `len` flags in all, and no more.
    pub(crate) fn reserve(&mut self, len: usize) {
        self.words.reserve_exact(len.div_ceil(WORD) - self.words.len());
    }

    /// Appends clear flags until there are `len`.
    pub(crate) fn pad_to(&mut self, len: usize) {
        self.words.resize(len.div_ceil(WORD), 0);
        self.len = len;
    }

    /// Appends a flag for each of `items`.
    #[inline]
    pub(crate) fn extend_by<T>(&mut self, items: &[T], is_set: impl Fn(&T) -> bool) {
        // The product has the lowest bit of each byte in its highest byte.
        let byte = |eight| u64::from_le_bytes(eight).wrapping_mul(0x0102_0408_1020_4080) >> 56;
        for items in items.chunks(WORD) {
            let mut bytes = [0; WORD];
            bytes.iter_mut().zip(items).for_each(|(byte, item)| *byte = is_set(item).into());
            let eights = bytes.as_chunks().0.iter().rev();
            self.push(eights.fold(0, |word, &eight| word << 8 | byte(eight)), items.len());
        }
    }

    /// Appends some flags of `other`.
    pub(crate) fn extend_from(&mut self, other: &Self, range: Range<usize>) {
        let head = range.len().min(self.len.wrapping_neg() % WORD);
        self.push(other.bits(range.start, head), head);
        let (start, whole) = (range.start + head, (range.len() - head) / WORD);
        let (words, shift) = (&other.words[start / WORD..], start % WORD);
        if shift == 0 {
            self.words.extend_from_slice(&words[..whole]);
        } else {
            let pairs = words[..whole].iter().zip(&words[1..]);
            self.words.extend(pairs.map(|(low, high)| low >> shift | high << (WORD - shift)));
        }
        self.len += whole * WORD;
        let tail = (range.len() - head) % WORD;
        self.push(other.bits(range.end - tail, tail), tail);
    }

    /// The `len` flags from `start`, which are fewer than a word.
    fn bits(&self, start: usize, len: usize) -> u64 {
        let word = |index: usize| self.words.get(index).copied().unwrap_or(0);
        let (index, shift) = (start / WORD, start % WORD);
        (word(index) >> shift | word(index + 1) << 1 << (WORD - 1 - shift)) & ((1 << len) - 1)
    }

    /// Appends the `len` lowest bits of `word`, whose others are clear.
    #[inline]
    fn push(&mut self, word: u64, len: usize) {
        let shift = self.len % WORD;
        self.len += len;
        match self.words.last_mut() {
            _ if len == 0 => {}
            Some(last) if shift > 0 => {
                *last |= word << shift;
                self.words.extend((shift + len > WORD).then(|| word >> (WORD - shift)));
            }
            _ => self.words.push(word),
        }
    }
}

impl FromIterator<bool> for Flags {
    fn from_iter<I: IntoIterator<Item = bool>>(truths: I) -> Self {
        let mut flags = Self::default();
        truths.into_iter().for_each(|truth| flags.push(truth.into(), 1));
        flags
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn appending_by_words_is_appending_one_by_one() {
        let mut random = fastrand::Rng::with_seed(26);
        for _ in 0..2000 {
            let source: Vec<bool> = (0..random.usize(..400)).map(|_| random.bool()).collect();
            let whole: Flags = source.iter().copied().collect();
            let mut plain = vec![true; random.usize(..130)];
            let mut flags = Flags::default();
            flags.reset(plain.len(), true);
            for _ in 0..4 {
                let start = random.usize(..=source.len());
                let range = start..random.usize(start..=source.len());
                plain.extend(&source[range.clone()]);
                if random.bool() {
                    flags.extend_from(&whole, range);
                } else {
                    flags.extend_by(&source[range], |&truth| truth);
                }
                assert_eq!(flags, plain.iter().copied().collect());
            }
            assert!(flags.ones().eq((0..plain.len()).filter(|&at| plain[at])));
        }
    }
}
