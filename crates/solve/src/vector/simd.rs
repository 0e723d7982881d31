//! What an instruction set must give.

use bytemuck::Pod;

pub(crate) const WORDS: usize = 16;

pub(crate) const SHORTS: usize = 32;

/// An instruction set. A value of the type is proof that the processor has it.
pub(crate) trait Simd: Copy + Send + Sync + 'static {
    type Vector: Pod + Send + Sync;
    /// The registers that one vector fills.
    const REGISTERS: usize;
    /// Whether enough processors have nothing better for a loop to be compiled in many shapes.
    const IS_COMMON: bool = true;
    const ZEROS: Self::Vector;
    const ONES: Self::Vector;

    /// Runs `kernel`, which should be marked `#[inline(always)]`, as should all that it calls.
    fn run<R>(self, kernel: impl FnOnce() -> R) -> R;

    fn or(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    #[inline(always)]
    fn or_three(self, a: Self::Vector, b: Self::Vector, c: Self::Vector) -> Self::Vector {
        self.or(a, self.or(b, c))
    }

    /// In each word, the lowest bit that is clear, or none.
    fn lowest_clear_bits(self, words: Self::Vector) -> Self::Vector;

    /// In each word, the bit with the index `word - first`, or none if there is no such bit.
    fn single_bits(self, words: Self::Vector, first: u32) -> Self::Vector;

    /// The inverse of [`Simd::single_bits`]. Where there is no bit, it gives the word of `otherwise`.
    fn indexes(self, bits: Self::Vector, first: u32, otherwise: Self::Vector) -> Self::Vector;

    /// All ones in each word that is below `limit`. Both must be below 2^31.
    fn words_below(self, words: Self::Vector, limit: u32) -> Self::Vector;

    fn words_of_bytes(self, bytes: [u8; WORDS]) -> Self::Vector;
    fn words_of_shorts(self, shorts: [u16; WORDS]) -> Self::Vector;

    /// A word that does not fit gives any number.
    fn bytes_of_words(self, words: Self::Vector) -> [u8; WORDS];
    fn shorts_of_words(self, words: Self::Vector) -> [u16; WORDS];

    fn min_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_shorts(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;
    fn max_bytes(self, a: Self::Vector, b: Self::Vector) -> Self::Vector;

    /// Puts `value` in each lane that has a set bit in `lanes`.
    fn set_bytes(self, bytes: Self::Vector, lanes: u64, value: u8) -> Self::Vector;
    fn set_shorts(self, shorts: Self::Vector, lanes: u32, value: u16) -> Self::Vector;

    /// For each short `s`, `!s - 1` if its highest bit is clear and `!s + 1` if that is set.
    fn mirror_shorts(self, shorts: Self::Vector) -> Self::Vector;

    /// Exchanges lane `i` of vector `j` with lane `j` of vector `i`.
    fn transpose_words(self, square: &mut [Self::Vector; WORDS]);
    fn transpose_shorts(self, square: &mut [Self::Vector; SHORTS]);

    /// A bit for each number, set if it is above `limit`.
    fn bytes_above(self, bytes: &[u8; 64], limit: u8) -> u64;
    fn shorts_above(self, shorts: &[u16; 64], limit: u16) -> u64;
}
