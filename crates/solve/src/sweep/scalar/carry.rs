//! What the scalar kernel carries from options to positions, for each kind of value.

use bytemuck::Pod;
use moore_rules::Play;

use crate::run::Values;

/// A summary of a set of positions, from which the value of a position with those options follows.
/// It takes up a *cell* of [`Carry::width`] words, and cells are joined word by word.
pub(super) trait Carry: Copy + Send + Sync + 'static {
    type Word: Pod + Send + Sync;
    type Value: Pod + Ord + Into<u64> + Send + Sync;

    /// The word that fills the cell of the empty set.
    const NOTHING: Self::Word;

    /// Whether [`Carry::width`] is 1. The loops that need that are compiled only if it is.
    const IS_ONE_WORD: bool = true;

    #[inline(always)]
    fn width(self) -> usize {
        1
    }

    /// The least value that a cell cannot hold. `decide` returns it, and all that follows is void.
    fn capacity(self) -> u64 {
        u64::MAX
    }

    /// The summary of the union.
    fn join(a: Self::Word, b: Self::Word) -> Self::Word;

    /// The value of a position whose options have this summary.
    fn decide(self, options: &[Self::Word]) -> Self::Value;

    /// Adds a position of this value to a summary.
    fn mark(self, cell: &mut [Self::Word], value: Self::Value);

    /// Takes a value out of a set. Only cells of several words are asked to.
    fn unmark(self, _cell: &mut [Self::Word], _value: Self::Value) {
        unreachable!("no window of one word to a cell keeps its values")
    }

    fn as_values(values: &[Self::Value]) -> Values<'_>;

    /// For cells of one word: the value of a position, and the summary of it alone.
    #[inline(always)]
    fn settle(self, options: Self::Word) -> (Self::Value, Self::Word) {
        let value = self.decide(&[options]);
        let mut own = [Self::NOTHING];
        self.mark(&mut own, value);
        (value, own[0])
    }

    #[inline(always)]
    fn join_all(target: &mut [Self::Word], source: &[Self::Word]) {
        for (target, &source) in target.iter_mut().zip(source) {
            *target = Self::join(*target, source);
        }
    }

    /// Makes `target` the join of three sources that are as long.
    #[inline(always)]
    fn join_three(target: &mut [Self::Word], [a, b, c]: [&[Self::Word]; 3]) {
        for (target, ((&a, &b), &c)) in target.iter_mut().zip(a.iter().zip(b).zip(c)) {
            *target = Self::join(Self::join(a, b), c);
        }
    }

    /// Makes each cell of `target` that of `start`, or the empty one, with one value marked.
    #[inline(always)]
    fn start_and_mark(
        self,
        target: &mut [Self::Word],
        start: Option<&[Self::Word]>,
        values: &[Self::Value],
    ) {
        let marked = |word, &value| {
            let mut cell = [word];
            self.mark(&mut cell, value);
            cell[0]
        };
        match start {
            _ if !Self::IS_ONE_WORD => {
                Self::start_from(target, start);
                self.mark_all(target, values);
            }
            Some(start) => target
                .iter_mut()
                .zip(start.iter().zip(values))
                .for_each(|(to, (&word, value))| *to = marked(word, value)),
            None => target
                .iter_mut()
                .zip(values)
                .for_each(|(to, value)| *to = marked(Self::NOTHING, value)),
        }
    }

    /// Makes `target` a copy of `source`, or empty if there is none.
    #[inline(always)]
    fn start_from(target: &mut [Self::Word], source: Option<&[Self::Word]>) {
        match source {
            Some(source) => target.copy_from_slice(source),
            None => target.fill(Self::NOTHING),
        }
    }

    #[inline(always)]
    fn mark_all(self, cells: &mut [Self::Word], values: &[Self::Value]) {
        for (cell, &value) in cells.chunks_exact_mut(self.width()).zip(values) {
            self.mark(cell, value);
        }
    }
}

/// Bit 0 says that the set holds a loss, and bit 1 that it holds anything.
#[derive(Clone, Copy)]
pub(super) struct Outcomes(pub Play);

impl Carry for Outcomes {
    type Word = u8;
    type Value = u8;
    const NOTHING: u8 = 0;

    #[inline(always)]
    fn join(a: u8, b: u8) -> u8 {
        a | b
    }

    #[inline(always)]
    fn decide(self, options: &[u8]) -> u8 {
        options[0] & 1 | u8::from(options[0] == 0) & u8::from(self.0 == Play::Misere)
    }

    #[inline(always)]
    fn mark(self, cell: &mut [u8], value: u8) {
        cell[0] |= 3 ^ value;
    }

    fn as_values(values: &[u8]) -> Values<'_> {
        Values::Bytes(values)
    }
}

/// Defines a carry for Grundy values that fit one word: bit `v` says that the set holds value `v`.
macro_rules! small_sets {
    ($name:ident, $word:ty) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name(pub Play);

        impl Carry for $name {
            type Word = $word;
            type Value = u8;
            const NOTHING: $word = 0;

            fn capacity(self) -> u64 {
                <$word>::BITS.into()
            }

            #[inline(always)]
            fn join(a: $word, b: $word) -> $word {
                a | b
            }

            #[inline(always)]
            fn decide(self, options: &[$word]) -> u8 {
                let terminal = u8::from(options[0] == 0) & u8::from(self.0 == Play::Misere);
                options[0].trailing_ones().to_le_bytes()[0] | terminal
            }

            #[inline(always)]
            fn mark(self, cell: &mut [$word], value: u8) {
                cell[0] |= <$word>::wrapping_shl(1, value.into());
            }

            /// The next position waits for the summary, so that does not go by way of the value.
            #[inline(always)]
            fn settle(self, options: $word) -> (u8, $word) {
                if options == 0 {
                    std::hint::cold_path();
                    return if self.0 == Play::Misere { (1, 2) } else { (0, 1) };
                }
                (options.trailing_ones().to_le_bytes()[0], !options & options.wrapping_add(1))
            }

            fn as_values(values: &[u8]) -> Values<'_> {
                Values::Bytes(values)
            }
        }
    };
}

small_sets!(Sets32, u32);
small_sets!(Sets64, u64);

/// Sets of Grundy values in any number of words.
#[derive(Clone, Copy)]
pub(super) struct WideSets {
    pub play: Play,
    pub words: usize,
}

impl Carry for WideSets {
    type Word = u64;
    type Value = u32;
    const NOTHING: u64 = 0;
    const IS_ONE_WORD: bool = false;

    #[inline(always)]
    fn width(self) -> usize {
        self.words
    }

    fn capacity(self) -> u64 {
        64 * self.words as u64
    }

    #[inline(always)]
    fn join(a: u64, b: u64) -> u64 {
        a | b
    }

    #[inline(always)]
    fn decide(self, options: &[u64]) -> u32 {
        if self.play == Play::Misere && options.iter().all(|&word| word == 0) {
            return 1;
        }
        let mut least_missing = 0;
        for &word in options {
            least_missing += word.trailing_ones();
            if word != u64::MAX {
                break;
            }
        }
        least_missing
    }

    #[inline(always)]
    fn mark(self, cell: &mut [u64], value: u32) {
        if let Some(word) = cell.get_mut(value as usize / 64) {
            *word |= 1 << (value % 64);
        }
    }

    #[inline(always)]
    fn unmark(self, cell: &mut [u64], value: u32) {
        if let Some(word) = cell.get_mut(value as usize / 64) {
            *word &= !(1 << (value % 64));
        }
    }

    fn as_values(values: &[u32]) -> Values<'_> {
        Values::Words(values)
    }
}

/// [`WideSets`] of a known width, as one word, so that a row can keep its window in registers.
#[derive(Clone, Copy)]
pub(super) struct FixedSets<const WORDS: usize>(pub Play);

impl<const WORDS: usize> Carry for FixedSets<WORDS> {
    type Word = [u64; WORDS];
    type Value = u32;
    const NOTHING: Self::Word = [0; WORDS];

    #[inline(always)]
    fn join(mut a: Self::Word, b: Self::Word) -> Self::Word {
        WideSets::join_all(&mut a, &b);
        a
    }

    #[inline(always)]
    fn decide(self, options: &[Self::Word]) -> u32 {
        WideSets { play: self.0, words: WORDS }.decide(&options[0])
    }

    #[inline(always)]
    fn mark(self, cell: &mut [Self::Word], value: u32) {
        WideSets { play: self.0, words: WORDS }.mark(&mut cell[0], value);
    }

    /// Adding 1 to the set clears the values below the least missing one, and sets that.
    #[inline(always)]
    fn settle(self, options: Self::Word) -> (u32, Self::Word) {
        let (mut value, mut own, mut carry, mut any) = (0, Self::NOTHING, true, 0);
        for (own, word) in own.iter_mut().zip(options) {
            let sum;
            (sum, carry) = word.overflowing_add(carry.into());
            *own = sum & !word;
            value += (word & !sum).count_ones();
            any |= word;
        }
        if self.0 == Play::Misere && any == 0 {
            std::hint::cold_path();
            (value, own[0]) = (1, 2);
        }
        (value, own)
    }

    fn as_values(values: &[u32]) -> Values<'_> {
        Values::Words(values)
    }
}

/// Defines a carry for remoteness. It is the least of one key for each position, `r` for a loss
/// and `!r - 1` for a win: the nearest loss if there is one, and else the furthest win.
macro_rules! remoteness {
    ($name:ident, $word:ty, $variant:ident) => {
        #[derive(Clone, Copy)]
        pub(super) struct $name(pub Play);

        impl $name {
            /// The largest remoteness whose keys for a loss and for a win cannot be confused.
            pub(super) const LIMIT: u64 = (<$word>::MAX / 2 - 1) as u64;
        }

        impl Carry for $name {
            type Word = $word;
            type Value = $word;
            const NOTHING: $word = <$word>::MAX;

            #[inline(always)]
            fn join(a: $word, b: $word) -> $word {
                a.min(b)
            }

            #[inline(always)]
            fn decide(self, options: &[$word]) -> $word {
                // With no option the key is all ones, and this gives 0.
                options[0].saturating_add(1).min(!options[0])
            }

            #[inline(always)]
            fn mark(self, cell: &mut [$word], value: $word) {
                let is_loss = value % 2 == <$word>::from(self.0 == Play::Misere);
                cell[0] = cell[0].min(if is_loss { value } else { (!value).wrapping_sub(1) });
            }

            fn as_values(values: &[$word]) -> Values<'_> {
                Values::$variant(values)
            }
        }
    };
}

remoteness!(ShortRemoteness, u16, Shorts);
remoteness!(LongRemoteness, u32, Words);
