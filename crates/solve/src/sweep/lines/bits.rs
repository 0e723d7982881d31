//! Sets of consecutive ranks, a bit for each.

pub(super) const WORD_BITS: usize = u64::BITS as usize;

/// The words for `bits` bits, and a spare one, since a shifted read looks one word further.
#[inline(always)]
pub(super) fn words_for(bits: usize) -> usize {
    bits.div_ceil(WORD_BITS) + 1
}

/// A word with its lowest `count` bits set, or all if there are not so many.
#[inline(always)]
pub(super) fn lowest(count: usize) -> u64 {
    if count < WORD_BITS { (1 << count) - 1 } else { u64::MAX }
}

/// One more than the index of the highest set bit, or 0 if there is none.
#[inline(always)]
pub(super) fn length(word: u64) -> usize {
    WORD_BITS - word.leading_zeros() as usize
}

/// The bits of some words from a place onwards. Those past the end of the set mean nothing.
#[derive(Clone, Copy)]
pub(super) struct Bits<'a> {
    pub words: &'a [u64],
    pub start: usize,
}

impl Bits<'_> {
    /// The 64 bits from `at`.
    #[inline(always)]
    pub(super) fn word(self, at: usize) -> u64 {
        let at = self.start + at;
        let high = self.words[at / WORD_BITS + 1];
        shifted(self.words[at / WORD_BITS], high, at % WORD_BITS)
    }

    /// The same set, from `at` onwards.
    #[inline(always)]
    pub(super) fn from(self, at: usize) -> Self {
        Self { start: self.start + at, ..self }
    }

    /// [`Bits::words`], with no bit set past the first `len`.
    #[inline(always)]
    pub(super) fn exact_words(self, len: usize) -> impl Iterator<Item = u64> {
        let mut left = len;
        self.words(len).map(
            #[inline(always)]
            move |word| {
                let word = word & lowest(left);
                left = left.wrapping_sub(WORD_BITS);
                word
            },
        )
    }

    /// The words that hold the first `len` bits.
    #[inline(always)]
    pub(super) fn words(self, len: usize) -> impl Iterator<Item = u64> {
        let words = &self.words[self.start / WORD_BITS..][..words_for(len)];
        let shift = self.start % WORD_BITS;
        words.array_windows().map(move |&[low, high]| shifted(low, high, shift))
    }
}

#[inline(always)]
fn shifted(low: u64, high: u64, shift: usize) -> u64 {
    low >> shift | high << 1 << (WORD_BITS - 1 - shift)
}

/// Sets the bit `at`.
#[inline(always)]
pub(super) fn insert(words: &mut [u64], at: usize) {
    words[at / WORD_BITS] |= 1 << (at % WORD_BITS);
}
