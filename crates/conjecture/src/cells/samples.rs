//! Sets of the samples of a fit, a bit for each.

const WORD: usize = u64::BITS as usize;

/// What a set takes apart from its bits, with its place in the lists of candidates.
const BYTES_PER_SET: usize = 128;

#[derive(Clone, PartialEq, Eq, Hash)]
pub(super) struct Samples(Vec<u64>);

impl Samples {
    pub(super) fn of(flags: impl ExactSizeIterator<Item = bool>) -> Self {
        let mut words = vec![0; flags.len().div_ceil(WORD)];
        flags.enumerate().for_each(|(at, flag)| words[at / WORD] |= u64::from(flag) << (at % WORD));
        Self(words)
    }

    /// The memory of a set, among `samples` samples in all.
    pub(super) fn bytes(samples: usize) -> u64 {
        (samples / 8 + BYTES_PER_SET) as u64
    }

    pub(super) fn words(&self) -> usize {
        self.0.len()
    }

    pub(super) fn is_within(&self, other: &Self) -> bool {
        self.0.iter().zip(&other.0).all(|(a, b)| a & !b == 0)
    }

    pub(super) fn first(&self) -> Option<usize> {
        let at = self.0.iter().position(|&word| word != 0)?;
        Some(WORD * at + self.0[at].trailing_zeros() as usize)
    }

    pub(super) fn is_empty(&self) -> bool {
        self.first().is_none()
    }

    pub(super) fn contains(&self, sample: usize) -> bool {
        self.0[sample / WORD] >> (sample % WORD) & 1 == 1
    }

    pub(super) fn count(&self) -> u32 {
        self.0.iter().map(|word| word.count_ones()).sum()
    }

    /// How many of them are in `other` too.
    pub(super) fn count_in(&self, other: &Self) -> u32 {
        self.0.iter().zip(&other.0).map(|(a, b)| (a & b).count_ones()).sum()
    }

    pub(super) fn and(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= b);
        self
    }

    pub(super) fn or(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a |= b);
        self
    }

    pub(super) fn without(mut self, other: &Self) -> Self {
        self.0.iter_mut().zip(&other.0).for_each(|(a, b)| *a &= !b);
        self
    }
}
