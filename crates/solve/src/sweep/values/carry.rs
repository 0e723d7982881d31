//! What is carried from options to positions, a vector of positions at a time.

use moore_rules::Measure;
use std::marker::PhantomData;

use bytemuck::{Pod, cast, cast_slice_mut};

use crate::{
    run::Values,
    sweep::Problem,
    vector::{SHORTS, Simd, WORDS},
};

/// The largest remoteness whose keys for a loss and for a win cannot be confused.
pub(super) const MAX_VALUE: u64 = (1 << 15) - 3;

pub(super) type Vector<C> = <<C as Carry>::Simd as Simd>::Vector;

/// A summary of a set of positions in each lane, and how waves store a position.
pub(super) trait Carry: Copy + Send + Sync + 'static {
    type Simd: Simd;
    type Stored: Stored;
    /// A carry with the same summaries. Work on tiles stores nothing, so it is compiled only for this.
    type InTiles: Carry<Simd = Self::Simd>;
    const LANES: usize;

    /// The summary of the empty set.
    const NOTHING: Vector<Self>;

    /// The summary that makes a position a win with no move left, as in misère play: in one lane and
    /// with nothing in the others, or else in all.
    fn terminal(self, lane: Option<usize>) -> Vector<Self>;

    fn simd(self) -> Self::Simd;

    fn in_tiles(self) -> Self::InTiles;

    /// The summary of the union.
    fn join(self, a: Vector<Self>, b: Vector<Self>) -> Vector<Self>;

    #[inline(always)]
    fn join_three(self, a: Vector<Self>, b: Vector<Self>, c: Vector<Self>) -> Vector<Self> {
        self.join(a, self.join(b, c))
    }

    /// The summaries of [`Carry::LANES`] stored positions, each alone.
    fn load(self, stored: &[Self::Stored]) -> Vector<Self>;

    /// The summary of a position alone, from that of its options.
    fn decide(self, options: Vector<Self>) -> Vector<Self>;

    /// Stores what [`Carry::decide`] gave, where it gave anything.
    fn store(self, own: Vector<Self>, stored: &mut [Self::Stored]);

    /// Transposes [`Carry::LANES`] vectors.
    fn transpose(self, square: &mut [Vector<Self>]);

    /// The carry of the first pass, as a constant that the compiler can fold.
    #[inline(always)]
    fn in_first_pass(self) -> Self {
        self
    }

    /// The carry for the positions that this one leaves at [`Stored::NONE`], if it can leave any.
    fn next_pass(self) -> Option<Self>;

    /// Makes the summary of options such that nothing is decided where a value is already stored.
    fn unless_stored(self, options: Vector<Self>, stored: &[Self::Stored]) -> Vector<Self>;

    /// The values of stored positions, which may be put in `buffer`.
    fn values<'a>(stored: &'a [Self::Stored], buffer: &'a mut [Self::Stored])
    -> &'a [Self::Stored];
}

/// A number in a wave.
pub(super) trait Stored: Pod + Eq + Send + Sync {
    /// No position is here, or none that has a value yet. It adds nothing to a summary.
    const NONE: Self;

    fn as_values(values: &[Self]) -> Values<'_>;
    fn to_words<S: Simd>(simd: S, numbers: [Self; WORDS]) -> S::Vector;
    fn from_words<S: Simd>(simd: S, words: S::Vector) -> [Self; WORDS];
}

macro_rules! stored {
    ($number:ty, $variant:ident, $to_words:ident, $from_words:ident) => {
        impl Stored for $number {
            const NONE: Self = Self::MAX;

            fn as_values(values: &[Self]) -> Values<'_> {
                Values::$variant(values)
            }

            #[inline(always)]
            fn to_words<S: Simd>(simd: S, numbers: [Self; WORDS]) -> S::Vector {
                simd.$to_words(numbers)
            }

            #[inline(always)]
            fn from_words<S: Simd>(simd: S, words: S::Vector) -> [Self; WORDS] {
                simd.$from_words(words)
            }
        }
    };
}

stored!(u8, Bytes, words_of_bytes, bytes_of_words);
stored!(u16, Shorts, words_of_shorts, shorts_of_words);

/// `background` with `value` in one lane, or in all.
fn with_lanes<V: Pod, T: Pod>(mut background: [V; 1], lane: Option<usize>, value: T) -> V {
    let lanes: &mut [T] = cast_slice_mut(&mut background);
    match lane {
        Some(lane) => lanes[lane] = value,
        None => lanes.fill(value),
    }
    background[0]
}

const WHOLE: &str = "the caller gives a lane for each";

/// Sets of the 32 Grundy values from `first`.
///
/// Whether a value is the least one missing does not depend on larger values. So one pass finds
/// exactly the positions with a value in its range, and the next goes on with those that are left.
#[derive(Clone, Copy)]
pub(super) struct Sets<S, V> {
    simd: S,
    first: u32,
    stored: PhantomData<V>,
}

impl<S: Simd, V: Stored> Sets<S, V> {
    #[inline(always)]
    pub(super) fn new(simd: S) -> Self {
        Self { simd, first: 0, stored: PhantomData }
    }

    #[inline(always)]
    fn words(self, stored: &[V]) -> S::Vector {
        V::to_words(self.simd, *stored.first_chunk().expect(WHOLE))
    }
}

impl<S: Simd, V: Stored + Into<u32>> Carry for Sets<S, V> {
    type Simd = S;
    type Stored = V;
    type InTiles = Sets<S, u8>;
    const LANES: usize = WORDS;
    const NOTHING: S::Vector = S::ZEROS;

    /// With an option of value 0, the value is 1.
    fn terminal(self, lane: Option<usize>) -> S::Vector {
        with_lanes([Self::NOTHING], lane, 1u32)
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.simd
    }

    fn in_tiles(self) -> Sets<S, u8> {
        Sets::new(self.simd)
    }

    #[inline(always)]
    fn join(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.simd.or(a, b)
    }

    #[inline(always)]
    fn join_three(self, a: S::Vector, b: S::Vector, c: S::Vector) -> S::Vector {
        self.simd.or_three(a, b, c)
    }

    #[inline(always)]
    fn load(self, stored: &[V]) -> S::Vector {
        self.simd.single_bits(self.words(stored), self.first)
    }

    #[inline(always)]
    fn decide(self, options: S::Vector) -> S::Vector {
        self.simd.lowest_clear_bits(options)
    }

    #[inline(always)]
    fn store(self, own: S::Vector, stored: &mut [V]) {
        let values = self.simd.indexes(own, self.first, self.words(stored));
        *stored.first_chunk_mut().expect(WHOLE) = V::from_words(self.simd, values);
    }

    #[inline(always)]
    fn transpose(self, square: &mut [S::Vector]) {
        self.simd.transpose_words(square.try_into().expect(WHOLE));
    }

    #[inline(always)]
    fn in_first_pass(self) -> Self {
        Self::new(self.simd)
    }

    fn next_pass(self) -> Option<Self> {
        let first = self.first + u32::BITS;
        assert!(first < V::NONE.into() + u32::BITS, "no value exceeds the bound of its board");
        Some(Self { first, ..self })
    }

    #[inline(always)]
    fn unless_stored(self, options: S::Vector, stored: &[V]) -> S::Vector {
        self.simd.or(options, self.simd.words_below(self.words(stored), self.first))
    }

    #[inline(always)]
    fn values<'a>(stored: &'a [V], _: &'a mut [V]) -> &'a [V] {
        stored
    }
}

/// Remoteness, as the least of one key for each position: `r + 1` for a loss and `!(r + 1)` for a win.
/// That is the nearest loss if there is one, and else the furthest win. Waves store the keys.
#[derive(Clone, Copy)]
pub(super) struct Keys<S>(pub S);

impl<S: Simd> Carry for Keys<S> {
    type Simd = S;
    type Stored = u16;
    type InTiles = Self;
    const LANES: usize = SHORTS;
    const NOTHING: S::Vector = S::ONES;

    /// The key that a loss in -1 moves would have.
    fn terminal(self, lane: Option<usize>) -> S::Vector {
        with_lanes([Self::NOTHING], lane, 0u16)
    }

    #[inline(always)]
    fn simd(self) -> S {
        self.0
    }

    fn in_tiles(self) -> Self {
        self
    }

    #[inline(always)]
    fn join(self, a: S::Vector, b: S::Vector) -> S::Vector {
        self.0.min_shorts(a, b)
    }

    #[inline(always)]
    fn load(self, stored: &[u16]) -> S::Vector {
        cast::<[u16; SHORTS], _>(*stored.first_chunk().expect(WHOLE))
    }

    #[inline(always)]
    fn decide(self, options: S::Vector) -> S::Vector {
        self.0.mirror_shorts(options)
    }

    #[inline(always)]
    fn store(self, own: S::Vector, stored: &mut [u16]) {
        *stored.first_chunk_mut::<SHORTS>().expect(WHOLE) = cast(own);
    }

    #[inline(always)]
    fn transpose(self, square: &mut [S::Vector]) {
        self.0.transpose_shorts(square.try_into().expect(WHOLE));
    }

    fn next_pass(self) -> Option<Self> {
        None
    }

    #[inline(always)]
    fn unless_stored(self, options: S::Vector, _: &[u16]) -> S::Vector {
        options
    }

    #[inline(always)]
    fn values<'a>(keys: &'a [u16], buffer: &'a mut [u16]) -> &'a [u16] {
        for (value, &key) in buffer.iter_mut().zip(keys) {
            *value = key.min(!key).wrapping_sub(1);
        }
        &buffer[..keys.len()]
    }
}

/// Whether the values of `problem` are kept as bytes, and not as shorts.
pub(super) fn has_bytes(problem: &Problem) -> bool {
    problem.measure == Measure::Grundy && problem.value_bound() < u8::NONE.into()
}
